// Summarises a text, or some of its lines, as a draft.
import type { Version } from "../edits/version.ts";
import type { Declaration } from "../facts.ts";
import { firstFromLine, moved } from "../nesting.ts";
import { parseOnly } from "../tree/parse-tree.ts";
import { readUsage } from "../usage/read-usage.ts";
import { type FileSummary, SECTIONS, type Section, Summary, Terms } from "../usage/summary.ts";
import { OPERANDS, type Op } from "../usage/terms.ts";
import { type Draft, firstNotBefore, KINDS, type Kind, PARTS, type Part, SYMBOL } from "./draft.ts";
import type { LineRange, Note, Place } from "./notes.ts";
import type { Pool } from "./pool.ts";
import { Tracer } from "./tracer.ts";

/** A summary in its own numbers. */
export interface Traced {
  readonly packed: FileSummary;
  readonly summary: Summary;
  readonly notes: readonly Note[];
  readonly places: readonly Place[];
  /** On the text's lines. */
  readonly functions: readonly LineRange[];
  readonly hasError: boolean;
  /** From one of its 1-based lines to the text's. Zero stays zero. */
  lineOf(line: number): number;
}

/** What a summary's symbols and tables are in a pool: the string of an id, and a table's number. */
export interface Identities {
  readonly symbols: readonly number[];
  readonly tables: readonly number[];
}

/** Only `rows` are read, if they are given. The declarations are the version's, so that they need no query. */
export function trace(path: string, { grammar, lines, facts }: Version, rows?: readonly number[]): Traced {
  const text = rows?.map((row) => lines[row]!) ?? lines;
  const declarations = rows ? declarationsOn(rows, facts.declarations) : facts.declarations;
  const tree = parseOnly(grammar, text);
  try {
    let tracer: Tracer | undefined;
    const packed = readUsage(path, text, { ...facts, declarations }, tree, (...parts) => {
      tracer = Object.assign(new Tracer(...parts), { blocks: grammar.blocks ?? [], withValues: rows !== undefined });
      return tracer;
    });
    const { notes, places } = tracer!;
    const lineOf = (line: number): number => (rows && line > 0 ? (rows[line - 1] ?? rows.at(-1) ?? 0) + 1 : line);
    const functions = tracer!
      .functions()
      .map(([first, last]): LineRange => [lineOf(first + 1) - 1, lineOf(last + 1) - 1]);
    return { packed, summary: new Summary(packed), notes, places, functions, hasError: tree.rootNode.hasError, lineOf };
  } finally {
    tree.delete();
  }
}

function declarationsOn(rows: readonly number[], all: readonly Declaration[]): Declaration[] {
  const cells = Uint32Array.from(rows);
  const place = (line: number): number => firstNotBefore(cells, 1, (at) => cells[at]! <= line) - 1;
  const found: Declaration[] = [];
  for (let at = 0, next = 0; at < rows.length; at++) {
    if (rows[at - 1] !== rows[at]! - 1) next = firstFromLine(all, rows[at]!);
    for (; all[next]?.startLine === rows[at]; next++)
      found.push(moved(all[next]!, at, place(all[next]!.line), place(all[next]!.endLine)));
  }
  return found;
}

export function toDraft(pool: Pool, traced: Traced, { symbols, tables }: Identities): Draft {
  const { summary, packed } = traced;
  const strings: number[] = [];
  const terms = new Uint32Array(summary.count(Terms.op));
  const string = (index: number): number => (strings[index] ??= pool.string(summary.string(index)));
  const convert: Readonly<Record<Kind, (cell: number) => number>> = {
    number: (cell) => cell,
    line: traced.lineOf,
    term: (cell) => terms[cell]!,
    string,
    "string?": (cell) => cell && string(cell - 1) + 1,
    symbol: (cell) => symbols[cell] ?? 0,
    "symbol?": (cell) => cell && symbols[cell - 1]!,
    table: (cell) => tables[cell]!,
    "table?": (cell) => cell && tables[cell - 1]! + 1,
  };
  for (let term = 0; term < terms.length; term++) {
    const op = summary.get(Terms.op, term) as Op;
    const [a, b] = OPERANDS[op];
    terms[term] = pool.term(op, convert[a](summary.get(Terms.a, term)), convert[b](summary.get(Terms.b, term)));
  }
  const cellsOf = (part: Part): Uint32Array => {
    const kinds = KINDS[part];
    if (part !== "notes" && part !== "places") {
      const steps = kinds.map((kind) => convert[kind]);
      const cells = new Uint32Array(sectionOf(packed, part));
      for (let at = 0; at < cells.length; at++) cells[at] = steps[at % steps.length]!(cells[at]!);
      return cells;
    }
    const cells = new Uint32Array(traced[part].length * kinds.length);
    let at = 0;
    for (const row of traced[part]) {
      for (const value of Object.values(row) as (number | string | undefined)[]) {
        const kind = kinds[at % kinds.length]!;
        if (typeof value === "string") cells[at++] = pool.string(value) + Number(kind === "string?");
        else cells[at++] = value === undefined ? 0 : convert[kind](value);
      }
    }
    return cells;
  };
  const draft = {
    ...(Object.fromEntries(PARTS.map((part) => [part, cellsOf(part)])) as Record<Part, Uint32Array>),
    pool,
  };
  // An excerpt numbers namesakes by those that it holds.
  for (const [row, id] of symbols.entries()) draft.symbols[row * SYMBOL.width + SYMBOL.id] = id;
  return draft;
}

function sectionOf({ data }: FileSummary, section: Section): FileSummary["data"] {
  const index = Object.keys(SECTIONS).indexOf(section);
  return data.subarray(data[index], data[index + 1]);
}
