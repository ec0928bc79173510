import {
  type ApplyWorkspaceEditResult,
  type Connection,
  MessageType,
  ShowDocumentRequest,
  ShowMessageNotification,
  WorkspaceFoldersRequest,
} from "vscode-languageserver";
import type { Channel } from "../../protocol/channel.ts";
import { messageOf, UserError } from "../../protocol/errors.ts";
import { KEEP_METHOD, type Keep } from "../../protocol/greeting.ts";
import { notification } from "../../protocol/json-rpc.ts";
import { baseKey, CHECK_METHOD, MERGE_METHOD, SYNC_METHOD, type SyncResult } from "../../protocol/lsp-sync.ts";
import type { AnalysisPool } from "../live/analysis/analyser.ts";
import type { EditorPort } from "../live/editors/editor.ts";

const ACTION_TIMEOUT_MS: number = 5000;

interface PortOptions {
  pool: AnalysisPool;
  /** Resolves when the editor may be sent requests. */
  ready: Promise<void>;
  answersSync(): boolean;
}

/** The requests that the daemon makes of an editor. */
export function editorPort(connection: Connection, channel: Channel, options: PortOptions): EditorPort {
  return {
    pool: options.pool,
    keepBase: (uri, value) => channel.send(notification(KEEP_METHOD, { key: baseKey(uri), value } satisfies Keep)),

    // Straight to the channel, which unlike the connection does not mind that the editor has left.
    checkDiagnostics: (uris) => channel.send(notification(CHECK_METHOD, { uris })),
    warn: (message) =>
      channel.send(notification(ShowMessageNotification.method, { type: MessageType.Warning, message })),

    async roundTrip(params) {
      try {
        await options.ready;
        if (options.answersSync()) return await connection.sendRequest<SyncResult | undefined>(SYNC_METHOD, params);
        // Every editor knows this request, and it changes nothing.
        await connection.sendRequest(WorkspaceFoldersRequest.type);
      } catch {
        // An error has come the whole way too, behind the editor's edits.
      }
      return undefined;
    },

    async showDocument(uri, selection) {
      const shown = await act("show the file", () =>
        connection.sendRequest(ShowDocumentRequest.type, { uri, selection, takeFocus: true }),
      );
      return shown?.success === true;
    },

    async applyEdits({ uri, version }, edits, label) {
      const documentChanges = [{ textDocument: { uri, version }, edits }];
      const result = await act("apply the edit", () =>
        connection.workspace.applyEdit({ label, edit: { documentChanges } }),
      );
      return result ?? { applied: false };
    },

    async merge({ uri, version }, edits) {
      const result = await act("merge", () =>
        connection.sendRequest<ApplyWorkspaceEditResult>(MERGE_METHOD, { textDocument: { uri, version }, edits }),
      );
      return result ?? { applied: false };
    },
  };
}

async function act<Result>(what: string, request: () => Promise<Result>): Promise<Result | null> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    const cause = `no answer in ${ACTION_TIMEOUT_MS / 1000} s, though it may still do so: look before you retry`;
    timer = setTimeout(() => reject(new Error(cause)), ACTION_TIMEOUT_MS);
  });
  try {
    return await Promise.race([request(), silence]);
  } catch (error) {
    throw new UserError(`The editor did not ${what}: ${messageOf(error)}.`);
  } finally {
    clearTimeout(timer);
  }
}
