import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, type Stats, statSync } from "node:fs";
import { codeOf } from "../../protocol/errors.ts";
import { decodeLines, decodeText, SNIFFED_BYTES } from "./decode.ts";
import { MAX_FILE_BYTES } from "./disk-file.ts";

export const MAX_SOURCE_BYTES: number = 2 << 20;
export const TOO_LARGE: string = "larger than 2 MB";
/** Starts the reasons that may pass without any change to the file, as a lack of descriptors does. */
export const UNREADABLE: string = "unreadable";
export const BINARY: string = "binary";
const UNSNIFFED_BYTES: number = 1 << 16;

/** The bytes of a project's file, or the reason why scans leave it out. */
export function readSourceBytes(path: string): Buffer | string {
  return readStart(path, MAX_SOURCE_BYTES, MAX_SOURCE_BYTES);
}

/**
 * As `readSourceBytes`, up to the size that any tool reads. Of a large binary file only the start is read. `onOpen` is
 * called before anything is read.
 */
export function readTextBytes(path: string, onOpen?: (stats: Stats) => void): Buffer | string {
  const small = readStart(path, UNSNIFFED_BYTES, UNSNIFFED_BYTES, onOpen);
  if (small !== TOO_LARGE) return small;
  const bytes = reasonToSkip(path, Infinity) ?? readStart(path, MAX_FILE_BYTES, MAX_FILE_BYTES);
  return bytes === TOO_LARGE ? "larger than 32 MB" : bytes;
}

/** Judged from the file's size and its start alone. */
export function reasonToSkip(path: string, largest: number = MAX_SOURCE_BYTES): string | undefined {
  const start = readStart(path, SNIFFED_BYTES, largest);
  if (typeof start === "string") return start;
  return decodeText(start) === undefined ? BINARY : undefined;
}

function readStart(path: string, most: number, largest: number, onOpen?: (stats: Stats) => void): Buffer | string {
  let descriptor: number | undefined;
  try {
    // Since it was listed, the file may have become a pipe or a link to something secret.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    const stats = fstatSync(descriptor);
    onOpen?.(stats);
    if (!stats.isFile()) return "not a regular file";
    if (stats.size > largest) return TOO_LARGE;
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, most));
    return bytes.subarray(0, readSync(descriptor, bytes));
  } catch (error) {
    return `${UNREADABLE} (${codeOf(error)})`;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The text of an ignore file or one of git's own, if it is there and of a sane size. */
export function readSmallFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_SOURCE_BYTES ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

/** None for a file that is no text, or cannot be read. */
export function readTextLines(path: string): string[] | undefined {
  const bytes = readTextBytes(path);
  return typeof bytes === "string" ? undefined : decodeLines(bytes);
}
