import type { Connection, InitializeParams, ServerCapabilities } from "vscode-languageserver";
import { CURSOR_COMMAND } from "../../../protocol/lsp-sync.ts";
import type { Editor } from "../../workspace/editors/editor.ts";
import type { LiveState } from "../../workspace/live-state.ts";

export interface FeatureContext {
  connection: Connection;
  editor: Editor;
  live: LiveState;
  params: InitializeParams;
  /** Resolves when the editor may be sent requests. After a restart, its documents are back by then. */
  ready: Promise<void>;
  /** Resolves when the editor has left. Sending on its connection throws from then on. */
  closed: Promise<void>;
}

/** Runs during `initialize`, and gives the capabilities to announce beside document sync. */
export function registerFeatures({ connection }: FeatureContext): ServerCapabilities {
  // The cursor has been followed before any handler runs.
  connection.onExecuteCommand(() => null);
  return { executeCommandProvider: { commands: [CURSOR_COMMAND] } };
}
