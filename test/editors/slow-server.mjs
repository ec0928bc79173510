// A language server that is always late. It objects to each word `wrong…`, in the text as it was when it was sent.
// With the argument `versions`, it says which text that was.
import { createConnection, TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const DELAY_MS = 400;
const connection = createConnection(process.stdin, process.stdout);
const documents = new TextDocuments(TextDocument);

connection.onInitialize(() => ({ capabilities: { textDocumentSync: 2 } }));
documents.onDidChangeContent(({ document }) => {
  const diagnostics = [...document.getText().matchAll(/wrong\w*/g)].map(({ 0: message, index }) => ({
    range: { start: document.positionAt(index), end: document.positionAt(index + 1) },
    severity: 1,
    message,
  }));
  const report = {
    uri: document.uri,
    diagnostics,
    ...(process.argv[2] === "versions" && { version: document.version }),
  };
  setTimeout(() => connection.sendDiagnostics(report), DELAY_MS);
});
documents.listen(connection);
connection.listen();
