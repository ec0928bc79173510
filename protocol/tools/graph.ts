import * as z from "zod";

const directory = z.string().optional();
const LONGEST_ARGUMENT: number = 2000;
// A refinement, unlike `max`, adds nothing to `tools/list`.
const bounded = z.string().refine(({ length }) => length <= LONGEST_ARGUMENT, `is over ${LONGEST_ARGUMENT} characters`);
const text = bounded.min(1);
const optionalText = bounded.optional();
const edgeKind = z.enum(["calls", "references", "imports", "extends", "implements"]).optional();
const anyDepth = z.int().min(1).optional();
const list = { limit: z.int().min(1).max(500).default(50), offset: z.int().min(0).default(0), directory };
const depth = (usual: number): z.ZodDefault<z.ZodInt> => z.int().min(1).max(10).default(usual);

/** The tools that `batch_query` can hold. */
export const graphInputs = {
  find_symbol: z.object({ query: text, kind: optionalText, language: optionalText, file: optionalText, ...list }),
  get_symbol: z.object({ symbol: text, source: z.boolean().default(false), directory }),
  find_callers: z.object({ symbol: text, depth: depth(1), ...list }),
  find_references: z.object({ symbol: text, kind: edgeKind, ...list }),
  get_deps: z.object({ file: text, ...list }),
  get_impact: z.object({ symbol: text, depth: anyDepth, ...list }),
  get_call_graph: z.object({ symbol: text, depth: depth(2), ...list }),
  find_tests_for_symbol: z.object({ symbol: text, depth: anyDepth, ...list }),
  get_todos: z.object({ path: optionalText, marker: optionalText, author: optionalText, ...list }),
  list_edges: z.object({
    from: optionalText,
    to: optionalText,
    kind: edgeKind,
    resolution: z.enum(["static", "typed", "inferred", "unresolved"]).optional(),
    file: optionalText,
    ...list,
  }),
  search_pattern: z.object({
    pattern: text,
    path: optionalText,
    language: optionalText,
    ignore_case: z.boolean().default(false),
    ...list,
  }),
  get_freshness: z.object({ directory }),
};

export const batchQueryInput = z.object({
  queries: z
    .array(z.object({ tool: z.string(), arguments: z.looseObject({}).default({}) }))
    .min(1)
    .max(20),
  directory,
});

export type GraphToolName = keyof typeof graphInputs;
export type GraphArguments<Name extends GraphToolName> = z.output<(typeof graphInputs)[Name]>;
export type GraphQuery = { [Name in GraphToolName]: { tool: Name; args: GraphArguments<Name> } }[GraphToolName];

export interface Freshness {
  status: "fresh" | "slight" | "stale" | "very_stale";
  commitsBehind: number | null;
  /** The commit at which the graph last matched the work tree. */
  graphSha: string | null;
  headSha: string | null;
  indexing?: { done: number; total: number };
}
