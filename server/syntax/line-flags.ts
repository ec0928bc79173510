import type { Lines } from "../../protocol/lines.ts";
import { LineFlag } from "./facts.ts";

export interface Span {
  readonly startLine: number;
  readonly startColumn: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A comment, or a string that spans lines. */
export interface Prose extends Span {
  readonly isComment: boolean;
}

export function byStart(a: Span, b: Span): number {
  return (
    a.startLine - b.startLine || a.startColumn - b.startColumn || b.endLine - a.endLine || b.endColumn - a.endColumn
  );
}

export function endsBefore(span: Span, line: number, column: number): boolean {
  return span.endLine < line || (span.endLine === line && span.endColumn <= column);
}

/** The `code` and `comment` flags of each line. `prose` is in order of start. */
export function flagLines(lines: Lines, prose: readonly Prose[]): Uint8Array {
  const flags = new Uint8Array(lines.length);
  let line = 0;
  let column = 0;
  const flagCodeUpTo = (endLine: number, endColumn: number): void => {
    for (; line <= endLine && line < lines.length; line++, column = 0) {
      const text = lines[line]!;
      if (skipSpaces(text, column) < (line === endLine ? endColumn : text.length)) flags[line]! |= LineFlag.code;
    }
  };
  for (const span of prose) {
    if (endsBefore(span, line, column)) continue;
    flagCodeUpTo(span.startLine, span.startColumn);
    const lastLine = span.endColumn === 0 ? span.endLine - 1 : span.endLine;
    if (!span.isComment) flags[span.startLine]! |= LineFlag.code;
    else for (let row = span.startLine; row <= lastLine; row++) flags[row]! |= LineFlag.comment;
    line = span.endLine;
    column = span.endColumn;
  }
  flagCodeUpTo(lines.length, 0);
  return flags;
}

/** The first column from `column` on that holds no white space. */
export function skipSpaces(text: string, column: number): number {
  let next = column;
  while (next < text.length && text.charCodeAt(next) <= 32) next++;
  return next;
}
