// Turns what was recorded into a summary. Only what a site, a symbol or another file can reach is kept.
import { heldBy, isPlain } from "./data.ts";
import {
  Expression,
  either,
  isNamed,
  library,
  list,
  member,
  NIL,
  optional,
  symbolValue,
  UNKNOWN,
} from "./expression.ts";
import type { Recorder, Site } from "./recorder.ts";
import type { Binding, Lookup, Table } from "./scope.ts";
import {
  EntryFlag,
  entryHash,
  type FileSummary,
  packSections,
  type Row,
  SECTIONS,
  type Section,
  SITE_KINDS,
  SYMBOL_KINDS,
  SymbolFlag,
} from "./summary.ts";
import { arrange, type FoundSymbol, isTypeKind, startOf } from "./symbols.ts";
import { ADDED_BASES, CALL_SIGNATURE, NIL_TERM, OPERANDS, Op, type Operand, UNKNOWN_TERM } from "./terms.ts";
import type { FoundTodo } from "./todos.ts";

/** A longer chain of members, calls and variables counts as unknown. */
const MAX_DEPTH = 200;
const SYMBOL_FLAGS = Object.keys(SymbolFlag) as (keyof typeof SymbolFlag)[];

export function pack(language: string, recorder: Recorder, todos: readonly FoundTodo[]): FileSummary {
  const symbols = arrange(recorder.symbols);
  recorder.bindLeftovers(symbols);
  const packer = new Packer(recorder);
  for (const table of [recorder.top, recorder.exports, ...recorder.shared]) packer.table(table);
  for (const symbol of symbols) packer.addSymbol(symbol);
  packer.addSites(symbols);
  for (const todo of todos) packer.addTodo(todo);
  packer.addTables();
  packer.addLocals();
  recorder.packMore(packer);
  packer.addTables();
  return { language, text: [...packer.strings.keys()].join(""), data: packSections(packer.sections) };
}

class Packer {
  readonly sections: Record<Section, number[]> = {
    strings: [0],
    symbols: [],
    terms: [Op.unknown, 0, 0, Op.nil, 0, 0],
    tables: [],
    entries: [],
    sites: [],
    todos: [],
    locals: [],
  };
  readonly strings = new Map<string, number>([["", 0]]);
  private readonly recorder: Recorder;
  /** Per operator, its terms by their operands. */
  private readonly terms: Map<number, number>[] = [];
  private readonly tables: Table[] = [];
  private depth = 0;

  constructor(recorder: Recorder) {
    this.recorder = recorder;
  }

  private add<S extends Section>(section: S, row: Row<S>): void {
    const cells = this.sections[section];
    const columns = SECTIONS[section];
    for (let at = 0; at < columns.length; at++) cells.push(row[columns[at] as keyof Row<S>]);
  }

  private string(text: string): number {
    let index = this.strings.get(text);
    if (index === undefined) {
      index = this.strings.size;
      this.strings.set(text, index);
      this.sections.strings.push(this.sections.strings[index - 1]! + text.length);
    }
    return index;
  }

  private line(offset: number): number {
    return this.recorder.source.lineOf(offset) + 1;
  }

  table(table: Table): number {
    if (table.index < 0) table.index = this.tables.push(table) - 1;
    return table.index;
  }

  private intern(op: Op, a: number, b: number): number {
    this.terms[op] ??= new Map();
    const known = this.terms[op];
    // Small operands make a small integer, which a map handles much faster.
    const key = a < 0x8000 && b < 0x8000 ? a * 0x8000 + b : -(a * 2 ** 26 + b);
    let term = known.get(key);
    if (term === undefined) {
      term = this.sections.terms.push(op, a, b) / SECTIONS.terms.length - 1;
      known.set(key, term);
    }
    return term;
  }

  term(expression: Expression): number {
    const { op, a, b } = expression;
    if (op === Op.unknown || op === Op.nil) return op === Op.nil ? NIL_TERM : UNKNOWN_TERM;
    // A library's name may be shared between files, so it must not remember its number in one of them.
    if (op === Op.library) return this.intern(op, this.string(a as string), 0);
    if (expression.term >= 0) return expression.term;
    if (this.depth > MAX_DEPTH) return UNKNOWN_TERM;
    expression.term = UNKNOWN_TERM;
    this.depth++;
    if (op === Op.name) expression.term = this.name(expression);
    else expression.term = this.compound(op, this.operand(OPERANDS[op][0], a), this.operand(OPERANDS[op][1], b));
    this.depth--;
    return expression.term;
  }

  private compound(op: Op, a: number, b: number): number {
    if (op === Op.either && (a === b || b === NIL_TERM)) return a;
    if (op === Op.either && b === UNKNOWN_TERM) return b;
    const keepsUnknown =
      op === Op.member ||
      op === Op.namesake ||
      op === Op.pair ||
      op === Op.function ||
      op === Op.both ||
      op === Op.labelled;
    return a === UNKNOWN_TERM && OPERANDS[op][0] === "term" && !keepsUnknown ? a : this.intern(op, a, b);
  }

  private operand(kind: Operand, part: Expression["a"]): number {
    if (kind === "term") return this.term(part as Expression);
    if (kind === "string") return this.string(part as string);
    if (kind === "table") return this.table(part as Table);
    return kind === "symbol" ? implementation(part as FoundSymbol).index : (part as number);
  }

  private find(name: Expression): Lookup {
    name.found ??= this.recorder.lookUp(name);
    return name.found;
  }

  private isBuiltIn(name: Expression): boolean {
    return this.find(name).bindings.length === 0 && this.recorder.conventions.builtins?.has(name.b as string) === true;
  }

  private name(name: Expression): number {
    const { b, use } = name;
    const { bindings, table } = this.find(name);
    if (this.isBuiltIn(name)) return this.term(library(b as string));
    if (table) return this.intern(Op.name, this.table(table), this.string(b as string));
    if (bindings.length === 1 && !bindings[0]!.symbol) return this.term(storedIn(bindings[0]!, bindings[0]!.value));
    const symbols = bindings.flatMap(({ symbol }) => symbol ?? []);
    const symbol = symbols.find(({ kind }) => isTypeKind(kind) === (use === "type")) ?? symbols[0];
    if (!symbol) return this.term(storedIn(bindings[0]!, heldBy(bindings)));
    const versions = new Set(symbols.filter(({ kind }) => kind === symbol.kind).map(implementation));
    return this.term(either([...versions].map(symbolValue)));
  }

  addSymbol(symbol: FoundSymbol): void {
    this.add("symbols", {
      name: this.string(symbol.name),
      id: this.string(symbol.id),
      kind: SYMBOL_KINDS.indexOf(symbol.kind),
      flags: SYMBOL_FLAGS.reduce((flags, flag) => (symbol[flag] ? flags | SymbolFlag[flag] : flags), 0),
      parent: (symbol.parent?.index ?? -1) + 1,
      line: this.line(symbol.nameEnd),
      startLine: this.line(symbol.start),
      endLine: this.line(symbol.end),
      signature: this.string(symbol.signature),
      value: this.term(symbol.value),
      fewest: symbol.arity[0],
      most: symbol.arity[1],
    });
  }

  addSites(symbols: readonly FoundSymbol[]): void {
    let next = 0;
    let from: FoundSymbol | undefined;
    let variable: FoundSymbol | undefined;
    for (const site of this.recorder.sites.sort((a, b) => a.offset - b.offset)) {
      for (; next < symbols.length && startOf(symbols[next]!) <= site.offset; next++) {
        const symbol = symbols[next]!;
        if (!symbol.data) from = symbol;
        else if (symbol.kind === "variable") variable = symbol;
      }
      while (from && from.end <= site.offset) from = from.parent;
      this.addSite(site, from, variable);
    }
  }

  /** `from` is the symbol around the site, and `variable` the last that starts before it. */
  private addSite(site: Site, from: FoundSymbol | undefined, variable: FoundSymbol | undefined): void {
    const target = this.mayLeadToSymbol(site) ? site.target : this.calledObject(site);
    const term = target && !this.isLibraryOperation(target) ? this.term(target) : UNKNOWN_TERM;
    if (term === UNKNOWN_TERM) return;
    const kind = site.kind === "references" && this.recorder.writes.has(site.offset) ? "writes" : site.kind;
    // What a module's variable is made of, as a table of handlers is, is used by whoever uses the variable.
    const isHeld =
      kind === "references" && variable && site.offset < variable.end && startOf(from ?? variable) <= startOf(variable);
    const named = site.from && this.recorder.bindingsOf(site.from).find(({ symbol }) => symbol)?.symbol;
    const holder = site.holder ?? named ?? (isHeld ? variable : from);
    this.sections.sites.push(SITE_KINDS.indexOf(kind), (holder?.index ?? -1) + 1, this.line(site.offset), term);
  }

  /** Most sites are uses of local variables, which are no edges. Calling one is, if it stands for a function. */
  private mayLeadToSymbol({ kind, target }: Site): boolean {
    let written = target.op === Op.call ? (target.a as Expression) : target;
    if (written.op === Op.type) written = written.a as Expression;
    const isMember = written.op === Op.member;
    while (written.op === Op.member) written = written.a as Expression;
    if (written.op === Op.library)
      return isMember && written.a !== "" && this.recorder.conventions.extendsLiterals === true;
    if (written.op !== Op.name) return true;
    const { bindings, table } = this.find(written);
    if (table) return !this.isBuiltIn(written);
    const { symbol, stored, role, value } = bindings[0]!;
    if (isMember || symbol || stored || role === "import") return true;
    return kind !== "references" && kind !== "writes" && (isNamed(value) || value.op === Op.table || role === "type");
  }

  /** A local variable that is called may hold an object with a method for that. */
  private calledObject({ target }: Site): Expression | undefined {
    const callee = target.a as Expression;
    if (!this.recorder.conventions.callsObjects || target.op !== Op.call || callee.op !== Op.name) return undefined;
    const held = this.find(callee).bindings[0]?.value.op;
    if (held !== Op.instance && held !== Op.call) return undefined;
    return new Expression(Op.call, optional(member(callee, CALL_SIGNATURE)), target.b);
  }

  /** Most operators work on numbers, texts and values of no known type, and are not worth a site. */
  private isLibraryOperation(target: Expression): boolean {
    const callee = target.op === Op.call ? (target.a as Expression) : target;
    const method = callee.a as Expression;
    if (callee.op !== Op.optional || method.op !== Op.member) return false;
    const { terms } = this.sections;
    let at = this.term(method.a as Expression) * SECTIONS.terms.length;
    if (terms[at] === Op.instance || terms[at] === Op.call) at = terms[at + 1]! * SECTIONS.terms.length;
    if (terms[at] === Op.member) at = terms[at + 1]! * SECTIONS.terms.length;
    return terms[at]! <= Op.library || terms[at] === Op.tuple;
  }

  addTodo({ offset, marker, text, author }: FoundTodo): void {
    this.add("todos", {
      line: this.line(offset),
      marker: this.string(marker),
      text: this.string(text),
      author: this.string(author),
    });
  }

  addLocals(): void {
    const { locals } = this.recorder;
    locals.addUses(this.recorder);
    for (const { name, start, end } of locals.all)
      this.sections.locals.push(this.string(name), this.line(start), this.line(end));
  }

  /** Packing a table may reach further ones, which join the end of the list. */
  addTables(): void {
    for (let at = this.sections.tables.length / SECTIONS.tables.length; at < this.tables.length; at++) {
      const table = this.tables[at]!;
      const { symbol, extension, space, outer } = table;
      this.add("tables", {
        symbol: symbol ? implementation(symbol).index + 1 : 0,
        name: this.string(extension?.name ?? symbol?.name ?? ""),
        outer: outer ? this.table(outer) + 1 : 0,
        bases: this.bases(table.bases),
        target: this.term(extension?.target ?? NIL),
        space: space === undefined ? 0 : this.string(space) + 1,
      });
      const entries = [...table.members].flatMap(([name, bindings]) => this.entries(table, name, bindings));
      const lendsBases = extension || (space !== undefined && (symbol || table.lendsBases));
      if (lendsBases && table.bases.length > 0) entries.push(...this.entries(table, ADDED_BASES, [{ value: UNKNOWN }]));
      for (const entry of entries.sort((a, b) => a.hash - b.hash)) this.add("entries", entry);
    }
  }

  /** Unlike other lists this one is never cut: an index file may re-export hundreds of modules. */
  private bases(bases: readonly Expression[]): number {
    return bases.reduceRight((rest, base) => this.intern(Op.pair, this.term(base), rest), this.term(list([])));
  }

  /** One entry for each symbol and import of a name, and one for all its plain values. */
  private entries(table: Table, name: string, bindings: readonly Binding[]): Row<"entries">[] {
    const entry = (value: Expression, { role, private: hidden }: Binding): Row<"entries"> => ({
      table: table.index,
      hash: entryHash(name),
      name: this.string(name),
      term: this.term(value),
      flags:
        (hidden ? EntryFlag.private : 0) |
        (role === "import" ? EntryFlag.alias : 0) |
        (role === "type" ? EntryFlag.type : 0),
    });
    const plain = bindings.filter(isPlain);
    const rows = bindings
      .filter(({ symbol, role, replacedAt }) => !replacedAt && (symbol ? !symbol.foldedInto : role === "import"))
      .map((binding) =>
        entry(binding.symbol ? symbolValue(binding.symbol) : storedIn(binding, binding.value), binding),
      );
    return plain.length > 0 ? [...rows, entry(storedIn(plain[0]!, heldBy(plain)), plain[0]!)] : rows;
  }
}

function storedIn({ stored }: Binding, value: Expression): Expression {
  return stored && !stored.dropped ? new Expression(Op.stored, stored, value) : value;
}

function implementation(symbol: FoundSymbol): FoundSymbol {
  let last = symbol;
  while (last.foldedInto) last = last.foldedInto;
  return last;
}
