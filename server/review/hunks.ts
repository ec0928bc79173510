// A file's hunks as rows. Hunks that lie close together are one, with the lines between them, so that a function that
// was edited in several places can be read. Blank lines and the indentation that all lines share are left out.
import type { Hunk } from "../text/line-diff.ts";
import { showLine } from "../text/shortening.ts";
import type { FileChange } from "./model.ts";

const MAX_LINES_BETWEEN: number = 6;
const MAX_REMOVED_ROWS: number = 30;
/** A longer hunk is cut into pieces, of which a reply shows as many as it has room for. */
const MAX_ROWS: number = 40;
const MAX_ROW_LENGTH: number = 200;

interface Row {
  readonly sign: "-" | "+" | " ";
  readonly text: string;
  /** In the new text, 0-based. */
  readonly line: number;
}

/** Each starts with `@` and the number of its first line in the new text. Hunks of blank lines give none. */
export function hunkRows(change: FileChange): string[][] {
  const groups: Hunk[][] = [];
  for (const hunk of change.hunks) {
    const last = groups.at(-1);
    if (last && hunk.newStart - last.at(-1)!.newEnd <= MAX_LINES_BETWEEN) last.push(hunk);
    else groups.push([hunk]);
  }
  return groups.flatMap((hunks) => {
    const rows = rowsOf(change, hunks).filter(({ text }) => text.trim() !== "");
    if (rows.every(({ sign }) => sign === " ")) return [];
    const indent = rows.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Infinity);
    return Array.from({ length: Math.ceil(rows.length / MAX_ROWS) }, (_, piece) => {
      const own = rows.slice(piece * MAX_ROWS, (piece + 1) * MAX_ROWS);
      return [
        `@${own[0]!.line + 1}`,
        ...own.map(({ sign, text }) => sign + showLine(text.slice(indent), MAX_ROW_LENGTH)),
      ];
    });
  });
}

function rowsOf({ before, after }: FileChange, hunks: readonly Hunk[]): Row[] {
  const current = (sign: Row["sign"], first: number, end: number): Row[] =>
    (after?.lines.slice(first, end) ?? []).map((text, offset) => ({ sign, text, line: first + offset }));
  return hunks.flatMap(({ start, end, newStart, newEnd }, index) => {
    const removed = before?.lines.slice(start, Math.min(end, start + MAX_REMOVED_ROWS)) ?? [];
    const indent = /^\s*/.exec(removed.findLast((text) => text.trim() !== "") ?? "")![0];
    if (end - start > removed.length) removed.push(`${indent}… ${end - start - removed.length} more lines`);
    return [
      ...current(" ", hunks[index - 1]?.newEnd ?? Math.max(0, newStart - 1), newStart),
      ...removed.map((text): Row => ({ sign: "-", text, line: newStart })),
      ...current("+", newStart, newEnd),
    ];
  });
}
