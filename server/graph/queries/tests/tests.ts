// The tests that run some symbols, the likeliest first.
import { isCallableKind } from "../../../syntax/usage/symbols.ts";
import type { Graph } from "../../graph.ts";
import type { GraphSymbol, Resolution } from "../../model.ts";
import {
  type Answer,
  brief,
  compareText,
  coverageOf,
  type Paging,
  type Project,
  page,
  SUREST_FIRST,
} from "../answer.ts";
import { wholeOf } from "../reach.ts";
import { requireNode, rivalsNote } from "../search.ts";
import { isTestFile } from "../symbols.ts";
import { unprovedOf, withFloor } from "../uses.ts";
import { type Chains, chainsInto, type Link, type Node } from "./chains.ts";

export interface RankedTest {
  /** A test case, test code that only a runner calls, or a test file. */
  readonly id: string;
  readonly file: string;
  /** How many links its surest chain has. */
  readonly depth: number;
  /** That of the weakest link of that chain. */
  readonly resolution: Resolution;
  /** From 0 to 1, for ranking only. */
  readonly score: number;
}

interface Way {
  readonly depth: number;
  readonly resolution: Resolution;
  readonly isGuess: boolean;
}

/** Enough for the likeliest tests of a symbol that half of a large project reaches. */
export const USUAL_NODES: number = 600;

/** The ranked tests for a set of symbols, by their ids. It looks at no more than `mostNodes` of what reaches them. */
export function testsFor(project: Project, ids: readonly string[], mostNodes: number = USUAL_NODES): RankedTest[] {
  return rankTests(project, ids, chainsInto(project, ids, mostNodes));
}

export function findTestsForSymbol(project: Project, args: Paging & { symbol: string; depth?: number }): Answer {
  const { graph } = project;
  const { id } = requireNode(graph, args.symbol);
  const starts = wholeOf(project, id);
  const chains = chainsInto(project, starts, Infinity);
  const tests = rankTests(project, starts, chains, args.depth);
  const ways = waysIn(chains, starts, args.depth ?? Infinity);
  const proved = [...chains.nodes.values()].filter((node) => {
    const way = ways.get(node.id);
    return way && way.resolution !== "unresolved" && way.depth < (args.depth ?? Infinity);
  });
  const coverage = coverageOf(proved.flatMap(({ links }) => links.flatMap(({ edge }) => edge ?? [])));
  const open = proved.find((node) => node.isOpen && ways.get(node.id)!.depth > 0);
  const show = ({ id: test, depth, resolution }: RankedTest): object => ({ ...brief(graph, test), depth, resolution });
  return withFloor(
    project,
    page(tests, args, show, coverage),
    { id, limit: args.limit },
    unprovedOf(project, id),
    rivalsNote(graph, args.symbol, id),
    open && `Other tests may reach it: not all uses of ${open.id} are proved.`,
    tests.length === 0 && "No test is known to reach it. One that starts a process or looks names up may still run it.",
  );
}

export function rankTests(project: Project, starts: readonly string[], chains: Chains, most?: number): RankedTest[] {
  const ways = waysIn(chains, starts, most ?? Infinity);
  const tests = [...chains.nodes.values()].flatMap((node) => {
    const way = ways.get(node.id);
    if (!way || way.depth === 0 || !isRunByTests(project.graph, node)) return [];
    return { id: node.id, file: node.symbol?.file ?? node.id, ...way, score: node.chance };
  });
  return tests.sort((a, b) => b.score - a.score || a.depth - b.depth || compareText(a.id, b.id));
}

/** For each node, the surest chain that leads from it to a start, and among those the shortest. */
export function waysIn({ nodes }: Chains, starts: readonly string[], most: number): Map<string, Way> {
  const ways = new Map<string, Way>();
  const rankOf = (link: Link): number => SUREST_FIRST.indexOf(link.resolution) + Number(link.isGuess ?? false);
  for (const [rank, resolution] of [...SUREST_FIRST, "unresolved" as const].entries()) {
    const depths = new Map(starts.map((id) => [id, 0]));
    for (const [id, depth] of depths) {
      if (!ways.has(id)) ways.set(id, { depth, resolution, isGuess: rank === SUREST_FIRST.length });
      for (const link of depth < most ? (nodes.get(id)?.links ?? []) : [])
        if (!depths.has(link.from) && rankOf(link) <= rank) depths.set(link.from, depth + 1);
    }
  }
  return ways;
}

/** A test case, or test code that nothing names, as a runner calls `setUp` by itself. */
function isRunByTests(graph: Graph, { id, symbol, links }: Node): boolean {
  if (!symbol) return isTestFile(graph.symbolsIn(id));
  return symbol.isTestCase || (isTestCode(symbol) && links.every(({ edge }) => !edge));
}

function isTestCode({ nodeKind, kind }: GraphSymbol): boolean {
  return nodeKind === "test" && isCallableKind(kind);
}
