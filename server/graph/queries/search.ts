// From what someone typed to symbols.
import { UserError } from "../../../protocol/errors.ts";
import type { Graph } from "../graph.ts";
import type { GraphSymbol } from "../model.ts";
import { baseOf } from "../paths.ts";
import { isRouteQuery } from "../routes/route-table.ts";
import { compareText, type Project } from "./answer.ts";
import { nameMatcher, withinEdits } from "./fuzzy.ts";

const SEPARATOR: RegExp = /::|->|[.#\\]/;
const BORROWED: RegExp = /\.min\.js$|(^|\/)(vendor|third[_-]party)\//;
const MAX_CANDIDATES: number = 25;
const MAX_SUGGESTIONS: number = 5;

/** The symbols whose names fit, the best first. `Outer.name` asks for members of something that fits `Outer`. */
export function searchSymbols(graph: Graph, query: string): GraphSymbol[] {
  const identified = graph.symbol(query);
  if (identified) return [identified];
  const routes = isRouteQuery(query) ? graph.routes().search(query) : [];
  if (routes.length > 0) return routes.map((id) => graph.symbol(id)!);
  const found = [...fitting(graph, query)];
  const parts = query.split(SEPARATOR).filter(Boolean);
  if (parts.length > 1) {
    const outerFit = nameMatcher(parts.at(-2)!);
    for (const [symbol, fit] of fitting(graph, parts.at(-1)!)) {
      const outer = outerFit(fullPathOf(symbol).at(-2)!);
      if (outer !== undefined) found.push([symbol, Math.max(fit, outer)]);
    }
  }
  return distinct(found.sort(([a, fitA], [b, fitB]) => fitA - fitB || byLikelihood(a, b)).map(([symbol]) => symbol));
}

/** Every symbol that an id, a qualified name or a bare name means. */
function symbolsCalled(graph: Graph, given: string): GraphSymbol[] {
  const identified = graph.symbol(given);
  if (identified) return [identified];
  const routes = isRouteQuery(given) ? graph.routes().named(given) : [];
  if (routes.length > 0) return routes.map((id) => graph.symbol(id)!);
  const named = graph.symbolsNamed(given);
  const all = named.length > 0 ? named : qualified(graph, given.replace(/\(\)$/, ""));
  // A field or variable is no rival for the name of a function or class.
  const matches = all.every(({ isData }) => isData) ? all : all.filter(({ isData }) => !isData);
  // A type's constructors bear its name, but are not rivals for it.
  const types = matches.filter(({ kind }) => kind !== "constructor");
  return [...(types.length > 0 ? types : matches)].sort(byLikelihood);
}

/** The one symbol that `given` means. Anything else is an error that lists the choices. */
export function requireSymbol(graph: Graph, given: string): GraphSymbol {
  const matches = symbolsCalled(graph, given);
  if (matches.length === 1) return matches[0]!;
  if (matches.length > 1) {
    const more = matches.length > MAX_CANDIDATES ? ", … (find_symbol lists them all)" : "";
    const ids = idsOf(matches, MAX_CANDIDATES) + more;
    throw new UserError(`"${given}" names ${matches.length} symbols. Give one of these ids: ${ids}`);
  }
  const near = nearSymbols(graph, given);
  const advice =
    near.length > 0
      ? `Near names: ${idsOf(near, MAX_SUGGESTIONS)}`
      : "Libraries and local variables are not in the graph; search_pattern finds any text.";
  throw new UserError(`No symbol is named "${given}". ${advice}`);
}

/** The id and name of a symbol, or of a file, whose id is its path. */
export function requireNode(graph: Graph, given: string): Pick<GraphSymbol, "id" | "name"> {
  return graph.hasFile(given) ? { id: given, name: given } : requireSymbol(graph, given);
}

export function requireFile({ graph, whyAbsent }: Project, file: string): string {
  if (graph.hasFile(file)) return file;
  const name = baseOf(file);
  const near = graph.files().filter((path) => withinEdits(name, baseOf(path), 1));
  const advice = near.length > 0 ? ` Near names: ${near.slice(0, MAX_SUGGESTIONS).join(", ")}` : "";
  throw new UserError(`${file || "."} is not a file of the graph: ${whyAbsent(file)}.${advice}`);
}

function* fitting(graph: Graph, query: string): Iterable<[GraphSymbol, number]> {
  const fitOf = nameMatcher(query);
  for (const name of graph.names()) {
    const fit = fitOf(name);
    if (fit !== undefined)
      for (const symbol of graph.symbolsNamed(name))
        yield [symbol.kind === "route" ? graph.symbol(symbol.id)! : symbol, fit];
  }
}

/** `Outer.name` in any language's spelling, after a file (`a.ts#name`) or a module (`pkg.a.name`) if need be. */
function qualified(graph: Graph, given: string): GraphSymbol[] {
  const hash = given.lastIndexOf("#");
  const file = given.slice(0, Math.max(hash, 0));
  const inFile = file.includes(".") || file.includes("/");
  const parts = (inFile ? given.slice(hash + 1) : given).split(SEPARATOR);
  const endsWithParts = (path: string[]): boolean =>
    parts.every((part, index) => part === path.at(index - parts.length));
  const candidates = graph
    .symbolsNamed(parts.at(-1)!)
    .filter((symbol) => !inFile || `/${symbol.file}`.endsWith(`/${file}`));
  const members = candidates.filter((symbol) => endsWithParts(pathOf(symbol)));
  if (members.length > 0 || inFile) return members;
  // In Go and Java the folder is the module, and the file's name is no part of a symbol's.
  const inFolder = (symbol: GraphSymbol): string[] => [...symbol.file.split("/").slice(0, -1), ...pathOf(symbol)];
  const inModule = candidates.filter((symbol) => endsWithParts(fullPathOf(symbol)));
  return inModule.length > 0 ? inModule : candidates.filter((symbol) => endsWithParts(inFolder(symbol)));
}

/** A symbol's folders and file, and then its `pathOf`. */
function fullPathOf(symbol: GraphSymbol): string[] {
  return [...symbol.file.replace(/\.[^./]*$/, "").split("/"), ...pathOf(symbol)];
}

/** The names of the symbols around one, then its own. */
function pathOf({ id, file }: GraphSymbol): string[] {
  return id
    .slice(file.length + 1)
    .replace(/~\d+/g, "")
    .split(".");
}

function nearSymbols(graph: Graph, given: string): GraphSymbol[] {
  const name = given.split(SEPARATOR).at(-1) || given;
  const found = [...searchSymbols(graph, given), ...(name === given ? [] : searchSymbols(graph, name))];
  const lower = name.toLowerCase();
  const edits = Math.min(3, Math.ceil(name.length / 3));
  const misspelt = [...graph.names()].filter((other) => withinEdits(lower, other.toLowerCase(), edits));
  return distinct([...found, ...misspelt.flatMap((other) => graph.symbolsNamed(other)).sort(byLikelihood)]);
}

function distinct(symbols: readonly GraphSymbol[]): GraphSymbol[] {
  return [...new Map(symbols.map((symbol) => [symbol.id, symbol])).values()];
}

function byLikelihood(a: GraphSymbol, b: GraphSymbol): number {
  return (
    Number(a.isData) - Number(b.isData) ||
    remoteness(a) - remoteness(b) ||
    a.name.length - b.name.length ||
    compareText(a.id, b.id)
  );
}

function remoteness({ file, nodeKind }: GraphSymbol): number {
  return BORROWED.test(file) ? 2 : Number(nodeKind === "test");
}

function idsOf(symbols: readonly GraphSymbol[], most: number): string {
  return symbols
    .slice(0, most)
    .map(({ id }) => id)
    .join(", ");
}
