// A summary in the form that is edited. Its rows refer to a symbol by id, and to strings, terms and tables by numbers
// that hold for all versions of the buffer, so a row needs no change when others come and go.
import { SECTIONS, type Section } from "../usage/summary.ts";
import type { Operand } from "../usage/terms.ts";
import type { Pool } from "./pool.ts";

/** What a cell holds. With `?`, a summary stores it plus one, or zero for none. Lines are 1-based. */
export type Kind = Operand | "line" | "symbol?" | "table?" | "string?";

type Shown = Exclude<Section, "strings" | "terms">;

const SHOWN_KINDS: { readonly [S in Shown]: Readonly<Record<(typeof SECTIONS)[S][number], Kind>> } = {
  symbols: {
    ...{ name: "string", id: "string", kind: "number", flags: "number", parent: "symbol?", signature: "string" },
    ...{ line: "line", startLine: "line", endLine: "line", value: "term", fewest: "number", most: "number" },
  },
  tables: { symbol: "symbol?", name: "string", outer: "table?", bases: "term", target: "term", space: "string?" },
  entries: { table: "table", hash: "number", name: "string", term: "term", flags: "number" },
  sites: { kind: "number", from: "symbol?", line: "line", term: "term" },
  todos: { line: "line", marker: "string", text: "string", author: "string" },
  locals: { name: "string", line: "line", endLine: "line" },
};

/** The sections that only a draft has. The tracer explains their rows. */
const HIDDEN_KINDS = {
  notes: {
    ...{ name: "string", word: "string", role: "number", reach: "number", table: "table?", holds: "term" },
    ...{ line: "line", lastLine: "line", scopeLine: "line" },
  },
  places: { table: "table", line: "line", ordinal: "number", sharedAs: "string?" },
} as const satisfies Record<string, Record<string, Kind>>;

export type Part = Shown | keyof typeof HIDDEN_KINDS;
export type Cells = Uint32Array;
export type Row = Uint32Array;

export interface Draft extends Readonly<Record<Part, Cells>> {
  readonly pool: Pool;
}

export const KINDS = Object.fromEntries([
  ...Object.entries(SHOWN_KINDS).map(([name, kinds]: [string, Record<string, Kind>]) => [
    name,
    SECTIONS[name as Shown].map((column) => kinds[column]),
  ]),
  ...Object.entries(HIDDEN_KINDS).map(([name, kinds]) => [name, Object.values(kinds)]),
]) as Readonly<Record<Part, readonly Kind[]>>;

export const PARTS = Object.keys(KINDS) as readonly Part[];

function offsetsOf<Column extends string>(columns: readonly Column[]): Readonly<Record<Column | "width", number>> {
  return Object.fromEntries([...columns.map((column, offset) => [column, offset]), ["width", columns.length]]);
}

/** Where each column is in a row. */
export const SYMBOL = offsetsOf(SECTIONS.symbols);
export const TABLE = offsetsOf(SECTIONS.tables);
export const ENTRY = offsetsOf(SECTIONS.entries);
export const LOCAL = offsetsOf(SECTIONS.locals);
export const NOTE = offsetsOf(Object.keys(HIDDEN_KINDS.notes) as (keyof typeof HIDDEN_KINDS.notes)[]);
export const PLACE = offsetsOf(Object.keys(HIDDEN_KINDS.places) as (keyof typeof HIDDEN_KINDS.places)[]);

export function offsetsWith(part: Part, kind: Kind): number[] {
  return KINDS[part].flatMap((each, offset) => (each === kind ? [offset] : []));
}

export function rowsOf(draft: Draft, part: Part): Row[] {
  const { length: width } = KINDS[part];
  const rows: Row[] = [];
  for (let at = 0; at < draft[part].length; at += width) rows.push(draft[part].subarray(at, at + width));
  return rows;
}

export function sameCells(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function sameRows(a: readonly Row[], b: readonly Row[]): boolean {
  return a.length === b.length && a.every((row, at) => sameCells(row, b[at]!));
}

/** The rows of each list that are left when equal ones are paired off. */
export function unmatched(a: readonly Row[], b: readonly Row[]): [Row[], Row[]] {
  let [start, aEnd, bEnd] = [0, a.length, b.length];
  while (start < aEnd && start < bEnd && sameCells(a[start]!, b[start]!)) start++;
  while (aEnd > start && bEnd > start && sameCells(a[aEnd - 1]!, b[bEnd - 1]!)) [aEnd, bEnd] = [aEnd - 1, bEnd - 1];
  const waiting = new Map<string, Row[]>();
  for (const row of a.slice(start, aEnd)) waiting.set(row.join(), [...(waiting.get(row.join()) ?? []), row]);
  const onlyInB = b.slice(start, bEnd).filter((row) => !waiting.get(row.join())?.pop());
  return [[...waiting.values()].flat(), onlyInB];
}

/** From the cell `start` up to `end`, a section gets other rows. */
export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly rows: readonly Row[];
}

/** `replacements` are in order. */
export function replaced(cells: Cells, replacements: readonly Replacement[]): Cells {
  let { length } = cells;
  for (const { start, end, rows } of replacements) length += rows.length * (rows[0]?.length ?? 0) - (end - start);
  const result = new Uint32Array(length);
  let [from, to] = [0, 0];
  const add = (part: Cells): void => {
    result.set(part, to);
    to += part.length;
  };
  for (const { start, end, rows } of replacements) {
    add(cells.subarray(from, start));
    for (const row of rows) add(row);
    from = end;
  }
  add(cells.subarray(from));
  return result;
}

/** The first cell of the first row that is not `isBefore`, which holds for all the rows up to some point. */
export function firstNotBefore(cells: Cells, width: number, isBefore: (at: number) => boolean): number {
  let [low, high] = [0, cells.length / width];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle * width)) low = middle + 1;
    else high = middle;
  }
  return low * width;
}

const symbolNumbers = new WeakMap<Cells, Uint32Array>();

/** By the string of a symbol's id, its row plus one. Any other string gives zero or undefined. */
export function symbolsById({ symbols, pool }: Draft): Uint32Array {
  let numbers = symbolNumbers.get(symbols);
  if (!numbers) {
    numbers = new Uint32Array(pool.stringCount);
    for (let at = 0, row = 1; at < symbols.length; at += SYMBOL.width) numbers[symbols[at + SYMBOL.id]!] = row++;
    symbolNumbers.set(symbols, numbers);
  }
  return numbers;
}
