import { UserError } from "./errors.ts";

/** Every tool is in exactly one of these. */
export const TOOLSETS = ["zoom", "editor", "graph", "session"] as const;
/** Short selections across those, for clients that pay for every tool that is listed. */
export const SELECTIONS = ["core", "agent"] as const;
export type Toolset = (typeof TOOLSETS)[number];
export type Selection = (typeof SELECTIONS)[number];

/** The names in a comma-separated list. An unknown one is a `UserError`. */
export function parseToolsets(list: string): string[] {
  const names = list.split(/[\s,]+/).filter((name) => name !== "");
  const known = [...TOOLSETS, ...SELECTIONS, "all"];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`Unknown toolset "${unknown}". There are: ${known.join(", ")}.`);
  return names;
}
