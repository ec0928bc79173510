import type { Origin } from "./data.ts";
import { type Expression, MAX_ALTERNATIVES, type Use } from "./expression.ts";
import { type FoundSymbol, isTypeKind } from "./symbols.ts";

export interface Binding {
  value: Expression;
  symbol?: FoundSymbol | undefined;
  /** Where it is written, if it may be a field or a module's variable. */
  origin?: Origin | undefined;
  /** The symbol of that field or variable, once the whole file has been read. */
  stored?: FoundSymbol | undefined;
  /** The offset from which it holds. Without one it holds in all its scope. */
  from?: number | undefined;
  /** The end of the block in which it is sure to have replaced earlier values. */
  until?: number | undefined;
  /** The offset at which a later definition takes its name for good. */
  replacedAt?: number | undefined;
  /** Its type is written down, so assignments do not change it. */
  typed?: boolean | undefined;
  role?: "import" | "type" | undefined;
  private?: boolean | undefined;
  /** It only stands for the module's variable, as after Python's `global`. */
  global?: boolean | undefined;
}

export type Bindings = Map<string, Binding[]>;

/** Is told of each binding, table and scope as the rules make it. */
export interface Watcher {
  bound(bindings: Bindings, name: string, binding: Binding): void;
  made(what: Table | Scope): void;
}

/** Of the one file that this thread is reading. */
export const reading: { watcher: Watcher | undefined } = { watcher: undefined };

export function addBinding(bindings: Bindings, name: string, binding: Binding): void {
  reading.watcher?.bound(bindings, name, binding);
  const earlier = bindings.get(name);
  if (earlier) earlier.push(binding);
  else bindings.set(name, [binding]);
}

/** Named members that other code can reach: those of a module, class, namespace or object. */
export class Table {
  readonly members: Bindings = new Map();
  /** Where members that it lacks are looked for: base classes, or wildcard imports. */
  readonly bases: Expression[] = [];
  /** The table in whose scope it is declared. */
  outer: Table | undefined;
  symbol: FoundSymbol | undefined;
  /** The package or namespace that it is a part of. */
  space: string | undefined;
  /** Its bases hold for the other parts of its namespace too, as those of a class always do. */
  lendsBases = false;
  /** The type that it adds members to, and that type's name. */
  extension: { readonly target: Expression; readonly name: string } | undefined;
  /** Its number among the file's tables, once it has one. */
  index = -1;
  readonly isTop: boolean;

  constructor(isTop = false) {
    this.isTop = isTop;
    reading.watcher?.made(this);
  }
}

export type ScopeKind =
  | "block"
  | "function"
  /** Names that the table inherits or shares with other files are in scope too. */
  | "open"
  /** A Python class: in scope for its own statements, not for its methods. */
  | "closed"
  /** A JavaScript class: what is declared in it is never in scope. */
  | "members";

export class Scope {
  readonly parent: Scope | undefined;
  readonly kind: ScopeKind;
  readonly table: Table | undefined;
  /** The nearest scope, from this one outwards, that is not a block. */
  readonly home: Scope;
  names: Bindings | undefined;
  /** Before this offset only its type parameters are in scope. */
  bodyStart: number = 0;

  constructor(parent: Scope | undefined, kind: ScopeKind, table?: Table) {
    this.parent = parent;
    this.kind = kind;
    this.table = table;
    this.names = table?.members;
    this.home = kind === "block" && parent ? parent.home : this;
    reading.watcher?.made(this);
  }

  add(name: string, binding: Binding): void {
    this.names ??= new Map();
    addBinding(this.names, name, binding);
  }

  get(name: string): Binding[] | undefined {
    return this.names?.get(name);
  }

  /** The nearest table whose names are in scope. */
  openTable(): Table {
    let scope: Scope = this;
    while (scope.kind !== "open") scope = scope.parent!;
    return scope.table!;
  }
}

/** How a language treats its local names. */
export interface Scoping {
  /** An assignment anywhere in a function makes the name local to all of it. */
  readonly assignmentDeclares?: boolean;
  /** A variable never hides a function from a call. */
  readonly separateFunctions?: boolean;
}

/** The bindings that a name may have where it is used, or else the table in which the search goes on. */
export type Lookup = { readonly bindings: readonly Binding[]; readonly table: Table | undefined };

export function lookUp(start: Scope, name: string, at: number, use: Use, scoping: Scoping): Lookup {
  let table: Table | undefined;
  let inClosure = false;
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    if (scope.kind === "members" || (scope.kind === "closed" && scope !== homeAt(start, at))) continue;
    const bindings = scope.get(name);
    if (scope.kind === "open") {
      table ??= scope.table;
      if (!bindings) continue;
      const earlier = inClosure ? undefined : bindings.find(({ replacedAt = 0 }) => at < replacedAt);
      return earlier ? { bindings: [earlier], table: undefined } : { bindings, table };
    } else if (bindings && at < scope.bodyStart && bindings[0]!.role !== "type") continue;
    else if (bindings) {
      const fitting = fittingUse(bindings, use, scoping);
      const late = scoping.assignmentDeclares === true && scope.kind === "function";
      const live = late && inClosure ? fitting : reaching(fitting, at);
      if (live.length > 0) return { bindings: live, table: undefined };
      if (late && fitting.length > 0) return { bindings: fitting, table: undefined };
    }
    if (scope.kind === "function" && at >= scope.bodyStart) inClosure = true;
  }
  return { bindings: [], table };
}

/** A function's header belongs to the scope around the function. */
function homeAt({ home }: Scope, at: number): Scope {
  return at < home.bodyStart ? home.parent!.home : home;
}

function fittingUse(bindings: readonly Binding[], use: Use, scoping: Scoping): readonly Binding[] {
  if (use === "call" && scoping.separateFunctions) return bindings.filter(({ role, symbol }) => role || symbol);
  if (use !== "type" || scoping.assignmentDeclares) return bindings;
  return bindings.filter(({ role, symbol }) => role || (symbol && isTypeKind(symbol.kind)));
}

/** Long runs of assignments are skipped through in strides of this many. */
const STRIDE = 64;

/** The bindings whose value can still be there at an offset, the latest first. */
function reaching(bindings: readonly Binding[], at: number): readonly Binding[] {
  if (bindings.length === 1 && (bindings[0]!.from ?? 0) <= at) return bindings;
  const live: Binding[] = [];
  let index = bindings.length - 1;
  while (index >= STRIDE && (bindings[index - STRIDE]!.from ?? 0) > at) index -= STRIDE;
  for (; index >= 0 && live.length <= MAX_ALTERNATIVES; index--) {
    const binding = bindings[index]!;
    if (binding.from !== undefined && binding.from > at) continue;
    live.push(binding);
    if (binding.from !== undefined && at < (binding.until ?? Infinity)) break;
  }
  return live;
}
