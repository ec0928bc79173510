// A file's symbols: its declarations and test cases, nested and given their ids.
import type { Declaration } from "../facts.ts";
import { type Expression, UNKNOWN } from "./expression.ts";
import type { Source } from "./source.ts";
import { CALLABLE_KINDS, type SymbolKind, TYPE_KINDS } from "./summary.ts";

export class FoundSymbol {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly signature: string;
  readonly owner: string | undefined;
  /** Offsets. */
  start: number;
  readonly nameEnd: number;
  readonly end: number;
  value: Expression = UNKNOWN;
  /** Whether some scope has a name for it. */
  bound = false;
  dropped = false;
  bodiless = false;
  /** Belongs to its class rather than to instances. */
  static = false;
  /** Not inherited. */
  private = false;
  /** A class that extends none, whatever it implements. */
  rootClass = false;
  /** A field or variable that the outline lacks. */
  data = false;
  /** A signature whose implementation, or next signature, is the symbol given. */
  foldedInto: FoundSymbol | undefined;
  testCase = false;
  testCode = false;
  /** How many arguments it takes, at least and at most. */
  arity: readonly [number, number] = ANY_ARITY;
  parent: FoundSymbol | undefined;
  id = "";
  index = -1;

  constructor(
    what: Pick<FoundSymbol, "kind" | "name" | "signature"> & { owner?: string | undefined },
    start: number,
    nameEnd: number,
    end: number,
  ) {
    this.kind = what.kind;
    this.name = what.name;
    this.signature = what.signature;
    this.owner = what.owner;
    this.start = start;
    this.nameEnd = nameEnd;
    this.end = end;
  }
}

export const MANY_ARGUMENTS = 255;
const ANY_ARITY = [0, MANY_ARGUMENTS] as const;
/** A longer id, as thousands of nested functions would have, keeps only its end. */
const MAX_ID_LENGTH = 400;

const TYPES: ReadonlySet<SymbolKind> = new Set(TYPE_KINDS);
const CALLABLES: ReadonlySet<SymbolKind> = new Set(CALLABLE_KINDS);

export const isTypeKind = (kind: SymbolKind): boolean => TYPES.has(kind);
export const isCallableKind = (kind: SymbolKind): boolean => CALLABLES.has(kind);

/** An `impl` block is no symbol: its members are named after the type. */
export function symbolsOf(declarations: readonly Declaration[], source: Source): FoundSymbol[] {
  const enclosing: Declaration[] = [];
  const symbols: FoundSymbol[] = [];
  for (const declaration of declarations) {
    const { kind, name, signature, depth, line } = declaration;
    enclosing[depth] = declaration;
    if (kind === "impl" || kind === "heading") continue;
    const parent = enclosing[depth - 1];
    const owner = declaration.owner ?? (parent?.kind === "impl" ? implemented(parent) : undefined);
    const start = source.offsetOf(declaration.startLine, declaration.startColumn);
    const end = source.offsetOf(declaration.endLine, declaration.endColumn);
    const nameEnd = source.offsetOf(line, declaration.nameEndColumn);
    symbols.push(new FoundSymbol({ kind, name, signature, owner }, start, nameEnd, end));
  }
  return symbols;
}

function implemented({ name, owner }: Declaration): string {
  return (owner ?? name).replace(/^.* for /, "").replace(/<.*/, "");
}

/** Orders symbols, and gives each its parent, id and index. */
export function arrange(found: readonly FoundSymbol[]): FoundSymbol[] {
  const ordered = found
    .filter((symbol) => !symbol.foldedInto && !symbol.dropped)
    .sort((a, b) => startOf(a) - startOf(b) || b.end - a.end);
  let parent: FoundSymbol | undefined;
  for (const symbol of ordered) {
    while (parent && parent.end <= startOf(symbol)) parent = parent.parent;
    if (symbol.data) {
      // A field needs a type to be named after, which that of an anonymous class or an object lacks.
      if (!symbol.parent || symbol.parent.dropped || symbol.parent.foldedInto)
        symbol.parent = typeAround(symbol, parent);
      symbol.dropped = symbol.kind === "field" && !symbol.parent && !symbol.owner;
      continue;
    }
    while (parent && (parent.end < symbol.end || isSibling(parent, symbol))) parent = parent.parent;
    symbol.parent = parent;
    parent = symbol;
  }
  const symbols = ordered.filter(({ dropped }) => !dropped);
  for (const [index, symbol] of symbols.entries()) symbol.index = index;
  const repeats = new Map<string, number>();
  for (const symbol of symbols) if (!symbol.data) identify(symbol, repeats);
  for (const symbol of symbols) if (symbol.data) identify(symbol, repeats);
  return symbols;
}

/** A component is its whole file, and a route is known by its path wherever it is written. */
function outerId({ kind }: FoundSymbol, parent: FoundSymbol | undefined): string | undefined {
  return kind === "route" || parent?.kind === "component" ? undefined : parent?.id;
}

/** Several fields may share one declaration, which may hold a type too, so their names order them. */
export function startOf({ data, nameEnd, start }: FoundSymbol): number {
  return data ? nameEnd - 1 : start;
}

function typeAround({ kind }: FoundSymbol, around: FoundSymbol | undefined): FoundSymbol | undefined {
  const fits =
    kind === "variable" ? /^(?:module|namespace)$/.test(around?.kind ?? "") : around && isTypeKind(around.kind);
  return fits ? around : undefined;
}

function identify(symbol: FoundSymbol, repeats: Map<string, number>): void {
  const { parent } = symbol;
  const owner = symbol.owner === parent?.name ? undefined : symbol.owner?.replaceAll("::", ".");
  const id = [outerId(symbol, parent), owner, symbol.name].filter(Boolean).join(".").slice(-MAX_ID_LENGTH);
  const count = (repeats.get(id) ?? 0) + 1;
  repeats.set(id, count);
  symbol.id = count === 1 ? id : `${id}~${count}`;
  symbol.testCode ||= symbol.testCase || parent?.testCode === true;
}

/** As `a` and `b` are in `var a, b int`. */
function isSibling(a: FoundSymbol, b: FoundSymbol): boolean {
  return a.start === b.start && a.kind === b.kind;
}
