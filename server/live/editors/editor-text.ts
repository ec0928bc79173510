import type { Position, Range } from "vscode-languageserver";
import { LINE_BREAK, type Lines, lineBreakOf } from "../../../protocol/lines.ts";
import type { TextChange } from "../../../protocol/lsp-sync.ts";

/** Spreading more lines than this into `splice` could overflow the stack. */
const MAX_SPLICED_LINES: number = 10_000;

/** An editor's text as an array of lines, so that an edit costs the lines that it touches. */
export class EditorText {
  /** What the text had when it was opened, for text that we insert. */
  readonly lineBreak: string;
  /** As the editor counts them: a final newline is followed by an empty line. */
  private rows: string[];
  private snapshot: Lines | undefined;
  private size: number;

  constructor(text: string) {
    this.rows = text.split(LINE_BREAK);
    this.size = text.length;
    this.lineBreak = lineBreakOf(text);
  }

  /** The same array until the next edit, which leaves it as it was. */
  get lines(): Lines {
    if (!this.snapshot) {
      const lines = this.rows.slice(0, this.rows.at(-1) === "" ? -1 : undefined);
      if (lines[0]?.startsWith("\ufeff")) lines[0] = lines[0].slice(1);
      this.snapshot = lines;
    }
    return this.snapshot;
  }

  /** Close to the number of characters. */
  get length(): number {
    return this.size;
  }

  apply({ range, text }: TextChange): void {
    const { start, end } = this.clampRange(range);
    const inserted = text.split(LINE_BREAK);
    this.size += inserted.join("\n").length - this.textOf({ start, end }).length;
    inserted[0] = this.rows[start.line]!.slice(0, start.character) + inserted[0];
    inserted[inserted.length - 1] += this.rows[end.line]!.slice(end.character);
    if (inserted.length <= MAX_SPLICED_LINES) {
      this.rows.splice(start.line, end.line - start.line + 1, ...inserted);
    } else {
      this.rows = this.rows.slice(0, start.line).concat(inserted, this.rows.slice(end.line + 1));
    }
    this.snapshot = undefined;
  }

  /** With LF for every line break. No range means all of it. */
  textOf(range?: Range): string {
    const { start, end } = this.clampRange(range);
    const rows = this.rows.slice(start.line, end.line + 1);
    rows[rows.length - 1] = rows.at(-1)!.slice(0, end.character);
    rows[0] = rows[0]!.slice(start.character);
    return rows.join("\n");
  }

  /** The position of an offset into `textOf()`. */
  positionAt(offset: number): Position {
    let line = 0;
    let character = offset;
    while (line < this.rows.length - 1 && character > this.rows[line]!.length)
      character -= this.rows[line++]!.length + 1;
    return { line, character };
  }

  private clampRange(range: Range | undefined): Range {
    if (range) return { start: this.clamp(range.start), end: this.clamp(range.end) };
    return { start: { line: 0, character: 0 }, end: this.clamp({ line: this.rows.length, character: 0 }) };
  }

  private clamp({ line, character }: Position): Position {
    if (line >= this.rows.length) return { line: this.rows.length - 1, character: this.rows.at(-1)!.length };
    return { line, character: Math.min(character, this.rows[line]!.length) };
  }
}
