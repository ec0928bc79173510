// Facts without a grammar: from declaration keywords, the shape of a function's header, and indentation.
import type { Lines } from "../../../protocol/lines.ts";
import { type Declaration, type Facts, LineFlag } from "../facts.ts";
import { measureIndents } from "../indents.ts";
import type { Language } from "../language.ts";
import { flagLines, type Prose, skipSpaces } from "../line-flags.ts";
import { isType, labelOf, MAX_DECLARATIONS, MAX_SIGNATURE, memberKind, tidySignature } from "../naming.ts";
import { findByEndKeywords } from "./end-keywords.ts";
import { blockEnds } from "./extents.ts";
import { type Header, readHeader } from "./headers.ts";
import { type Lexed, lex } from "./lexer.ts";
import { readMarkdown } from "./markdown.ts";

const IMPORT =
  /(?:import\b(?![(.])|from\s+\S+\s+c?import\b|cimport\s|[#`]\s*include\b|(?:use|using)\s+[\w:.\\]+\s*[;{]|require\s+")/y;
const EXPORT = /export\s*(?:type\s*)?[{*]/y;
const DECORATOR = /@[A-Za-z_]|#\[/y;
const BRANCH =
  /(?<![\w.$#])(?:if|elif|elsif|elseif|unless|for|foreach|while|until|case|when|catch|except|rescue)\b|&&|\|\||\?\?| \? /g;
const MAX_DEPTH = 100;

export function scoreText(language: Language, lines: Lines): Facts {
  if (!language.headings) return scoreCode(language, lines, lex(language, lines));
  const { declarations, prose } = readMarkdown(lines);
  return factsOf(language, lines, prose, declarations);
}

export function scoreCode(language: Language, lines: Lines, lexed: Lexed): Facts {
  const facts = factsOf(language, lines, lexed.prose, findDeclarations(language, lines, lexed));
  lexed.code.forEach((text, line) => {
    const column = skipSpaces(text, 0);
    if (column === text.length) return;
    IMPORT.lastIndex = EXPORT.lastIndex = DECORATOR.lastIndex = column;
    if (IMPORT.test(text)) facts.lineFlags[line]! |= LineFlag.import;
    else if (EXPORT.test(text)) facts.lineFlags[line]! |= LineFlag.export;
    else if (DECORATOR.test(text)) facts.lineFlags[line]! |= LineFlag.decorator;
    else facts.branches[line] = text.slice(column, column + 400).match(BRANCH)?.length ?? 0;
  });
  return facts;
}

function factsOf(language: Language, lines: Lines, prose: readonly Prose[], declarations: Declaration[]): Facts {
  const lineFlags = flagLines(lines, prose);
  return {
    language: language.id,
    source: "generic",
    note:
      declarations.length >= MAX_DECLARATIONS ? `Only the first ${MAX_DECLARATIONS} declarations are kept.` : undefined,
    clean: true,
    lineCount: lines.length,
    declarations,
    lineFlags,
    branches: new Uint8Array(lines.length),
    indents: measureIndents(lines, lineFlags),
  };
}

function findDeclarations(language: Language, lines: Lines, lexed: Lexed): Declaration[] {
  const { code } = lexed;
  if (language.endKeywords) return findByEndKeywords(language, language.endKeywords, lines, code);
  const ends = blockEnds(lines, lexed);
  const declarations: Declaration[] = [];
  const enclosing: Declaration[] = [];
  for (let line = 0; line < code.length && declarations.length < MAX_DECLARATIONS; line++) {
    const indent = skipSpaces(code[line]!, 0);
    if (indent === code[line]!.length) continue;
    while (enclosing.length > 0 && enclosing.at(-1)!.endLine < line) enclosing.pop();
    const header = enclosing.length < MAX_DEPTH && readHeader(language, code, line, indent, enclosing.at(-1));
    if (!header) continue;
    const { owner, column, keyword } = header;
    const isMember = owner !== undefined || isType(enclosing.at(-1)?.kind);
    const kind = isMember
      ? memberKind(language, header.kind, header.name, owner ?? enclosing.at(-1)?.name)
      : header.kind;
    const name = header.trait ? `${header.trait} for ${header.name}` : header.name;
    const startLine = firstDecorator(code, line, declarations.at(-1)?.line ?? -1);
    const endLine = ends[line]!;
    const declaration: Declaration = {
      kind,
      name,
      label: labelOf(language, kind, name, keyword),
      owner,
      signature: signatureOf(lines, code, line, endLine, header),
      line,
      column,
      nameEndColumn: column + header.name.length,
      startLine,
      startColumn: skipSpaces(code[startLine]!, 0),
      endLine,
      endColumn: lines[endLine]!.length,
      depth: enclosing.length,
    };
    declarations.push(declaration);
    enclosing.push(declaration);
  }
  return declarations;
}

function firstDecorator(code: Lines, line: number, previousHeader: number): number {
  let first = line;
  while (first - 1 > previousHeader && /^\s*(?:@\w|#\[)/.test(code[first - 1]!)) first--;
  return first;
}

/** The header's line, and those below while its parameters go on, up to the brace that opens the body. */
function signatureOf(lines: Lines, code: Lines, line: number, endLine: number, { column }: Header): string {
  let header = "";
  let depth = 0;
  for (let row = line; row <= endLine && header.length < 2 * MAX_SIGNATURE; row++) {
    const from = skipSpaces(code[row]!, 0);
    const text = code[row]!.slice(0, from + 2 * MAX_SIGNATURE);
    let stop = from;
    for (; stop < text.length && !(text[stop] === "{" && depth === 0 && (row > line || stop > column)); stop++) {
      if (text[stop] === "(") depth++;
      else if (text[stop] === ")") depth--;
    }
    header += `${lines[row]!.slice(from, text[stop - 1] === '"' && stop === text.length ? stop + MAX_SIGNATURE : stop)}\n`;
    if (depth <= 0) break;
  }
  return tidySignature(header);
}
