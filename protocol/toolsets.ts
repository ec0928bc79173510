import { readFileSync } from "node:fs";
import { UserError } from "./errors.ts";
import { packagePath } from "./package.ts";

/** Every tool is in exactly one of these. */
export const TOOLSETS = ["zoom", "editor", "graph", "session"] as const;
/** Short selections across those, for clients that pay for every tool that is listed. */
const SELECTIONS = ["core", "agent"] as const;
export type Toolset = (typeof TOOLSETS)[number];
export type Selection = (typeof SELECTIONS)[number];

export function readOnlyToolsPath(): string {
  return packagePath("dist", "read-only-tools.json");
}

/** The tools that change nothing, as the build listed them. */
export function readOnlyTools(): string[] {
  return JSON.parse(readFileSync(readOnlyToolsPath(), "utf8")) as string[];
}

/** The names in a comma-separated list. An unknown one is a `UserError`. */
export function parseToolsets(list: string): string[] {
  const names = list.split(/[\s,]+/).filter((name) => name !== "");
  const known = [...TOOLSETS, ...SELECTIONS, "all"];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`Unknown toolset "${unknown}". There are: ${known.join(", ")}.`);
  return names;
}
