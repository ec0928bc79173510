import { isUtf8 } from "node:buffer";
import { splitLines } from "../../../protocol/lines.ts";

const SNIFFED_BYTES: number = 4096;

/** The lines of a file's bytes: UTF-8, UTF-16 with a byte order mark, or else Latin-1. None for a binary file. */
export function decodeLines(bytes: Buffer): string[] | undefined {
  const text = decodeText(bytes);
  return text === undefined ? undefined : splitLines(text);
}

export function decodeText(bytes: Buffer): string | undefined {
  const wide = decodeUtf16(bytes);
  if (wide !== undefined) return wide.slice(0, SNIFFED_BYTES / 2).includes("\0") ? undefined : wide;
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return undefined;
  const hasUtf8Mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return bytes.toString(hasUtf8Mark || isUtf8(bytes) ? "utf8" : "latin1");
}

function decodeUtf16(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le");
  if (bytes[0] !== 0xfe || bytes[1] !== 0xff) return undefined;
  return Buffer.from(bytes.subarray(0, bytes.length & ~1))
    .swap16()
    .toString("utf16le");
}
