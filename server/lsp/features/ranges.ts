import type { Range } from "vscode-languageserver";
import type { Declaration } from "../../syntax/facts.ts";

export function nameRange({ line, column, nameEndColumn }: Declaration): Range {
  return { start: { line, character: column }, end: { line, character: nameEndColumn } };
}

export function fullRange({ startLine, startColumn, endLine, endColumn }: Declaration): Range {
  return { start: { line: startLine, character: startColumn }, end: { line: endLine, character: endColumn } };
}
