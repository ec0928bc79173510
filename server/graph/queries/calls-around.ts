// What some lines call and what calls their declaration, for `zoom`. Only what the graph can prove is listed.
import { isTestPath } from "../../syntax/test-path.ts";
import type { Graph } from "../graph.ts";
import { type Edge, type GraphSymbol, isFunction, qualifiedNameOf } from "../model.ts";
import { compareText } from "./answer.ts";
import { callersOf } from "./reach.ts";

/** 1-based. */
export interface CallFocus {
  readonly first: number;
  readonly last: number;
  /** Its name, and the lines on which that is declared: overloads have several. */
  readonly declared?: { readonly name: string; readonly lines: readonly number[] } | undefined;
}

interface Party {
  /** None within the focus's own file. */
  readonly file: string | undefined;
  /** None for a file's top level. */
  readonly symbol: Pick<GraphSymbol, "name" | "line" | "startLine" | "endLine" | "signature"> | undefined;
  /** Of the calls. */
  readonly lines: number[];
}

export interface CallsAround {
  readonly callees: Party[];
  readonly callers: Party[];
  readonly callerCount: number;
  readonly testCallerCount: number;
}

const MAX_CALLERS: number = 30;
/** Tests are counted, and only named where nothing else calls. */
const MAX_TEST_CALLERS: number = 2;

export function callsAround(graph: Graph, file: string, { first, last, declared }: CallFocus): CallsAround {
  const isInside = (place: { file: string; line: number }): boolean =>
    place.file === file && place.line >= first && place.line <= last;
  const partyOf = (id: string, edges: readonly Edge[]): Party => {
    const symbol = graph.symbol(id);
    const home = symbol?.file ?? id;
    const lines = [...new Set(edges.map(({ line }) => line))];
    if (home === file) return { file: undefined, symbol, lines };
    return {
      file: home,
      symbol: symbol && { ...symbol, name: symbol.kind === "route" ? symbol.name : qualifiedNameOf(symbol) },
      lines,
    };
  };

  const outgoing = new Map<string, Edge[]>();
  for (const edge of graph.edgesIn(file, first, last)) {
    const target = edge.to === null ? undefined : graph.symbol(edge.to);
    if (target && isCall(edge, target) && !isInside(target)) append(outgoing, target.id, edge);
  }
  const incoming = new Map<string, Edge[]>();
  for (const target of declared ? declaredSymbols(graph, file, declared) : []) {
    const handedOn = graph.edgesTo(target.id).filter((edge) => edge.kind !== "calls" && isCall(edge, target));
    for (const edge of [...callersOf(graph, target.id, 1).flatMap(({ edges }) => edges), ...handedOn]) {
      if (!isInside(edge)) append(incoming, edge.from, edge);
    }
  }
  const remoteness = ([edge]: Edge[]): number => (edge!.file === file ? 0 : isTestPath(edge!.file) ? 2 : 1);
  const callers = [...incoming]
    .map(([id, edges]) => ({ id, edges, remoteness: remoteness(edges) }))
    .sort(
      (a, b) =>
        a.remoteness - b.remoteness ||
        compareText(a.edges[0]!.file, b.edges[0]!.file) ||
        a.edges[0]!.line - b.edges[0]!.line,
    );
  const inSource = callers.filter(({ remoteness }) => remoteness < 2);
  const named = inSource.length > 0 ? inSource : callers.slice(0, MAX_TEST_CALLERS);
  return {
    callees: [...outgoing].map(([id, edges]) => partyOf(id, edges)),
    callers: named.slice(0, MAX_CALLERS).map(({ id, edges }) => partyOf(id, edges)),
    callerCount: named.length,
    testCallerCount: callers.length - named.length,
  };
}

/** A function that is handed on as a value counts too. */
function isCall({ kind }: Edge, target: GraphSymbol): boolean {
  return kind === "calls" || (kind === "references" && isFunction(target));
}

function declaredSymbols(
  graph: Graph,
  file: string,
  { name, lines }: NonNullable<CallFocus["declared"]>,
): GraphSymbol[] {
  const onLines = lines.flatMap((line) => graph.symbolAt(file, line) ?? []).filter((symbol) => symbol.name === name);
  if (onLines.length > 0) return onLines;
  // Something within it starts on its first line.
  return graph.symbolsNamed(name).filter((symbol) => symbol.file === file && lines.includes(symbol.line));
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
