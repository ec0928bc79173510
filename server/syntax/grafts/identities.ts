// Tells which symbol or table of the whole file each one of an excerpt is.
import { Symbols, Tables } from "../usage/summary.ts";
import { EXPORTS_TABLE, TOP_TABLE } from "../usage/terms.ts";
import { type Draft, firstNotBefore, PLACE, SYMBOL } from "./draft.ts";
import type { Place } from "./notes.ts";
import type { Pool } from "./pool.ts";
import { type Identities, type Traced, toDraft } from "./read-draft.ts";
import type { Shift } from "./shift.ts";

/** An excerpt of one version. */
export interface TracedExcerpt {
  readonly rows: readonly number[];
  readonly traced: Traced;
  readonly identities: Identities;
  readonly draft: Draft;
}

export function draftOfWhole(pool: Pool, traced: Traced): Draft {
  const { summary } = traced;
  pool.tableCount = summary.count(Tables.name);
  const symbols = Array.from({ length: summary.count(Symbols.id) }, (_, row) =>
    pool.string(summary.getString(Symbols.id, row)),
  );
  return toDraft(pool, traced, { symbols, tables: Array.from({ length: pool.tableCount }, (_, table) => table) });
}

/** Of an excerpt of the text that `base` summarises. A table that `base` lacks gets a new number. */
export function identifyOld(base: Draft, traced: Traced): Identities {
  const { symbols, pool } = base;
  const { summary, lineOf } = traced;
  const byPlace = new Map<string, number[]>();
  const lines = new Set(
    Array.from({ length: summary.count(Symbols.id) }, (_, row) => lineOf(summary.get(Symbols.line, row))),
  );
  for (let at = 0; at < symbols.length; at += SYMBOL.width) {
    if (!lines.has(symbols[at + SYMBOL.line]!)) continue;
    const key = `${symbols[at + SYMBOL.line]} ${symbols[at + SYMBOL.kind]} ${pool.textOf(symbols[at + SYMBOL.name]!)}`;
    byPlace.set(key, [...(byPlace.get(key) ?? []), symbols[at + SYMBOL.id]!]);
  }
  const known = (row: number): number | undefined => {
    const line = lineOf(summary.get(Symbols.line, row));
    return byPlace.get(`${line} ${summary.get(Symbols.kind, row)} ${summary.getString(Symbols.name, row)}`)?.shift();
  };
  return {
    symbols: symbolIds(pool, traced, known),
    tables: tableNumbers(pool, traced, (place) => tableAt(base, place, lineOf(place.line))),
  };
}

/** Of an excerpt of the next text, given that of the same lines in the old one. */
export function identifyNew(base: Draft, before: TracedExcerpt, traced: Traced, shift: Shift): Identities {
  const { summary, lineOf } = traced;
  const old = before.traced;
  const ids = new Map(before.identities.symbols.map((id, row) => [old.summary.getString(Symbols.id, row), id]));
  const symbols = symbolIds(base.pool, traced, (row) => ids.get(summary.getString(Symbols.id, row)));

  const describe = ({ summary: of }: Traced, owners: readonly number[], { table }: Place): string =>
    `${owners[of.ownerOf(table)]} ${of.getString(Tables.name, table)} ${of.spaceOf(table)}`;
  const onChangedLines = old.places.filter(({ line }) => line > 0 && shift.wasChanged(old.lineOf(line) - 1));
  const known = (place: Place): number | undefined => {
    const line = lineOf(place.line);
    const isChanged = line > 0 && shift.isChanged(line - 1);
    const oldLine = line && shift.toOld(line - 1) + 1;
    const described = describe(traced, symbols, place);
    const fits = (other: Place): boolean => describe(old, before.identities.symbols, other) === described;
    if (isChanged) {
      const index = onChangedLines.findIndex(fits);
      return index < 0 ? undefined : before.identities.tables[onChangedLines.splice(index, 1)[0]!.table];
    }
    return tableAt(base, place, oldLine);
  };
  return { symbols, tables: tableNumbers(base.pool, traced, known) };
}

/** An id that is not `known` starts with that of its parent in the whole file. */
function symbolIds(pool: Pool, { summary }: Traced, known: (row: number) => number | undefined): number[] {
  const ids = Array.from({ length: summary.count(Symbols.id) }, (_, row) => known(row));
  const idOf = (row: number): number => {
    if (ids[row] !== undefined) return ids[row];
    const [own, parent] = [summary.getString(Symbols.id, row), summary.get(Symbols.parent, row) - 1];
    const prefix = parent < 0 ? undefined : summary.getString(Symbols.id, parent);
    const isNested = prefix !== undefined && own.startsWith(`${prefix}.`);
    ids[row] = pool.string(isNested ? pool.textOf(idOf(parent)) + own.slice(prefix.length) : own);
    return ids[row];
  };
  return ids.map((_, row) => idOf(row));
}

function tableNumbers(pool: Pool, { places }: Traced, known: (place: Place) => number | undefined): number[] {
  const numbers = [TOP_TABLE, EXPORTS_TABLE];
  for (const place of places) numbers[place.table] = known(place) ?? pool.tableCount++;
  return numbers;
}

function tableAt({ places, pool }: Draft, { ordinal, sharedAs }: Place, line: number): number | undefined {
  const name = sharedAs === undefined ? 0 : pool.string(sharedAs) + 1;
  const first = firstNotBefore(places, PLACE.width, (at) => places[at + PLACE.line]! < line);
  for (let at = first; places[at + PLACE.line] === line; at += PLACE.width)
    if (places[at + PLACE.ordinal] === ordinal && places[at + PLACE.sharedAs] === name) return places[at + PLACE.table];
  return undefined;
}
