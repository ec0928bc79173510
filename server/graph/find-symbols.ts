// Finding a file's symbols by name, id or line, without a pass over them all for each of many look-ups.
import { LRUCache } from "lru-cache";
import type { Pool } from "../syntax/grafts/pool.ts";
import { type Summary, Symbols } from "../syntax/usage/summary.ts";

type Column = typeof Symbols.name;

interface Index {
  scans: number;
  byText?: Map<string, number[]>;
}

/** Making an index takes about as long as this many scans, and is not worth it for few symbols. */
const SCANS_PER_INDEX = 24;
const FEW_SYMBOLS = 100;
const MAX_INDEXED_FILES = 32;

const indexes = new LRUCache<Summary, Map<Column, Index>>({ max: MAX_INDEXED_FILES });

/** The summary of a buffer has its strings from a `pool`, which tells a text's number. */
export function findSymbols(summary: Summary, column: Column, text: string, pool?: Pool): readonly number[] {
  const count = summary.count(column);
  const byText = count > FEW_SYMBOLS ? indexOf(summary, column) : undefined;
  if (byText) return byText.get(text) ?? [];
  const found: number[] = [];
  const [cells, { width }, string] = [summary.cellsOf(column), column, pool?.find(text)];
  for (let symbol = 0; symbol < count; symbol++) {
    const cell = cells[symbol * width]!;
    if (pool ? cell === string : summary.stringIs(cell, text)) found.push(symbol);
  }
  return found;
}

/** Lets go of a summary that has been replaced. */
export function forgetSymbols(summary: Summary): void {
  indexes.delete(summary);
}

function indexOf(summary: Summary, column: Column): Index["byText"] {
  const columns = indexes.get(summary) ?? new Map<Column, Index>();
  const index = columns.get(column) ?? { scans: 0 };
  indexes.set(summary, columns.set(column, index));
  if (index.byText || index.scans++ < SCANS_PER_INDEX) return index.byText;
  index.byText = new Map();
  for (let symbol = 0, count = summary.count(column); symbol < count; symbol++) {
    const text = summary.getString(column, symbol);
    const earlier = index.byText.get(text);
    if (earlier) earlier.push(symbol);
    else index.byText.set(text, [symbol]);
  }
  return index.byText;
}

/** The innermost symbol around a 1-based line, or -1. A field or variable encloses nothing. */
export function symbolAround(summary: Summary, line: number): number {
  const startOf = (symbol: number): number =>
    summary.get(summary.is("data", symbol) ? Symbols.line : Symbols.startLine, symbol);
  let symbol = firstWhere(summary.count(Symbols.id), (row) => startOf(row) > line) - 1;
  while (symbol >= 0 && summary.is("data", symbol)) symbol--;
  while (symbol >= 0 && summary.get(Symbols.endLine, symbol) < line) symbol = summary.get(Symbols.parent, symbol) - 1;
  return symbol;
}

/** The first of so many rows that passes a test, which all later ones pass too. */
export function firstWhere(count: number, test: (row: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
