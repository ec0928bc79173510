// Puts the facts of embedded code on the lines of its file.
import type { Lines } from "../../../protocol/lines.ts";
import { type Declaration, type Facts, LineFlag } from "../facts.ts";
import { measureIndents } from "../indents.ts";
import type { Language } from "../language.ts";
import { skipSpaces } from "../line-flags.ts";
import { LineStarts } from "../line-starts.ts";
import type { Embedded } from "./hosts.ts";

export function factsOfHost(host: Language, lines: Lines, { code, lines: codeLines }: Embedded, inner: Facts): Facts {
  const [inFile, inCode] = [new LineStarts(lines), new LineStarts(codeLines)];
  const place = (line: number, column: number): [line: number, column: number] => {
    const offset = code.toFile(inCode.offsetOf(line, column));
    const row = inFile.lineOf(offset);
    return [row, offset - inFile.offsetOf(row, 0)];
  };
  const moved = (declaration: Declaration): Declaration => {
    const [line, column] = place(declaration.line, declaration.column);
    const [, nameEndColumn] = place(declaration.line, declaration.nameEndColumn);
    const [startLine, startColumn] = place(declaration.startLine, declaration.startColumn);
    const [endLine, endColumn] = place(declaration.endLine, declaration.endColumn);
    return { ...declaration, line, column, nameEndColumn, startLine, startColumn, endLine, endColumn };
  };
  const declarations = inner.declarations
    .filter(({ line, column }) => code.declaresAt(inCode.offsetOf(line, column)))
    .map(moved);

  const perLine = (): Uint8Array => new Uint8Array(lines.length);
  const [lineFlags, branches, indents, holdsCode] = [perLine(), perLine(), perLine(), perLine()];
  for (const [row, text] of codeLines.entries()) {
    const column = skipSpaces(text, 0);
    if (column === text.length || text === ";" || !code.declaresAt(inCode.offsetOf(row, text.length - 1))) continue;
    const [line] = place(row, column);
    holdsCode[line] = 1;
    lineFlags[line]! |= inner.lineFlags[row]!;
    branches[line] = Math.min(255, branches[line]! + inner.branches[row]!);
    indents[line] = inner.indents[row]!;
  }
  const facts = { ...inner, language: host.id, lineCount: lines.length, declarations, lineFlags, branches, indents };
  if (host.host?.around === "data") return facts;
  // People read and write the markup as well.
  for (const [line, text] of lines.entries())
    if (!holdsCode[line] && skipSpaces(text, 0) < text.length) lineFlags[line] = LineFlag.code;
  return { ...facts, indents: measureIndents(lines, lineFlags) };
}
