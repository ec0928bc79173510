// The tests that run some symbols, the likeliest first.
import { type Answer, brief, coverageOf, type Paging, type Project, page } from "../answer.ts";
import { wholeOf } from "../reach.ts";
import { requireNode, rivalsNote } from "../search.ts";
import { unprovedOf, withFloor } from "../uses.ts";
import { chainsInto } from "./chains.ts";
import { type RankedTest, rankTests } from "./ranking.ts";
import { waysIn } from "./ways.ts";

export type { RankedTest };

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
