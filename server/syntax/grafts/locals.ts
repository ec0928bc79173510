// A local's row runs from its first mention to its last, so it belongs to no one line and is compared as a whole.
import {
  type Cells,
  type Draft,
  firstNotBefore,
  LOCAL,
  type Replacement,
  type Row,
  replaced,
  rowsOf,
  sameCells,
  unmatched,
} from "./draft.ts";
import { shiftLines } from "./line-rows.ts";
import type { Shift } from "./shift.ts";

/** On the new text's lines. */
export interface LocalChanges {
  readonly removed: readonly Row[];
  readonly added: readonly Row[];
}

export function localChanges(before: Draft, after: Draft, shift: Shift): LocalChanges {
  const old = rowsOf({ ...before, locals: shiftLines("locals", before.locals, shift) }, "locals");
  const next = rowsOf(after, "locals");
  const [removed, added] = unmatched(old, next);
  return { removed, added };
}

export function renewLocals(base: Draft, { removed, added }: LocalChanges, shift: Shift): Cells {
  const cells = shiftLines("locals", base.locals, shift);
  if (removed.length + added.length === 0) return cells;
  const firstOn = (row: Row): number =>
    firstNotBefore(cells, LOCAL.width, (at) => cells[at + LOCAL.line]! < row[LOCAL.line]!);
  const taken = new Set<number>();
  for (const row of removed) {
    for (let at = firstOn(row); cells[at + LOCAL.line] === row[LOCAL.line]; at += LOCAL.width) {
      if (taken.has(at) || !sameCells(row, cells.subarray(at, at + LOCAL.width))) continue;
      taken.add(at);
      break;
    }
  }
  const replacements: Replacement[] = [
    ...added.map((row) => ({ start: firstOn(row), end: firstOn(row), rows: [row] })),
    ...[...taken].map((start) => ({ start, end: start + LOCAL.width, rows: [] })),
  ];
  return replaced(
    cells,
    replacements.sort((a, b) => a.start - b.start || a.end - b.end),
  );
}
