// Which names mean something else in one version of a buffer than in another. Equal numbers mean equal things in both.
import { NIL_TERM, Op } from "../usage/terms.ts";
import { type Cells, type Draft, ENTRY, SYMBOL, symbolsById, TABLE } from "./draft.ts";

export interface Differences {
  /** The names of the symbols, entries and tables that came, went or changed. */
  readonly names: ReadonlySet<string>;
  /** The names of symbols that hold another value and are otherwise the same. */
  readonly values: ReadonlySet<string>;
  readonly hasOtherTables: boolean;
  /** For each old symbol plus one, its new row plus one. Undefined if none has moved. */
  readonly moved: Uint32Array | undefined;
}

const TRAITS: readonly number[] = [SYMBOL.name, SYMBOL.kind, SYMBOL.flags, SYMBOL.parent, SYMBOL.fewest, SYMBOL.most];

/** Both drafts have the same pool. */
export function differencesOf(before: Draft, after: Draft): Differences {
  const { pool } = after;
  const [names, values] = [new Set<number>(), new Set<number>()];
  const altered = new Set<number>();
  const moved = before.symbols === after.symbols ? undefined : compareSymbols(before, after, names, values, altered);
  const tables = before.tables === after.tables ? new Set<number>() : compareTables(before.tables, after.tables, names);
  if (before.entries !== after.entries) compareEntries(before.entries, after.entries, names);
  // What an entry is taken for depends on its symbol, and under which key it is found on its table.
  const { entries } = after;
  for (let at = 0; altered.size + tables.size > 0 && at < entries.length; at += ENTRY.width) {
    if (altered.has(entries[at + ENTRY.term]!) || tables.has(entries[at + ENTRY.table]!))
      names.add(entries[at + ENTRY.name]!);
  }
  const texts = (strings: Set<number>): Set<string> => new Set(Array.from(strings, (name) => pool.textOf(name)));
  return { names: texts(names), values: texts(values), hasOtherTables: before.tables !== after.tables, moved };
}

function compareSymbols(
  before: Draft,
  after: Draft,
  names: Set<number>,
  values: Set<number>,
  alteredTerms: Set<number>,
): Uint32Array | undefined {
  const [old, next] = [before.symbols, after.symbols];
  const [oldRows, nextRows] = [symbolsById(before), symbolsById(after)];
  const moved = new Uint32Array(old.length / SYMBOL.width + 1);
  let hasMoved = false;
  for (let at = 0, row = 1; at < old.length; at += SYMBOL.width, row++) {
    const [id, name] = [old[at + SYMBOL.id]!, old[at + SYMBOL.name]!];
    moved[row] = nextRows[id] ?? 0;
    hasMoved ||= moved[row] !== row;
    const there = (moved[row]! - 1) * SYMBOL.width;
    let isSame = there >= 0;
    for (let trait = 0; isSame && trait < TRAITS.length; trait++)
      isSame = old[at + TRAITS[trait]!] === next[there + TRAITS[trait]!];
    if (!isSame) {
      names.add(name);
      if (there >= 0) alteredTerms.add(after.pool.term(Op.symbol, id, 0));
    } else if (old[at + SYMBOL.value] !== next[there + SYMBOL.value]) values.add(name);
  }
  for (let at = 0; at < next.length; at += SYMBOL.width)
    if (!oldRows[next[at + SYMBOL.id]!]) names.add(next[at + SYMBOL.name]!);
  return hasMoved ? moved : undefined;
}

/** The tables that changed. Nothing has read an object that is new, or can still read one that has gone. */
function compareTables(old: Cells, next: Cells, names: Set<number>): Set<number> {
  const changed = new Set<number>();
  const isBlank = (cells: Cells, at: number): boolean =>
    cells.subarray(at, at + TABLE.width).every((cell, column) => {
      return cell === (column === TABLE.bases || column === TABLE.target ? NIL_TERM : 0);
    });
  const length = Math.min(old.length, next.length);
  for (let cell = 0; cell < length; cell++) {
    if (old[cell] === next[cell]) continue;
    const at = cell - (cell % TABLE.width);
    changed.add(at / TABLE.width);
    const isObject = at > TABLE.width && old[at + TABLE.name] === 0 && next[at + TABLE.name] === 0;
    const hasOtherBases = old[at + TABLE.bases] !== next[at + TABLE.bases];
    if (!isObject || hasOtherBases || !(isBlank(old, at) || isBlank(next, at)))
      for (const cells of [old, next])
        if (isObject || at <= TABLE.width || !isBlank(cells, at)) names.add(cells[at + TABLE.name]!);
  }
  return changed;
}

/** Both are in order of table, then hash. */
function compareEntries(old: Cells, next: Cells, names: Set<number>): void {
  let [from, to] = [0, 0];
  while (from < old.length || to < next.length) {
    let column = 0;
    while (column < ENTRY.width && old[from + column] === next[to + column]) column++;
    const order =
      column === ENTRY.width
        ? 0
        : (old[from + ENTRY.table] ?? Infinity) - (next[to + ENTRY.table] ?? Infinity) ||
          old[from + ENTRY.hash]! - next[to + ENTRY.hash]!;
    if (column < ENTRY.width && order <= 0) names.add(old[from + ENTRY.name]!);
    if (column < ENTRY.width && order >= 0) names.add(next[to + ENTRY.name]!);
    if (order <= 0) from += ENTRY.width;
    if (order >= 0) to += ENTRY.width;
  }
}
