import type { HookAnswer, HookEvent } from "../../../protocol/control.ts";
import { realPath } from "../../../protocol/files.ts";
import { type HookCall, inTime, SIGNATURE } from "./hook-call.ts";
import { prepareForEdit } from "./not-updated.ts";
import { describeForPrompt } from "./prompt.ts";
import { describeUnsavedLines } from "./read.ts";
import { refusalToWrite } from "./write.ts";
import { describeWritten } from "./written.ts";

/** With a busy editor, what it has told us so far must still be answered in time. */
const SHARE_FOR_SYNC: number = 0.5;

export async function answerHook(call: HookCall, { moment, reads, writes }: HookEvent): Promise<HookAnswer> {
  const { live } = call.agent;
  const allowedReads = realPaths(reads.filter((path) => !live.isDenied(path)));
  const written = realPaths(writes);
  const places = moment === "prompt" && call.root !== undefined ? [call.root] : [...allowedReads, ...written];
  const synced = live.editors.sync(places).then(() => live.editors.isSynced(places));
  const isSynced = (await inTime(call, synced, SHARE_FOR_SYNC)) ?? false;

  const refusal = moment === "before" ? refusalToWrite(call, written) : undefined;
  if (refusal) return { refusal: SIGNATURE + refusal };
  if (moment === "before") prepareForEdit(call, written);
  const parts = [
    ...(moment === "prompt" ? await describeForPrompt(call, isSynced) : []),
    ...describeUnsavedLines(call, allowedReads, isSynced),
    ...(moment === "after" ? await describeWritten(call, written) : []),
  ];
  return parts.length > 0 ? { context: SIGNATURE + parts.join("\n") } : {};
}

function realPaths(paths: string[]): string[] {
  return [...new Set(paths.map(realPath))];
}
