// From a client's event to a question for the daemon, and from its answer to the client's format.
import { resolve } from "node:path";
import type { HookAnswer, HookEvent, HookMoment } from "../../../protocol/control.ts";
import { expandHome } from "../../../protocol/files.ts";
import { isRecord } from "../../../protocol/json-rpc.ts";
import type { Dialect, ToolUse } from "./dialects.ts";
import { type FileUses, filesOfCommand, filesOfPatch } from "./shell.ts";

/** Nothing for an event that is unknown or concerns no file. */
export function parseEvent(dialect: Dialect, given: unknown): HookEvent | undefined {
  if (!isRecord(given) || typeof given.cwd !== "string") return undefined;
  const moments = Object.keys(dialect.events) as HookMoment[];
  const moment = moments.find((candidate) => dialect.events[candidate] === given.hook_event_name);
  const cwd = resolve(given.cwd);
  if (moment === "prompt") return { moment, cwd, reads: [], writes: [] };

  const use = Object.entries(dialect.tools).find(([name]) => name === given.tool_name)?.[1];
  if (!moment || !use || !isRecord(given.tool_input)) return undefined;
  const { reads, writes } = filesOfTool(use, given.tool_input, cwd);
  const session = typeof given.session_id === "string" ? given.session_id : undefined;
  const event = { moment, session, cwd, reads: moment === dialect.readMoment ? reads : [], writes };
  return event.reads.length + writes.length > 0 ? event : undefined;
}

/** Nothing if there is nothing to say. It never approves a tool: that stays the client's decision. */
export function formatAnswer(dialect: Dialect, moment: HookMoment, answer: HookAnswer): object | undefined {
  if (answer.refusal) return dialect.refusal(answer.refusal);
  if (!answer.context) return undefined;
  return { hookSpecificOutput: { hookEventName: dialect.events[moment], additionalContext: answer.context } };
}

function filesOfTool({ holds, key, folderKey }: ToolUse, input: Record<string, unknown>, cwd: string): FileUses {
  const texts = [input[key]].flat().filter((value) => typeof value === "string");
  const given = folderKey && input[folderKey];
  const folder = typeof given === "string" ? resolve(cwd, given) : cwd;
  if (holds === "command") return filesOfCommand(texts.join(" "), folder);
  if (holds === "patch") return { reads: [], writes: filesOfPatch(texts.join("\n"), folder) };
  const paths = texts.map((path) => resolve(folder, expandHome(path)));
  return holds === "read" ? { reads: paths, writes: [] } : { reads: [], writes: paths };
}
