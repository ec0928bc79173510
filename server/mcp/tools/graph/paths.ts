// The graph knows paths only relative to its root, and clients spell them in every way.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { UserError } from "../../../../protocol/errors.ts";
import { isInside, relativePath } from "../../../files/paths.ts";
import type { Agent } from "../../../live/agent.ts";
import type { GraphQuery } from "./define.ts";

const PATH_ARGUMENTS: readonly string[] = ["file", "path"];
const SYMBOL_ARGUMENTS: readonly string[] = ["symbol", "from", "to"];

export function rootFor(agent: Agent, directory: string | undefined): string {
  return directory ? agent.resolve(directory) : agent.requireRoot();
}

export function withRelativePaths(agent: Agent, root: string, { tool, args }: GraphQuery): GraphQuery {
  const convert = (name: string, value: unknown): unknown => {
    if (typeof value !== "string") return value;
    if (PATH_ARGUMENTS.includes(name)) return relativeTo(agent, root, value);
    return SYMBOL_ARGUMENTS.includes(name) ? relativeId(agent, root, value) : value;
  };
  const converted = Object.entries(args).map(([name, value]) => [name, convert(name, value)]);
  return { tool, args: Object.fromEntries(converted) };
}

function relativeTo(agent: Agent, root: string, given: string): string {
  const path = resolveIn(agent, root, given);
  if (isInside(root, path)) return relativePath(root, path);
  throw new UserError(`${path} is outside the workspace ${root}. Name its own workspace with "directory".`);
}

/** An id whose file is spelled in full. Other names are left alone, even the operator `/`. */
function relativeId(agent: Agent, root: string, given: string): string {
  if (!isRooted(given) && !given.startsWith("./")) return given;
  const ends = [given.length, ...[...given.matchAll(/#/g)].map(({ index }) => index)];
  const exists = (path: string): boolean => existsSync(path) || agent.live.editors.holderOf(path) !== undefined;
  const isFile = (path: string): boolean => /\.\w+$/.test(path) && exists(resolveIn(agent, root, path));
  const end = ends.find((each) => isFile(given.slice(0, each)));
  return end === undefined ? given : relativeTo(agent, root, given.slice(0, end)) + given.slice(end);
}

function resolveIn(agent: Agent, root: string, given: string): string {
  return agent.resolve(isRooted(given) ? given : join(root, given));
}

function isRooted(path: string): boolean {
  return isAbsolute(path) || /^(file:|~[/\\])/i.test(path);
}
