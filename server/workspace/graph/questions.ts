// Everything that the daemon can ask an index. Inputs and results cross a thread, and paths in them are relative.
import type { Freshness, GraphQuery } from "../../../protocol/tools/graph.ts";
import type { GraphSymbol } from "../../graph/model.ts";
import { callersOf, unresolvedUses } from "../../graph/queries/reach.ts";
import { requireSymbol, searchSymbols } from "../../graph/queries/search.ts";
import type { Users } from "../../graph/users.ts";
import { type Census, censusOf, type GraphStamp, graphStampOf } from "./answers/census.ts";
import { needsAllEdges, type Outcome, prepareQueries } from "./answers/tools.ts";
import type { WorkspaceIndex } from "./workspace-index.ts";

interface Asking {
  readonly index: WorkspaceIndex;
  readonly signal: AbortSignal;
  /** Waits, as long as the asker will, for the graph to catch up, and for all its edges if need be. Says if it has. */
  ready(allEdges?: boolean): Promise<boolean>;
}

export interface Callers {
  readonly symbol: GraphSymbol;
  /** The first few, by their sites. `id` is a file's path for a call outside every symbol. */
  readonly first: { id: string; file: string; line: number }[];
  readonly total: number;
  /** Calls by that name whose target is unknown. */
  readonly possible: number;
}

const FIRST_CALLERS: number = 10;

/** The graph tools. An outcome is an answer, or the error of that query alone. */
async function tools(
  asking: Asking,
  queries: GraphQuery[],
): Promise<{ outcomes: Outcome[]; freshness: Freshness; note?: string }> {
  const { index, signal, ready } = asking;
  const allEdges = queries.some(needsAllEdges);
  let caughtUp = await ready(allEdges);
  const answer = await prepareQueries(index, queries, signal);
  // Another pass may have begun during a search.
  if (index.contents.pending > 0) caughtUp = await ready(allEdges);
  const [freshness, outcomes] = await Promise.all([index.freshness(caughtUp), answer()]);
  const note = `Only ${index.options.maxFiles} files are indexed; the setting graph_max_files raises that.`;
  return { outcomes, freshness, ...(index.tree.truncated && { note }) };
}

async function census({ index, ready }: Asking): Promise<Census> {
  await ready(true);
  return censusOf(index);
}

/** Cheap enough to ask with a short wait at any time. */
async function stamp({ index, ready }: Asking): Promise<GraphStamp> {
  await ready();
  return graphStampOf(index);
}

/** By fuzzy name, the best first. */
async function search({ index, ready }: Asking, input: { query: string; limit: number }): Promise<GraphSymbol[]> {
  await ready();
  return searchSymbols(index.contents.graph, input.query).slice(0, input.limit);
}

/** The one symbol that an id, a qualified name or a bare name means, or a `UserError` that lists the choices. */
async function symbol({ index, ready }: Asking, name: string): Promise<GraphSymbol> {
  await ready();
  return requireSymbol(index.contents.graph, name);
}

/** Of the symbol whose name is on that line (1-based). Nothing while the graph is behind, lest the count mislead. */
async function callers(
  asking: Asking,
  place: { file: string; line: number; name: string },
): Promise<Callers | undefined> {
  const { graph } = asking.index.contents;
  if (!(await asking.ready())) return undefined;
  const named = graph.symbolsIn(place.file).filter(({ name }) => name === place.name);
  const symbol = named.findLast(({ startLine, endLine }) => startLine <= place.line && place.line <= endLine);
  if (!symbol) return undefined;
  const all = callersOf(graph, symbol.id, 1);
  const first = all
    .slice(0, FIRST_CALLERS)
    .map(({ id, edges }) => ({ id, file: edges[0]!.file, line: edges[0]!.line }));
  return { symbol, first, total: all.length, possible: unresolvedUses(graph, symbol.name, ["calls"]).length };
}

/** By file, how many other files have an edge into it. Nothing if the graph is not complete in time. */
async function dependents({ index, ready }: Asking): Promise<Map<string, Users> | undefined> {
  const { graph } = index.contents;
  return (await ready(true)) ? graph.users() : undefined;
}

export const questions = { tools, census, stamp, search, symbol, callers, dependents };

export type QuestionName = keyof typeof questions;
export type QuestionInput<Name extends QuestionName> = Parameters<(typeof questions)[Name]>[1];
export type QuestionResult<Name extends QuestionName> = Awaited<ReturnType<(typeof questions)[Name]>>;

/** `waitMs` may be infinite. */
export async function ask<Name extends QuestionName>(
  index: WorkspaceIndex,
  name: Name,
  input: QuestionInput<Name>,
  { waitMs, signal }: { waitMs: number; signal: AbortSignal },
): Promise<QuestionResult<Name>> {
  let timer: NodeJS.Timeout | undefined;
  const outOfTime = new Promise<false>((resolve) => {
    if (Number.isFinite(waitMs)) timer = setTimeout(resolve, waitMs, false);
  });
  const catchUp = async (allEdges: boolean): Promise<true> => {
    do {
      await index.catchUp();
      if (allEdges) await index.resolveAll();
    } while (allEdges && index.contents.pending > 0);
    return true;
  };
  const ready = (allEdges: boolean = false): Promise<boolean> => Promise.race([outOfTime, catchUp(allEdges)]);
  try {
    return (await questions[name]({ index, signal, ready }, input as never)) as QuestionResult<Name>;
  } finally {
    clearTimeout(timer);
  }
}
