import { batchQueryInput, type GraphQuery, type GraphToolName, graphInputs } from "../../../protocol/tools/graph.ts";
import { defineTool, type Tool } from "../tool.ts";
import { runBatch, runQuery } from "./graph/run.ts";

const DESCRIPTIONS: Record<GraphToolName, string> = {
  find_symbol:
    "Find declarations by fuzzy name in the live symbol graph, unsaved edits included. In all graph tools: ids are file#Outer.name, `symbol` is an id, qualified or bare name, lines are 1-based, `directory` names another workspace.",
  get_symbol: "A symbol's signature, doc, members and, with source, its text.",
  find_callers:
    "Who calls a symbol, with the call sites: resolved by imports and types, not by name. `via` marks calls through a base or interface method; `possible` lists unproved ones.",
  find_references: "Every use of a symbol or file, with its line of text.",
  get_deps: "What a file uses, grouped by target file or package.",
  get_impact: "Everything that reaches a symbol or file by calls and references, nearest first.",
  get_call_graph: "What a symbol calls, breadth-first.",
  find_tests_for_symbol: "The tests that reach a symbol or file, nearest first.",
  get_todos: "TODO, FIXME, XXX and HACK comments with their authors. `path` is a folder or glob.",
  list_edges: "Raw graph edges. `from` and `to` are symbols; `file` is the site's.",
  search_pattern:
    "Regex (JavaScript) search of text files and unsaved buffers, with the symbol around each match. `path` is a folder or glob.",
  get_freshness: "The graph's state: counts per language, and skipped files.",
};

const queryTools: Tool[] = (Object.keys(DESCRIPTIONS) as GraphToolName[]).map((name) =>
  defineTool({
    name,
    toolset: "graph",
    description: DESCRIPTIONS[name],
    input: graphInputs[name],
    effect: "read",
    run: (args, context) => runQuery({ tool: name, args } as GraphQuery, context),
  }),
);

const batchQuery: Tool = defineTool({
  name: "batch_query",
  toolset: "graph",
  description: "Up to 20 graph queries in one call, on one state of the graph.",
  input: batchQueryInput,
  effect: "read",
  run: (args, context) => runBatch(args, queryTools, context),
});

export const graphTools: Tool[] = [...queryTools, batchQuery];
