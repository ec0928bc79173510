import { UserError } from "../../../../protocol/errors.ts";
import type { GraphQuery } from "../../../../protocol/tools/graph.ts";
import type { Answer, Project } from "../../../graph/queries/answer.ts";
import { findReferences, getCallGraph, getDeps, listEdges } from "../../../graph/queries/edges.ts";
import { findCallers, findTestsForSymbol, getImpact } from "../../../graph/queries/reach.ts";
import { findSymbol, getSymbol } from "../../../graph/queries/symbols.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";
import { getFreshness } from "./census.ts";
import { projectOf } from "./project.ts";
import { searchPattern } from "./search-pattern.ts";
import { getTodos } from "./todos.ts";

export type Outcome = Answer | { error: string };
type Step = (project: Project) => Answer | Promise<Answer>;

const PURE_QUERIES = {
  find_symbol: findSymbol,
  get_symbol: getSymbol,
  find_callers: findCallers,
  find_references: findReferences,
  get_deps: getDeps,
  get_impact: getImpact,
  get_call_graph: getCallGraph,
  find_tests_for_symbol: findTestsForSymbol,
  list_edges: listEdges,
} as const;

/** Does the searching, which takes time. What it returns reads the graph for all the queries in one go. */
export async function prepareQueries(
  index: WorkspaceIndex,
  queries: readonly GraphQuery[],
  signal: AbortSignal,
): Promise<() => Promise<Outcome[]>> {
  const failing =
    (error: unknown): Step =>
    () =>
      Promise.reject(error);
  const steps = await Promise.all(queries.map((query) => prepare(index, query, signal).catch(failing)));
  return () => {
    const project = projectOf(index);
    return Promise.all(steps.map((step) => outcomeOf(step, project)));
  };
}

/** Whether the answer depends on the edges of every file. */
export function needsAllEdges(query: GraphQuery): boolean {
  return query.tool === "get_freshness" || (query.tool === "list_edges" && !query.args.from && !query.args.to);
}

async function prepare(index: WorkspaceIndex, { tool, args }: GraphQuery, signal: AbortSignal): Promise<Step> {
  if (tool === "get_freshness") return () => getFreshness(index);
  if (tool === "get_todos") return (project) => getTodos(index, project, args, signal);
  if (tool !== "search_pattern") return (project) => PURE_QUERIES[tool](project, args as never);
  const finish = await searchPattern(index, args, signal);
  return ({ graph }) => finish(graph);
}

async function outcomeOf(step: Step, project: Project): Promise<Outcome> {
  try {
    return await step(project);
  } catch (error) {
    if (error instanceof UserError) return { error: error.message };
    throw error;
  }
}
