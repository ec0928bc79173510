// The sections whose rows belong to a line, and are replaced with it.
import { SECTIONS, SymbolFlag } from "../usage/summary.ts";
import {
  type Cells,
  type Draft,
  firstNotBefore,
  KINDS,
  NOTE,
  offsetsWith,
  PARTS,
  type Part,
  PLACE,
  type Replacement,
  type Row,
  replaced,
  rowsOf,
  SYMBOL,
  sameRows,
} from "./draft.ts";
import { type Excerpt, Level } from "./excerpt.ts";
import type { Shift } from "./shift.ts";

export const LINE_PARTS: readonly Part[] = PARTS.filter((part) => part !== "locals" && KINDS[part].includes("line"));

/** The 0-based line by which the rows of a section are ordered, from the row's first cell. */
export function lineKey(part: Part): (cells: Cells, at: number) => number {
  if (part === "symbols")
    return (cells, at) =>
      cells[at + (cells[at + SYMBOL.flags]! & SymbolFlag.data ? SYMBOL.line : SYMBOL.startLine)]! - 1;
  const offset =
    part === "notes"
      ? NOTE.line
      : part === "places"
        ? PLACE.line
        : (SECTIONS[part] as readonly string[]).indexOf("line");
  return (cells, at) => cells[at + offset]! - 1;
}

const LINE_OFFSETS = Object.fromEntries(PARTS.map((part) => [part, offsetsWith(part, "line")])) as Record<
  Part,
  number[]
>;

/** Moves the lines in some rows from the old text to the new. */
export function shiftLines(part: Part, cells: Cells, shift: Shift): Cells {
  if (shift.by === 0) return cells;
  const shifted = cells.slice();
  const { length: width } = KINDS[part];
  for (const offset of LINE_OFFSETS[part])
    for (let at = offset; at < cells.length; at += width)
      if (cells[at]! > shift.start) shifted[at] = shift.toNew(cells[at]! - 1) + 1;
  return shifted;
}

/** A run of renewed lines, up to `oldEnd` in the old text and `newEnd` in the new. */
export interface Run {
  readonly oldStart: number;
  readonly oldEnd: number;
  readonly newStart: number;
  readonly newEnd: number;
}

export function renewedRuns({ rows, levels, shift }: Excerpt): Run[] {
  const runs: Run[] = [];
  const add = (oldStart: number, oldEnd: number, newStart: number, newEnd: number): void => {
    const last = runs.at(-1)?.oldEnd === oldStart ? runs.pop()! : { oldStart, newStart };
    runs.push({ oldStart: last.oldStart, oldEnd, newStart: last.newStart, newEnd });
  };
  const renewed = rows.filter((row) => levels[row] === Level.renewed);
  for (const row of renewed) if (row < shift.start) add(row, row + 1, row, row + 1);
  add(shift.start, shift.oldEnd, shift.start, shift.newEnd);
  for (const row of renewed) if (row >= shift.newEnd) add(row - shift.by, row - shift.by + 1, row, row + 1);
  return runs;
}

/** The cells of the rows on some lines. */
export function rangeOn(draft: Draft, part: Part, from: number, to: number): readonly [start: number, end: number] {
  const [cells, key] = [draft[part], lineKey(part)];
  const find = (line: number): number => firstNotBefore(cells, KINDS[part].length, (at) => key(cells, at) < line);
  return [find(from), find(to)];
}

export function rowsOn(draft: Draft, part: Part, from: number, to: number): Row[] {
  return rowsOf({ ...draft, [part]: draft[part].subarray(...rangeOn(draft, part, from, to)) }, part);
}

/** The base's section on the new lines, with the rows that `rowsFor` gives in place of those of each run. */
export function renewRows(
  base: Draft,
  part: Part,
  runs: readonly Run[],
  shift: Shift,
  rowsFor: (run: Run) => Row[],
): Cells {
  const replacements = runs.flatMap((run): Replacement[] => {
    const [start, end] = rangeOn(base, part, run.oldStart, run.oldEnd);
    const rows = rowsFor(run);
    const isSame = shift.by === 0 && sameRows(rows, rowsOn(base, part, run.oldStart, run.oldEnd));
    return isSame ? [] : [{ start, end, rows }];
  });
  const shifted = shiftLines(part, base[part], shift);
  return replacements.length === 0 ? shifted : replaced(shifted, replacements);
}
