// The tables and entries that differ between two readings of an excerpt, and the same change made to the whole.
import { NIL_TERM } from "../usage/terms.ts";
import {
  type Cells,
  type Draft,
  ENTRY,
  firstNotBefore,
  PLACE,
  type Row,
  replaced,
  rowsOf,
  sameCells,
  sameRows,
  TABLE,
} from "./draft.ts";
import type { TracedExcerpt } from "./identities.ts";

/** A table that nothing can reach any more, or that another version of the text has. */
const NO_TABLE: Row = new Uint32Array(TABLE.width).map((_, column) =>
  column === TABLE.bases || column === TABLE.target ? NIL_TERM : 0,
);

export interface TableChange {
  readonly table: number;
  readonly before: Row | undefined;
  readonly after: Row | undefined;
}

/** The entries of one name in one table. */
export interface EntryChange {
  readonly table: number;
  readonly hash: number;
  readonly name: number;
  readonly before: Row[];
  readonly after: Row[];
}

export function tableChanges(before: TracedExcerpt, after: TracedExcerpt): TableChange[] {
  const [old, next] = [before, after].map(
    ({ draft, identities }) => new Map(rowsOf(draft, "tables").map((row, at) => [identities.tables[at]!, row])),
  ) as [Map<number, Row>, Map<number, Row>];
  // Holes may still add to a table that is shared by name.
  const shared = rowsOf(before.draft, "places").filter((place) => place[PLACE.sharedAs] !== 0);
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((table) => next.has(table) || !shared.some((place) => place[PLACE.table] === table))
    .map((table) => ({ table, before: old.get(table), after: next.get(table) }))
    .filter((change) => !sameCells(change.before ?? [], change.after ?? []));
}

export function entryChanges(before: Draft, after: Draft): EntryChange[] {
  const changes = new Map<number, EntryChange>();
  for (const [side, draft] of [["before", before] as const, ["after", after] as const]) {
    for (const row of rowsOf(draft, "entries")) {
      const [table, hash, name] = [row[ENTRY.table]!, row[ENTRY.hash]!, row[ENTRY.name]!];
      const key = table * 2 ** 26 + name;
      if (!changes.has(key)) changes.set(key, { table, hash, name, before: [], after: [] });
      changes.get(key)![side].push(row);
    }
  }
  return [...changes.values()].filter((change) => !sameRows(change.before, change.after));
}

export function tableIn({ tables }: Draft, table: number): Row | undefined {
  const row = tables.subarray(table * TABLE.width, (table + 1) * TABLE.width);
  return row.length > 0 ? row : undefined;
}

/** The cells of a name's entries, which are next to each other. If it has none, where they would go. */
function rangeOf({ entries }: Draft, { table, hash, name }: EntryChange): readonly [start: number, end: number] {
  const order = (at: number): number => entries[at + ENTRY.table]! - table || entries[at + ENTRY.hash]! - hash;
  let start = firstNotBefore(entries, ENTRY.width, (at) => order(at) < 0);
  while (start < entries.length && order(start) === 0 && entries[start + ENTRY.name] !== name) start += ENTRY.width;
  let end = start;
  while (end < entries.length && order(end) === 0 && entries[end + ENTRY.name] === name) end += ENTRY.width;
  return [start, end];
}

export function hasEntries(base: Draft, change: EntryChange): boolean {
  return sameRows(
    rowsOf({ ...base, entries: base.entries.subarray(...rangeOf(base, change)) }, "entries"),
    change.before,
  );
}

export function renewTables({ tables, pool }: Draft, changes: readonly TableChange[]): Cells {
  const length = pool.tableCount * TABLE.width;
  if (changes.length === 0 && tables.length === length) return tables;
  const renewed = new Uint32Array(length);
  renewed.set(tables);
  for (let at = tables.length; at < length; at += TABLE.width) renewed.set(NO_TABLE, at);
  for (const { table, after } of changes) renewed.set(after ?? NO_TABLE, table * TABLE.width);
  return renewed;
}

export function renewEntries(base: Draft, changes: readonly EntryChange[]): Cells {
  if (changes.length === 0) return base.entries;
  const replacements = changes
    .map((change) => {
      const [start, end] = rangeOf(base, change);
      return { ...change, start, end, rows: change.after };
    })
    .sort((a, b) => a.start - b.start || a.table - b.table || a.hash - b.hash || a.end - b.end);
  return replaced(base.entries, replacements);
}
