// Reads and writes other programs' files, keeping their encoding, mode, owner and links.
import { randomUUID } from "node:crypto";
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { decode, type Encoding, encode, encodingOf } from "../../protocol/encoding.ts";
import { codeOf, UserError } from "../../protocol/errors.ts";

const PRIVATE: number = 0o600;

interface ConfigFile {
  /** Where the bytes are, past any symlinks. */
  target: string;
  /** Absent if there is no file yet. */
  bytes: Buffer | undefined;
  text: string;
  encoding: Encoding;
}

export function readConfigFile(path: string): ConfigFile {
  const stats = statIfPresent(path);
  if (stats && !stats.isFile()) throw new UserError("it is not a regular file");
  const bytes = stats && readFileSync(path);
  const encoding = encodingOf(bytes ?? Buffer.alloc(0));
  return { target: targetOf(path), bytes, encoding, text: bytes ? decode(bytes, encoding) : "" };
}

/** Throws unless `writeConfigFile` may be expected to work. */
export function checkWritable(file: ConfigFile, text: string): void {
  const { encoding, bytes } = file;
  if (decode(encode(text, encoding), encoding) !== text || (bytes && !encode(file.text, encoding).equals(bytes))) {
    throw new UserError("its encoding would not survive an edit; save it as UTF-8");
  }
  if (!bytes) return;
  if (statSync(file.target).nlink > 1) throw new UserError("it has another hard link, which an atomic write would cut");
  // Replacing a file needs no right to write it, so ask for that right: a read-only file is meant to stay as it is.
  closeSync(openSync(file.target, "r+"));
}

/** `newMode` is for a file that does not exist yet. */
export function writeConfigFile(file: ConfigFile, text: string, newMode: number = PRIVATE): void {
  mkdirSync(dirname(file.target), { recursive: true });
  const stats = statIfPresent(file.target);
  replaceFile(file.target, encode(text, file.encoding), stats ?? newMode, () => checkUnchanged(file));
}

export function deleteConfigFile(file: ConfigFile): void {
  checkUnchanged(file);
  rmSync(file.target);
}

/** Readers see the old content or the new, whatever happens meanwhile. `like` is the old file, or a mode. */
export function replaceFile(
  path: string,
  bytes: Buffer,
  like: Stats | number = PRIVATE,
  beforeRename?: () => void,
): void {
  const temporary = join(dirname(path), `.${basename(path)}.${randomUUID()}`);
  const descriptor = openSync(temporary, "wx", typeof like === "number" ? like : PRIVATE);
  try {
    try {
      writeFileSync(descriptor, bytes);
      if (typeof like !== "number") copyAccess(descriptor, like);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    beforeRename?.();
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** The folders on the way to `path` that do not exist yet. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return statIfPresent(folder) ? [] : [...missingFolders(folder), folder];
}

function copyAccess(descriptor: number, like: Stats): void {
  const { uid, gid } = fstatSync(descriptor);
  if (uid !== like.uid || gid !== like.gid) fchownSync(descriptor, like.uid, like.gid);
  fchmodSync(descriptor, like.mode & 0o7777);
}

/** A running client may rewrite its own file at any time. */
function checkUnchanged({ target, bytes }: ConfigFile): void {
  const now = statIfPresent(target) && readFileSync(target);
  if (now && bytes ? now.equals(bytes) : now === bytes) return;
  throw new UserError("another program changed it just now; run the command again");
}

/** Follows a dangling link too, so that the file is created where the link points. */
function targetOf(path: string): string {
  if (statIfPresent(path)) return realpathSync(path);
  const folder = targetOf(dirname(path));
  const isLink = statIfPresent(path, lstatSync)?.isSymbolicLink();
  return isLink ? targetOf(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

export function statIfPresent(path: string, stat: (path: string) => Stats = statSync): Stats | undefined {
  try {
    return stat(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
