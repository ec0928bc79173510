import { constants } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { isAbsolute, posix } from "node:path";
import picomatch from "picomatch";
import type { Settings } from "../../../protocol/config/settings.ts";
import { codeOf } from "../../../protocol/errors.ts";
import { expandHome, realPath, withSlashes } from "../../../protocol/files.ts";
import { globMatcher } from "../../text/glob.ts";
import { type FileMode, SessionError } from "../messages.ts";

/** Something that a session has open, and reads or writes from start to end. */
export interface OpenFile {
  /** The bytes are valid until the next call. */
  read(length: number): Promise<Uint8Array>;
  write?(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
}

const { O_RDONLY, O_WRONLY, O_CREAT, O_TRUNC, O_APPEND, O_EXCL, O_NOFOLLOW, O_NONBLOCK } = constants;
const FLAGS: Record<FileMode, number> = {
  r: O_RDONLY,
  w: O_WRONLY | O_CREAT | O_TRUNC,
  a: O_WRONLY | O_CREAT | O_APPEND,
  x: O_WRONLY | O_CREAT | O_EXCL,
};

/** Opens a real path for `open()`, if the settings allow it. */
export async function openAllowed(path: string, mode: FileMode, access: Settings["file_access"]): Promise<OpenFile> {
  const kind = mode === "r" ? "read" : "write";
  if (!access[`${kind}_enabled`]) {
    throw new SessionError("PermissionError", `open() may not ${kind} files: file_access.${kind}_enabled is false`);
  }
  const globs = access[`${kind}_allowed_paths`];
  if (!globMatcher(globs.map(realGlob))(withSlashes(path))) {
    const message = `${path} is outside file_access.${kind}_allowed_paths (${globs.join(", ")})`;
    throw new SessionError("PermissionError", message);
  }
  const file = await openRegular(path, mode);
  return { read: readerOf(file), write: (bytes) => file.writeFile(bytes), close: () => file.close() };
}

/** A real path ends in a symlink only if that dangles, and a pipe or a device could block the daemon. */
export async function openRegular(path: string, mode: FileMode): Promise<FileHandle> {
  const file = await open(path, FLAGS[mode] | O_NOFOLLOW | O_NONBLOCK).catch((error) => {
    throw codeOf(error) === "ELOOP" ? new SessionError("PermissionError", `${path} is a broken symlink`) : error;
  });
  if ((await file.stat()).isFile()) return file;
  await file.close();
  throw new SessionError("OSError", `${path} is not a regular file`);
}

/** Reads from the start, whoever else reads the same descriptor. */
export function readerOf(file: FileHandle): OpenFile["read"] {
  let buffer = Buffer.alloc(0);
  let position = 0;
  return async (length) => {
    if (buffer.length < length) buffer = Buffer.allocUnsafe(length);
    const { bytesRead } = await file.read(buffer, 0, length, position);
    position += bytesRead;
    return buffer.subarray(0, bytesRead);
  };
}

/** Real paths are matched, so a glob's fixed start must be real too: on macOS `/tmp` is a symlink. */
function realGlob(given: string): string {
  const { base, glob } = picomatch.scan(withSlashes(expandHome(given)));
  const real = withSlashes(isAbsolute(base) ? realPath(base) : base);
  return posix.join(real.replace(/[*?()[\]{}!+@]/g, "\\$&"), glob);
}
