import { type InitializeParams, type InitializeResult, TextDocumentSyncKind } from "vscode-languageserver";
import type { Channel } from "../../protocol/channel.ts";
import type { Greeting } from "../../protocol/greeting.ts";
import { workspaceAround } from "../../protocol/workspace.ts";
import { pathOfUri } from "../files/paths.ts";
import { abilitiesOf } from "../live/editors/abilities.ts";
import { Editor } from "../live/editors/editor.ts";
import type { LiveState } from "../live/live-state.ts";
import { connectEditor } from "./connection.ts";
import { registerFeatures } from "./features/register.ts";
import { editorPort } from "./port.ts";
import { followCursor, registerSync } from "./sync.ts";

interface EditorArrival {
  channel: Channel;
  greeting: Greeting;
  root: string | undefined;
  version: string;
}

/** Speaks LSP with one editor until it leaves. */
export function serveEditor(live: LiveState, { channel, greeting, root, version }: EditorArrival): void {
  let becomeReady = (): void => {};
  const ready = new Promise<void>((resolve) => {
    becomeReady = resolve;
  });

  const connection = connectEditor(channel, live.log, ({ method, params }) => {
    editor.barrier.heard();
    if (method === "initialized" || method === "textDocument/didOpen") {
      live.editors.stopAwaiting(editor);
      becomeReady();
    }
    if (method !== undefined) followCursor(editor, method, params);
  });
  const port = editorPort(connection, channel, {
    pool: live.pool,
    ready,
    answersSync: () => editor.abilities.answersSync,
  });
  const editor: Editor = new Editor({ pid: greeting.pid, cwd: greeting.cwd, root }, port);

  connection.onInitialize((params: InitializeParams): InitializeResult => {
    editor.name = params.clientInfo?.name ?? editor.name;
    editor.abilities = abilitiesOf(editor.name, params.initializationOptions);
    editor.reportsCursor = editor.abilities.answersSync;
    editor.root ??= announcedRoot(params);
    live.editors.attach(editor);
    const features = registerFeatures({ connection, editor, live, params, ready, closed: channel.closed });
    return {
      serverInfo: { name: "wavescope", version },
      capabilities: {
        positionEncoding: "utf-16",
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: { includeText: false } },
        ...features,
      },
    };
  });
  registerSync(connection, editor);
  connection.onShutdown(() => live.editors.detach(editor));
  void channel.closed.then(() => {
    live.editors.detach(editor);
    connection.dispose();
    becomeReady();
  });
  connection.listen();
}

/** For an editor started in the home directory, the project that it says it has opened. */
function announcedRoot({ workspaceFolders, rootUri }: InitializeParams): string | undefined {
  const path = pathOfUri(workspaceFolders?.[0]?.uri ?? rootUri ?? "");
  return path === undefined ? undefined : workspaceAround(path);
}
