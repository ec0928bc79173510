import { createHash } from "node:crypto";

export type Lines = readonly string[];

export const LINE_BREAK: RegExp = /\r\n|\r|\n/;

/** LF, CRLF and lone CR give the same lines. A final newline adds none, and a byte order mark is no text. */
export function splitLines(text: string): string[] {
  const bare = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  const lines = bare.includes("\r") ? bare.split(LINE_BREAK) : bare.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** The kind that a text uses first. */
export function lineBreakOf(text: string): string {
  return LINE_BREAK.exec(text)?.[0] ?? "\n";
}

/** Stands for a text where only its identity matters. */
export function digestLines(lines: Lines): string {
  return createHash("sha1").update(lines.join("\n")).digest("base64");
}
