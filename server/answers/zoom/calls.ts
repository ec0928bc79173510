// A focus's calls and callers. They must never hold up the source that was asked for.
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../protocol/errors.ts";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { belongsTo, relativePath } from "../../files/paths.ts";
import { type CallFocus, callsAround } from "../../graph/queries/calls-around.ts";
import { defineQuestion } from "../../index/question.ts";
import type { Agent } from "../../live/agent.ts";
import type { Snapshot } from "../../live/snapshot.ts";
import { lineDeltaOf } from "../../text/line-delta.ts";
import { WorkerPool } from "../../workers/pool.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { declaredIn } from "../../zoom/outline.ts";
import { type Calls, NO_CALLS } from "../../zoom/view/calls.ts";
import type { Focus } from "../../zoom/view/focus.ts";
import { askIndex, type Call } from "../call.ts";
import type { tasks } from "./lone-file.entry.ts";

const WAIT_MS: number = 3000;
/** The index's thread may be too busy to notice that the time is up. */
const MAX_WAIT_MS: number = WAIT_MS + 1000;
/** Calls are told by their lines, which says nothing where a line holds this much on average. */
const MINIFIED_LINE_LENGTH: number = 1000;

/** Nothing for a file that the index leaves out. */
const callsInIndex = defineQuestion("calls", async ({ index, ready }, input: { file: string; focus: CallFocus }) => {
  const { file, focus } = input;
  const isReady = await ready({ files: (other) => other === file, words: focus.declared ? [focus.declared.name] : [] });
  if (index.contents.graph.hasFile(file)) return callsAround(index.contents.graph, file, focus);
  return isReady ? undefined : NO_CALLS;
});

const catchUp = defineQuestion("catch-up", ({ index }) => index.catchUp());

/** Lets the index take in an unsaved buffer while the analyser does, and not afterwards. A fault shows in `callsOf`. */
export function prepareCalls(call: Call, { path, document }: Snapshot): void {
  const root = document.dirty ? workspaceOfFile(call.agent, path) : undefined;
  if (root !== undefined) askIndex({ ...call, caveats: new Set() }, root, catchUp, undefined).catch(() => {});
}

const loneFilePool = (): WorkerPool<typeof tasks> => new WorkerPool("lone-file");

/** The workspace whose index would have a file. Any other plain folder may hold anything, so it gets none. */
export function workspaceOfFile({ root }: Agent, path: string): string | undefined {
  return root !== undefined && belongsTo(root, path) ? root : workTreeOf(dirname(path));
}

export async function callsOf(call: Call, path: string, analysis: Analysis, focus: Focus): Promise<Calls> {
  const { lines, facts } = analysis;
  const isMinified = lines.length < MINIFIED_LINE_LENGTH && lines.join("").length > lines.length * MINIFIED_LINE_LENGTH;
  if (facts.source === "generic" || isMinified) return NO_CALLS;
  const timer = new AbortController();
  const late = sleep(MAX_WAIT_MS, undefined, { signal: timer.signal }).catch(() => undefined);
  const asked = find(call, path, analysis, focus).catch((error: unknown) => {
    call.agent.live.log.info(`The calls of ${path} were not found: ${messageOf(error)}`);
  });
  const calls = await Promise.race([asked, late]);
  timer.abort();
  if (!calls) call.caveats.add("Calls and callers are not ready yet.");
  return calls ?? NO_CALLS;
}

async function find(
  call: Call,
  path: string,
  { lines, facts }: Analysis,
  { range, declaration }: Focus,
): Promise<Calls> {
  const namesakes = declaration && declaredIn(facts, range).filter(({ name }) => name === declaration.name);
  const declared = declaration && { name: declaration.name, lines: namesakes!.map(({ line }) => line + 1) };
  const focus = { first: range[0] + 1, last: range[1] + 1, declared };
  const root = workspaceOfFile(call.agent, path);
  const input = root === undefined ? undefined : { file: relativePath(root, path), focus };
  return (
    (input && (await askIndex(call, root!, callsInIndex, input, { waitMs: WAIT_MS }))) ??
    call.agent.live
      .service(loneFilePool)
      .run("callsWithin", { path, text: lineDeltaOf(lines), focus }, { urgent: true })
  );
}
