// Code as the tokens that make a difference.
import type { Lines } from "../../protocol/lines.ts";
import { type Facts, LineFlag } from "../syntax/facts.ts";
import type { Language, Lexicon } from "../syntax/language.ts";
import type { Span } from "../syntax/line-flags.ts";
import { words } from "../syntax/words.ts";

export interface Token {
  readonly text: string;
  readonly line: number;
}

const PLAIN: Lexicon = { lineComments: [], quotes: ['"'] };
const INDENTED: ReadonlySet<string> = words("python scala");
const OPTIONAL_SEMICOLONS: ReadonlySet<string> = words(
  "javascript typescript tsx python go kotlin scala swift ruby lua",
);
const EITHER_QUOTE: ReadonlySet<string> = words("javascript typescript tsx python ruby lua php");
/** A formatter wraps what follows these in parentheses to break it over lines. */
const BEFORE_WRAPPING: ReadonlySet<string> = words("= return yield => if elif while in : ? && || ->");

const patterns: WeakMap<Lexicon, RegExp> = new WeakMap();

export const isOpener = (text: string): boolean => text === "(" || text === "[" || text === "{";
export const isCloser = (text: string): boolean => text === ")" || text === "]" || text === "}";
export const isWord = (text: string = ""): boolean => /^[\p{L}\p{N}_$]+$/u.test(text);

/** Without comments. `lineFlags`, where a parser has made them, overrule a comment that only looks like one. */
export function tokensIn({ lexicon = PLAIN }: Language, lines: Lines, span: Span, lineFlags?: Uint8Array): Token[] {
  const rows = lines.slice(span.startLine, span.endLine + 1);
  const last = span.endLine - span.startLine;
  if (rows[last] !== undefined) rows[last] = rows[last].slice(0, span.endColumn);
  const tokens: Token[] = [];
  let line = span.startLine;
  for (const [text, comment] of rows.join("\n").slice(span.startColumn).matchAll(patternOf(lexicon))) {
    const flags = lineFlags?.[line] ?? LineFlag.code | LineFlag.comment;
    const isComment = flags & LineFlag.comment && (comment !== undefined || !(flags & LineFlag.code));
    if (text !== "\n" && !isComment) tokens.push({ text, line });
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
  }
  return tokens;
}

/** The tokens as no formatter would change them. Where indentation has meaning, it counts from `level`. */
export function withoutLayout({ id }: Language, tokens: readonly Token[], { indents }: Facts, level: number): string[] {
  const kept: string[] = [];
  const open: { at: number; wraps: boolean }[] = [];
  let lastLine = -1;
  for (const [index, { text, line }] of tokens.entries()) {
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    const startsLine = line > lastLine;
    const endsLine = next === undefined || next.line > line;
    lastLine = text.length > 2 ? line + text.split("\n").length - 1 : line;
    if (startsLine && open.length === 0 && INDENTED.has(id) && previous?.text !== "\\")
      kept.push(`\t${indents[line]! - level}`);
    if (isOpener(text))
      open.push({ at: kept.length, wraps: text === "(" && BEFORE_WRAPPING.has(previous?.text ?? "") && endsLine });
    if (isCloser(text)) {
      if (kept.at(-1) === "," && (startsLine || text !== ")")) kept.pop();
      const opener = open.pop();
      if (opener?.wraps && startsLine && (endsLine || /^[;:,]$/.test(next!.text))) {
        kept[opener.at] = "";
        continue;
      }
    }
    if (
      (text === ";" && OPTIONAL_SEMICOLONS.has(id) && (endsLine || next!.text === "}")) ||
      (text === "\\" && endsLine)
    )
      continue;
    kept.push(EITHER_QUOTE.has(id) && /^'[^'"\\$#]*'$/.test(text) ? `"${text.slice(1, -1)}"` : text);
  }
  return kept.filter((text) => text !== "");
}

function patternOf(lexicon: Lexicon): RegExp {
  const known = patterns.get(lexicon);
  if (known) return known;
  const { lineComments, blockComments = [], longStrings = [], rawStrings = [], quotes } = lexicon;
  const literal = (text: string): string => text.replace(/[^\w]/g, "\\$&").replace(/\\(["'`#=%;<>!&:@,~ -])/g, "$1");
  const enclosed =
    (inside: string) =>
    ([open, close]: readonly [string, string]): string =>
      `${literal(open)}${inside}*?(?:${literal(close)}|$)`;
  // Where `"` may span lines, as in Rust, `'a` is no quote unless it encloses one character.
  const isSparing = longStrings.some(([open]) => open === '"');
  const comments = [...blockComments.map(enclosed("[^]")), ...lineComments.map((open) => `${literal(open)}.*`)];
  const others = [
    ...rawStrings.map(enclosed("[^]")),
    ...longStrings.map(enclosed(String.raw`(?:\\[^]|[^\\])`)),
    ...quotes.map((mark) =>
      isSparing
        ? String.raw`${mark}(?:[^\\\n]|\\.\w{0,8})${mark}`
        : String.raw`${mark}(?:\\.|[^\\\n${mark}]){0,2000}${mark}`,
    ),
    String.raw`[\p{L}\p{N}_$]+|\.\.\.|[-=]>|::|[=!<>]=|&&|\|\||\*\*|\S|\n`,
  ];
  const pattern = new RegExp([`(${comments.join("|") || "(?!)"})`, ...others].join("|"), "gu");
  patterns.set(lexicon, pattern);
  return pattern;
}
