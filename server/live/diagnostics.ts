// The errors that the editor's own language servers have found, for agents. Editors must have been synced.
import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "./agent.ts";
import type { Editor } from "./editors/editor.ts";
import type { OpenDocument } from "./editors/open-document.ts";
import {
  type Baseline,
  type Diagnostic,
  type Diagnostics,
  type DiagnosticsState,
  worstFirst,
} from "./editors/reported-diagnostics.ts";
import type { LiveState } from "./live-state.ts";

export type { Diagnostic, Diagnostics, DiagnosticsState };

const POLL_MS: number = 40;
const DISK_WRITE_WAIT_MS: number = 700;
/** Servers that must be asked are asked about this many buffers, the most recently used. */
const MAX_CHECKED_BUFFERS: number = 20;

/** The errors and warnings that a change added and removed, in any open file. Errors come first. */
export interface DiagnosticsChange {
  added: Diagnostic[];
  /** At the lines where they were. */
  removed: Diagnostic[];
  /** Unless it is `current`, more may have changed. */
  state: DiagnosticsState;
}

/** Of the text that `live.read` gives for a real path, errors first. It does not wait. */
export function diagnosticsOf(live: LiveState, path: string): Diagnostics {
  const held = live.editors.holderOf(path);
  if (!held || live.isDeniedBuffer(held.document)) return { diagnostics: [], state: "unavailable" };
  return diagnosticsIn(held.editor, [held.document]);
}

/** Of several buffers of one editor, errors first. Servers that are behind are asked to catch up for the next time. */
export function diagnosticsIn(editor: Editor, documents: readonly OpenDocument[]): Diagnostics {
  const each = documents.map((document) => editor.diagnosticsOf(document));
  const behind = documents.filter((_, index) => each[index]!.state === "pending");
  if (behind.length > 0) editor.port.checkDiagnostics(behind.slice(0, MAX_CHECKED_BUFFERS).map(({ uri }) => uri));
  const worst = (["pending", "partial", "current"] as const).find((one) => each.some(({ state }) => state === one));
  return {
    diagnostics: each.flatMap(({ diagnostics }) => diagnostics).sort(worstFirst),
    state: worst ?? "unavailable",
  };
}

/** After a real path was written on disk: has the editor reload it, and waits at most `waitMs` for its servers. */
export async function afterDiskWrite(
  agent: Agent,
  path: string,
  waitMs: number = DISK_WRITE_WAIT_MS,
): Promise<DiagnosticsChange> {
  const deadline = performance.now() + waitMs;
  const { editors } = agent.live;
  await Promise.race([editors.sync([path]), sleep(waitMs, undefined, { ref: false })]);
  const held = editors.holderOf(path);
  if (!held || agent.live.isDeniedBuffer(held.document) || held.document.diskStatus().diskChanged) {
    return { added: [], removed: [], state: "unavailable" };
  }
  const baseline = held.editor.diagnostics.takeBaselineBeforeReload();
  return changeSince(agent, held.editor, path, baseline, deadline - performance.now());
}

/** Waits at most `waitMs` for the servers to catch up with a change to `path`, and compares what they then say. */
export async function changeSince(
  agent: Agent,
  editor: Editor,
  path: string,
  baseline: Baseline,
  waitMs: number,
): Promise<DiagnosticsChange> {
  const documents = await settle(agent, editor, path, waitMs);
  const change: DiagnosticsChange = { added: [], removed: [], state: "unavailable" };
  for (const document of documents) {
    const { diagnostics, state } = editor.diagnosticsOf(document);
    const before = baseline.get(document.path);
    if (document.path === path)
      change.state = state === "current" && !before && diagnostics.length > 0 ? "partial" : state;
    else if (state === "pending" && change.state === "current") change.state = "partial";
    // Another file's errors are this change's only if it is known to have lacked them.
    if (before || document.path === path) change.added.push(...withoutMatch(diagnostics, before ?? []));
    if (state === "current") change.removed.push(...withoutMatch(before ?? [], diagnostics));
  }
  for (const list of [change.added, change.removed]) list.sort(worstFirst);
  return change;
}

/** Waits at most `waitMs` until no server is behind. Gives the buffer of `path`, then the others that the agent may see. */
export async function settle(agent: Agent, editor: Editor, path: string, waitMs: number): Promise<OpenDocument[]> {
  const deadline = performance.now() + waitMs;
  const { root } = agent;
  for (;;) {
    const documents = editor.documents
      .filter((document) => document.path === path || agent.cursors.maySee(document, root))
      .sort((a, b) => Number(b.path === path) - Number(a.path === path) || b.touchedAt - a.touchedAt)
      .slice(0, MAX_CHECKED_BUFFERS);
    if (diagnosticsIn(editor, documents).state !== "pending" || performance.now() + POLL_MS > deadline)
      return documents;
    await sleep(POLL_MS);
    await Promise.race([editor.barrier.pass(), sleep(Math.max(0, deadline - performance.now()), 0, { ref: false })]);
  }
}

export function isErrorOrWarning({ severity }: Diagnostic): boolean {
  return severity === "error" || severity === "warning";
}

/** The errors and warnings of `these` that `those` lack. Lines move, so of equal ones the nearest are paired. */
function withoutMatch(these: readonly Diagnostic[], those: readonly Diagnostic[]): Diagnostic[] {
  const left = these.filter(isErrorOrWarning);
  for (const other of those) {
    const distance = ({ line, column }: Diagnostic): number =>
      Math.abs(line - other.line) + (column === other.column ? 0 : 1000);
    const [nearest] = left
      .filter((one) => one.message === other.message && one.severity === other.severity && one.source === other.source)
      .sort((a, b) => distance(a) - distance(b));
    if (nearest) left.splice(left.indexOf(nearest), 1);
  }
  return left;
}
