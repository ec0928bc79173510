// Makes to the draft of the whole file the change that an excerpt shows between its two readings.
import { UNKNOWN_TERM } from "../usage/terms.ts";
import {
  type Cells,
  type Draft,
  NOTE,
  type Part,
  PLACE,
  type Row,
  replaced,
  rowsOf,
  SYMBOL,
  sameCells,
  symbolsById,
} from "./draft.ts";
import { type Excerpt, Level } from "./excerpt.ts";
import type { TracedExcerpt } from "./identities.ts";
import { LINE_PARTS, lineKey, type Run, renewedRuns, renewRows, rowsOn, shiftLines } from "./line-rows.ts";
import { type LocalChanges, localChanges, renewLocals } from "./locals.ts";
import {
  type EntryChange,
  entryChanges,
  hasEntries,
  renewEntries,
  renewTables,
  type TableChange,
  tableChanges,
} from "./members.ts";

import type { LineRange } from "./notes.ts";

export interface Graft {
  readonly base: Draft;
  readonly excerpt: Excerpt;
  readonly before: Draft;
  readonly after: Draft;
  readonly runs: readonly Run[];
  readonly tables: readonly TableChange[];
  readonly entries: readonly EntryChange[];
  readonly locals: LocalChanges;
  /** Of the new excerpt, the outer before the inner. */
  readonly functions: readonly LineRange[];
}

export function graftOf(base: Draft, excerpt: Excerpt, before: TracedExcerpt, after: TracedExcerpt): Graft {
  return {
    ...{ base, excerpt, before: before.draft, after: after.draft, runs: renewedRuns(excerpt) },
    functions: after.traced.functions,
    tables: tableChanges(before, after),
    entries: entryChanges(before.draft, after.draft),
    locals: localChanges(before.draft, after.draft, excerpt.shift),
  };
}

/** Of an excerpt that does not parse, only what the changed lines themselves declare is believed. */
export function ofChangedLines(graft: Graft): Graft {
  const { base, before, after, excerpt } = graft;
  const { start, oldEnd, newEnd } = excerpt.shift;
  const notes = [...rowsOn(before, "notes", start, oldEnd), ...rowsOn(after, "notes", start, newEnd)];
  const made = new Set(rowsOn(after, "places", start, newEnd).map((place) => place[PLACE.table]));
  const isWritten = ({ table, name }: EntryChange): boolean =>
    notes.some((note) => note[NOTE.name] === name && note[NOTE.table] === table + 1);
  const touches = (row: Row): boolean =>
    row.some((cell, at) => at > 0 && cell > start && cell <= Math.max(newEnd, start + 1));
  // A half-typed header parts a symbol from its body, and so from its value.
  const [symbols, known] = [after.symbols.slice(), symbolsById(base)];
  for (let at = 0; at < symbols.length; at += SYMBOL.width) {
    const row = known[symbols[at + SYMBOL.id]!];
    if (row && symbols[at + SYMBOL.value] === UNKNOWN_TERM)
      symbols[at + SYMBOL.value] = base.symbols[(row - 1) * SYMBOL.width + SYMBOL.value]!;
  }
  return {
    ...graft,
    after: { ...after, symbols },
    tables: graft.tables.filter(({ table }) => made.has(table)),
    entries: graft.entries.filter((change) => isWritten(change) && hasEntries(base, change)),
    locals: { removed: graft.locals.removed.filter(touches), added: graft.locals.added.filter(touches) },
  };
}

export function applyGraft(graft: Graft, movesFrames: boolean): Draft {
  const { base, after, runs, excerpt } = graft;
  const { shift } = excerpt;
  const renewed = (part: Part): Cells =>
    renewRows(base, part, runs, shift, ({ newStart, newEnd }) => {
      const rows = rowsOn(after, part, newStart, newEnd);
      return part === "notes" ? rows.map((row) => row.slice().fill(0, NOTE.holds, NOTE.holds + 1)) : rows;
    });
  const draft: Draft = {
    ...base,
    ...Object.fromEntries(LINE_PARTS.map((part) => [part, renewed(part)])),
    tables: renewTables(base, graft.tables),
    entries: renewEntries(base, graft.entries),
    locals: renewLocals(base, graft.locals, shift),
  };
  const symbols = movesFrames ? withFrameEnds(draft, graft) : draft.symbols;
  return { ...draft, symbols, places: withSharedPlaces(draft, graft) };
}

/** The symbols around a change end where the excerpt says, as when a statement is added after their last. */
function withFrameEnds(draft: Draft, { before, after, excerpt }: Graft): Cells {
  const old = rowsOf({ ...before, symbols: shiftLines("symbols", before.symbols, excerpt.shift) }, "symbols");
  const ends = new Map(old.map((row) => [row[SYMBOL.id], row[SYMBOL.endLine]]));
  const key = lineKey("symbols");
  let { symbols } = draft;
  for (const row of rowsOf(after, "symbols")) {
    const [id, end] = [row[SYMBOL.id]!, row[SYMBOL.endLine]!];
    if (ends.get(id) === end || excerpt.levels[key(row, 0)] === Level.renewed) continue;
    const number = symbolsById(draft)[id];
    if (symbols === draft.symbols) symbols = symbols.slice();
    if (number) symbols[(number - 1) * SYMBOL.width + SYMBOL.endLine] = end;
  }
  return symbols;
}

/** A table that is shared by name has no line, so no run brings its place. */
function withSharedPlaces(draft: Draft, { after, tables }: Graft): Cells {
  const known = rowsOn(draft, "places", -1, 0);
  const rows = rowsOn(after, "places", -1, 0).filter(
    (row) => tables.some(({ table }) => table === row[PLACE.table]) && !known.some((other) => sameCells(other, row)),
  );
  return rows.length === 0 ? draft.places : replaced(draft.places, [{ start: 0, end: 0, rows }]);
}
