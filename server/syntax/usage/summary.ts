// All that the graph keeps of a file: one string and one array of small integers, read in place.
import type { DeclarationKind } from "../facts.ts";
import { hashText, NIL_TERM, Op } from "./terms.ts";

export interface FileSummary {
  readonly language: string;
  /** Every distinct string, end to end. */
  readonly text: string;
  /** Where each section ends, then the sections: rows of the columns below. */
  readonly data: Uint16Array | Uint32Array;
  /** Why the summary is worse than usual. */
  readonly note?: string | undefined;
}

/** The columns of each section. A column that may refer to no row holds the row's number plus one. */
export const SECTIONS = {
  strings: ["end"],
  symbols: [
    "name",
    "id",
    "kind",
    "flags",
    "parent",
    "line",
    "startLine",
    "endLine",
    "signature",
    "value",
    "fewest",
    "most",
  ],
  terms: ["op", "a", "b"],
  /** A set of named members: a module, class, namespace or object. `target` is the type that it adds them to. */
  tables: ["symbol", "name", "outer", "bases", "target", "space"],
  /** In order of table, then hash. */
  entries: ["table", "hash", "name", "term", "flags"],
  /** In order of position. */
  sites: ["kind", "from", "line", "term"],
  todos: ["line", "marker", "text", "author"],
  /** The lines in which a name is a local or a built-in, in order of the first. */
  locals: ["name", "line", "endLine"],
} as const;

export type Section = keyof typeof SECTIONS;
export type Row<S extends Section> = Record<(typeof SECTIONS)[S][number], number>;

export const TYPE_KINDS = ["class", "struct", "interface", "trait", "type", "enum", "module", "namespace"] as const;
export const CALLABLE_KINDS = ["function", "method", "constructor", "macro"] as const;
export const SYMBOL_KINDS = [
  ...TYPE_KINDS,
  ...CALLABLE_KINDS,
  "constant",
  "variable",
  "test",
  "component",
  "route",
  "field",
] as const satisfies readonly (DeclarationKind | "test" | "component" | "route" | "field")[];
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/** `writes` is a reference that assigns. */
export const SITE_KINDS = ["calls", "references", "imports", "extends", "implements", "writes"] as const;
export type SiteKind = (typeof SITE_KINDS)[number];

export const SymbolFlag = {
  testCode: 1,
  testCase: 2,
  bodiless: 4,
  static: 8,
  private: 16,
  data: 32,
  rootClass: 64,
} as const;
export const EntryFlag = {
  /** Not seen from other files of the same package or namespace. */
  private: 1,
  /** An import, which may turn out to be a type, a value or a function. */
  alias: 2,
  /** A type or module that is no symbol. */
  type: 4,
} as const;

export function entryHash(name: string): number {
  return hashText(name) >>> 16;
}

const NAMES = Object.keys(SECTIONS) as Section[];

/** A column of a section, to be read with `Summary.get`. */
interface Column {
  readonly section: number;
  readonly width: number;
  readonly offset: number;
}

function columnsOf<S extends Section>(name: S): Record<keyof Row<S>, Column> {
  const section = NAMES.indexOf(name);
  const columns = SECTIONS[name].map((column, offset, { length }) => [column, { section, width: length, offset }]);
  return Object.fromEntries(columns);
}

const Strings = columnsOf("strings");
export const Symbols = columnsOf("symbols");
export const Terms = columnsOf("terms");
export const Tables = columnsOf("tables");
export const Entries = columnsOf("entries");
export const Sites = columnsOf("sites");
export const Todos = columnsOf("todos");
export const Locals = columnsOf("locals");

/** Lays out sections, each given as its rows' cells in order. */
export function packSections(sections: Readonly<Record<Section, readonly number[]>>): FileSummary["data"] {
  const bounds = [NAMES.length + 1];
  let largest = 0;
  for (const name of NAMES) {
    const cells = sections[name];
    bounds.push(bounds.at(-1)! + cells.length);
    for (let at = 0; at < cells.length; at++) if (cells[at]! > largest) largest = cells[at]!;
  }
  const length = bounds.at(-1)!;
  const data = Math.max(largest, length) > 0xffff ? new Uint32Array(length) : new Uint16Array(length);
  data.set(bounds);
  for (const [index, name] of NAMES.entries()) data.set(sections[name], bounds[index]);
  return data;
}

export class Summary {
  readonly language: string;
  private readonly text: string;
  private readonly data: FileSummary["data"];

  constructor({ language, text, data }: FileSummary) {
    this.language = language;
    this.text = text;
    this.data = data;
  }

  isOf({ data }: FileSummary): boolean {
    return data === this.data;
  }

  /** How many rows the column has. */
  count({ section, width }: Column): number {
    return (this.data[section + 1]! - this.data[section]!) / width;
  }

  get({ section, width, offset }: Column, row: number): number {
    return this.data[this.data[section]! + row * width + offset]!;
  }

  /** For a pass over all rows, which `get` would slow severalfold: a row's cell is at its number times `column.width`. */
  cellsOf({ section, offset }: Column): FileSummary["data"] {
    return this.data.subarray(this.data[section]! + offset, this.data[section + 1]);
  }

  string(index: number): string {
    return index === 0 ? "" : this.text.slice(this.get(Strings.end, index - 1), this.get(Strings.end, index));
  }

  stringIs(index: number, text: string): boolean {
    const start = index === 0 ? 0 : this.get(Strings.end, index - 1);
    return this.get(Strings.end, index) - start === text.length && this.text.startsWith(text, start);
  }

  /** False only if no string of the file is this text. */
  mentions(text: string): boolean {
    return this.text.includes(text);
  }

  getString(column: Column, row: number): string {
    return this.string(this.get(column, row));
  }

  kindOf(symbol: number): SymbolKind {
    return SYMBOL_KINDS[this.get(Symbols.kind, symbol)]!;
  }

  is(flag: keyof typeof SymbolFlag, symbol: number): boolean {
    return (this.get(Symbols.flags, symbol) & SymbolFlag[flag]) !== 0;
  }

  /** The symbol whose members a table holds, or -1. */
  ownerOf(table: number): number {
    return this.get(Tables.symbol, table) - 1;
  }

  spaceOf(table: number): string | undefined {
    const space = this.get(Tables.space, table);
    return space === 0 ? undefined : this.string(space - 1);
  }

  hasBases(table: number): boolean {
    return this.get(Tables.bases, table) !== NIL_TERM;
  }

  /** Whether a table is part of a package or namespace, or adds to a type. */
  isShared(table: number): boolean {
    return this.get(Tables.space, table) !== 0 || this.get(Tables.target, table) !== NIL_TERM;
  }

  /** The last name in a term, as `c` is in `a.b.c()`; empty if it has none. */
  writtenName(term: number): string {
    return this.string(this.writtenString(term));
  }

  writtenString(term: number): number {
    const op = this.get(Terms.op, term);
    if (op === Op.call || op === Op.type || op === Op.instance) return this.writtenString(this.get(Terms.a, term));
    // Of a local function that is defined twice, the name is that of either.
    if (op === Op.either) return this.writtenString(this.get(Terms.b, term));
    if (op === Op.symbol || op === Op.stored) return this.get(Symbols.name, this.get(Terms.a, term));
    if (op === Op.module) return this.get(Terms.a, term);
    return op === Op.name || op === Op.member ? this.get(Terms.b, term) : 0;
  }

  /** The first row of the entries that is not before the given table and hash. */
  firstEntry(table: number, hash: number): number {
    let low = 0;
    let high = this.count(Entries.table);
    while (low < high) {
      const middle = (low + high) >>> 1;
      const order = this.get(Entries.table, middle) - table || this.get(Entries.hash, middle) - hash;
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The rows of a table's entries that have this name. */
  entriesNamed(table: number, name: string): number[] {
    const hash = entryHash(name);
    const rows: number[] = [];
    const count = this.count(Entries.table);
    for (let row = this.firstEntry(table, hash); row < count; row++) {
      if (this.get(Entries.hash, row) !== hash || this.get(Entries.table, row) !== table) break;
      if (this.stringIs(this.get(Entries.name, row), name)) rows.push(row);
    }
    return rows;
  }
}
