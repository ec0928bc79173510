// What a summary does not keep in order, indexed when it is first asked for. An index lives as long as its summary.
import { Entries, type Summary, Symbols, Tables, Terms } from "../../syntax/usage/summary.ts";
import { Op } from "../../syntax/usage/terms.ts";

/** A file with no more shared tables than this is searched instead. */
const FEW_TABLES = 16;
const MAX_SCANS = 16;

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

/** A buffer has a new summary after each key, and few questions are asked of it, so the first ones only scan. */
function scanned(column: typeof Symbols.parent, keysIn: (summary: Summary) => (cell: number) => number) {
  const scans = new WeakMap<Summary, number>();
  const index = indexed<number>(function* (summary) {
    const keyOf = keysIn(summary);
    for (let row = 0; row < summary.count(column); row++) yield [keyOf(summary.get(column, row)), row];
  });
  return (summary: Summary, key: number): readonly number[] => {
    const count = scans.get(summary) ?? 0;
    if (count >= MAX_SCANS) return index(summary, key);
    scans.set(summary, count + 1);
    const [cells, { width }, keyOf] = [summary.cellsOf(column), column, keysIn(summary)];
    const rows: number[] = [];
    for (let at = 0; at < cells.length; at += width) if (keyOf(cells[at]!) === key) rows.push(at / width);
    return rows;
  };
}

const symbolIn = (cell: number): number => cell - 1;

/** The symbols directly inside one. */
export const childrenOf = scanned(Symbols.parent, () => symbolIn);

/** The tables that hold a type's members. */
export const tablesOwnedBy = scanned(Tables.symbol, () => symbolIn);

/** The entries that declare a symbol. */
export const entriesOf = scanned(Entries.term, (summary) => {
  const [ops, operands, { width }] = [summary.cellsOf(Terms.op), summary.cellsOf(Terms.a), Terms.op];
  return (term) => (ops[term * width] === Op.symbol || ops[term * width] === Op.stored ? operands[term * width]! : -1);
});

const sharedTables = indexed<"all">(function* (summary) {
  for (let table = 0; table < summary.count(Tables.space); table++) if (summary.isShared(table)) yield ["all", table];
});

export const tablesNamed = indexed<string>(function* (summary) {
  for (let table = 0; table < summary.count(Tables.name); table++) yield [summary.getString(Tables.name, table), table];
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
  const tables = sharedTables(summary, "all");
  if (tables.length > FEW_TABLES) return sharedByName(summary, type === undefined ? name : `${type} ${name}`);
  const fits = (table: number): boolean =>
    type === undefined || summary.stringIs(summary.get(Tables.name, table), type);
  return tables.flatMap((table) => (fits(table) ? summary.entriesNamed(table, name) : []));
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
