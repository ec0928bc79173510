import { type Connection, MessageType, ShowMessageNotification } from "vscode-languageserver";
import { timestamp } from "../../protocol/clock.ts";
import {
  CURSOR_METHOD,
  changedDocument,
  cursorClue,
  documentUri,
  openedDocument,
  RESTORE_METHOD,
  type Restore,
} from "../../protocol/lsp-sync.ts";
import type { Editor } from "../live/editors/editor.ts";

const DID_CHANGE: string = "textDocument/didChange";

/** Keeps an editor's buffers in step with its notifications. */
export function registerSync(connection: Connection, editor: Editor): void {
  const refuse = (method: string, needs: string): void => {
    const message = `WaveScope ignored a malformed ${method}: it needs ${needs}.`;
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
  };

  connection.onDidOpenTextDocument((params) => {
    const item = openedDocument(params);
    if (item) editor.open(item, timestamp());
    else refuse("didOpen", "textDocument.uri and textDocument.text");
  });
  connection.onDidChangeTextDocument((params) => {
    const change = changedDocument(params);
    const document = change && editor.document(change.uri);
    const clue = cursorClue(DID_CHANGE, params);
    if (document) editor.edit(document, change.changes, change.version, clue && { ...clue, at: timestamp() });
    else refuse("didChange", change ? `a didOpen of ${change.uri} first` : "textDocument.uri and valid contentChanges");
  });
  connection.onDidSaveTextDocument((params) => {
    const document = editor.document(documentUri(params) ?? "");
    if (document) editor.saved(document);
  });
  connection.onDidCloseTextDocument((params) => {
    const document = editor.document(documentUri(params) ?? "");
    if (document) editor.close(document);
  });
  // The cursor itself is followed with every other clue to it, in `followCursor`.
  connection.onNotification(CURSOR_METHOD, (params: unknown) => {
    if (!cursorClue(CURSOR_METHOD, params)) refuse(CURSOR_METHOD, "textDocument.uri and a position");
  });

  connection.onNotification(RESTORE_METHOD, ({ documents, clues }: Restore) => {
    for (const item of documents) editor.open(item, item.openedAt, item.base).touchedAt = item.touchedAt;
    for (const clue of clues) editor.follow(clue);
  });
}

export function followCursor(editor: Editor, method: string, params: unknown): void {
  // An edit may turn out to be a reload, so it is followed once it has been applied.
  const clue = method === DID_CHANGE ? undefined : cursorClue(method, params);
  if (clue) editor.follow({ ...clue, at: timestamp() });
}
