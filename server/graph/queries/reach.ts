// Who reaches a symbol: breadth-first walks along the edges, backwards.
import { isTypeKind } from "../../syntax/usage/symbols.ts";
import type { Graph } from "../graph.ts";
import type { Edge, EdgeKind, GraphSymbol } from "../model.ts";
import {
  type Answer,
  brief,
  bySite,
  type Coverage,
  coverageOf,
  type Paging,
  type Project,
  page,
  SUREST_FIRST,
  siteOf,
} from "./answer.ts";
import { byLikelihood, lineKey } from "./floor/floor.ts";
import { unnamedUse } from "./floor/unnamed.ts";
import { requireNode, requireSymbol, rivalsNote } from "./search.ts";
import { stepsInto } from "./steps.ts";
import { asPossible, firstOnEachLine, floorUnder, membersOf, type Unproved, unprovedOf, withFloor } from "./uses.ts";

export interface Reacher {
  readonly id: string;
  readonly depth: number;
  /** Its edges into the previous level, in the order of their sites. */
  readonly edges: Edge[];
  /** The overridden or interface method that it uses, if it uses nothing more direct. */
  via: string | undefined;
}

const CALLS: readonly EdgeKind[] = ["calls"];
export const USES: readonly EdgeKind[] = ["calls", "references", "extends", "implements"];
const MAX_SITES: number = 20;
/** The reachers whose own floor is looked at. */
const MAX_CHECKED: number = 100;

export function findCallers(project: Project, args: Paging & { symbol: string; depth: number }): Answer {
  const { graph } = project;
  const target = requireSymbol(graph, args.symbol);
  const callers = callersOf(graph, target.id, args.depth);
  const show = ({ id, depth, edges, via }: Reacher): object => {
    const lines = firstOnEachLine(edges);
    const sites = lines.slice(0, MAX_SITES).map((edge) => siteOf(project, edge, graph.symbol(edge.to!)!.name));
    return {
      ...brief(graph, id),
      depth,
      resolution: SUREST_FIRST.find((resolution) => edges.some((edge) => edge.resolution === resolution)),
      ...(via !== undefined && { via }),
      sites,
      ...(lines.length > sites.length && { moreSites: lines.length - sites.length }),
    };
  };
  const isReferredTo = callers.length === 0 && graph.edgesTo(target.id).length > 0;
  return withFloor(
    project,
    page(callers, args, show, behind(callers)),
    { id: target.id, limit: args.limit },
    possibleCallers(project, target),
    rivalsNote(graph, args.symbol, target.id),
    isReferredTo && "Nothing is proved to call it, but it is referred to: see find_references.",
    breakAmong(project, callers, args.depth),
  );
}

/** The floor, and the proved uses that are no calls: what is handed on may be called. */
function possibleCallers(project: Project, target: GraphSymbol): Unproved {
  const steps = stepsInto(project.graph, target.id);
  const unproved = unprovedOf(project, target.id, steps);
  const others = steps.map(({ edge }) => edge).filter(({ kind }) => kind !== "calls" && kind !== "imports");
  if (others.length === 0) return unproved;
  const called = new Set(steps.flatMap(({ edge }) => (edge.kind === "calls" ? lineKey(edge) : [])));
  const handedOn = firstOnEachLine(others)
    .filter((edge) => !called.has(lineKey(edge)))
    .map((edge) => asPossible(project, edge, target.name, isTypeKind(target.kind) ? 0.2 : 0.5));
  return { ...unproved, possible: [...unproved.possible, ...handedOn].sort(byLikelihood) };
}

/** A file or class stands for all that it declares. */
export function getImpact(project: Project, args: Paging & { symbol: string; depth?: number }): Answer {
  const { graph } = project;
  const { id } = requireNode(graph, args.symbol);
  const own = new Set(wholeOf(project, id));
  const depth = args.depth ?? Infinity;
  const reachers = reach(graph, [...own], USES, depth).filter((reacher) => !own.has(reacher.id));
  return withFloor(
    project,
    page(reachers, args, (reacher) => ({ ...brief(graph, reacher.id), depth: reacher.depth }), behind(reachers)),
    { id, limit: args.limit, listsMembers: true },
    unprovedOf(project, id),
    rivalsNote(graph, args.symbol, id),
    breakAmong(project, reachers, depth),
  );
}

/** The ids of a symbol and its members, or of all that a file declares. */
export function wholeOf(project: Project, id: string): string[] {
  const { graph } = project;
  const idsOf = (symbols: readonly GraphSymbol[]): string[] => symbols.map((symbol) => symbol.id);
  return graph.hasFile(id) ? idsOf(graph.symbolsIn(id)) : [id, ...idsOf(membersOf(project, id))];
}

export function callersOf(graph: Graph, id: string, depth: number): Reacher[] {
  return reach(graph, [id], CALLS, depth);
}

/** Says so if a walk may have stopped short, at a reacher that has uses which are not proved. */
function breakAmong(project: Project, reachers: readonly Reacher[], most: number): string | undefined {
  const passed = reachers.filter(({ depth }) => depth < most);
  for (const { id } of passed.slice(0, MAX_CHECKED)) {
    const symbol = project.graph.symbol(id);
    if (!symbol || symbol.isTestCase) continue;
    const isOpen =
      unnamedUse(project, symbol) || floorUnder(project, symbol, stepsInto(project.graph, id)).possible.length > 0;
    if (isOpen) return `More may reach it further up: not all uses of ${id} are proved.`;
  }
  return passed.length > MAX_CHECKED ? "More may reach it further up, by uses that are not proved." : undefined;
}

function behind(reachers: readonly Reacher[]): Coverage {
  return coverageOf(reachers.flatMap(({ edges }) => edges));
}

/** The nearest first, and within a level by site. A start is listed too if it reaches itself. */
export function reach(graph: Graph, start: readonly string[], kinds: readonly EdgeKind[], most: number): Reacher[] {
  const found = new Map<string, Reacher>();
  const expanded = new Set(start);
  let level = start;
  for (let depth = 1; depth <= most && level.length > 0; depth++) {
    const steps = level.flatMap((id) => stepsInto(graph, id)).filter(({ edge }) => kinds.includes(edge.kind));
    const next: string[] = [];
    for (const { edge, via } of steps.sort((a, b) => bySite(a.edge, b.edge))) {
      const reacher = found.get(edge.from) ?? { id: edge.from, depth, edges: [], via };
      if (reacher.depth < depth) continue;
      found.set(edge.from, reacher);
      // One call through a base is a step into each of its overrides.
      const last = reacher.edges.at(-1);
      if (via === undefined || !last || bySite(last, edge) !== 0) reacher.edges.push(edge);
      if (via === undefined) reacher.via = undefined;
      if (!expanded.has(edge.from)) next.push(edge.from);
      expanded.add(edge.from);
    }
    level = next;
  }
  return [...found.values()];
}
