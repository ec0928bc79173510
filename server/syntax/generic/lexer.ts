// Finds comments and strings from their delimiters alone.
import type { Lines } from "../../../protocol/lines.ts";
import type { Language, Lexicon } from "../language.ts";
import type { Prose } from "../line-flags.ts";
import { COMMON_LEXICON } from "./plain-text.ts";

export interface Lexed {
  readonly prose: readonly Prose[];
  /** The lines with comments and the inside of strings blanked, every column in its place. */
  readonly code: Lines;
  /** The first line that opens a long string or comment which nothing closes. It is read as ending there. */
  readonly unclosedLine: number | undefined;
  /** Whether some string or comment ran into the end of the text. */
  readonly endsOpen: boolean;
}

interface Rule {
  readonly opener: string;
  readonly isComment: boolean;
  /** What follows the opener, for a token that ends with its line. */
  readonly rest?: RegExp;
  /** Otherwise, finds closers, and what may stand in their way: escapes and nested openers. */
  readonly stops?: RegExp;
  readonly open?: string;
  readonly close?: string;
}

interface Place {
  line: number;
  column: number;
}

/** Whether the string on these lines may lack its closing quote. */
type Doubt = (firstLine: number, lastLine: number) => boolean;

/** A word in lower case needs more than `<<` before it, or it may be what is shifted by. */
const HEREDOC: Rule = {
  opener: String.raw`<<<?[-~]?["']?[A-Z_][A-Z\d_]+\b["']?|<<(?:~["']?\w+["']?|-?["']\w+["']|(?:-|<["']?)[A-Za-z]\w*["']?$)`,
  isComment: false,
};
const TAGGED_STRING: Rule = { opener: String.raw`R"[^\s()\\"]{1,16}\(`, isComment: false };
const REGEX_LITERAL: Rule = {
  opener: String.raw`/(?<=(?:^|[=(,:;!&|?[{]|=>|return)\s{0,8}/)(?![/*>])`,
  isComment: false,
  rest: /(?:[^\\/[]|\\.|\[(?:[^\\\]]|\\.){0,200}\]){1,400}\//y,
};
/** Punctuation, or an index such as `[..]`. */
const FOLLOWS_STRING = /^(?:[\s;,.)\]}:+%]|\[[.\d]|$)/;
/** Past this column a line is data or minified, and is not read. */
const MAX_COLUMN = 2000;

const compiled = new WeakMap<Lexicon, { rules: Rule[]; openers: RegExp }>();

/** `errors` is 1 on the lines where a grammar failed, which may be for a missing quote even if all quotes pair up. */
export function lex({ lexicon = COMMON_LEXICON }: Language, lines: Lines, errors?: Uint8Array): Lexed {
  const trusting = scan(lexicon, lines, () => false);
  if (trusting.endsOpen) return scan(lexicon, lines, () => true);
  const nearError: Doubt = (first, last) => errors?.subarray(first, last + 1).includes(1) ?? false;
  if (!trusting.prose.some((span) => !span.isComment && nearError(span.startLine, span.endLine))) return trusting;
  // Blaming the wrong string leaves a quote over at the end.
  const doubting = scan(lexicon, lines, nearError);
  return doubting.endsOpen ? trusting : doubting;
}

/** Whether the text may be right as it stands, although the lines from `start` to `end` leave a string or comment open. */
export function closesBelow({ lexicon = COMMON_LEXICON }: Language, lines: Lines, start: number, end: number): boolean {
  const lexIfSound = (text: Lines, upTo?: number): Lexed | undefined => {
    const lexed = scan(lexicon, text, () => false, upTo);
    const runsIntoWord = ({ isComment, endLine, endColumn }: Prose): boolean =>
      !isComment && /[\w$]/.test(text[endLine]![endColumn] ?? "");
    return lexed.endsOpen || lexed.prose.some(runsIntoWord) ? undefined : lexed;
  };
  // The first closer mostly settles it, which spares reading the rest.
  const whole = lexIfSound(lines.slice(start), end - start) && lexIfSound(lines);
  return whole !== undefined && bracketBalance(whole) === 0;
}

/** If the lines from `start` to `end` leave a comment open, the line that closes it, or else the number of lines. */
export function commentLeftOpen(
  { lexicon = COMMON_LEXICON }: Language,
  lines: Lines,
  start: number,
  end: number,
): number | undefined {
  const opened = scan(lexicon, lines.slice(start, end), () => false);
  if (!opened.prose.some(({ isComment, startLine }) => isComment && startLine === opened.unclosedLine))
    return undefined;
  const { prose, endsOpen } = scan(lexicon, lines.slice(start), () => false, end - start);
  return endsOpen ? lines.length : start + prose.at(-1)!.endLine;
}

/** How many more brackets open than close. */
export function bracketBalance({ code }: Lexed): number {
  let balance = 0;
  for (const bracket of code.join("").match(/[()[\]{}]/g) ?? []) balance += "([{".includes(bracket) ? 1 : -1;
  return balance;
}

/** One missing quote turns all later strings inside out, so the first doubted string that ends oddly is blamed. */
function scan(lexicon: Lexicon, lines: Lines, doubts: Doubt, upTo: number = lines.length): Lexed {
  const { rules, openers } = compile(lexicon);
  const prose: Prose[] = [];
  const code = [...lines];
  const neverClosed = new Set<Rule>();
  let unclosedLine: number | undefined;
  for (let line = 0, column = 0; line < upTo; ) {
    const text = lines[line]!;
    openers.lastIndex = column;
    const found = column < MAX_COLUMN ? openers.exec(text) : null;
    if (!found) {
      line++;
      column = 0;
      continue;
    }
    const rule = rules[found.indexOf(found[0], 1) - 1]!;
    const inside = { line, column: openers.lastIndex };
    let end = neverClosed.has(rule) ? undefined : findEnd(rule, found[0], lines, inside);
    if (!end && !rule.rest) neverClosed.add(rule);
    if (
      rule.stops &&
      (!end || (unclosedLine === undefined && looksLikeOpener(rule, lines, end, line) && doubts(line, end.line)))
    ) {
      unclosedLine ??= line;
      end = { line, column: text.length };
    }
    if (end) {
      const { isComment } = rule;
      const span = { isComment, startLine: line, startColumn: found.index, endLine: end.line, endColumn: end.column };
      if (isComment || end.line > line) prose.push(span);
      blank(code, span);
    }
    ({ line, column } = end ?? inside);
  }
  return { prose, code, unclosedLine, endsOpen: [...neverClosed].some(({ stops }) => stops) };
}

function findEnd(rule: Rule, opener: string, lines: Lines, from: Place): Place | undefined {
  if (rule === HEREDOC) return heredocEnd(opener.replace(/\W/g, ""), lines, from.line);
  if (rule === TAGGED_STRING) return placeAfter(`)${opener.slice(2, -1)}"`, lines, from);
  const { rest, stops } = rule;
  if (rest) {
    rest.lastIndex = from.column;
    return rest.test(lines[from.line]!) ? { line: from.line, column: rest.lastIndex } : undefined;
  }
  if (!stops) return { line: from.line, column: lines[from.line]!.length };
  stops.lastIndex = from.column;
  for (let line = from.line, depth = 1; line < lines.length; ) {
    const stop = stops.exec(lines[line]!)?.[0];
    if (stop === undefined) line++;
    else if (stop === rule.close && --depth === 0) return { line, column: stops.lastIndex };
    else if (stop === rule.open) depth++;
  }
  return undefined;
}

function placeAfter(closer: string, lines: Lines, from: Place): Place | undefined {
  for (let { line, column } = from; line < lines.length; line++, column = 0) {
    const at = lines[line]!.indexOf(closer, column);
    if (at >= 0) return { line, column: at + closer.length };
  }
  return undefined;
}

function heredocEnd(word: string, lines: Lines, opening: number): Place | undefined {
  const closer = new RegExp(String.raw`^\s*${word.slice(0, 100)}\b`);
  for (let line = opening + 1; line < lines.length; line++) {
    const found = closer.exec(lines[line]!);
    if (found) return { line, column: found[0].length };
  }
  return undefined;
}

/** Whether what closed a string is more likely the start of another: text follows, or `=` or `def …:` precedes. */
function looksLikeOpener({ open, close }: Rule, lines: Lines, end: Place, startLine: number): boolean {
  if (open !== close || end.line === startLine) return false;
  const text = lines[end.line]!;
  const before = text.slice(0, end.column - close!.length).trim() || lines[end.line - 1]!.trimEnd();
  return (
    !FOLLOWS_STRING.test(text.slice(end.column, end.column + 2)) || /(?:[:=(]|\*\/|return)$/.test(before.slice(-6))
  );
}

/** A string keeps a quote in its first column, so that its line still reads as an expression. */
function blank(code: string[], { isComment, startLine, startColumn, endLine, endColumn }: Prose): void {
  for (let line = startLine; line <= endLine; line++) {
    const text = code[line]!.slice(0, MAX_COLUMN);
    const head = line === startLine ? text.slice(0, startColumn) + (isComment ? "" : '"') : "";
    code[line] = line === endLine && endColumn < text.length ? head.padEnd(endColumn) + text.slice(endColumn) : head;
  }
}

function compile(lexicon: Lexicon): { rules: Rule[]; openers: RegExp } {
  const known = compiled.get(lexicon);
  if (known) return known;
  const long = (open: string, close: string, isComment: boolean, ...others: string[]): Rule => ({
    // Where the language is unknown, `lib/*.js` is more likely a path.
    opener: (lexicon === COMMON_LEXICON ? String.raw`(?<![\w*.])` : "") + literal(open),
    isComment,
    stops: new RegExp([literal(close), ...others].join("|"), "g"),
    open,
    close,
  });
  const { blockComments = [], longStrings = [], rawStrings = [], nestedComments } = lexicon;
  const rules = [
    ...blockComments.map(([open, close]) => long(open, close, true, ...(nestedComments ? [literal(open)] : []))),
    ...rawStrings.map(([open, close]) => long(open, close, false)),
    ...longStrings.map(([open, close]) => long(open, close, false, String.raw`\\.`)),
    ...lexicon.lineComments.map((open): Rule => ({ opener: literal(open), isComment: true })),
    ...lexicon.quotes.map((quote) =>
      quoteRule(
        quote,
        longStrings.some(([open]) => open === '"'),
      ),
    ),
    ...(lexicon.regexLiterals ? [REGEX_LITERAL] : []),
    ...(lexicon.taggedStrings ? [TAGGED_STRING] : []),
    ...(lexicon.heredocs ? [HEREDOC] : []),
  ];
  const made = { rules, openers: new RegExp(rules.map(({ opener }) => `(${opener})`).join("|"), "g") };
  compiled.set(lexicon, made);
  return made;
}

/** In `sparing` languages, such as Rust, `'a` is no quote unless it encloses one character. */
function quoteRule(quote: string, sparing: boolean): Rule {
  const mark = literal(quote);
  const inside = sparing ? String.raw`(?:[^\\]|\\.\w{0,8})` : String.raw`(?:[^\\${mark}]|\\.){0,${MAX_COLUMN}}`;
  return { opener: mark, isComment: false, rest: new RegExp(inside + mark, "y") };
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
