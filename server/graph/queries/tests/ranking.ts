// From chains to tests, in the order of how likely each is to run what was asked about.
import { isCallableKind } from "../../../syntax/usage/symbols.ts";
import type { Graph } from "../../graph.ts";
import type { GraphSymbol, Resolution } from "../../model.ts";
import { compareText, type Project } from "../answer.ts";
import { isTestFile } from "../symbols.ts";
import { affinities } from "./affinity.ts";
import type { Chains, Node } from "./chains.ts";
import { testsOfModules } from "./last-resort.ts";
import { type Way, waysIn } from "./ways.ts";

export interface RankedTest {
  /** A test case, test code that only a runner calls, or a test file. */
  readonly id: string;
  readonly file: string;
  /** How many links its surest chain has. */
  readonly depth: number;
  /** That of the weakest link of that chain. */
  readonly resolution: Resolution;
}

interface Candidate extends Way, Pick<Node, "id" | "symbol" | "chance"> {}

/** The chance of a test that calls the symbol itself. */
const DIRECT: number = 0.85;
/** Without a test as likely as this, those of the module are added. */
const LIKELY: number = 0.3;
const CHANCE_OF_MODULE: number = 0.05;
/** What a score loses for a chain that is e times less likely, and for e times as many better tests in the same file. */
const PENALTY = { chance: 0.4, neighbours: 0.25 } as const;
/** Of more tests than this, the words of the less likely are not read. */
const MAX_COMPARED: number = 1500;

/** Direct calls first, then proved chains, possible ones and guesses. `most` bounds the length of a chain. */
export function rankTests(project: Project, starts: readonly string[], chains: Chains, most?: number): RankedTest[] {
  const { graph } = project;
  const ways = waysIn(chains, starts, most ?? Infinity);
  const reached = [...chains.nodes.values()].flatMap((node): Candidate[] => {
    const way = ways.get(node.id);
    if (!way || way.depth === 0 || !isRunByTests(graph, node)) return [];
    // A test that other code calls is more likely a function that only has such a name.
    const isDoubtful = !node.symbol || node.links.some(({ edge }) => edge);
    return [{ id: node.id, symbol: node.symbol, ...way, chance: node.chance * (isDoubtful ? 0.5 : 1) }];
  });
  const needsMore = most === undefined && !reached.some(({ chance }) => chance >= LIKELY);
  const candidates = [...reached, ...(needsMore ? lastResort(project, starts).filter(({ id }) => !ways.has(id)) : [])];
  const compared = candidates.flatMap(({ symbol }) => symbol ?? []).slice(0, MAX_COMPARED);
  const affinityOf = new Map(
    affinities(project, chains.nodes.values(), compared).map((each, at) => [compared[at]!.id, each]),
  );
  const ranked = candidates
    .map((candidate) => {
      const { id, symbol, depth, resolution, chance } = candidate;
      const score = PENALTY.chance * Math.log(chance) + (affinityOf.get(id) ?? 0);
      return { id, file: symbol?.file ?? id, depth, resolution, tier: tierOf(candidate), score };
    })
    .sort((a, b) => a.tier - b.tier || b.score - a.score || a.depth - b.depth || compareText(a.id, b.id));
  // Neighbours tend to run the same code, so the first few are better spread.
  const taken = new Map<string, number>();
  for (const test of ranked) {
    taken.set(test.file, (taken.get(test.file) ?? 0) + 1);
    test.score -= PENALTY.neighbours * Math.log(taken.get(test.file)!);
  }
  return ranked.sort((a, b) => a.tier - b.tier || b.score - a.score);
}

function tierOf({ depth, resolution, isGuess, chance }: Candidate): number {
  if (resolution === "unresolved") return isGuess ? 3 : 2;
  return depth === 1 && chance >= DIRECT ? 0 : 1;
}

function lastResort(project: Project, starts: readonly string[]): Candidate[] {
  const { graph } = project;
  const symbols = starts.flatMap((id) => graph.symbol(id) ?? []);
  // One that calls the base method and has no chain does so on an object of another class.
  const bases = symbols.flatMap(({ id }) => graph.reachedThrough(id)).filter(({ kind }) => kind === "method");
  const ruledOut = new Set(bases.flatMap(({ id }) => graph.edgesTo(id).map(({ from }) => from)));
  return testsOfModules(project, [...new Set(symbols.map(({ file }) => file))])
    .filter(({ test }) => !ruledOut.has(test.id))
    .map(({ test, hops }) => ({
      ...{ id: test.id, symbol: test, chance: CHANCE_OF_MODULE / hops },
      ...{ depth: hops + 1, resolution: "unresolved", isGuess: true },
    }));
}

/** A test case, or test code that nothing names, as a runner calls `setUp` by itself. */
function isRunByTests(graph: Graph, { id, symbol, links }: Node): boolean {
  if (!symbol) return isTestFile(graph.symbolsIn(id));
  return (
    symbol.isTestCase || (isTestCode(symbol) && links.every(({ edge, from }) => !edge && !id.startsWith(`${from}.`)))
  );
}

function isTestCode({ nodeKind, kind }: GraphSymbol): boolean {
  return nodeKind === "test" && isCallableKind(kind);
}
