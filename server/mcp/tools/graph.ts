import * as z from "zod";
import { findReferences, getCallGraph, getDeps, listEdges } from "../../graph/queries/edges.ts";
import { findCallers, getImpact } from "../../graph/queries/reach.ts";
import { findSymbol, getSymbol } from "../../graph/queries/symbols.ts";
import { findTestsForSymbol } from "../../graph/queries/tests/tests.ts";
import { getFreshness } from "../../index/queries/freshness.ts";
import { searchPattern } from "../../index/queries/search-pattern.ts";
import { getTodos } from "../../index/queries/todos.ts";
import { defineTool, type Tool } from "../tool.ts";
import { defineGraphTool, fromGraph, type GraphTool, questionOf } from "./graph/define.ts";
import { runBatch, runQuery } from "./graph/run.ts";

const directory = z.string().optional();
const MAX_ARGUMENT_LENGTH: number = 2000;
// A refinement, unlike `max`, adds nothing to `tools/list`.
const bounded = z
  .string()
  .refine(({ length }) => length <= MAX_ARGUMENT_LENGTH, `is over ${MAX_ARGUMENT_LENGTH} characters`);
const text = bounded.min(1);
const optionalText = bounded.optional();
const edgeKind = z.enum(["calls", "references", "imports", "extends", "implements"]).optional();
const anyDepth = z.int().min(1).optional();
const list = { limit: z.int().min(1).max(500).default(50), offset: z.int().min(0).default(0), directory };
const depth = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(10).default(usual);

/** The tools that `batch_query` can hold. */
export const graphQueries: GraphTool[] = [
  defineGraphTool({
    name: "find_symbol",
    toolsets: ["graph", "core"],
    description:
      "Find declarations by fuzzy name in the live symbol graph, unsaved edits included. In all graph tools: ids are file#Outer.name, `symbol` is an id, qualified or bare name, lines are 1-based, `directory` names another workspace.",
    input: z.object({ query: text, kind: optionalText, language: optionalText, file: optionalText, ...list }),
    prepare: fromGraph(findSymbol),
  }),
  defineGraphTool({
    name: "get_symbol",
    toolsets: ["graph"],
    description: "A symbol's signature, doc, members and, with source, its text.",
    input: z.object({ symbol: text, source: z.boolean().default(false), directory }),
    prepare: fromGraph(getSymbol),
  }),
  defineGraphTool({
    name: "find_callers",
    toolsets: ["graph", "core"],
    description:
      "Who calls a symbol, by imports and types. `via` marks calls through a base method; `possible` lists unproved uses. trace says it in fewer tokens.",
    input: z.object({ symbol: text, depth: depth(1), ...list }),
    prepare: fromGraph(findCallers),
  }),
  defineGraphTool({
    name: "find_references",
    toolsets: ["graph", "core"],
    description: "Every use of a symbol or file, in pages. Try trace first.",
    input: z.object({ symbol: text, kind: edgeKind, ...list }),
    prepare: fromGraph(findReferences),
  }),
  defineGraphTool({
    name: "get_deps",
    toolsets: ["graph"],
    description: "What a file uses, grouped by target file or package.",
    input: z.object({ file: text, ...list }),
    prepare: fromGraph(getDeps),
  }),
  defineGraphTool({
    name: "get_impact",
    toolsets: ["graph"],
    description: "Everything that reaches a symbol or file, nearest first. Try trace first.",
    input: z.object({ symbol: text, depth: anyDepth, ...list }),
    prepare: fromGraph(getImpact),
  }),
  defineGraphTool({
    name: "get_call_graph",
    toolsets: ["graph"],
    description: "What a symbol calls, as edges. trace gives a shorter tree.",
    input: z.object({ symbol: text, depth: depth(2), ...list }),
    prepare: fromGraph(getCallGraph),
  }),
  defineGraphTool({
    name: "find_tests_for_symbol",
    toolsets: ["graph", "core"],
    description: "The tests that run a symbol or file, likeliest first. trace names the first few.",
    input: z.object({ symbol: text, depth: anyDepth, ...list }),
    prepare: fromGraph(findTestsForSymbol),
  }),
  defineGraphTool({
    name: "get_todos",
    toolsets: ["graph"],
    description: "TODO, FIXME, XXX and HACK comments with their authors. `path` is a folder or glob.",
    input: z.object({ path: optionalText, marker: optionalText, author: optionalText, ...list }),
    prepare:
      (args, { index, signal }) =>
      (project) =>
        getTodos(index, project, args, signal),
  }),
  defineGraphTool({
    name: "list_edges",
    toolsets: ["graph"],
    description: "Raw graph edges. `from` and `to` are symbols; `file` is the site's.",
    input: z.object({
      from: optionalText,
      to: optionalText,
      kind: edgeKind,
      resolution: z.enum(["static", "typed", "inferred", "unresolved"]).optional(),
      file: optionalText,
      ...list,
    }),
    prepare: fromGraph(listEdges),
    needsAllEdges: ({ from, to }) => !from && !to,
  }),
  defineGraphTool({
    name: "search_pattern",
    toolsets: ["graph"],
    description:
      "Regex (JavaScript) search of text files and unsaved buffers, with the symbol around each match. `path` is a folder or glob.",
    input: z.object({
      pattern: text,
      path: optionalText,
      language: optionalText,
      ignore_case: z.boolean().default(false),
      ...list,
    }),
    prepare: (args, { index, signal }) => searchPattern(index, args, signal),
  }),
  defineGraphTool({
    name: "get_freshness",
    toolsets: ["graph"],
    description: "The graph's state: counts per language, and skipped files.",
    input: z.object({ directory }),
    prepare:
      (_args, { index }) =>
      () =>
        getFreshness(index),
    needsAllEdges: () => true,
  }),
];

export const graphQuestion = questionOf(graphQueries);

const queryTools: Tool[] = graphQueries.map(({ name, toolsets, description, input }) =>
  defineTool({
    name,
    toolsets,
    description,
    input,
    effect: "read",
    run: (args, context) => runQuery(graphQuestion, { tool: name, args }, context),
  }),
);

const batchQuery: Tool = defineTool({
  name: "batch_query",
  toolsets: ["graph"],
  description: "Up to 20 graph queries in one call, on one state of the graph.",
  input: z.object({
    queries: z
      .array(z.object({ tool: z.string(), arguments: z.looseObject({}).default({}) }))
      .min(1)
      .max(20),
    directory,
  }),
  effect: "read",
  run: (args, context) => runBatch(graphQuestion, args, queryTools, context),
});

export const graphTools: Tool[] = [...queryTools, batchQuery];
