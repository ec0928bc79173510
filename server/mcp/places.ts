// Where a call looks, so that it waits only for the editors that work there.
import { dirname } from "node:path";
import { UserError } from "../../protocol/errors.ts";
import { tryStat } from "../../protocol/files.ts";
import { isRecord } from "../../protocol/json-rpc.ts";
import type { Agent } from "../live/agent.ts";

/** The arguments that hold a path, or a symbol's id that starts with one. */
const PATH_ARGUMENT: RegExp = /file|path|director|root|symbol|target|^(from|to|id)$/i;
const MAX_PATH_LENGTH: number = 4096;

/** The agent's workspace and those that the call names. Nothing for an agent that follows whichever editor is active. */
export function placesOf(agent: Agent, args: unknown): string[] | undefined {
  const { ownRoot } = agent;
  if (ownRoot === undefined) return undefined;
  const paths = [...pathsIn(args, false).flatMap((given) => resolved(agent, given)), ...agent.cursors.ownFiles()];
  const elsewhere = paths.filter((path) => path !== ownRoot && !path.startsWith(`${ownRoot}/`));
  const workspaces = elsewhere.map(
    (path) => agent.rootAround(tryStat(path)?.isDirectory() ? path : dirname(path)) ?? path,
  );
  return [...new Set([ownRoot, ...workspaces])];
}

function pathsIn(value: unknown, isPath: boolean): string[] {
  if (typeof value === "string") return isPath && value.length <= MAX_PATH_LENGTH ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, isPath));
  return isRecord(value) ? Object.entries(value).flatMap(([key, part]) => pathsIn(part, PATH_ARGUMENT.test(key))) : [];
}

/** The tool itself says what is wrong with a path. */
function resolved(agent: Agent, given: string): string[] {
  try {
    return [agent.resolve(given)].filter((path) => !path.startsWith("untitled:"));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
