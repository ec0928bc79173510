// How much a test's words are those of the code asked about. Where a thousand tests reach a dispatcher, only their words
// tell which of them takes the branch.
import { visitTerms } from "../../../search/words.ts";
import type { GraphSymbol } from "../../model.ts";
import { baseOf, stemOf } from "../../paths.ts";
import type { Project } from "../answer.ts";
import type { Node } from "./chains.ts";

interface Terms {
  readonly name: ReadonlySet<number>;
  /** Of its file's name and of the classes or suites around it. */
  readonly group: ReadonlySet<number>;
  readonly body: ReadonlySet<number>;
}

/** What a clue is worth, by where it stands in a test. */
const FIELDS = [
  ["name", 1],
  ["group", 0.6],
  ["body", 0.5],
] as const;
/** And by where it comes from, beside 1 for a symbol's name. */
const CLUES = { outer: 0.7, file: 0.5, body: 0.2 } as const;
/** The nearest users lend their names too. */
const MAX_LENDERS: number = 12;
const MAX_BODY_LINES: number = 200;

const known: WeakMap<Project, Map<string, Terms>> = new WeakMap();

/** For each test, 0 or more. A rare word of the symbol's own name in the test's name gives about 1. */
export function affinities(project: Project, nodes: Iterable<Node>, tests: readonly GraphSymbol[]): number[] {
  const terms = tests.map((test) => termsOf(project, test));
  const scores = tests.map(() => 0);
  for (const [clue, weight] of cluesIn(project, nodes)) {
    for (const [field, worth] of FIELDS) {
      const holders: number[] = [];
      for (let index = 0; index < terms.length; index++) if (terms[index]![field].has(clue)) holders.push(index);
      const rarity = Math.log((tests.length + 1) / (holders.length + 0.5)) / Math.log(tests.length + 2);
      for (const index of holders) scores[index]! += weight * worth * rarity;
    }
  }
  return scores;
}

/** By term, how much it says. `nodes` has the likeliest first. */
function cluesIn(project: Project, nodes: Iterable<Node>): Map<number, number> {
  const clues = new Map<number, number>();
  const add = (text: string, weight: number): void =>
    visitTerms(text, (term) => void clues.set(term, Math.max(weight, clues.get(term) ?? 0)));
  let lenders = 0;
  for (const { id, symbol, chance } of nodes) {
    if (!symbol || (symbol.nodeKind === "test" && chance < 1)) continue;
    if (lenders++ >= MAX_LENDERS) break;
    const weight = chance === 1 ? 1 : Math.sqrt(chance) / Math.cbrt(lenders);
    add(symbol.name, weight);
    add(id.slice(symbol.file.length + 1), weight * CLUES.outer);
    add(baseOf(stemOf(symbol.file)), weight * CLUES.file);
    if (chance === 1) add(textOf(project, symbol), CLUES.body);
  }
  return clues;
}

function termsOf(project: Project, test: GraphSymbol): Terms {
  const { id, name, file } = test;
  const byId = known.get(project) ?? new Map<string, Terms>();
  known.set(project, byId);
  if (!byId.has(id)) {
    const group = `${baseOf(stemOf(file))} ${id.slice(file.length + 1, id.lastIndexOf(name))}`;
    byId.set(id, { name: termsIn(name), group: termsIn(group), body: termsIn(textOf(project, test)) });
  }
  return byId.get(id)!;
}

function textOf({ linesOf }: Project, { file, startLine, endLine }: GraphSymbol): string {
  return linesOf(file)
    .slice(startLine - 1, Math.min(endLine, startLine + MAX_BODY_LINES))
    .join("\n");
}

function termsIn(text: string): Set<number> {
  const terms = new Set<number>();
  visitTerms(text, (term) => void terms.add(term));
  return terms;
}
