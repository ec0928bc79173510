// Functions that have no name, and so no declaration: a route's handler, a test's body, a callback.
import type { Lines } from "../../protocol/lines.ts";
import { type Facts, LineFlag } from "./facts.ts";

export const FUNCTION_LITERAL: RegExp = /\b(?:func|function|lambda)\b|=>|\bdo(?: \|.*\|)?$/;
const CLOSING: RegExp = /^\s*(?:[)\]}]|end\b)/;

/** The last line of the one that starts at a line, told by indentation, if it has at most `most`. Lines are 0-based. */
export function endOfFunctionLiteral(
  lines: Lines,
  { lineFlags, indents }: Facts,
  first: number,
  most: number,
): number | undefined {
  const isCode = (line: number): boolean => (lineFlags[line]! & LineFlag.code) !== 0;
  if (!isCode(first) || !FUNCTION_LITERAL.test(lines[first]!)) return undefined;
  let end = first + 1;
  while (end < lines.length && end <= first + most && (!isCode(end) || indents[end]! > indents[first]!)) end++;
  return end <= first + most && end > first + 1 && CLOSING.test(lines[end] ?? "") ? end : undefined;
}
