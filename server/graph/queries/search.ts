// From what someone typed to symbols.

import { UserError } from "../../../protocol/errors.ts";
import { isTypeKind } from "../../syntax/usage/symbols.ts";
import { conventionsOf } from "../conventions.ts";
import type { Graph } from "../graph.ts";
import { type GraphSymbol, qualifiedNameOf } from "../model.ts";
import { baseOf } from "../paths.ts";
import { isRouteQuery } from "../routes/route-table.ts";
import { compareText, type Project } from "./answer.ts";
import { isBorrowed } from "./floor/subject.ts";
import { Fit, holdsQuery, nameMatcher, withinEdits } from "./fuzzy.ts";

const SEPARATOR: RegExp = /::|->|[.#\\]/;
const MAX_CANDIDATES: number = 25;
const MAX_SUGGESTIONS: number = 5;
const MAX_RIVALS: number = 3;
/** Each narrows the symbols of one name, unless it would leave none. */
const PREFERENCES: readonly ((symbol: GraphSymbol) => boolean)[] = [
  ({ isData }) => !isData,
  // What the lexical scorer saw in a language with no parser is less sure.
  ({ language }) => !conventionsOf(language).isUnparsed,
  // A type's constructors bear its name.
  ({ kind }) => kind !== "constructor",
  ({ nodeKind }) => nodeKind === "source",
  ({ file }) => !isBorrowed(file),
];

/** The symbols whose names fit, the best first. `Outer.name` asks for members of something that fits `Outer`. */
export function searchSymbols(graph: Graph, query: string): GraphSymbol[] {
  return ranked(graph, query).map(([symbol]) => symbol);
}

/** Those of `searchSymbols` that are wanted. Once some hold the query itself, the merely similar are left out. */
export function closestSymbols(graph: Graph, query: string, isWanted: (symbol: GraphSymbol) => boolean): GraphSymbol[] {
  const found = ranked(graph, query).filter(([symbol]) => isWanted(symbol));
  // `getUserById` holds as much as `get_user_by_id` does.
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const last = bare(query.split(SEPARATOR).findLast(Boolean) ?? query);
  const close = found.filter(([{ name }, fit]) => holdsQuery(fit) || (fit === Fit.humps && bare(name).includes(last)));
  return (close.length > 0 ? close : found).map(([symbol]) => symbol);
}

function ranked(graph: Graph, query: string): [GraphSymbol, number][] {
  const identified = graph.symbol(query);
  if (identified) return [[identified, Fit.exact]];
  const routes = isRouteQuery(query) ? graph.routes().search(query) : [];
  if (routes.length > 0) return routes.map((id) => [graph.symbol(id)!, Fit.exact]);
  const found = [...fitting(graph, query)];
  const parts = query.split(SEPARATOR).filter(Boolean);
  if (parts.length > 1) {
    const outerFit = nameMatcher(parts.at(-2)!);
    for (const [symbol, fit] of fitting(graph, parts.at(-1)!)) {
      const outer = outerFit(fullPathOf(symbol).at(-2)!);
      if (outer !== undefined) found.push([symbol, Math.max(fit, outer)]);
    }
  }
  const seen = new Set<string>();
  return found
    .sort(([a, fitA], [b, fitB]) => fitA - fitB || byLikelihood(a, b))
    .filter(([{ id }]) => !seen.has(id) && seen.add(id));
}

/** Every symbol that an id, a qualified name or a bare name can mean, in the file or below the folder `within`. */
export function symbolsCalled(graph: Graph, given: string, within: string = ""): GraphSymbol[] {
  const isWithin = ({ file }: GraphSymbol): boolean => !within || `${file}/`.startsWith(`${within}/`);
  const identified = graph.symbol(given);
  if (identified && isWithin(identified)) return [identified];
  const routes = isRouteQuery(given) ? graph.routes().named(given) : [];
  if (routes.length > 0) return routes.map((id) => graph.symbol(id)!).filter(isWithin);
  const named = graph.symbolsNamed(given).filter(isWithin);
  const name = withoutSigns(graph, given);
  const own = named.length > 0 ? named : qualified(graph, name, isWithin);
  return (own.length > 0 ? own : inherited(graph, name).filter(isWithin)).sort(byLikelihood);
}

/** The one way from a `symbol` argument to declarations: those of `symbolsCalled` that are likeliest to be meant. */
export function declarationsOf(graph: Graph, given: string, within?: string): GraphSymbol[] {
  return PREFERENCES.reduce(
    (left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left),
    symbolsCalled(graph, given, within),
  );
}

/** `f()` is `f`, and PHP's `A::$b` and Ruby's `@b` are the field `b`. */
function withoutSigns(graph: Graph, given: string): string {
  const signed = /[$@]+\w+$/.exec(given)?.[0];
  return given.replace(signed && graph.symbolsNamed(signed).length === 0 ? /(?<!\w)[$@]+(?=\w+$)/ : /\(\)$/, "");
}

/** The one symbol that `given` means. Anything else is an error that lists the choices. */
export function requireSymbol(graph: Graph, given: string, within?: string): GraphSymbol {
  const matches = declarationsOf(graph, given, within);
  if (matches.length === 1) return matches[0]!;
  if (matches.length > 1) {
    const more = matches.length > MAX_CANDIDATES ? ", … (find_symbol lists them all)" : "";
    const ids = idsOf(matches, MAX_CANDIDATES) + more;
    throw new UserError(`"${given}" names ${matches.length} symbols. Give one of these ids: ${ids}`);
  }
  const elsewhere = within ? declarationsOf(graph, given) : [];
  if (elsewhere.length > 0)
    throw new UserError(`Nothing in ${within} is named "${given}", but there is ${idsOf(elsewhere, MAX_SUGGESTIONS)}.`);
  const advice = nearNames(graph, given) ?? "Libraries and local variables are not in the graph; trace finds any word.";
  throw new UserError(`No symbol is named "${given}". ${advice}`);
}

/** Names the functions and types that the chosen symbol was preferred to. */
export function rivalsNote(graph: Graph, given: string, chosen: string): string | undefined {
  const isRival = ({ id, kind, isData }: GraphSymbol): boolean => id !== chosen && kind !== "constructor" && !isData;
  const rivals = given === chosen ? [] : symbolsCalled(graph, given).filter(isRival);
  const more = rivals.length > MAX_RIVALS ? ` and ${rivals.length - MAX_RIVALS} more` : "";
  return rivals.length > 0 ? `This is about ${chosen}, not ${idsOf(rivals, MAX_RIVALS)}${more}.` : undefined;
}

export function nearNames(graph: Graph, given: string): string | undefined {
  const near = nearSymbols(graph, given);
  return near.length > 0 ? `Near names: ${idsOf(near, MAX_SUGGESTIONS)}` : undefined;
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
function qualified(graph: Graph, given: string, isWithin: (symbol: GraphSymbol) => boolean): GraphSymbol[] {
  const hash = given.lastIndexOf("#");
  const file = given.slice(0, Math.max(hash, 0));
  const inFile = file.includes(".") || file.includes("/");
  const parts = (inFile ? given.slice(hash + 1) : given).split(SEPARATOR);
  const endsWithParts = (path: string[]): boolean =>
    parts.every((part, index) => part === path.at(index - parts.length));
  const candidates = graph
    .symbolsNamed(parts.at(-1)!)
    .filter((symbol) => isWithin(symbol) && (!inFile || `/${symbol.file}`.endsWith(`/${file}`)));
  const members = candidates.filter((symbol) => endsWithParts(pathOf(symbol)));
  if (members.length > 0 || inFile) return members;
  // In Go and Java the folder is the module, and the file's name is no part of a symbol's.
  const inFolder = (symbol: GraphSymbol): string[] => [...symbol.file.split("/").slice(0, -1), ...pathOf(symbol)];
  const inModule = candidates.filter((symbol) => endsWithParts(fullPathOf(symbol)));
  return inModule.length > 0 ? inModule : candidates.filter((symbol) => endsWithParts(inFolder(symbol)));
}

/** `Outer.name`, where the nearest base of `Outer` that has such a member declares it. */
function inherited(graph: Graph, given: string): GraphSymbol[] {
  const [outer, name, ...rest] = given.split(SEPARATOR);
  if (!outer || !name || rest.length > 0) return [];
  const types = new Set(graph.symbolsNamed(outer).flatMap(({ id, kind }) => (isTypeKind(kind) ? id : [])));
  for (const type of types) {
    const members = graph.members(type).filter((member) => member.name === name);
    if (members.length > 0) return members;
    for (const { kind, to } of graph.edgesFrom(type))
      if (to && (kind === "extends" || kind === "implements")) types.add(to);
  }
  return [];
}

/** A symbol's folders and file, and then its `pathOf`. */
function fullPathOf(symbol: GraphSymbol): string[] {
  return [...symbol.file.replace(/\.[^./]*$/, "").split("/"), ...pathOf(symbol)];
}

/** The names of the symbols around one, then its own. */
function pathOf(symbol: GraphSymbol): string[] {
  return qualifiedNameOf(symbol).split(".");
}

function nearSymbols(graph: Graph, given: string): GraphSymbol[] {
  const name = given.split(SEPARATOR).at(-1) || given;
  const found = [...searchSymbols(graph, given), ...(name === given ? [] : searchSymbols(graph, name))];
  const lower = name.toLowerCase();
  const edits = Math.min(3, Math.ceil(name.length / 3));
  const misspelt = [...graph.names()].filter((other) => withinEdits(lower, other.toLowerCase(), edits));
  // Whoever names a class that exists has guessed at its member.
  const outers = name === given ? [] : graph.symbolsNamed(given.split(SEPARATOR).at(-2) ?? "");
  const members = outers.flatMap(({ id }) => graph.members(id));
  const likeMembers = members.filter((member) => withinEdits(lower, member.name.toLowerCase(), edits));
  return distinct([
    ...likeMembers,
    ...members,
    ...found,
    ...misspelt.flatMap((other) => graph.symbolsNamed(other)).sort(byLikelihood),
  ]);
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
  return isBorrowed(file) ? 2 : Number(nodeKind === "test");
}

function idsOf(symbols: readonly GraphSymbol[], most: number): string {
  return symbols
    .slice(0, most)
    .map(({ id }) => id)
    .join(", ");
}
