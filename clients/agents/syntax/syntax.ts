import { LINE_BREAK, lineBreakOf } from "../../../protocol/lines.ts";

/** Keys of tables and indices of lists, from the top of a document. */
export type KeyPath = readonly (string | number)[];

export interface Span {
  start: number;
  end: number;
}

/** A file format, edited as text so that everything around an edit keeps its bytes. */
export interface Syntax {
  /** Throws a `LineError`. */
  parse(text: string): Record<string, unknown>;
  /** Replaces a value, or adds it with any missing parents. The index after a list's last one appends. */
  set(text: string, path: KeyPath, value: unknown): string;
  remove(text: string, path: KeyPath): string;
  /** Where the value at `path` starts. */
  offsetOf(text: string, path: KeyPath): number;
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(LINE_BREAK).length;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : Math.max(text.lastIndexOf("\n", offset - 1), text.lastIndexOf("\r", offset - 1)) + 1;
}

/** The offset of the next line break, or the text's end. */
export function lineEnd(text: string, offset: number): number {
  const distance = text.slice(offset).search(/[\r\n]/);
  return distance < 0 ? text.length : offset + distance;
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
}

export function splice(text: string, { start, end }: Span, replacement: string = ""): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function insert(text: string, offset: number, addition: string): string {
  return splice(text, { start: offset, end: offset }, addition);
}

/** Adds lines at the end, after a blank one. A text without a final line break stays without. */
export function appendParagraph(text: string, lines: readonly string[]): string {
  const eol = lineBreakOf(text);
  const paragraph = lines.join(eol);
  if (text === "") return paragraph + eol;
  return /[\r\n]$/.test(text) ? text + eol + paragraph + eol : text + eol + eol + paragraph;
}

/** Removes every line that the span touches. */
export function removeLines(text: string, span: Span): string {
  const before = text.slice(0, lineStart(text, span.start));
  const after = text.slice(lineEnd(text, span.end));
  return after === "" ? withoutFinalBreak(before) : before + after.replace(LINE_BREAK, "");
}

/** The inverse of `appendParagraph`, wherever the paragraph now is. */
export function removeParagraph(text: string, span: Span): string {
  const previousLineEnd = withoutFinalBreak(text.slice(0, lineStart(text, span.start))).length;
  const followsBlankLine = lineStart(text, previousLineEnd) === previousLineEnd;
  return removeLines(text, { start: followsBlankLine ? previousLineEnd : span.start, end: span.end });
}

function withoutFinalBreak(text: string): string {
  return text.replace(/(\r\n|\r|\n)$/, "");
}

/** `value` inside one table for each key. */
export function nest(keys: KeyPath, value: unknown): unknown {
  return keys.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}
