// Where a name stands as a whole word in a text, and whether that is in code, a string or prose.

import type { Lines } from "../../../../protocol/lines.ts";
import { detectLanguage, type Language } from "../../../syntax/detect.ts";
import { type Lexed, lex } from "../../../syntax/generic/lexer.ts";
import type { Prose } from "../../../syntax/line-flags.ts";
import { conventionsOf } from "../../conventions.ts";
import type { Range } from "../../namings.ts";

export type Context = "code" | "string" | "prose";

export interface Occurrences {
  /** 1-based. */
  readonly line: number;
  readonly text: string;
  readonly columns: readonly number[];
}

const WORDS: RegExp = /[\p{L}\p{N}_]+/gu;
/** As for `git grep -w`, only ASCII joins words: Chinese and Japanese put no space around a name. */
const WORD_CHARACTER: RegExp = /\w/;
const PROSE_FILE: RegExp =
  /(?:\.(?:mdx?|markdown|rst|txt|adoc|asciidoc|org|rdoc|pod|tex|pot?|[1-9])|(?:^|\/)(?:README|CHANGE(?:S|LOG)|NEWS|HISTORY|LICEN[CS]E|COPYING|AUTHORS|NOTICE|TODO))$/i;
/** Prose by its extension, in which a tag or a placeholder is code all the same. */
const TEMPLATE_FILE: RegExp = /\.(?:txt|mdx)$|(?:^|\/)(?:templates?|views|_?layouts|_includes)\//;
const IN_PLACEHOLDER: RegExp = /(?:\{\{|\{%|<%|[$#]\{)(?:(?!\}|%>).)*$/;
const MDX_CODE: RegExp = /^import\b|[<{]$/;
const DOCSTRING: RegExp = /^\s*[rRuU]?(?:"""|''')/;
/** How a line ends whose expression goes on in the next. */
const GOES_ON: RegExp = /[(,=[{\\+%]\s*$/;
/** As much of a line as is looked at on each side of an occurrence. */
const MAX_CONTEXT: number = 200;
/** The lexer reads no further. */
const MAX_COLUMN: number = 2000;

/** The longest word in a name such as `valid?` or `$el`, by which the word index finds it. An operator has none. */
export function wordIn(name: string): string | undefined {
  return name.match(WORDS)?.reduce((longest, word) => (word.length > longest.length ? word : longest));
}

export function occurrencesIn(lines: Lines, name: string): Occurrences[] {
  if (name === "") return [];
  const joinsBefore = WORD_CHARACTER.test(name[0]!);
  const joinsAfter = WORD_CHARACTER.test(name.at(-1)!);
  const found: Occurrences[] = [];
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index]!;
    let column = text.indexOf(name);
    if (column < 0) continue;
    const columns: number[] = [];
    for (; column >= 0; column = text.indexOf(name, column + 1)) {
      if (joinsBefore && WORD_CHARACTER.test(text[column - 1] ?? "")) continue;
      if (!joinsAfter || !WORD_CHARACTER.test(text[column + name.length] ?? "")) columns.push(column);
    }
    if (columns.length > 0) found.push({ line: index + 1, text, columns });
  }
  return found;
}

export function textAround(text: string, column: number, length: number): [before: string, after: string] {
  const end = column + length;
  return [text.slice(Math.max(0, column - MAX_CONTEXT), column), text.slice(end, end + MAX_CONTEXT)];
}

export function isInPlaceholder(before: string): boolean {
  return IN_PLACEHOLDER.test(before);
}

/** Tells the context of places in one file, which are asked about in order. Only the stretches around them are lexed. */
export class Contexts {
  private readonly language: Language;
  private stretch: (Range & Lexed) | undefined;
  /** The first span of the stretch that has not been passed. */
  private next: number = 0;

  constructor(
    private readonly file: string,
    private readonly lines: Lines,
    private readonly stretchAt: (line: number) => Range | undefined,
  ) {
    this.language = detectLanguage(file, { firstLine: lines[0] });
  }

  get isMarkup(): boolean {
    return this.language.host !== undefined;
  }

  at(line: number, column: number): Context {
    const text = this.lines[line - 1]!;
    const [before] = textAround(text, column, 0);
    if (PROSE_FILE.test(this.file) && !this.file.endsWith("CMakeLists.txt")) {
      const isCode = isInPlaceholder(before) || (this.file.endsWith(".mdx") && MDX_CODE.test(before));
      return isCode && TEMPLATE_FILE.test(this.file) ? "code" : "prose";
    }
    if (column >= MAX_COLUMN) return "code";
    if (!this.language.lexicon && /^\s*;/.test(text)) return "prose";
    const stretch = this.lexedAt(line);
    const row = line - stretch.line;
    if (stretch.code[row]![column] === text[column]) return "code";
    const span = this.spanAt(stretch, row, column);
    if (span?.isComment) return this.isSureComment(span, stretch.line, before) ? "prose" : "code";
    return this.isDocstring(stretch, span?.startLine ?? row) ? "prose" : "string";
  }

  private lexedAt(line: number): Range & Lexed {
    if (this.stretch && this.stretch.line <= line && line < this.stretch.endLine) return this.stretch;
    // Without a grammar of its own, a file's symbols may lie within its comments.
    const range = (this.language.grammar && this.stretchAt(line)) ?? { line: 1, endLine: Infinity };
    this.next = 0;
    this.stretch = { ...range, ...lex(this.language, this.lines.slice(range.line - 1, range.endLine)) };
    return this.stretch;
  }

  private spanAt({ prose }: Lexed, row: number, column: number): Prose | undefined {
    const endsBefore = ({ endLine, endColumn }: Prose): boolean =>
      endLine < row || (endLine === row && endColumn <= column);
    while (this.next < prose.length && endsBefore(prose[this.next]!)) this.next++;
    const span = prose[this.next];
    return span && (span.startLine < row || (span.startLine === row && span.startColumn <= column)) ? span : undefined;
  }

  /** The lexer also takes `$#`, `#[Route]` and `http://` for comments, and in an unknown language much more. */
  private isSureComment({ startLine, startColumn }: Prose, firstLine: number, before: string): boolean {
    const text = this.lines[firstLine - 1 + startLine]!;
    const [lead, opener] = [text.slice(0, startColumn), text.slice(startColumn, startColumn + 4)];
    if (!this.language.lexicon) return (lead.trim() === "" || opener === "<!--") && !isInPlaceholder(before);
    return opener.startsWith("#") ? !opener.startsWith("#[") && !/[$({\w]$/.test(lead) : !/\w:$/.test(lead);
  }

  private isDocstring({ line, code }: Range & Lexed, row: number): boolean {
    if (!conventionsOf(this.language.id).hasDocstrings || !DOCSTRING.test(this.lines[line - 1 + row]!)) return false;
    let previous = row - 1;
    while (previous >= 0 && code[previous]!.trim() === "") previous--;
    return !GOES_ON.test(code[previous] ?? "");
  }
}
