import type { Point } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { endsBefore, type Span, skipSpaces } from "../line-flags.ts";
import { MAX_SIGNATURE, tidySignature } from "../naming.ts";
import { firstFromLine } from "../nesting.ts";

/** Tidying shortens a header, so more is read than a signature can hold. */
const MAX_HEADER = 2 * MAX_SIGNATURE;

/** The text from a declaration's start to `end`, without the `omitted` spans, which are in order. */
export function readSignature(lines: Lines, whole: Span, end: Point, omitted: readonly Span[]): string {
  let header = "";
  let next = firstFromLine(omitted, whole.startLine, whole.startColumn);
  let line = whole.startLine;
  let column = whole.startColumn;
  while (header.length < MAX_HEADER && (line < end.row || (line === end.row && column < end.column))) {
    while (next < omitted.length && endsBefore(omitted[next]!, line, column)) next++;
    const text = lines[line] ?? "";
    const lineEnd = line === end.row ? end.column : text.length;
    const gap = omitted[next];
    const stop = gap?.startLine === line ? Math.min(gap.startColumn, lineEnd) : lineEnd;
    header += text.slice(column, Math.min(stop, column + MAX_HEADER));
    if (gap && stop < lineEnd) {
      line = gap.endLine;
      column = header.endsWith("(") ? skipSpaces(lines[line] ?? "", gap.endColumn) : gap.endColumn;
    } else {
      header += "\n";
      column = skipSpaces(lines[++line] ?? "", 0);
    }
  }
  return tidySignature(header);
}

/** With no body, the header goes on while a parenthesis is open. */
export function headerEnd(lines: Lines, whole: Span, nameLine: number): Point {
  let row = nameLine;
  const lastRow = Math.min(whole.endLine, nameLine + 20);
  if (row < lastRow && /[(<]\s*$/.test(lines[row]!.slice(-80))) {
    do row++;
    while (row < lastRow && !/^\s*[)>]/.test(lines[row]!));
  }
  return { row, column: row === whole.endLine ? whole.endColumn : lines[row]!.length };
}
