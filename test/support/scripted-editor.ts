import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const CAPABILITIES = {
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true }, codeLens: {} },
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true }, workspaceFolders: true },
  window: { showDocument: { support: true } },
};

/** `[line, character]` or `[line, character, endLine, endCharacter]` as an LSP range. */
export function rangeOf([line, character, endLine = line, endCharacter = character]) {
  return { start: { line, character }, end: { line: endLine, character: endCharacter } };
}

/**
 * An LSP client on a real `wavescope lsp`. A file is a path relative to `cwd`, an absolute one, or a URI.
 * Await a method to know that its message has been written; nothing waits for the daemon but `request`.
 */
export async function startEditor(
  [command, ...args],
  { cwd, env, name = "scripted", capabilities, initializationOptions },
) {
  const relay = spawn(command, args, { cwd, env, stdio: "pipe" });
  const exited = once(relay, "exit");
  relay.stdin.on("error", () => {});
  const connection = createMessageConnection(
    new StreamMessageReader(relay.stdout),
    new StreamMessageWriter(relay.stdin),
  );
  void exited.then(() => connection.dispose());
  const documents = new Map();
  const uri = (file) => (/^[a-z]{2,}:/.test(file) ? file : pathToFileURL(resolve(cwd, file)).href);
  const held = (file) => {
    const entry = documents.get(uri(file));
    // Applied only when the text is wanted, so that a benchmark does not time this client.
    TextDocument.update(entry.document, entry.unapplied.splice(0), entry.version);
    return entry.document;
  };

  const editor = {
    relay,
    connection,
    uri,
    /** Every request and notification from the server, as `{method, params}`, but for the barrier's. */
    received: [],
    /** Answers to the server's requests by method. Others get `null`. */
    handlers: {
      "window/showDocument": () => ({ success: true }),
      async "workspace/applyEdit"({ edit }) {
        const [{ textDocument, edits }] = edit.documentChanges;
        if (documents.get(textDocument.uri).version !== textDocument.version) return { applied: false };
        await editor.change(
          textDocument.uri,
          edits.map(({ range, newText }) => ({ range, text: newText })),
        );
        return { applied: true };
      },
    },
    notify: (method, params) => connection.sendNotification(method, params),
    request: (method, params) => connection.sendRequest(method, params),
    /** A request about one document. */
    ask: (method, file, params = {}) => editor.request(method, { textDocument: { uri: uri(file) }, ...params }),
    textOf: (file) => held(file).getText(),
    open(file, text = readFileSync(resolve(cwd, file), "utf8"), languageId = "") {
      documents.set(uri(file), {
        document: TextDocument.create(uri(file), languageId, 1, text),
        version: 1,
        unapplied: [],
      });
      return editor.notify("textDocument/didOpen", { textDocument: { uri: uri(file), languageId, version: 1, text } });
    },
    change(file, contentChanges) {
      const entry = documents.get(uri(file));
      entry.unapplied.push(...contentChanges);
      const textDocument = { uri: uri(file), version: ++entry.version };
      return editor.notify("textDocument/didChange", { textDocument, contentChanges });
    },
    edit: (file, where, text) => editor.change(file, [{ range: rangeOf(where), text }]),
    moveCursor: (file, line, character = 0, selection = undefined) =>
      editor.notify("wavescope/cursor", {
        textDocument: { uri: uri(file) },
        position: { line, character },
        selection: selection && rangeOf(selection),
      }),
    saved: (file) => editor.notify("textDocument/didSave", { textDocument: { uri: uri(file) } }),
    closeFile(file) {
      documents.delete(uri(file));
      return editor.notify("textDocument/didClose", { textDocument: { uri: uri(file) } });
    },
    async close() {
      relay.kill("SIGCONT");
      relay.kill();
      await exited;
    },
  };
  connection.onRequest((method, params) => {
    if (method !== "workspace/workspaceFolders" && method !== "wavescope/sync")
      editor.received.push({ method, params });
    return editor.handlers[method]?.(params) ?? null;
  });
  connection.onNotification((method, params) => void editor.received.push({ method, params }));
  connection.listen();
  const initialized = await editor.request("initialize", {
    processId: process.pid,
    clientInfo: { name },
    rootUri: uri(cwd),
    capabilities: capabilities ?? CAPABILITIES,
    initializationOptions: { promptChanges: name === "scripted", ...initializationOptions },
  });
  await editor.notify("initialized", {});
  return Object.assign(editor, { capabilities: initialized.capabilities });
}
