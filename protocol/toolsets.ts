import { UserError } from "./errors.ts";

/** Every tool is in exactly one of these. */
export const TOOLSETS = ["zoom", "editor", "graph", "session"] as const;
/** Short selections across those, for clients that pay for every tool that is listed. */
export const SELECTIONS = ["core", "agent"] as const;
export type Toolset = (typeof TOOLSETS)[number];
export type Selection = (typeof SELECTIONS)[number];

/** The tools that are annotated read-only, for `setup` to approve by name. A test keeps this equal to the tools. */
export const READ_ONLY_TOOLS: readonly string[] = [
  ...["zoom", "trace", "review_changes", "get_editor_state"],
  ...["query_wavelet_context", "get_important_positions", "get_wavelet_coefficients", "get_summary_at_scale"],
  ...["diff_wavelet_context", "get_cursor_context", "get_cursor_important_positions"],
  ...["get_entropy_bands", "get_complexity_heatmap"],
  ...["find_symbol", "get_symbol", "find_callers", "find_references", "get_deps", "get_impact", "get_call_graph"],
  ...["find_tests_for_symbol", "get_todos", "list_edges", "search_pattern", "get_freshness", "batch_query"],
  ...["list_sessions", "get_history", "get_api_docs"],
];

/** The names in a comma-separated list. An unknown one is a `UserError`. */
export function parseToolsets(list: string): string[] {
  const names = list.split(/[\s,]+/).filter((name) => name !== "");
  const known = [...TOOLSETS, ...SELECTIONS, "all"];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`Unknown toolset "${unknown}". There are: ${known.join(", ")}.`);
  return names;
}
