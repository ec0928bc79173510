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
  const symbols = found
    .filter((symbol) => !symbol.foldedInto && !symbol.dropped)
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const repeats = new Map<string, number>();
  let parent: FoundSymbol | undefined;
  for (const [index, symbol] of symbols.entries()) {
    while (parent && (parent.end < symbol.end || parent.end <= symbol.start || isSibling(parent, symbol)))
      parent = parent.parent;
    const owner = symbol.owner === parent?.name ? undefined : symbol.owner?.replaceAll("::", ".");
    const id = [outerId(symbol, parent), owner, symbol.name].filter(Boolean).join(".").slice(-MAX_ID_LENGTH);
    const count = (repeats.get(id) ?? 0) + 1;
    repeats.set(id, count);
    symbol.id = count === 1 ? id : `${id}~${count}`;
    symbol.index = index;
    symbol.parent = parent;
    symbol.testCode ||= symbol.testCase || parent?.testCode === true;
    parent = symbol;
  }
  return symbols;
}

/** A component is its whole file, and a route is known by its path wherever it is written. */
function outerId({ kind }: FoundSymbol, parent: FoundSymbol | undefined): string | undefined {
  return kind === "route" || parent?.kind === "component" ? undefined : parent?.id;
}

/** As `a` and `b` are in `var a, b int`. */
function isSibling(a: FoundSymbol, b: FoundSymbol): boolean {
  return a.start === b.start && a.kind === b.kind;
}
