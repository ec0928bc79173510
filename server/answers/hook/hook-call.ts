import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../../live/agent.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";

/** Starts every answer, since the model must know which server's tools are meant. */
export const SIGNATURE: string = "WaveScope: ";

/** One event of one agent client. */
export interface HookCall {
  agent: Agent;
  /** The workspace of the event's directory. Unlike a tool's client, a hook outside any does not borrow an editor's. */
  root: string | undefined;
  /** The client's id for the conversation, if it gives one. */
  session: string | undefined;
  /** When the answer is due, as `Date.now()` counts. */
  answerBy: number;
}

/** The result of `work`, or nothing if it takes more than this share of the time that is left. */
export function inTime<Result>(call: HookCall, work: Promise<Result>, share: number = 1): Promise<Result | undefined> {
  return Promise.race([work, sleep(timeLeft(call) * share, undefined, { ref: false })]);
}

export function timeLeft({ answerBy }: HookCall): number {
  return Math.max(0, answerBy - Date.now());
}

export function maySee({ agent, root }: HookCall, document: OpenDocument): boolean {
  return root !== undefined && agent.cursors.maySee(document, root);
}

/** The buffer with unsaved edits for a real path. Of several editors, any counts. */
export function unsavedBuffer({ agent }: HookCall, path: string): OpenDocument | undefined {
  return agent.live.editors
    .held()
    .map(({ document }) => document)
    .filter((document) => document.path === path && document.diskStatus().dirty)
    .sort((a, b) => b.touchedAt - a.touchedAt)[0];
}

/** What to do about a buffer that tools do not reach, since another editor was in its file more lately. */
export function remedyIfShadowed({ agent }: HookCall, buffer: OpenDocument): string | undefined {
  if (agent.live.editors.holderOf(buffer.path)?.document === buffer) return undefined;
  return "Another editor has it open too, and zoom and edit_buffer use that one's text: ask the user to save the edits.";
}
