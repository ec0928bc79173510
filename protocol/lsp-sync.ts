// The LSP messages that change what an editor holds. The daemon and the relay's mirror read them alike.
import type { Diagnostic, Position, Range, TextDocumentItem } from "vscode-languageserver";
import { isRecord } from "./json-rpc.ts";
import { LINE_BREAK } from "./lines.ts";

/** Server to client. The client flushes its edits and cursor, then answers with a `SyncResult`. */
export const SYNC_METHOD = "wavescope/sync";
export interface SyncParams {
  /** The URIs of the buffers whose files have changed. The client reloads those without unsaved edits. */
  reload?: string[];
  /** This daemon has had no report yet, so every buffer's diagnostics are news. */
  first?: true;
}
export interface SyncResult {
  /** The URIs of the buffers that the editor regards as modified. */
  modified?: string[];
  /** Those that changed since the last answer. */
  diagnostics?: DiagnosticsReport[];
  /** Present if a buffer was reloaded: the same, as it stood just before. */
  beforeReload?: DiagnosticsReport[];
  /** What the person is in, such as `a terminal`, while that is no document. */
  untracked?: string;
}
interface DiagnosticsReport {
  uri: string;
  version: number;
  state: "current" | "pending" | "partial" | "unavailable";
  /** Only those of this version. */
  diagnostics: Diagnostic[];
}

/** Server to client, a notification: `{uris}`. The client asks the servers that report diagnostics only on request. */
export const CHECK_METHOD = "wavescope/checkDiagnostics";
/** Server to client: `{textDocument: {uri, version}, edits: [{start, end, lines}]}`, answered as `applyEdit` is. */
export const MERGE_METHOD = "wavescope/merge";

/** Client to server: `{textDocument: {uri}, position, selection?}`. */
export const CURSOR_METHOD = "wavescope/cursor";
/** Its arguments are a path, a 1-based line and a 1-based column in characters. */
export const CURSOR_COMMAND = "wavescope.cursor";

/** Relay to a new daemon, between `initialize` and `initialized`. */
export const RESTORE_METHOD = "$/wavescope/restore";
export interface Restore {
  documents: RestoredDocument[];
  /** The latest of each document, oldest first. */
  clues: TimedClue[];
}
interface RestoredDocument extends TextDocumentItem {
  /** The digest of what it started from, if that is known. */
  base: string | undefined;
  /** When it was last opened or edited. */
  touchedAt: number;
  openedAt: number;
}

/** The key under which a relay keeps the digest of a document's base. */
export const baseKey = (uri: string): string => `base ${uri}`;

/** LSP's `CodeActionTriggerKind.Automatic`. The relay loads no LSP library. */
const AUTOMATIC_TRIGGER: number = 2;

export interface TextChange {
  range?: Range | undefined;
  text: string;
}

/** What a message says about the cursor. */
interface CursorClue {
  /**
   * `command` has a path for `target` and counts columns in characters; the others have a URI and UTF-16 units.
   * A `hint` is a request that the mouse or a timer may have caused, such as a hover.
   */
  via: "report" | "command" | "edit" | "request" | "hint";
  target: string;
  position: Position;
  selection?: Range | undefined;
}
export interface TimedClue extends CursorClue {
  at: number;
}

export function documentUri(params: unknown): string | undefined {
  const uri = isRecord(params) && isRecord(params.textDocument) ? params.textDocument.uri : undefined;
  return typeof uri === "string" ? uri : undefined;
}

export function openedDocument(params: unknown): TextDocumentItem | undefined {
  const uri = documentUri(params);
  if (uri === undefined) return undefined;
  const { text, version, languageId } = (params as { textDocument: Record<string, unknown> }).textDocument;
  if (typeof text !== "string") return undefined;
  return { uri, text, version: Number(version) || 0, languageId: typeof languageId === "string" ? languageId : "" };
}

export function changedDocument(params: unknown): { uri: string; version: number; changes: TextChange[] } | undefined {
  const uri = documentUri(params);
  if (uri === undefined) return undefined;
  const { textDocument, contentChanges } = params as { textDocument: { version?: unknown }; contentChanges?: unknown };
  if (!Array.isArray(contentChanges) || !contentChanges.every(isTextChange)) return undefined;
  const changes = contentChanges.map(({ range, text }) => (range ? { range: inOrder(range), text } : { text }));
  return { uri, version: Number(textDocument.version) || 0, changes };
}

export function cursorClue(method: string, params: unknown): CursorClue | undefined {
  if (!isRecord(params)) return undefined;
  if (method === "workspace/executeCommand") return commandClue(params);
  const target = documentUri(params);
  if (target === undefined) return undefined;
  if (method === "textDocument/didChange") {
    const last = changedDocument(params)?.changes.at(-1);
    return last?.range && { via: "edit", target, position: endOfInsertion(last.range.start, last.text) };
  }
  if (method === "textDocument/codeAction" && isRange(params.range)) {
    const selection = inOrder(params.range);
    const { start, end } = selection;
    const isAutomatic = isRecord(params.context) && params.context.triggerKind === AUTOMATIC_TRIGGER;
    // Its range is then the editor's own guess, such as the expression at the cursor.
    if (isAutomatic) return { via: "hint", target, position: start };
    // Helix's bare cursor is a selection of one character.
    const isBare = start.line === end.line && end.character - start.character <= 1;
    return { via: "request", target, position: start, selection: isBare ? undefined : selection };
  }
  if (!isPosition(params.position)) return undefined;
  if (method !== CURSOR_METHOD) return { via: "hint", target, position: params.position };
  const selection = isRange(params.selection) ? inOrder(params.selection) : undefined;
  return { via: "report", target, position: params.position, selection };
}

function commandClue({ command, arguments: given }: Record<string, unknown>): CursorClue | undefined {
  if (command !== CURSOR_COMMAND || !Array.isArray(given)) return undefined;
  const [target, line, column = 1] = given as unknown[];
  const position = { line: Number(line) - 1, character: Number(column) - 1 };
  return typeof target === "string" && isPosition(position) ? { via: "command", target, position } : undefined;
}

export function endOfInsertion(start: Position, text: string): Position {
  const lines = text.split(LINE_BREAK);
  const offset = lines.length === 1 ? start.character : 0;
  return { line: start.line + lines.length - 1, character: offset + lines.at(-1)!.length };
}

export function comparePositions(one: Position, other: Position): number {
  return one.line - other.line || one.character - other.character;
}

function inOrder(range: Range): Range {
  const { start, end } = range;
  return comparePositions(start, end) > 0 ? { start: end, end: start } : range;
}

function isPosition(value: unknown): value is Position {
  return isRecord(value) && [value.line, value.character].every((part) => Number.isInteger(part) && Number(part) >= 0);
}

function isRange(value: unknown): value is Range {
  return isRecord(value) && isPosition(value.start) && isPosition(value.end);
}

function isTextChange(value: unknown): value is TextChange {
  return isRecord(value) && typeof value.text === "string" && (value.range == null || isRange(value.range));
}
