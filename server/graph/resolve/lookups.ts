// What a summary does not keep in order, indexed when it is first asked for. An index lives as long as its summary.
import { Entries, type Summary, Symbols, Tables, Terms } from "../../syntax/usage/summary.ts";
import { Op } from "../../syntax/usage/terms.ts";

/** A file with no more tables than this is searched instead. */
const FEW_TABLES = 16;

function indexed<Key>(pairsOf: (summary: Summary) => Iterable<readonly [Key, number]>) {
  const indexes = new WeakMap<Summary, Map<Key, number[]>>();
  return (summary: Summary, key: Key): readonly number[] => {
    let index = indexes.get(summary);
    if (!index) {
      index = new Map();
      for (const [each, row] of pairsOf(summary)) if (!index.get(each)?.push(row)) index.set(each, [row]);
      indexes.set(summary, index);
    }
    return index.get(key) ?? [];
  };
}

/** The symbols directly inside one. */
export const childrenOf = indexed<number>(function* (summary) {
  for (let symbol = 0; symbol < summary.count(Symbols.parent); symbol++)
    yield [summary.get(Symbols.parent, symbol) - 1, symbol];
});

/** The tables that hold a type's members. */
export const tablesOwnedBy = indexed<number>(function* (summary) {
  for (let table = 0; table < summary.count(Tables.symbol); table++) yield [summary.ownerOf(table), table];
});

export const tablesNamed = indexed<string>(function* (summary) {
  for (let table = 0; table < summary.count(Tables.name); table++) yield [summary.getString(Tables.name, table), table];
});

/** The entries that declare a symbol. */
export const entriesOf = indexed<number>(function* (summary) {
  for (let row = 0; row < summary.count(Entries.term); row++) {
    const term = summary.get(Entries.term, row);
    const op = summary.get(Terms.op, term);
    if (op === Op.symbol || op === Op.stored) yield [summary.get(Terms.a, term), row];
  }
});

const sharedByName = indexed<string>(function* (summary) {
  for (let row = 0; row < summary.count(Entries.name); row++) {
    const table = summary.get(Entries.table, row);
    if (!summary.isShared(table)) continue;
    const name = summary.getString(Entries.name, row);
    yield [name, row];
    yield [`${summary.getString(Tables.name, table)} ${name}`, row];
  }
});

/** The entries of a name in the tables that other files can reach, perhaps only in those for one type. */
export function sharedEntries(summary: Summary, name: string, type?: string): readonly number[] {
  const count = summary.count(Tables.space);
  if (count > FEW_TABLES) return sharedByName(summary, type === undefined ? name : `${type} ${name}`);
  const rows: number[] = [];
  for (let table = 0; table < count; table++) {
    if (summary.isShared(table) && (type === undefined || summary.stringIs(summary.get(Tables.name, table), type)))
      rows.push(...summary.entriesNamed(table, name));
  }
  return rows;
}

/** The pairs in a table's list of bases whose terms end in a name, as `./shop/cart.js` does in `cart`. Keyed `TABLE NAME`. */
export const basesEndingIn = indexed<string>(function* (summary) {
  for (let table = 0; table < summary.count(Tables.bases); table++) {
    for (let rest = summary.get(Tables.bases, table); summary.get(Terms.op, rest) === Op.pair; ) {
      const parts = summary.writtenName(summary.get(Terms.a, rest)).split(/[./]/);
      for (const part of new Set(parts.slice(-3))) yield [`${table} ${part}`, rest];
      rest = summary.get(Terms.b, rest);
    }
  }
});
