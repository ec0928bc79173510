import { UserError } from "./errors.ts";

export const TOOLSETS = ["zoom", "editor", "graph", "session"] as const;
export type Toolset = (typeof TOOLSETS)[number];

/** The few tools that matter most, for clients that take only a few. */
export const CORE_TOOLS: readonly string[] = [
  "zoom",
  "get_editor_state",
  "show_in_editor",
  "edit_buffer",
  "find_symbol",
  "find_callers",
  "find_references",
  "find_tests_for_symbol",
];

/** The names in a comma-separated list. An unknown one is a `UserError`. */
export function parseToolsets(list: string): string[] {
  const names = list.split(/[\s,]+/).filter((name) => name !== "");
  const known = [...TOOLSETS, "core", "all"];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`Unknown toolset "${unknown}". There are: ${known.join(", ")}.`);
  return names;
}
