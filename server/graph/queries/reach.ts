// Who reaches a symbol: breadth-first walks along the edges, backwards.
import type { Graph } from "../graph.ts";
import type { Edge, EdgeKind, Resolution } from "../model.ts";
import {
  type Answer,
  brief,
  bySite,
  type Coverage,
  coverageOf,
  type Paging,
  type Project,
  page,
  siteOf,
} from "./answer.ts";
import { requireNode, requireSymbol } from "./search.ts";
import { isTestFile } from "./symbols.ts";

interface Reacher {
  readonly id: string;
  readonly depth: number;
  /** Its edges into the previous level, in the order of their sites. */
  readonly edges: Edge[];
  /** The overridden or interface method that it uses, if it uses nothing more direct. */
  via: string | undefined;
}

const CALLS: readonly EdgeKind[] = ["calls"];
const USES: readonly EdgeKind[] = ["calls", "references", "extends", "implements"];
const SUREST_FIRST: readonly Resolution[] = ["static", "typed", "inferred"];
const MAX_SITES: number = 20;
const MAX_POSSIBLE: number = 10;

export function findCallers(project: Project, args: Paging & { symbol: string; depth: number }): Answer {
  const { graph } = project;
  const target = requireSymbol(graph, args.symbol);
  const callers = callersOf(graph, target.id, args.depth);
  const unproved = unresolvedUses(graph, target.name, CALLS);
  const show = ({ id, depth, edges, via }: Reacher): object => {
    const lines = edges.filter((edge, index) => edge.line !== edges[index - 1]?.line);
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
  const answer = page(callers, args, show, behind(callers, unproved));
  const isPassedAround = callers.length === 0 && graph.edgesTo(target.id).some(({ kind }) => kind === "references");
  const note = "Nothing calls it by name, but it is referred to: see find_references.";
  return { ...answer, ...possibleSites(project, unproved), ...(isPassedAround && { note }) };
}

export function getImpact({ graph }: Project, args: Paging & { symbol: string; depth?: number }): Answer {
  const { reachers, coverage } = usersOf(graph, args.symbol, args.depth);
  return page(reachers, args, ({ id, depth }) => ({ ...brief(graph, id), depth }), coverage);
}

export function findTestsForSymbol({ graph }: Project, args: Paging & { symbol: string; depth?: number }): Answer {
  const { reachers, coverage } = usersOf(graph, args.symbol, args.depth);
  const tests = reachers.filter(({ id }) => isRunByTests(graph, id));
  return page(tests, args, ({ id, depth }) => ({ ...brief(graph, id), depth }), coverage);
}

export function callersOf(graph: Graph, id: string, depth: number): Reacher[] {
  return reach(graph, [id], CALLS, depth);
}

export function unresolvedUses(graph: Graph, name: string, kinds?: readonly EdgeKind[]): Edge[] {
  return graph.unresolvedNamed(name).filter(({ kind }) => kinds?.includes(kind) ?? true);
}

export function possibleSites(project: Project, unproved: readonly Edge[]): Pick<Answer, "possible"> {
  if (unproved.length === 0) return {};
  const first = [...unproved].sort(bySite).slice(0, MAX_POSSIBLE);
  return { possible: [...new Set(first.map((edge) => `${edge.file}:${siteOf(project, edge, edge.name ?? "")}`))] };
}

/** A file stands for all that it declares. */
function usersOf(graph: Graph, given: string, depth: number = Infinity): { reachers: Reacher[]; coverage: Coverage } {
  const { id, name } = requireNode(graph, given);
  const start = graph.hasFile(id) ? graph.symbolsIn(id).map((symbol) => symbol.id) : [id];
  const own = new Set(start);
  const reachers = reach(graph, start, USES, depth).filter((reacher) => !own.has(reacher.id));
  return { reachers, coverage: behind(reachers, unresolvedUses(graph, name, USES)) };
}

/** A test case, or test code that nothing names, as a runner calls `setUp` and fixtures by itself. */
function isRunByTests(graph: Graph, id: string): boolean {
  const symbol = graph.symbol(id);
  if (!symbol) return isTestFile(graph.symbolsIn(id));
  return symbol.isTestCase || (symbol.nodeKind === "test" && graph.edgesTo(id).length === 0);
}

function behind(reachers: readonly Reacher[], unproved: readonly Edge[]): Coverage {
  return coverageOf(
    reachers.flatMap(({ edges }) => edges),
    unproved,
  );
}

/** The nearest first, and within a level by site. A start is listed too if it reaches itself. */
function reach(graph: Graph, start: readonly string[], kinds: readonly EdgeKind[], most: number): Reacher[] {
  const found = new Map<string, Reacher>();
  const expanded = new Set(start);
  const expandedBases = new Set<string>();
  let level = start;
  for (let depth = 1; depth <= most && level.length > 0; depth++) {
    const steps = level.flatMap((id) => stepsInto(graph, id, expandedBases));
    const next: string[] = [];
    for (const { edge, via } of steps
      .filter(({ edge }) => kinds.includes(edge.kind))
      .sort((a, b) => bySite(a.edge, b.edge))) {
      const reacher = found.get(edge.from) ?? { id: edge.from, depth, edges: [], via };
      if (reacher.depth < depth) continue;
      found.set(edge.from, reacher);
      reacher.edges.push(edge);
      if (via === undefined) reacher.via = undefined;
      if (!expanded.has(edge.from)) next.push(edge.from);
      expanded.add(edge.from);
    }
    level = next;
  }
  return [...found.values()];
}

function stepsInto(graph: Graph, id: string, expandedBases: Set<string>): { edge: Edge; via: string | undefined }[] {
  const steps = graph.edgesTo(id).map((edge) => ({ edge, via: undefined as string | undefined }));
  for (const base of graph.reachedThrough(id)) {
    if (expandedBases.has(base.id)) continue;
    expandedBases.add(base.id);
    // Making an instance calls the constructor outright; merely naming the class does not.
    const isClass = base.kind !== "method" && base.kind !== "function";
    for (const edge of graph.edgesTo(base.id)) {
      if (isClass ? edge.kind === "calls" : dispatches(edge)) steps.push({ edge, via: isClass ? undefined : base.id });
    }
  }
  return steps;
}

function dispatches({ kind, direct }: Edge): boolean {
  return !direct && (kind === "calls" || kind === "references");
}
