import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { codeOf } from "../../../protocol/errors.ts";

export const LARGEST_SOURCE_BYTES: number = 2 << 20;
export const TOO_LARGE: string = "larger than 2 MB";
export const BINARY: string = "binary";

/** The first `most` bytes of a project's file, or the reason why scans leave it out. */
export function readSourceBytes(path: string, most: number = LARGEST_SOURCE_BYTES): Buffer | string {
  let descriptor: number | undefined;
  try {
    // Since it was listed, the file may have become a pipe or a link to something secret.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return "not a regular file";
    if (stats.size > LARGEST_SOURCE_BYTES) return TOO_LARGE;
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, most));
    return bytes.subarray(0, readSync(descriptor, bytes));
  } catch (error) {
    return `unreadable (${codeOf(error)})`;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
