import type { Position, Range } from "vscode-languageserver";
import type { Lines } from "../../../protocol/lines.ts";
import { comparePositions, endOfInsertion, type TextChange } from "../../../protocol/lsp-sync.ts";
import { hunksBetween, lineAfter } from "../../text/line-diff.ts";

/** Where a cursor was put, by whom and when. */
export interface CursorMark {
  position: Position;
  selection?: Range | undefined;
  source: "editor" | "inferred" | "agent";
  at: number;
}

export function isSamePlace(one: CursorMark, other: CursorMark): boolean {
  const placeOf = ({ position, selection }: CursorMark): string =>
    [position, selection?.start, selection?.end].map((place) => `${place?.line}:${place?.character}`).join();
  return placeOf(one) === placeOf(other);
}

/** The mark on the same text after a change. A place within what was replaced goes to its start. */
export function carriedOver(mark: CursorMark, { range, text }: TextChange): CursorMark {
  if (!range) return { ...mark, selection: undefined };
  const newEnd = endOfInsertion(range.start, text);
  const carried = (place: Position): Position => {
    if (comparePositions(place, range.start) < 0) return place;
    if (comparePositions(place, range.end) < 0) return range.start;
    const shift = place.line === range.end.line ? newEnd.character - range.end.character : 0;
    return { line: place.line + newEnd.line - range.end.line, character: place.character + shift };
  };
  const selection = mark.selection && { start: carried(mark.selection.start), end: carried(mark.selection.end) };
  return { ...mark, position: carried(mark.position), selection };
}

/** The mark on the same code in another version of the text. */
export function carriedThrough(mark: CursorMark, before: Lines, after: Lines): CursorMark {
  const hunks = hunksBetween(before, after);
  const carried = ({ line, character }: Position): Position => ({ line: lineAfter(hunks, line), character });
  // A selection of whole lines ends at the next one, and must not grow by what is inserted before that.
  const carriedEnd = (end: Position): Position =>
    end.character === 0 && end.line > 0 ? { ...end, line: lineAfter(hunks, end.line - 1) + 1 } : carried(end);
  const selection = mark.selection && { start: carried(mark.selection.start), end: carriedEnd(mark.selection.end) };
  return { ...mark, position: carried(mark.position), selection };
}
