// Stands in for a language's main server. Its answers quote its own copy of the text, so a lost edit would show.
import { createConnection, TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const connection = createConnection(process.stdin, process.stdout);
const documents = new TextDocuments(TextDocument);
const onLine = (line) => ({ start: { line, character: 0 }, end: { line, character: 1 } });
const linesOf = ({ textDocument }) => documents.get(textDocument.uri).getText().split("\n");

connection.onInitialize(() => ({
  capabilities: {
    textDocumentSync: 2,
    hoverProvider: true,
    definitionProvider: true,
    documentSymbolProvider: true,
    inlayHintProvider: true,
    completionProvider: {},
    codeLensProvider: {},
  },
}));
connection.onHover((params) => ({ contents: `other hover: ${linesOf(params)[params.position.line].slice(0, 20)}` }));
connection.onDefinition(({ textDocument: { uri } }) => ({ uri, range: onLine(4) }));
connection.onDocumentSymbol(() => [{ name: "other_symbol", kind: 12, range: onLine(1), selectionRange: onLine(1) }]);
connection.onCompletion(() => [{ label: "other_completion" }, { label: "other_choice" }]);
connection.onCodeLens(() => [{ range: onLine(13), command: { title: "other lens", command: "other.run" } }]);
connection.languages.inlayHint.on(() => [{ position: { line: 5, character: 4 }, label: "other hint " }]);
documents.onDidChangeContent(({ document }) => {
  const message = `other sees ${document.lineCount - 1} lines`;
  connection.sendDiagnostics({ uri: document.uri, diagnostics: [{ range: onLine(14), severity: 1, message }] });
});
documents.listen(connection);
connection.listen();
