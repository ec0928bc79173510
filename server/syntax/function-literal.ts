// Functions that have no name, and so no declaration: a route's handler, a test's body, a callback.
import type { Lines } from "../../protocol/lines.ts";
import { type Facts, LineFlag } from "./facts.ts";

export const FUNCTION_LITERAL: RegExp = /\b(?:func|function|lambda)\b|=>|\bdo(?: \|.*\|)?$/;
const CLOSING: RegExp = /^\s*(?:[)\]}]|end\b)/;

/** The outermost one around a line that has at most `most` lines, told by indentation. Lines are 0-based. */
export function functionLiteralAround(
  lines: Lines,
  { lineFlags, indents }: Facts,
  line: number,
  most: number,
): [first: number, last: number] | undefined {
  const isCode = (at: number): boolean => (lineFlags[at]! & LineFlag.code) !== 0;
  let found: [number, number] | undefined;
  let indent = Infinity;
  for (let first = line; first >= 0 && first > line - most; first--) {
    if (!isCode(first) || indents[first]! >= indent) continue;
    indent = indents[first]!;
    if (!FUNCTION_LITERAL.test(lines[first]!)) continue;
    let end = first + 1;
    while (end < lines.length && end <= first + most && (!isCode(end) || indents[end]! > indent)) end++;
    if (end > first + most) break;
    const last = CLOSING.test(lines[end] ?? "") ? end : end - 1;
    if (last > first && last >= line) found = [first, last];
  }
  return found;
}
