import { decode } from "../../protocol/encoding.ts";
import { splitLines } from "../../protocol/lines.ts";

export const SNIFFED_BYTES: number = 4096;

/** The lines of a file's bytes. None for a binary file. */
export function decodeLines(bytes: Buffer): string[] | undefined {
  const text = decodeText(bytes);
  return text === undefined ? undefined : splitLines(text);
}

/** Nothing if there is a NUL near the start. It is looked for in the decoded text, since UTF-16 is full of zero bytes. */
export function decodeText(bytes: Buffer): string | undefined {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  return start.includes(0) && decode(start).includes("\0") ? undefined : decode(bytes);
}
