// When a prompt is submitted: what "this" and "here" mean, and which files the disk has stale.
import type { Lines } from "../../../protocol/lines.ts";
import { relativePath } from "../../files/paths.ts";
import type { Cursor } from "../../live/agent-cursors.ts";
import { diagnosticsOf, settle } from "../../live/diagnostics.ts";
import type { OpenDocument } from "../../live/editors/open-document.ts";
import { shorten, showLine } from "../../text/shortening.ts";
import { enclosing } from "../../zoom/outline.ts";
import { showRange } from "../../zoom/view/rows.ts";
import { linesOfCursor } from "../zoom/heading.ts";
import { type HookCall, inTime, maySee, SIGNATURE, timeLeft } from "./hook-call.ts";

/** Of all but the selection, since every prompt pays for it. */
const MAX_CHARACTERS: number = 600 - SIGNATURE.length;
const MAX_SELECTION: number = 2000;
const MAX_SCOPE: number = 80;
const MAX_UNSAVED_ROW: number = 220;
const MAX_ERROR: number = 140;
/** For a language server that is still checking what the person has just typed. */
const MAX_CHECK_WAIT_MS: number = 300;
const NEAR_LINES: number = 10;

export async function describeForPrompt(call: HookCall, isSynced: boolean): Promise<string[]> {
  const { live, cursors } = call.agent;
  const held = live.editors
    .heldOrUnnamed()
    .filter(({ document }) => maySee(call, document))
    .sort((a, b) => b.document.focusedAt - a.document.focusedAt);
  if (!held[0]) return [];
  const { path } = held[0].document;
  if (isSynced && diagnosticsOf(live, path).state === "pending") {
    await settle(call.agent, held[0].editor, path, Math.min(MAX_CHECK_WAIT_MS, timeLeft(call) / 2));
  }
  const cursor = cursors.find(path);
  const snapshot = live.read(path);
  const errors = cursor ? errorsNear(call, cursor) : [];
  const unsaved = unsavedRow(
    call,
    held.map(({ document }) => document),
  );
  // A buffer that is too large or too slow to analyse still has a cursor.
  const analysis = cursor && (await inTime(call, snapshot.analyse()).catch(() => undefined));
  const scope = cursor && analysis ? enclosing(analysis.facts, cursor.line).map(({ label }) => label) : [];

  const rows = [
    placeRow(path, cursor, scope),
    cursors.untrackedIn(held[0].editor, path),
    isSynced ? undefined : "The editor is not synced, so this may be out of date.",
    unsaved,
  ].filter((row) => row !== undefined);
  const room = MAX_CHARACTERS - rows.join("\n").length - 1;
  const errorRow = listWithin(room, "Errors near the cursor: ", errors, "; ");
  const summary = shorten([...rows, ...(errorRow ? [errorRow] : [])].join("\n"), MAX_CHARACTERS);
  return [summary, ...(cursor ? selectionRows(snapshot.lines, cursor) : [])];
}

function placeRow(path: string, cursor: Cursor | undefined, scope: string[]): string {
  if (!cursor) return `The user's editor shows ${path}.`;
  const within = scope.length > 0 ? `, in ${shorten(scope.slice(-2).join(", "), MAX_SCOPE)}` : "";
  const verb = cursor.source === "inferred" ? "was last seen" : "is";
  return `The user's cursor ${verb} at ${path}:${cursor.line + 1}:${cursor.column + 1}${within}.`;
}

function unsavedRow({ root }: HookCall, documents: OpenDocument[]): string | undefined {
  const names = documents
    .filter((document) => document.diskStatus().dirty)
    .map(({ path, isUnnamed }) => (isUnnamed ? path : relativePath(root!, path)));
  const label = "Unsaved, so read with zoom and change with edit_buffer: ";
  return listWithin(MAX_UNSAVED_ROW, label, [...new Set(names)], ", ");
}

/** The nearest first. */
function errorsNear({ agent }: HookCall, cursor: Cursor): string[] {
  const [first, last] = linesOfCursor(cursor);
  const distance = ({ line }: { line: number }): number => Math.max(0, first + 1 - line, line - 1 - last);
  return diagnosticsOf(agent.live, cursor.path)
    .diagnostics.filter((one) => one.severity === "error" && distance(one) <= NEAR_LINES)
    .sort((a, b) => distance(a) - distance(b))
    .map(({ line, column, message }) => shorten(`${line}:${column} ${message}`, MAX_ERROR));
}

/** As many items as fit, and a count of the rest. Nothing if there are none. */
function listWithin(room: number, label: string, items: string[], separator: string): string | undefined {
  const rowWith = (count: number): string =>
    label +
    [...items.slice(0, count), ...(count < items.length ? [`${items.length - count} more`] : [])].join(separator);
  if (items.length === 0) return undefined;
  let count = 1;
  while (count < items.length && rowWith(count + 1).length <= room) count++;
  return rowWith(count);
}

/** Last in the answer, so that nothing has to mark where the user's text ends. */
function selectionRows(lines: Lines, cursor: Cursor): string[] {
  if (!cursor.selection) return [];
  const { start, end } = cursor.selection;
  const [first, last] = linesOfCursor(cursor);
  const text = lines
    .slice(first, last + 1)
    .map((row, index) =>
      row.slice(index === 0 ? start.character : 0, first + index === end.line ? end.character : undefined),
    )
    .join("\n");
  if (text === "") return [];
  const heading = `The user has selected, in ${first === last ? "line" : "lines"} ${showRange([first, last])}:`;
  return [heading, showLine(text, MAX_SELECTION)];
}
