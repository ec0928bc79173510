import { isUtf8 } from "node:buffer";

export type Encoding = "utf8" | "utf8-bom" | "utf16le" | "utf16be" | "latin1";

const BYTE_ORDER_MARK: string = "\ufeff";

/** UTF-8, UTF-16 with a byte order mark, or else Latin-1, which gives every byte a character. */
export function encodingOf(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf16be";
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return "utf8-bom";
  return isUtf8(bytes) ? "utf8" : "latin1";
}

/** The text, without its byte order mark. */
export function decode(bytes: Buffer, encoding: Encoding = encodingOf(bytes)): string {
  if (encoding === "utf8-bom") return bytes.toString("utf8", 3);
  if (encoding === "utf16le") return bytes.toString("utf16le", 2);
  if (encoding !== "utf16be") return bytes.toString(encoding);
  return decode(Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16(), "utf16le");
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf8-bom") return Buffer.from(BYTE_ORDER_MARK + text);
  if (encoding === "utf16le") return Buffer.from(BYTE_ORDER_MARK + text, "utf16le");
  return encoding === "utf16be" ? encode(text, "utf16le").swap16() : Buffer.from(text, encoding);
}
