// Text to forms, in one pass without recursion. Text that does not balance gets a second, guided by its layout.
import { LineFlag } from "../facts.ts";
import type { Notation } from "./dialects.ts";
import type { Form } from "./form.ts";

/** Deeper forms are read but not kept, so that users of the tree can recurse. */
export const MAX_DEPTH: number = 200;
/** Bounds the memory for one file: about 150,000 lines of ordinary code. */
export const MAX_FORMS: number = 1_000_000;

export interface ReadForms {
  readonly forms: readonly Form[];
  /** `LineFlag.code` and `LineFlag.comment`. */
  readonly lineFlags: Uint8Array;
  readonly balanced: boolean;
  /** False when forms past `MAX_FORMS` were left out. */
  readonly complete: boolean;
}

export function readForms(notation: Notation, lines: readonly string[]): ReadForms {
  const strict = new Reader(notation, lines, false).read();
  return strict.balanced ? strict : { ...new Reader(notation, lines, true).read(), balanced: false };
}

type OpenForm = { -readonly [Key in keyof Form]: Form[Key] };

/** A list being read, or the file itself. */
interface Level {
  readonly form: OpenForm | undefined;
  readonly children: Form[];
  readonly commented: boolean;
  /** One entry per coming form that is to be dropped: true for a comment, false for an annotation. */
  readonly drops: boolean[];
}

const NO_CHILDREN: readonly Form[] = [];
const OPENERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };
const STRING_STOP: RegExp = /\\.?|"/g;
const COMMENT_MARK: RegExp = /#\||\|#/g;

class Reader {
  private readonly lineFlags: Uint8Array;
  private readonly outer: Level[] = [];
  private level: Level = { form: undefined, children: [], commented: false, drops: [] };
  private line = 0;
  private column = 0;
  private text = "";
  private prefix = "";
  private excessDepth = 0;
  private formCount = 0;
  private balanced = true;
  private lastLine = 0;
  private lastColumn = 0;

  /** With `byLayout`, a parenthesis in the first column starts a top-level form, whatever is still open. */
  constructor(
    private readonly notation: Notation,
    private readonly lines: readonly string[],
    private readonly byLayout: boolean,
  ) {
    this.lineFlags = new Uint8Array(lines.length);
  }

  read(): ReadForms {
    for (this.moveTo(0); this.line < this.lines.length; this.moveTo(this.line + 1)) {
      if (this.byLayout && this.text[0] === "(") this.closeAll();
      while (this.column < this.text.length) this.readToken();
    }
    this.closeAll();
    const { lineFlags, balanced } = this;
    return { forms: this.level.children, lineFlags, balanced, complete: this.formCount <= MAX_FORMS };
  }

  private readToken(): void {
    const char = this.text[this.column]!;
    if (char <= " " || (char === "," && this.notation.commaIsSpace)) this.column++;
    else if (char === ";") this.skipLineComment();
    else if (char === '"') this.readString();
    else if (char >= "a" && char <= "z") this.readAtom();
    else if (this.notation.brackets[char]) this.open(this.notation.brackets[char]);
    else if (OPENERS[char] && this.notation.brackets[OPENERS[char]]) this.readCloser();
    else if (!this.readDispatch(char)) this.readAtom();
  }

  private readDispatch(char: string): boolean {
    if (char === "#" && this.skipHashText()) return true;
    const discard = this.match(this.notation.discard);
    const dropper = discard ?? this.match(this.notation.annotation);
    const token = dropper ?? this.match(this.notation.prefix);
    if (!token) return false;
    if (!dropper) this.prefix = (this.prefix + token).slice(0, 8);
    else if (this.level.drops.length < MAX_DEPTH) this.level.drops.push(discard !== undefined);
    this.advance(token.length);
    return true;
  }

  private skipHashText(): boolean {
    const { nestedComments, scriptHeader, hereString } = this.notation;
    const terminator = this.match(hereString)?.slice(3);
    if (terminator) this.readHereString(terminator);
    else if (nestedComments && this.text[this.column + 1] === "|") this.skipNestedComment();
    else if (this.line === 0 && this.column === 0 && this.text[1] === "!") this.skipScriptHeader(scriptHeader);
    else return false;
    return true;
  }

  private readAtom(): void {
    const text = this.match(this.notation.atom);
    if (text === undefined) this.column++;
    else this.finish(this.start("atom", text, text.length));
  }

  private readString(): void {
    const form = this.start("string", "", 1);
    const firstLine = this.text;
    while (!this.seekClosingQuote()) {
      if (this.endsOpenText(this.line + 1)) {
        this.balanced = false;
        break;
      }
      this.moveTo(this.line + 1);
    }
    form.text = firstLine.slice(form.column + 1, this.line === form.line ? this.column - 1 : undefined);
    this.lastLine = this.line;
    this.lastColumn = this.column;
    this.finish(form);
  }

  private seekClosingQuote(): boolean {
    STRING_STOP.lastIndex = this.column;
    let stop = STRING_STOP.exec(this.text);
    while (stop && stop[0] !== '"') stop = STRING_STOP.exec(this.text);
    this.column = stop ? STRING_STOP.lastIndex : this.text.length;
    return stop !== null;
  }

  private readHereString(terminator: string): void {
    const form = this.start("string", "", this.text.length - this.column);
    while (this.text !== terminator && this.line + 1 < this.lines.length) this.moveTo(this.line + 1);
    this.lastLine = this.line;
    this.lastColumn = this.column = this.text.length;
    this.finish(form);
  }

  /** Whether a string or comment that is still open must stop before this line. */
  private endsOpenText(line: number): boolean {
    return line >= this.lines.length || (this.byLayout && this.lines[line]!.startsWith("(def"));
  }

  private skipLineComment(): void {
    this.lineFlags[this.line]! |= LineFlag.comment;
    this.column = this.text.length;
  }

  private skipScriptHeader(opener: RegExp | undefined): void {
    const last = this.match(opener) ? this.lines.findIndex((line) => line.trimEnd().endsWith("!#")) : 0;
    this.lineFlags.fill(LineFlag.comment, 0, Math.max(0, last));
    this.moveTo(Math.max(0, last));
    this.skipLineComment();
  }

  private skipNestedComment(): void {
    let depth = 0;
    do {
      this.lineFlags[this.line]! |= LineFlag.comment;
      COMMENT_MARK.lastIndex = this.column;
      const mark = COMMENT_MARK.exec(this.text);
      this.column = mark ? COMMENT_MARK.lastIndex : this.text.length;
      if (mark) depth += mark[0] === "#|" ? 1 : -1;
      else if (this.line + 1 < this.lines.length) this.moveTo(this.line + 1);
      else break;
    } while (depth > 0);
    if (depth > 0) this.balanced = false;
  }

  private open(type: Form["type"]): void {
    if (this.outer.length >= MAX_DEPTH) {
      this.excessDepth++;
      this.advance(1);
      return;
    }
    if (this.prefix === "" && this.match(this.notation.commentForm)) this.level.drops.push(true);
    const commented = this.isCommented();
    const form = this.start(type, "", 1);
    const children: Form[] = [];
    form.children = children;
    this.outer.push(this.level);
    this.level = { form, children, commented, drops: [] };
  }

  private readCloser(): void {
    this.advance(1);
    this.prefix = "";
    if (this.excessDepth > 0) this.excessDepth--;
    else if (this.level.form) this.close();
    else this.balanced = false;
  }

  private close(): void {
    const form = this.level.form!;
    this.level = this.outer.pop()!;
    this.finish(form);
  }

  private closeAll(): void {
    if (this.level.form) this.balanced = false;
    this.excessDepth = 0;
    while (this.level.form) this.close();
  }

  private start(type: Form["type"], text: string, length: number): OpenForm {
    const { prefix, line, column } = this;
    this.prefix = "";
    this.advance(length);
    return { type, text, prefix, children: NO_CHILDREN, line, column, endLine: line, endColumn: column };
  }

  private finish(form: OpenForm): void {
    form.endLine = this.lastLine;
    form.endColumn = this.lastColumn;
    if (this.excessDepth > 0 || this.level.drops.pop() !== undefined || this.level.commented) return;
    if (++this.formCount <= MAX_FORMS) this.level.children.push(form);
  }

  private isCommented(): boolean {
    const { commented, drops } = this.level;
    return commented || (drops.length > 0 && drops.includes(true));
  }

  private advance(length: number): void {
    this.lineFlags[this.line]! |= this.isCommented() ? LineFlag.comment : LineFlag.code;
    this.lastLine = this.line;
    this.lastColumn = this.column += length;
  }

  private moveTo(line: number): void {
    this.line = line;
    this.column = 0;
    this.text = this.lines[line] ?? "";
  }

  private match(pattern: RegExp | undefined): string | undefined {
    if (!pattern) return undefined;
    pattern.lastIndex = this.column;
    return pattern.test(this.text) ? this.text.slice(this.column, pattern.lastIndex) : undefined;
  }
}
