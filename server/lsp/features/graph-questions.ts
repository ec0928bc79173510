// What an editor's features ask of the index. They are apart so that its thread need not load the LSP library.
import type { GraphSymbol } from "../../graph/model.ts";
import type { Project } from "../../graph/queries/answer.ts";
import { callersOf } from "../../graph/queries/reach.ts";
import { searchSymbols } from "../../graph/queries/search.ts";
import { stepsInto } from "../../graph/queries/steps.ts";
import { floorUnder } from "../../graph/queries/uses.ts";
import { projectOf } from "../../index/queries/project.ts";
import { defineQuestion, type Question } from "../../index/question.ts";

export interface Callers {
  readonly symbol: GraphSymbol;
  /** The first few, by their sites. `id` is a file's path for a call outside every symbol. */
  readonly first: { id: string; file: string; line: number }[];
  readonly total: number;
  /** Lines that hold its name and are not proved to mean something else. */
  readonly possible: number;
}

const FIRST_CALLERS: number = 10;
/** A hover must be quick, so of a commoner word only the sites that a parser saw are counted. */
const MAX_FILES_READ: number = 100;

/** By fuzzy name, the best first. */
export const symbolsLike: Question<{ query: string; limit: number }, GraphSymbol[]> = defineQuestion(
  "symbolsLike",
  async ({ index, ready }, { query, limit }) => {
    await ready();
    return searchSymbols(index.contents.graph, query).slice(0, limit);
  },
);

/** Of the symbol whose name is on that line (1-based). Nothing while the graph is behind, lest the count mislead. */
export const callersAt: Question<{ file: string; line: number; name: string }, Callers | undefined> = defineQuestion(
  "callersAt",
  async ({ index, ready, caveat }, place) => {
    const { graph } = index.contents;
    if (!(await ready())) return undefined;
    const named = graph.symbolsIn(place.file).filter(({ name }) => name === place.name);
    const symbol = named.findLast(({ startLine, endLine }) => startLine <= place.line && place.line <= endLine);
    if (!symbol) return undefined;
    const all = callersOf(graph, symbol.id, 1);
    const first = all
      .slice(0, FIRST_CALLERS)
      .map(({ id, edges }) => ({ id, file: edges[0]!.file, line: edges[0]!.line }));
    return {
      symbol,
      first,
      total: all.length,
      possible: countPossible(projectOf({ index, caveat }), symbol),
    };
  },
);

function countPossible(project: Project, symbol: GraphSymbol): number {
  const { graph } = project;
  if (project.filesWithClue(symbol.name).length > MAX_FILES_READ) return graph.unresolvedNamed(symbol.name).length;
  return floorUnder(project, symbol, stepsInto(graph, symbol.id)).possible.length;
}
