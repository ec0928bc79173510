// A file's hunks as rows: no context, no indentation that all lines share, and one line number.
import type { Hunk } from "../text/line-diff.ts";
import { showLine } from "../text/shortening.ts";
import type { FileChange } from "./model.ts";

const MAX_ROWS_EACH_SIDE: number = 30;
const MAX_ROW_LENGTH: number = 200;

/** Nothing for a hunk of blank lines. */
export function hunkRows({ before, after }: FileChange, { start, end, newStart, newEnd }: Hunk): string[] {
  const sides = [before?.lines.slice(start, end) ?? [], after?.lines.slice(newStart, newEnd) ?? []].map((lines) =>
    lines.filter((line) => line.trim() !== ""),
  );
  if (sides.every(({ length }) => length === 0)) return [];
  const indent = sides.flat().reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity);
  const rows = sides.flatMap((lines, side) => {
    const sign = side === 0 ? "-" : "+";
    const shown = lines.slice(0, MAX_ROWS_EACH_SIDE).map((line) => sign + showLine(line.slice(indent), MAX_ROW_LENGTH));
    return lines.length > shown.length ? [...shown, `${sign}… ${lines.length - shown.length} more lines`] : shown;
  });
  return [`@${newStart + 1}`, ...rows];
}
