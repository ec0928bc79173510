import { isInside, relativePath } from "../../files/paths.ts";
import { CHARACTERS_PER_TOKEN } from "../../zoom/text.ts";
import type { Call } from "../call.ts";
import { dumpPool } from "./pool.ts";

export function isDumpPath(path: string): boolean {
  return /\.(?:vcd|vcd\.gz|evcd|fst|fsdb)$/i.test(path);
}

export function zoomDump({ agent, signal }: Call, path: string, budget: number): Promise<string> {
  const name = agent.root !== undefined && isInside(agent.root, path) ? relativePath(agent.root, path) : path;
  const input = { path, name, maxChars: budget * CHARACTERS_PER_TOKEN, searchPath: agent.environment.PATH ?? "" };
  return agent.live.service(dumpPool).run("viewDump", input, { signal, urgent: true });
}
