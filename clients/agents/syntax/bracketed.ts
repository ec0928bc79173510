// Comma-separated items between brackets: JSON's objects and arrays, TOML's inline tables and arrays.
import { lineBreakOf } from "../../../protocol/lines.ts";
import { indentAt, insert, lineEnd, lineStart, removeLines, type Span, splice } from "./syntax.ts";

export interface Bracketed extends Span {
  items: readonly Span[];
  /** A sticky pattern for any run of white space and comments. */
  trivia: RegExp;
}

/** Adds an item on the line of the last one. */
export function appendInline(text: string, list: Bracketed, item: string): string {
  const last = list.items.at(-1);
  return last ? insert(text, last.end, `, ${item}`) : insert(text, list.start + 1, item);
}

export function hasItemPerLine(text: string, list: Bracketed): boolean {
  const last = list.items.at(-1);
  return last !== undefined && lineStart(text, last.start) > (list.items.at(-2)?.end ?? list.start);
}

/** Adds an item on lines of its own, below any comments, with a trailing comma if the last item had one. */
export function appendLines(text: string, list: Bracketed, lines: readonly string[], indentUnit: string): string {
  const eol = lineBreakOf(text);
  const last = list.items.at(-1);
  const outerIndent = indentAt(text, list.start);
  const indent = last ? indentAt(text, last.start) : outerIndent + indentUnit;
  const contentEnd = text.slice(0, list.end - 1).trimEnd().length;
  const closesOnSameLine = lineEnd(text, contentEnd) >= list.end;
  const hasTrailingComma = last !== undefined && commaAfter(text, list, last) !== undefined;
  const addition =
    lines.map((line) => eol + indent + line).join("") +
    (hasTrailingComma ? "," : "") +
    (closesOnSameLine && !last ? eol + outerIndent : "");
  const extended = insert(text, closesOnSameLine ? contentEnd : lineEnd(text, contentEnd), addition);
  return last && !hasTrailingComma ? insert(extended, last.end, ",") : extended;
}

/** Removes an item and one comma. Comments outside the item stay. */
export function removeItem(text: string, list: Bracketed, index: number): string {
  const item = list.items[index]!;
  const previous = list.items[index - 1];
  const ownComma = commaAfter(text, list, item);
  const withoutComma = (from: string, at: number | undefined): string =>
    at === undefined ? from : splice(from, { start: at, end: at + 1 });
  const rest = cutOut(withoutComma(text, ownComma), item, index === 0);
  const result = ownComma === undefined && previous ? withoutComma(rest, commaAfter(text, list, previous)) : rest;
  const interior = { start: list.start + 1, end: list.end - 1 - (text.length - result.length) };
  return result.slice(interior.start, interior.end).trim() === "" ? splice(result, interior) : result;
}

function cutOut(text: string, item: Span, isFirst: boolean): string {
  const before = text.slice(lineStart(text, item.start), item.start);
  const after = text.slice(item.end, lineEnd(text, item.end));
  const startsLine = before.trim() === "";
  if (startsLine && after.trim() === "") return removeLines(text, item);
  if (startsLine || isFirst) return splice(text, { ...item, end: item.end + after.length - after.trimStart().length });
  return splice(text, { ...item, start: item.start - (before.length - before.trimEnd().length) });
}

function commaAfter(text: string, { trivia }: Bracketed, item: Span): number | undefined {
  trivia.lastIndex = item.end;
  const next = item.end + trivia.exec(text)![0].length;
  return text[next] === "," ? next : undefined;
}
