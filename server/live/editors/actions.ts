// What an agent can do to an editor. Lines here are 1-based, as the agent gives them.
import { pathToFileURL } from "node:url";
import type { Range } from "vscode-languageserver";
import { UserError } from "../../../protocol/errors.ts";
import { LINE_BREAK } from "../../../protocol/lines.ts";
import type { Agent } from "../agent.ts";
import { changeSince, type DiagnosticsChange, settle } from "../diagnostics.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Editor } from "./editor.ts";
import { type OpenDocument, UNNAMED_SCHEME } from "./open-document.ts";

const MAX_LISTED_MATCHES: number = 10;
/** For the editor's servers to catch up: with the person's typing, so that its errors are not put down to the edit. */
const WAIT_BEFORE_EDIT_MS: number = 1000;
const WAIT_AFTER_EDIT_MS: number = 3000;

interface BufferEdit {
  file: string;
  old: string;
  new: string;
}

export async function showInEditor(agent: Agent, file: string, line: number, endLine?: number): Promise<void> {
  if (endLine !== undefined && endLine < line) throw new UserError(`endLine ${endLine} is before line ${line}.`);
  const { path, lines } = agent.read(file);
  const editor = editorFor(agent, path);
  requireSynced(editor);
  if (line > Math.max(1, lines.length))
    throw new UserError(`Line ${line} is past the end of ${path}, which has ${lines.length} lines.`);

  const start = { line: line - 1, character: 0 };
  const last = Math.max(line, Math.min(endLine ?? line, lines.length)) - 1;
  const end = endLine === undefined ? start : { line: last, character: lines[last]?.length ?? 0 };
  const href = path.startsWith(UNNAMED_SCHEME) ? path : pathToFileURL(path).href;
  if (!(await editor.port.showDocument(editor.document(href)?.uri ?? href, { start, end }))) {
    throw new UserError(`${editor.name} declined to show ${path}.`);
  }
}

/** Gives the line at which the replacement starts, and what it did to the editor's diagnostics. */
export async function editBuffer(
  agent: Agent,
  edit: BufferEdit,
  signal: AbortSignal,
): Promise<{ line: number; change: DiagnosticsChange }> {
  const path = agent.resolve(edit.file);
  const editor = agent.live.editors.holderOf(path)?.editor;
  if (!editor) throw notOpen(agent.read(edit.file));
  // The wait is part of the turn, so that each of several edits is answered with its own errors.
  return editor.inTurn(async () => {
    if (editor.barrier.synced) await settle(agent, editor, path, WAIT_BEFORE_EDIT_MS);
    signal.throwIfAborted();
    const baseline = editor.diagnostics.baseline();
    const line = await replaceInBuffer(agent, edit);
    return { line, change: await changeSince(agent, editor, path, baseline, WAIT_AFTER_EDIT_MS) };
  });
}

function notOpen({ path, document }: Snapshot): UserError {
  return new UserError(
    document.synced === false
      ? `An editor is not synced, and may hold unsaved text of ${path}. Nothing changed; ask the user to resume it.`
      : `${path} is not open in an editor, so it has no unsaved text. Edit it on disk.`,
  );
}

async function replaceInBuffer(agent: Agent, { file, old, new: replacement }: BufferEdit): Promise<number> {
  const snapshot = agent.read(file);
  const { path, document: served } = snapshot;
  const held = agent.live.editors.holderOf(path);
  if (!held) throw notOpen(snapshot);
  const { editor, document } = held;
  requireSynced(editor);
  if (served.source === "disk") {
    throw new UserError(
      `${path} changed on disk after ${editor.name} loaded it, and has no unsaved edits. Edit it on disk.`,
    );
  }

  const [from, to] = [old, replacement].map((text) => text.split(LINE_BREAK).join("\n")) as [string, string];
  const range = onlyOccurrence(document, from);
  const { version } = document;
  const expected = document.text.textOf().replace(from, () => to);
  const newText = to.replaceAll("\n", document.text.lineBreak);
  const { applied, failureReason } = await editor.applyEdits(document, [{ range, newText }], "WaveScope edit_buffer");
  // Some editors drop an edit for an outdated version and still answer that they applied it.
  if (applied && (document.version === version || showsEdit(document.text.textOf(), expected, from, to)))
    return range.start.line + 1;
  const cause = document.version === version ? (failureReason ?? "it gave no reason") : "the user typed in between";
  throw new UserError(
    `${editor.name} did not apply the edit: ${cause}. Nothing changed; read the file again and retry.`,
  );
}

/** Whether a text has the edit in it, whatever else was typed just afterwards. */
function showsEdit(text: string, expected: string, from: string, to: string): boolean {
  const count = (whole: string, part: string): number => (part === "" ? 0 : whole.split(part).length - 1);
  return count(text, from) <= count(expected, from) && (!to.includes(from) || count(text, to) >= count(expected, to));
}

/** One that has the file, else one that works where the file is, else one that works where the agent is. */
function editorFor(agent: Agent, path: string): Editor {
  const { editors } = agent.live;
  const { root } = agent;
  const editor =
    editors.holderOf(path)?.editor ??
    editors.all.find((candidate) => candidate.concerns(path)) ??
    editors.all.find((candidate) => root === undefined || candidate.concerns(root));
  if (editor) return editor;
  throw new UserError("No editor is attached in this workspace. Tell the user the file and line instead.");
}

function requireSynced(editor: Editor): void {
  if (editor.barrier.synced) return;
  throw new UserError(
    `${editor.name} is not synced: it does not answer, so it may be suspended or at a prompt. Nothing changed.`,
  );
}

function onlyOccurrence({ text, path }: OpenDocument, old: string): Range {
  const whole = text.textOf();
  if (old === "" && whole.trim() !== "")
    throw new UserError("`old` is empty. Give the text to replace, or the text next to an insertion.");
  const offsets: number[] = [];
  for (let at = whole.indexOf(old); at >= 0 && offsets.length < MAX_LISTED_MATCHES; at = whole.indexOf(old, at + 1)) {
    offsets.push(at);
    if (old === "") break;
  }
  const [first] = offsets;
  if (first === undefined) {
    throw new UserError(
      `No match: \`old\` was not found in the buffer of ${path}. It must match exactly, indentation too; read the text again with zoom.`,
    );
  }
  if (offsets.length > 1) {
    const count = offsets.length < MAX_LISTED_MATCHES ? offsets.length : `${MAX_LISTED_MATCHES} or more`;
    const lines = offsets.map((offset) => text.positionAt(offset).line + 1).join(", ");
    throw new UserError(
      `\`old\` has ${count} matches in ${path}, at lines ${lines}. Add surrounding text until it has one.`,
    );
  }
  return { start: text.positionAt(first), end: text.positionAt(first + old.length) };
}
