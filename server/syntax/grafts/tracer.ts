// Reads a file as the walker does, and notes where each name is given its meaning and where each table is made.

import { NONE, type Node } from "../tree/flat-tree.ts";
import { type Expression, isNamed, library, list, NIL, symbolValue } from "../usage/expression.ts";
import type { Packing } from "../usage/recorder.ts";
import { ROUTES_SPACE } from "../usage/routes/table.ts";
import { type Binding, type Bindings, type Lookup, reading, Scope, type Table, type Watcher } from "../usage/scope.ts";
import { Op } from "../usage/terms.ts";
import { type Binder, type Rule, Walker } from "../usage/walker.ts";
import { type LineRange, type Note, type Place, Reach, Role, type Span, wordOf } from "./notes.ts";

interface Mention extends Span {
  readonly name: string;
}

interface MadeScope extends Span {
  /** Where its names can first be seen. */
  readonly from: number;
  /** It goes on after the statement that opens it, as a namespace without braces does. */
  outlives: boolean;
}

/** Whose name a binding is. */
interface Owner {
  readonly reach: Reach;
  readonly scope: Scope | undefined;
  readonly table: Table | undefined;
}

export class Tracer extends Walker implements Watcher {
  /** The node types that hold a run of statements. */
  blocks: readonly string[] = [];
  /** Whether each note gets the term that its name holds. Only excerpts are compared by those. */
  withValues = false;
  readonly notes: Note[] = [];
  readonly places: Place[] = [];
  /** The nodes being read, the innermost last, and the furthest offset that has been. */
  private readonly open: Node[] = [];
  private reached = 0;
  private phase: "walking" | "finishing" = "walking";
  private readonly bindings: { mention: Mention | undefined; in: Bindings; name: string; binding: Binding }[] = [];
  private readonly attached = new Map<Binding, { mention: Mention; object: Expression }>();
  private readonly assigned: [Mention, Expression][] = [];
  private readonly found: [Mention, string][] = [];
  private readonly followed: Expression[] = [];
  private readonly scopes = new Map<Scope, MadeScope>();
  /** By function, the statements that give its result. */
  private readonly returns = new Map<Scope, Span[]>();
  private readonly tables = new Map<Table, Span | undefined>();
  private readonly sharedByName = new Set<Table>();

  override readFile(): void {
    reading.watcher = this;
    super.readFile();
    this.phase = "finishing";
  }

  bound(bindings: Bindings, name: string, binding: Binding): void {
    const mention = this.open.length > 0 ? this.mention(name) : this.attached.get(binding)?.mention;
    this.bindings.push({ mention, in: bindings, name, binding });
  }

  made(what: Table | Scope): void {
    const { tree, open } = this;
    const node = open.at(-1) ?? NONE;
    const [start, end] = [tree.start(node), node ? tree.end(node) : Infinity];
    if (!(what instanceof Scope)) this.tables.set(what, node ? { start, end } : undefined);
    else {
      // A block that has no opening bracket starts on the line of its first statement, which may be left out.
      const isBare = tree.start(tree.first(node)) === start && this.blocks.includes(tree.type(node));
      const holder = isBare ? (open.at(-2) ?? NONE) : node;
      this.scopes.set(what, { start, end, from: holder > tree.root ? tree.start(holder) : -1, outlives: false });
    }
  }

  override denote(node: Node, rule?: Rule): Expression {
    if (!node) return super.denote(node, rule);
    const made = this.scopes.get(this.scope);
    if (made && this.tree.start(node) >= made.end) made.outlives = true;
    this.open.push(node);
    const { results, scope } = this;
    const [count, noted] = [results.length, this.returns.get(scope.home)?.length];
    const value = super.denote(node, rule);
    this.open.pop();
    if (results.length > count && this.returns.get(scope.home)?.length === noted) {
      if (!noted) this.returns.set(scope.home, []);
      this.returns.get(scope.home)!.push({ start: this.tree.start(node), end: this.tree.end(node) });
    }
    this.reached = Math.max(this.reached, this.tree.end(node));
    return value;
  }

  override bind(pattern: Node, value: Expression, binder: Binder): Expression {
    this.reached = Math.max(this.reached, this.tree.end(pattern));
    return super.bind(pattern, value, binder);
  }

  override assign(variable: Expression, value: Expression): void {
    if (variable.op === Op.name) this.assigned.push([this.mention(variable.b as string), variable]);
    super.assign(variable, value);
  }

  override attach(object: Expression, key: string, binding: Binding): void {
    this.attached.set(binding, { mention: this.mention(key), object });
    super.attach(object, key, binding);
  }

  override extensionNamed(typeName: string, target: () => Expression): Table {
    const table = super.extensionNamed(typeName, target);
    this.sharedByName.add(table);
    return table;
  }

  override share(table: Table, spaceName: string): Table {
    if (spaceName === ROUTES_SPACE) this.sharedByName.add(table);
    return super.share(table, spaceName);
  }

  override dependsOn(offset: number, name = "", value = ""): void {
    this.found.push([{ name, start: offset, end: offset }, value]);
  }

  /** A rule that takes hold of a binding during the walk may change it. */
  override lookUp(variable: Expression): Lookup {
    if (this.phase === "walking" && variable.op === Op.name)
      this.assigned.push([this.mention(variable.b as string), variable]);
    return super.lookUp(variable);
  }

  override bindingsOf(variable: Expression): readonly Binding[] {
    if (variable.op === Op.name) this.followed.push(variable);
    return super.lookUp(variable).bindings;
  }

  override isLocal(variable: Expression): boolean {
    return super.lookUp(variable).table === undefined;
  }

  override packMore(packer: Packing): void {
    reading.watcher = undefined;
    this.placeTables(packer);
    const owners = this.owners();
    const bodies = this.bodies();
    const ownerOf = new Map<Binding, Owner>();
    const note = (mention: Mention, role: Role, owner: Owner, holds: Expression = NIL): void => {
      this.notes.push({
        name: mention.name,
        word: wordOf(mention.name),
        role,
        reach: owner.reach,
        table: owner.table ? packer.table(owner.table) + 1 : 0,
        holds: this.withValues ? packer.term(holds) : 0,
        line: this.lineAt(mention.start),
        lastLine: this.lineAt(mention.end),
        scopeLine: this.scopeLine(owner.scope),
      });
    };
    for (const { mention, in: bindings, name, binding } of this.bindings) {
      const owner = this.refined(owners.get(bindings) ?? MEMBER, bindings, name);
      const [role, holds] = meaningOf(binding);
      const { symbol } = binding;
      const named = symbol && { name, start: symbol.nameEnd, end: role === Role.names ? symbol.nameEnd : symbol.end };
      ownerOf.set(binding, owner);
      if (named) note(named, role, owner, holds);
      if (!mention || (symbol && mention.end >= symbol.start)) continue;
      for (const part of this.partsOf(mention, bodies)) note(part, role, owner, holds);
    }
    for (const [binding, { mention, object }] of this.attached) {
      const table = ownerOf.has(binding) ? undefined : this.tableOf(object);
      if (table) note(mention, Role.gives, { ...MEMBER, table }, binding.value);
      for (let step = object; step.op === Op.member; step = step.a as Expression)
        note({ ...mention, name: step.b as string }, Role.follows, MEMBER);
    }
    for (const [mention, variable] of this.assigned) {
      const [binding] = super.lookUp(variable).bindings;
      note(mention, Role.assigns, (binding && ownerOf.get(binding)) ?? OPEN, binding?.value);
    }
    for (const variable of new Set(this.followed)) {
      const { at } = variable;
      if (at > 0 && at < Infinity && !this.isLocal(variable))
        note({ name: variable.b as string, start: at, end: at }, Role.follows, OPEN);
    }
    for (const { from, offset } of this.sites)
      if (from) note({ name: from.b as string, start: offset, end: offset }, Role.follows, OPEN);
    for (const [scope, { start, end, outlives }] of this.scopes)
      if (outlives) note({ name: "", start, end }, Role.opens, { reach: Reach.local, scope, table: undefined });
    for (const [mention, value] of this.found)
      note(mention, mention.name ? Role.names : Role.opens, { ...OPEN, reach: Reach.local }, library(value));
    this.notes.sort((a, b) => a.line - b.line);
  }

  functions(): LineRange[] {
    const { source } = this;
    return [...this.scopes]
      .filter(([{ kind }]) => kind === "function")
      .map(([, { start, end }]) => [source.lineOf(start), source.lineOf(end)]);
  }

  /** The text that has been read of the present node, which is all that a value can have come from. */
  private mention(name: string): Mention {
    const node = this.open.at(-1) ?? NONE;
    const start = this.tree.start(node);
    return { name, start, end: Math.max(start, Math.min(this.reached, this.tree.end(node))) };
  }

  /** By the line on which it starts, the first function with a body in braces. */
  private bodies(): Map<number, Scope> {
    const bodies = new Map<number, Scope>();
    for (const [scope, { start, end }] of this.scopes) {
      const line = scope.kind === "function" && this.source.text[end - 1] === "}" ? this.lineAt(start) : 0;
      if (line > 0 && !bodies.has(line)) bodies.set(line, scope);
    }
    return bodies;
  }

  /** Of `name = function () { … }`, which may fill the file, only the header and the results give the value. */
  private partsOf(mention: Mention, bodies: ReadonlyMap<number, Scope>): Mention[] {
    const { name, start, end } = mention;
    const body = bodies.get(this.lineAt(start));
    const made = body && this.scopes.get(body)!;
    if (!made || made.start < start || made.end > end || this.lineAt(made.end) !== this.lineAt(end)) return [mention];
    return [{ name, start, end: start }, ...(this.returns.get(body) ?? []).map((span) => ({ name, ...span }))];
  }

  private lineAt(offset: number): number {
    return this.source.lineOf(offset) + 1;
  }

  /** The line of the nearest scope, from this one outwards, that ends with its node. Zero for the file. */
  private scopeLine(innermost: Scope | undefined): number {
    let scope = innermost;
    while (scope && this.scopes.get(scope)?.outlives) scope = scope.parent;
    const from = (scope && this.scopes.get(scope)?.from) ?? -1;
    return from < 0 ? 0 : this.lineAt(from);
  }

  private owners(): Map<Bindings, Owner> {
    const owners = new Map<Bindings, Owner>([[this.top.members, { ...OPEN, table: this.top }]]);
    for (const table of [this.exports, ...this.tables.keys()]) owners.set(table.members, { ...MEMBER, table });
    for (const scope of this.scopes.keys()) {
      const { names, kind, table } = scope;
      if (!names || kind === "members" || (owners.get(names) ?? MEMBER).reach !== Reach.member) continue;
      const isEverywhere = table && this.sharedByName.has(table);
      owners.set(names, {
        reach: kind === "open" ? Reach.open : Reach.local,
        scope: isEverywhere ? undefined : scope,
        table,
      });
    }
    return owners;
  }

  private refined(owner: Owner, bindings: Bindings, name: string): Owner {
    if (owner.reach !== Reach.open) return owner;
    if (this.rules.builtins?.has(name)) return { ...owner, reach: Reach.local };
    const all = bindings.get(name) ?? [];
    return all.length > 1 && all.some(({ replacedAt }) => replacedAt) ? { ...owner, reach: Reach.redefined } : owner;
  }

  /** Every table is packed, since an edit may make one reachable without touching it. */
  private placeTables(packer: Packing): void {
    const starts = new Map<unknown, number>();
    for (const { value, start } of this.symbols) if (value.op === Op.table) starts.set(value.a, start);
    for (const { in: bindings, mention } of this.bindings) if (mention) starts.set(bindings, mention.start);
    const counts = new Map<number, number>();
    for (const [table, span] of this.tables) {
      const sharedAs = this.sharedByName.has(table) ? (table.extension?.name ?? table.space) : undefined;
      const start = span?.start ?? starts.get(table) ?? starts.get(table.members);
      const line = sharedAs !== undefined || start === undefined ? 0 : this.lineAt(start);
      const ordinal = sharedAs === undefined ? (counts.get(line) ?? 0) : 0;
      if (sharedAs === undefined) counts.set(line, ordinal + 1);
      this.places.push({ table: packer.table(table), line, ordinal, sharedAs });
    }
    this.places.sort((a, b) => a.line - b.line);
  }
}

const OPEN: Owner = { reach: Reach.open, scope: undefined, table: undefined };
const MEMBER: Owner = { ...OPEN, reach: Reach.member };

/** A binding's role, and as much of its value as other lines can depend on. */
function meaningOf({ symbol, value }: Binding): [Role, Expression] {
  const held = value.op === Op.both ? (value.b as Expression) : value;
  const isTable = (held.op === Op.instance ? (held.a as Expression) : held).op === Op.table;
  const role = isNamed(held) ? Role.aliases : symbol || (isTable && held === value) ? Role.names : Role.gives;
  if (!symbol) return [role, value];
  return [role, list([symbol.dropped ? NIL : symbolValue(symbol), isTable || isNamed(held) ? held : NIL])];
}
