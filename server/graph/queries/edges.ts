// The queries whose results are edges.
import type { Graph } from "../graph.ts";
import type { Edge, EdgeKind, Resolution } from "../model.ts";
import {
  type Answer,
  bySite,
  compareText,
  coverageOf,
  groupBy,
  noCoverage,
  type Paging,
  type Project,
  page,
  siteOf,
} from "./answer.ts";
import { filesUnder } from "./filters.ts";
import { lineKey } from "./floor/floor.ts";
import { requireFile, requireNode, rivalsNote } from "./search.ts";
import { stepsInto } from "./steps.ts";
import { asPossible, firstOnEachLine, unprovedOf, withFloor } from "./uses.ts";

const EDGES_PER_REPLY: number = 50;
const MIN_EDGES_PER_TARGET: number = 2;

export function findReferences(project: Project, args: Paging & { symbol: string; kind?: EdgeKind }): Answer {
  const { graph } = project;
  const { id, name } = requireNode(graph, args.symbol);
  const isWanted = ({ kind }: { kind?: EdgeKind | undefined }): boolean => !kind || kind === (args.kind ?? kind);
  const implied = args.kind === "implements" ? graph.impliedEdgesTo(id) : [];
  const edges = [...graph.edgesTo(id), ...implied].filter(isWanted);
  const steps = stepsInto(graph, id);
  const unproved = unprovedOf(project, id, steps);
  // These name a base method or the class, so they are no edges to it, but they may run it.
  const listed = new Set(edges.map(lineKey));
  const indirect = firstOnEachLine(steps.map(({ edge }) => edge).filter((edge) => edge.to !== id))
    .filter((edge) => !listed.has(lineKey(edge)))
    .map((edge) => asPossible(project, edge, name, 0.9));
  const possible = [...indirect, ...unproved.possible].filter(isWanted);
  const show = (edge: Edge): object => ({ ...plain(edge), site: siteOf(project, edge, name) });
  return withFloor(
    project,
    page(edges.sort(bySite), args, show, coverageOf(edges)),
    { id, limit: args.limit },
    { ...unproved, possible, ofMembers: args.kind ? [] : unproved.ofMembers },
    rivalsNote(graph, args.symbol, id),
  );
}

/** Files first, then packages. */
export function getDeps(project: Project, args: Paging & { file: string }): Answer {
  const { graph } = project;
  const file = requireFile(project, args.file);
  const fileOf = ({ to }: Edge): string => graph.symbol(to!)?.file ?? to!;
  const leaving = graph.edgesIn(file).filter((edge) => edge.to === null || fileOf(edge) !== file);
  const resolved = leaving.filter(({ to }) => to !== null).sort(bySite);
  const groups = sorted(groupBy(resolved, fileOf));
  const most = Math.max(MIN_EDGES_PER_TARGET, Math.floor(EDGES_PER_REPLY / Math.min(groups.length, args.limit)));
  const files = groups.map(([target, edges]) => ({ file: target, ...sample(edges, most) }));
  const packages = sorted(groupBy(graph.packagesOf(file), ({ name }) => name)).map(([name, imports]) => ({
    package: name,
    line: imports[0]!.line,
  }));
  const answer = page<object, object>([...files, ...packages], args, (group) => group, coverageOf(leaving));
  const isCut = files.some((group) => "moreEdges" in group);
  return { ...answer, ...(isCut && { note: "For the edges left out, page with a lower limit, or call list_edges." }) };
}

/** Unresolved calls lead nowhere, so they are only counted. */
export function getCallGraph({ graph }: Project, args: Paging & { symbol: string; depth: number }): Answer {
  let level = withConstructors(graph, requireNode(graph, args.symbol).id);
  const seen = new Set(level);
  const found: { edge: Edge; depth: number }[] = [];
  for (let depth = 1; depth <= args.depth; depth++) {
    const calls = level.flatMap((id) =>
      graph
        .edgesFrom(id)
        .filter(({ kind }) => kind === "calls")
        .sort(bySite),
    );
    for (const edge of calls) found.push({ edge, depth });
    level = [...new Set(calls.flatMap(({ to }) => (to === null ? [] : withConstructors(graph, to))))];
    level = level.filter((id) => !seen.has(id) && seen.add(id));
  }
  const resolved = found.filter(({ edge }) => edge.to !== null);
  const coverage = coverageOf(found.map(({ edge }) => edge));
  return page(resolved, args, ({ edge, depth }) => ({ ...plain(edge), depth }), coverage);
}

export function listEdges(
  { graph }: Project,
  args: Paging & { from?: string; to?: string; kind?: EdgeKind; resolution?: Resolution; file?: string },
): Answer {
  const from = args.from && requireNode(graph, args.from).id;
  const to = args.to && requireNode(graph, args.to).id;
  const files = new Set(filesUnder(graph.files(), args.file));
  const coverage = noCoverage();
  const isWanted = (edge: Edge): boolean =>
    edge.to === (to ?? edge.to) &&
    edge.kind === (args.kind ?? edge.kind) &&
    edge.resolution === (args.resolution ?? edge.resolution) &&
    files.has(edge.file);
  // File by file, since all the edges of a large workspace would not fit in memory as objects.
  function* matching(): Iterable<Edge> {
    const narrowed = from ? graph.edgesFrom(from) : to ? graph.edgesTo(to) : undefined;
    for (const file of narrowed ? [""] : files) {
      for (const edge of (narrowed ?? graph.edgesIn(file)).filter(isWanted).sort(bySite)) {
        coverage[edge.resolution]++;
        yield edge;
      }
    }
  }
  return page(matching(), args, plain, coverage);
}

/** A repeated edge is shown at its first site. Where there are too many, uses of different symbols are kept first. */
function sample(edges: readonly Edge[], most: number): { count: number; edges: object[]; moreEdges?: number } {
  const firsts = (all: readonly Edge[], keyOf: (edge: Edge) => string): Edge[] =>
    [...groupBy(all, keyOf).values()].map(([first]) => first!);
  const distinct = firsts(edges, ({ from, to, kind }) => `${from}\n${to}\n${kind}`);
  const uses = firsts(
    distinct.filter(({ kind }) => kind !== "imports"),
    ({ to }) => to!,
  );
  const kept = [...new Set([...uses, ...distinct])].slice(0, most).sort(bySite);
  const shown = kept.map(({ from, to, kind, resolution, line }) => ({ from, to, kind, resolution, line }));
  return { count: edges.length, edges: shown, ...(distinct.length > most && { moreEdges: distinct.length - most }) };
}

function plain({ from, to, name, kind, access, resolution, file, line }: Edge): object {
  return { from, to, ...(to === null && { name }), kind, ...(access && { access }), resolution, file, line };
}

function withConstructors(graph: Graph, id: string): string[] {
  return [id, ...graph.constructorsOf(id).map((symbol) => symbol.id)];
}

function sorted<Item>(groups: Map<string, Item[]>): [string, Item[]][] {
  return [...groups].sort(([a], [b]) => compareText(a, b));
}
