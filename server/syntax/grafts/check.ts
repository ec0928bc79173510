// Whether an excerpt shows all that a change does. Where it may not, it is made to grow.
import { unitsAround } from "../edits/layout.ts";
import { LineFlag } from "../facts.ts";
import { EXPORTS_TABLE, NIL_TERM } from "../usage/terms.ts";
import {
  type Draft,
  LOCAL,
  NOTE,
  type Part,
  PLACE,
  type Row,
  rowsOf,
  SYMBOL,
  sameCells,
  sameRows,
  symbolsById,
  TABLE,
  unmatched,
} from "./draft.ts";
import { Level } from "./excerpt.ts";
import type { Graft } from "./graft.ts";
import { LINE_PARTS, lineKey, rowsOn, shiftLines } from "./line-rows.ts";
import { hasEntries, tableIn } from "./members.ts";
import type { Needs } from "./needs.ts";
import { type LineRange, Reach, Role, wordOf } from "./notes.ts";

/** An object of up to so many lines is read whole when a member changes, since it keeps only its first plain ones. */
const MAX_OBJECT_LINES = 200;
/** The mentions of a local are looked for in a unit of up to so many lines. */
const MAX_FUNCTION_LINES = 3000;
const COMPARED: readonly Part[] = LINE_PARTS.filter((part) => part !== "notes");
const NUMBERED = /~\d+$/;

/** Renews the lines, outside those renewed so far, on which the two readings differ or may differ. */
export function renewAffected(graft: Graft, needs: Needs): void {
  const { excerpt, after } = graft;
  needs.add(after, excerpt.rows, (line) => excerpt.levels[line] ?? 0);
  // Readings that lack a binding differ for that reason alone.
  if (excerpt.grew) return;
  for (const note of changedNotes(graft)) {
    // A name such as `this` can be used without being written, anywhere in the unit that binds it.
    if (note[NOTE.role] !== Role.names) excerpt.renewUnit(note[NOTE.line]! - 1);
    needs.renewDependents(note);
  }
  for (const part of COMPARED) {
    for (const row of changedElsewhere(graft, part)) {
      excerpt.renewUnit(lineKey(part)(row, 0));
      if (part === "symbols") excerpt.renewUnit(row[SYMBOL.line]! - 1);
    }
  }
  const places = new Map(rowsOf(after, "places").map((place) => [place[PLACE.table], place[PLACE.line]! - 1]));
  for (const { table, name } of graft.entries) {
    needs.renewWriters(name, table, false);
    const [line = -1, row] = [places.get(table), tableIn(graft.base, table)];
    const unit = line >= 0 && row?.[TABLE.name] === 0 && unitsAround(excerpt.next.layout, line, 1)[0];
    if (unit && unit[1] - unit[0] < MAX_OBJECT_LINES) excerpt.renewUnit(line);
  }
  for (const { table, before } of graft.tables) {
    if (!before || sameCells(before, tableIn(graft.base, table) ?? [])) continue;
    // The file's own bases are its wildcard imports and exports.
    if (table <= EXPORTS_TABLE) needImports(graft);
    else if ((places.get(table) ?? -1) >= 0) excerpt.renewUnit(places.get(table)!);
  }
  for (const row of [...graft.locals.removed, ...graft.locals.added]) needMentions(graft, row);
}

/** Whether the old reading has the same rows as the whole, wherever the new one is to replace them. */
export function agrees(graft: Graft, needs: Needs): boolean {
  const { base, before, excerpt, runs } = graft;
  let isSame = true;
  for (const part of COMPARED) {
    for (const { oldStart, oldEnd } of runs) {
      const [whole, read] = [rowsOn(base, part, oldStart, oldEnd), rowsOn(before, part, oldStart, oldEnd)];
      if (sameRows(whole, read)) continue;
      isSame = false;
      for (const row of unmatched(whole, read).flat()) {
        excerpt.renewUnit(excerpt.shift.toNew(lineKey(part)(row, 0)));
        if (part === "symbols") needs.needWriters(row[SYMBOL.name]!);
      }
    }
  }
  return (
    isSame &&
    graft.entries.every((change) => hasEntries(base, change)) &&
    graft.tables.every(({ table, before: row }) => !row || sameCells(row, tableIn(base, table) ?? []))
  );
}

/** Whether the change renumbers namesakes, or reorders the parts of a type. Only a whole reading shows that. */
export function reordersNamesakes({ base, before, after, tables, excerpt }: Graft): boolean {
  const { pool } = base;
  const inBase = (id: number | undefined): boolean => (symbolsById(base)[id ?? 0] ?? 0) > 0;
  const [old, next] = [idsIn(before), idsIn(after)];
  const isNumbered = (id: number): boolean => NUMBERED.test(pool.textOf(id));
  for (const id of next) if (!old.has(id) && (inBase(id) || isNumbered(id))) return true;
  for (const id of old) if (!next.has(id) && (isNumbered(id) || inBase(pool.find(`${pool.textOf(id)}~2`)))) return true;
  const isShared = (row: Row): boolean => row[TABLE.space] !== 0 || row[TABLE.target] !== NIL_TERM;
  return tables.some(({ table, before: was, after: row }) => {
    if (was || !row || !isShared(row) || tableIn(base, table)?.[TABLE.name] === row[TABLE.name]) return false;
    return rowsOn(base, "places", excerpt.shift.oldEnd, Infinity).some((place) => {
      const other = tableIn(base, place[PLACE.table]!)!;
      return isShared(other) && other[TABLE.name] === row[TABLE.name] && other[TABLE.space] === row[TABLE.space];
    });
  });
}

function idsIn(draft: Draft): Set<number> {
  return new Set(rowsOf(draft, "symbols").map((row) => row[SYMBOL.id]!));
}

function shiftedRows({ before, excerpt }: Graft, part: Part): Row[] {
  return rowsOf({ ...before, [part]: shiftLines(part, before[part], excerpt.shift) }, part);
}

/** On the new text's lines. A local that a changed line binds counts too: its place decides which uses it reaches. */
function changedNotes({ before, after, excerpt: { shift } }: Graft): Row[] {
  const [old, next] = [shiftLines("notes", before.notes, shift), after.notes].map((notes) =>
    rowsOf({ ...after, notes }, "notes").filter((row) => row[NOTE.role] !== Role.follows),
  ) as [Row[], Row[]];
  const isPlaced = (row: Row): boolean =>
    row[NOTE.reach] === Reach.local && row[NOTE.role] !== Role.names && shift.isChanged(row[NOTE.line]! - 1);
  const differing = unmatched(old, next);
  // A symbol that has only moved means what it did.
  const unplaced = (row: Row): Row =>
    row[NOTE.role] === Role.names ? row.slice().fill(0, NOTE.line, NOTE.lastLine + 1) : row;
  return [
    ...unmatched(differing[0].map(unplaced), differing[1].map(unplaced)).flat(),
    ...old.filter(isPlaced),
    ...next.filter(isPlaced),
  ];
}

/** The rows that differ on lines which are not renewed. Where a symbol ends may differ. */
function changedElsewhere(graft: Graft, part: Part): Row[] {
  const { excerpt, before, after } = graft;
  const key = lineKey(part);
  const isKept = (line: number, level: number | undefined): boolean => line >= 0 && level !== Level.renewed;
  const wasKept = rowsOf(before, part).map((row) => isKept(key(row, 0), excerpt.levelOfOld(key(row, 0))));
  const [old, next] = [
    shiftedRows(graft, part).filter((_, at) => wasKept[at]),
    rowsOf(after, part).filter((row) => isKept(key(row, 0), excerpt.levels[key(row, 0)])),
  ].map((rows) =>
    part === "symbols" ? rows.map((row) => row.slice().fill(0, SYMBOL.endLine, SYMBOL.endLine + 1)) : rows,
  ) as [Row[], Row[]];
  return unmatched(old, next).flat();
}

function needImports({ excerpt }: Graft): void {
  const { lineFlags } = excerpt.next.facts;
  for (let line = 0; line < lineFlags.length; line++)
    if (lineFlags[line]! & (LineFlag.import | LineFlag.export)) excerpt.raise(line, line, Level.needed);
}

/** A local's row is right only if every line of its function that has its name was read. */
function needMentions({ excerpt, base, functions }: Graft, local: Row): void {
  const name = base.pool.textOf(local[LOCAL.name]!);
  const [first, last] = [local[LOCAL.line]! - 1, local[LOCAL.endLine]! - 1];
  // A function that starts on the row's first line may or may not be the row's, so the one around it is searched.
  const around = functions.filter(([from, to]) => from <= first && last <= to);
  const within = around.findLast(([from]) => from < first) ?? around[0];
  if (name.startsWith(".") || !within) return;
  const isAffordable = ([from, to]: LineRange): boolean => to - from < MAX_FUNCTION_LINES;
  const searched = isAffordable(within) ? within : around.find(isAffordable);
  for (const line of searched ? excerpt.mentions(wordOf(name), searched) : []) excerpt.raise(line, line, Level.needed);
}
