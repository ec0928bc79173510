// The first line of `zoom`: which file, and whatever an agent must know before it relies on the text.
import { diffArrays } from "diff";
import type { Lines } from "../../../protocol/lines.ts";
import type { Cursor } from "../../live/agent-cursors.ts";
import type { Snapshot } from "../../live/snapshot.ts";
import { commonStart } from "../../text/compare.ts";
import type { LineRange } from "../../zoom/outline.ts";
import { counted } from "../../zoom/text.ts";
import { showRange } from "../../zoom/view/rows.ts";

const MAX_LISTED_RANGES = 6;
/** Past this many changed lines, one range from the first to the last is near enough, and far quicker. */
const MAX_EDIT_LENGTH = 400;

export function headingOf(
  { path, lines, document, savedLines }: Snapshot,
  isWhole: boolean,
  cursor: Cursor | undefined,
  notes: readonly (string | undefined)[],
): string {
  const parts = [
    isWhole ? `${path} (${counted(lines.length, "line")})` : path,
    savedLines && `unsaved${describeChanges(savedLines, lines)}: change it with edit_buffer`,
    document.conflict && "conflict: the disk changed too",
    document.synced === false && "not synced: the editor did not answer",
    cursor && describeCursor(cursor),
    ...notes,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The cursor's line, or those of its selection. One that ends at the start of a line leaves that line out. */
export function linesOfCursor({ line, selection }: Cursor): LineRange {
  if (!selection) return [line, line];
  const { start, end } = selection;
  return [start.line, Math.max(start.line, end.character === 0 ? end.line - 1 : end.line)];
}

function describeCursor(cursor: Cursor): string {
  const { line, column, source, ageMs, selection } = cursor;
  const place = `cursor ${line + 1}:${column + 1} (${source}, ${describeAge(ageMs)} ago)`;
  return selection ? `selection ${showRange(linesOfCursor(cursor))} · ${place}` : place;
}

function describeAge(ageMs: number): string {
  const seconds = Math.round(ageMs / 1000);
  if (seconds < 120) return `${seconds}s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)}m` : `${Math.round(seconds / 3600)}h`;
}

function describeChanges(saved: Lines, lines: Lines): string {
  const ranges = changedRanges(saved, lines);
  if (ranges.length === 0) return "";
  const rest = ranges.length > MAX_LISTED_RANGES ? ` and ${ranges.length - MAX_LISTED_RANGES} more places` : "";
  const noun = ranges.length === 1 && ranges[0]![0] === ranges[0]![1] ? "line" : "lines";
  return ` at ${noun} ${ranges.slice(0, MAX_LISTED_RANGES).map(showRange).join(", ")}${rest}`;
}

/** The lines of `lines` that `saved` lacks. A deletion counts at the line after it. */
function changedRanges(saved: Lines, lines: Lines): LineRange[] {
  const changes = diffArrays(saved as string[], lines as string[], { maxEditLength: MAX_EDIT_LENGTH });
  const lastLine = Math.max(0, lines.length - 1);
  if (!changes) {
    const first = Math.min(lastLine, commonStart(saved, lines));
    return [[first, Math.max(first, lastLine - commonStart(saved.toReversed(), lines.toReversed()))]];
  }
  const ranges: [number, number][] = [];
  let line = 0;
  for (const { added, removed, count } of changes) {
    if (added || removed) {
      const first = Math.min(line, lastLine);
      const last = added ? line + count - 1 : first;
      const previous = ranges.at(-1);
      if (previous && previous[1] >= first - 1) previous[1] = Math.max(previous[1], last);
      else ranges.push([first, last]);
    }
    if (!removed) line += count;
  }
  return ranges;
}
