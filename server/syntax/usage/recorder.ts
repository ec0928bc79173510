// What reading a file notes down, whatever its language: scopes and their names, tables, and sites.
import { dataSymbol } from "./data.ts";
import {
  asType,
  call,
  type Expression,
  either,
  isNamed,
  member,
  name,
  optional,
  symbolValue,
  tableValue,
  UNKNOWN,
  writtenAt,
} from "./expression.ts";
import { Locals } from "./locals.ts";
import { addBinding, type Binding, type Lookup, lookUp, Scope, type ScopeKind, type Scoping, Table } from "./scope.ts";
import type { Source } from "./source.ts";
import type { SiteKind } from "./summary.ts";
import { FoundSymbol } from "./symbols.ts";
import { Op } from "./terms.ts";

export interface Site {
  readonly kind: SiteKind;
  readonly offset: number;
  readonly target: Expression;
  /** The name of the symbol that the edge starts at, where that is not the one around the site. */
  from?: Expression;
  /** The same, for a symbol that has no name. */
  readonly holder?: FoundSymbol;
}

export interface Conventions extends Scoping {
  /** Names that mean the language's own, unless the file binds them. */
  readonly builtins?: ReadonlySet<string>;
  /** A literal may have methods of the project's. */
  readonly extendsLiterals?: boolean;
  /** An object may have a method that runs when it is called. */
  readonly callsObjects?: boolean;
  /** A field and a method may share a name, as they also may with `separateFunctions`. */
  readonly fieldsAreApart?: boolean;
}

/** Gives the number that something has in the summary, and adds it if need be. */
export interface Packing {
  table(table: Table): number;
  term(expression: Expression): number;
}

const MAX_TITLE_LENGTH = 120;
/** How many aliases and members are followed to the table that an assignment adds to. */
const MAX_ALIASES = 24;

export class Recorder {
  readonly source: Source;
  readonly conventions: Conventions;
  readonly symbols: FoundSymbol[];
  readonly sites: Site[] = [];
  readonly locals: Locals = new Locals();
  readonly top: Table = new Table(true);
  readonly exports: Table = new Table();
  /** Tables that are kept even if no term of this file leads to them. */
  readonly shared: Table[] = [];
  scope: Scope = new Scope(undefined, "open", this.top);
  /** The offsets of the names that are assigned to. A reference there is a write. */
  readonly writes = new Set<number>();
  /** Per table, the names that may be fields or variables. */
  private readonly data = new Map<Table, Set<string>>();
  private readonly extensions = new Map<string, Table>();
  private readonly byNameEnd: Map<number, FoundSymbol>;
  /** Work that needs every name to be declared first. */
  private readonly postponed: (() => void)[] = [];

  constructor(source: Source, symbols: FoundSymbol[], conventions: Conventions) {
    this.source = source;
    this.symbols = symbols;
    this.conventions = conventions;
    this.byNameEnd = new Map(symbols.map((symbol) => [symbol.nameEnd, symbol]));
  }

  /** A file without a tree has only its symbols. */
  readFile(): void {}

  inComment(_offset: number): boolean {
    return false;
  }

  symbolEndingAt(offset: number): FoundSymbol | undefined {
    return this.byNameEnd.get(offset);
  }

  /** The symbol of a function or class that has no name of its own, such as a default export. */
  unboundSymbolOver(start: number, end: number): FoundSymbol | undefined {
    return this.symbols.find(
      (symbol) => !symbol.bound && symbol.start >= start && symbol.start < end && symbol.end >= end,
    );
  }

  enter(kind: ScopeKind, table?: Table): void {
    // A table may be entered again from inside itself, as in half-typed code. Only its first place counts, so the
    // tables around one are always older than it, and never form a circle.
    if (table && table !== this.top) table.outer ??= this.scope.openTable();
    this.scope = new Scope(this.scope, kind, table);
  }

  within<T>(kind: ScopeKind, table: Table | undefined, read: () => T): T {
    const outer = this.scope;
    this.enter(kind, table);
    const result = read();
    this.scope = outer;
    return result;
  }

  /** A name that is written at an offset. */
  nameAt(text: string, offset: number): Expression {
    return writtenAt(name(this.scope, text, offset), offset);
  }

  /** Makes a binding that of a symbol, if there is one, and gives the symbol its value. */
  bindSymbol(symbol: FoundSymbol | undefined, binding: Binding): Binding {
    if (!symbol) return binding;
    symbol.bound = true;
    symbol.value = binding.value;
    binding.symbol = symbol;
    if (binding.value.op === Op.table) (binding.value.a as Table).symbol ??= symbol;
    return binding;
  }

  /** Adds a member to a table. With an `origin`, the first of its name declares a field or variable. */
  store(table: Table, key: string, binding: Binding): void {
    addBinding(table.members, key, binding);
    if (binding.origin && key !== "" && key !== "_")
      this.data.set(table, (this.data.get(table) ?? new Set<string>()).add(key));
  }

  /** Leaves a declaration out of the graph. */
  drop(symbol: FoundSymbol | undefined): void {
    if (symbol) symbol.dropped = true;
  }

  site(kind: SiteKind, offset: number, target: Expression): void {
    if (target !== UNKNOWN) this.sites.push({ kind, offset, target });
  }

  /** Records a name or member as a site, once. */
  use(kind: SiteKind, written: Expression, target: Expression = written): void {
    if (written.written < 0) return;
    this.site(kind, written.written, target);
    written.written = -1;
  }

  /** Records a call, and returns its result. */
  call(callee: Expression, values?: readonly Expression[]): Expression {
    const result = call(callee, values);
    this.use("calls", callee, result);
    return result;
  }

  /** Records the call of a method that is not written, such as an operator's. It is an edge only if there is that method. */
  imply(offset: number, object: Expression, method: string, values?: readonly Expression[]): void {
    if (object === UNKNOWN || object.op === Op.library) return;
    const callee = optional(member(object, method));
    this.site("calls", offset, values ? call(callee, values) : callee);
  }

  /** Runs once every name is declared. */
  later(work: () => void): void {
    this.postponed.push(work);
  }

  inherit(table: Table, kind: SiteKind, written: Expression, base: Expression): void {
    this.use(kind, written, asType(written));
    table.bases.push(base);
  }

  /** Records an import, and binds it to a name if it has one. */
  import(offset: number, target: Expression, alias?: string): void {
    this.site("imports", offset, target);
    if (alias) this.scope.add(alias, { value: target, role: "import", private: true });
  }

  importAll(offset: number, target: Expression): void {
    this.site("imports", offset, target);
    this.scope.openTable().bases.push(target);
  }

  /** A table that adds members to a type declared elsewhere. */
  extension(target: Expression, typeName: string): Table {
    const table = new Table();
    table.extension = { target, name: typeName };
    this.shared.push(table);
    this.extensions.set(typeName, table);
    return table;
  }

  /** The one table for all that this file adds to a type. */
  extensionNamed(typeName: string, target: () => Expression): Table {
    return this.extensions.get(typeName) ?? this.extension(target(), typeName);
  }

  /** A table that is one part of a package, namespace or open class. */
  share(table: Table, spaceName: string): Table {
    table.space = spaceName;
    this.shared.push(table);
    return table;
  }

  testCase(title: string, signature: string, start: number, end: number): void {
    const oneLine = (text: string): string => text.slice(0, MAX_TITLE_LENGTH).replace(/\s+/g, " ").trim();
    const symbol = new FoundSymbol(
      { kind: "test", name: oneLine(title) || "test", signature: oneLine(signature) },
      start,
      start,
      end,
    );
    symbol.testCase = symbol.bound = true;
    this.symbols.push(symbol);
  }

  /** `variable = value`, where that declares nothing. */
  assign(variable: Expression, value: Expression): void {
    this.postponed.push(() => {
      const [binding] = this.bindingsOf(variable);
      if (binding) widen(binding, value);
    });
  }

  /** `object.key = value`: a member of the object's table, if that is in this file. See `store`. */
  attach(object: Expression, key: string, binding: Binding): void {
    this.postponed.push(() => {
      const table =
        this.tableOf(object) ??
        (binding.symbol && isNamed(object) ? this.extension(object, object.b as string) : undefined);
      const earlier = table?.members.get(key) ?? [];
      const variable = earlier.find(({ symbol }) => symbol?.kind === "variable");
      if (variable && !binding.symbol) widen(variable, binding.value);
      else if (table && !earlier.some(({ typed }) => typed)) this.store(table, key, binding);
    });
  }

  lookUp({ a, b, at, use }: Expression): Lookup {
    return lookUp(a as Scope, b as string, at, use, this.conventions);
  }

  bindingsOf(variable: Expression): readonly Binding[] {
    return this.lookUp(variable).bindings;
  }

  /** Whether a name is, by what has been read so far, a local variable. */
  isLocal(variable: Expression): boolean {
    return this.lookUp(variable).table === undefined;
  }

  tableOf(object: Expression, budget = { steps: MAX_ALIASES }): Table | undefined {
    let value: Expression | undefined = object;
    while (value && budget.steps-- > 0) {
      const inner = value.a as Expression;
      if (value.op === Op.table) return value.a as Table;
      if (value.op === Op.name) value = this.bindingsOf(value)[0]?.value;
      else if (value.op === Op.member) value = this.tableOf(inner, budget)?.members.get(value.b as string)?.[0]?.value;
      else if (value.op === Op.both) value = value.b as Expression;
      else if (value.op === Op.instance && inner.op === Op.table) value = inner;
      else return undefined;
    }
    return undefined;
  }

  finish(): void {
    for (const work of this.postponed) work();
    for (const [table, names] of this.data) {
      for (const key of names) {
        const symbol = dataSymbol(
          table,
          key,
          (this.conventions.fieldsAreApart ?? this.conventions.separateFunctions) === true,
        );
        if (symbol) this.symbols.push(symbol);
      }
    }
  }

  /**
   * A rule that searches the text says here what it found, so that an excerpt of the file will hold it too. With a
   * name, only the lines that use the name depend on it.
   */
  dependsOn(_offset: number, _name?: string, _value?: string): void {}

  /** Whether the file has a pattern anywhere, on which the reading then depends. */
  has(pattern: RegExp): boolean {
    const offset = this.source.text.search(pattern);
    if (offset >= 0) this.dependsOn(offset);
    return offset >= 0;
  }

  /** Runs once all else is packed, so that what it adds changes no other term. */
  packMore(_packer: Packing): void {}

  /** Gives a name to symbols that no rule met, as where a region did not parse. Needs their parents. */
  bindLeftovers(symbols: readonly FoundSymbol[]): void {
    for (const symbol of symbols) {
      const { parent, owner, kind } = symbol;
      if (symbol.bound || owner || kind === "constructor" || (kind === "method" && !parent)) continue;
      if (parent?.value === UNKNOWN) parent.value = tableValue(new Table());
      const table =
        parent && parent.kind !== "module" && parent.kind !== "namespace"
          ? parent.value.op === Op.table
            ? (parent.value.a as Table)
            : undefined
          : this.top;
      if (table) addBinding(table.members, symbol.name, { value: symbolValue(symbol), symbol });
    }
  }
}

function widen(binding: Binding, value: Expression): void {
  if (binding.typed || binding.role) return;
  binding.value = either([binding.value, value]);
  if (binding.symbol) binding.symbol.value = binding.value;
}

/** `a.b.c` as members of a root. */
export function path(root: Expression, names: readonly string[]): Expression {
  return names.reduce(member, root);
}
