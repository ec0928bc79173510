// What every query takes and gives.
import type { Lines } from "../../../protocol/lines.ts";
import type { Graph } from "../graph.ts";
import type { Edge, GraphSymbol, Resolution } from "../model.ts";

export interface Project {
  readonly graph: Graph;
  /** The text that the graph was made from. */
  linesOf(file: string): Lines;
  /** In order, every text file that holds this whole word, whether or not it is in the graph, and perhaps a few more. */
  filesWithWord(word: string): readonly string[];
  /** The same for a word that is only a clue, so that the reply need not say what could not be searched for it. */
  filesWithClue(word: string): readonly string[];
  /** Why a path has no part in the graph. */
  whyAbsent(file: string): string;
}

export type Coverage = Record<Resolution, number>;

export interface Answer<Result extends object = object> {
  results: Result[];
  total: number;
  truncated?: true;
  nextOffset?: number;
  coverage: Coverage;
  /** `file:line: text` of what may be a use but is not proved, the likeliest first. */
  possible?: string[];
  /** How many lines of comments and prose hold the name. */
  mentions?: number;
  note?: string;
}

export interface Paging {
  readonly limit: number;
  readonly offset: number;
}

interface Brief {
  id: string;
  kind: GraphSymbol["kind"] | "file";
  line: number;
}

export const MAX_SITE_LENGTH: number = 120;
export const SUREST_FIRST: readonly Resolution[] = ["static", "typed", "inferred", "unresolved"];

/** One page of `items`. Only that page is passed to `show`, so it may be costly. */
export function page<Item, Result extends object>(
  items: Iterable<Item>,
  { limit, offset }: Paging,
  show: (item: Item) => Result,
  coverage: Coverage = noCoverage(),
): Answer<Result> {
  const results: Result[] = [];
  let total = 0;
  for (const item of items) if (total++ >= offset && results.length < limit) results.push(show(item));
  return { results, ...extent(total, { limit, offset }), coverage };
}

export function extent(total: number, { limit, offset }: Paging): Pick<Answer, "total" | "truncated" | "nextOffset"> {
  return total > offset + limit ? { total, truncated: true, nextOffset: offset + limit } : { total };
}

export function noCoverage(): Coverage {
  return { static: 0, typed: 0, inferred: 0, unresolved: 0 };
}

export function coverageOf(...groups: Iterable<Edge>[]): Coverage {
  const coverage = noCoverage();
  for (const edges of groups) for (const edge of edges) coverage[edge.resolution]++;
  return coverage;
}

/** A symbol as lists show it, or the file whose top level an edge leaves. */
export function brief(graph: Graph, id: string): Brief {
  const symbol = graph.symbol(id);
  return { id, kind: symbol?.kind ?? "file", line: symbol?.line ?? 1 };
}

/** `line: text`. Of a long line, the part around `name`. */
export function siteOf(project: Project, { file, line, kind }: Edge, name: string): string {
  const text = (project.linesOf(file)[line - 1] ?? "").trim();
  const call = kind === "calls" ? text.indexOf(`${name}(`) : -1;
  return `${line}: ${excerpt(text, call < 0 ? text.indexOf(name) : call, MAX_SITE_LENGTH)}`;
}

/** At most `most` characters around `column`, with a mark where text was cut. */
export function excerpt(text: string, column: number, most: number): string {
  if (text.length <= most) return text;
  const start = Math.max(0, Math.min(column - (most >> 2), text.length - most));
  const kept = text.slice(start, start + most).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${kept}${start + most < text.length ? "…" : ""}`;
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function bySite(a: Edge, b: Edge): number {
  return (
    compareText(a.file, b.file) ||
    a.line - b.line ||
    compareText(a.from, b.from) ||
    compareText(a.to ?? a.name ?? "", b.to ?? b.name ?? "") ||
    compareText(a.kind, b.kind)
  );
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
