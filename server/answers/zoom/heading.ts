// The first line of `zoom`: which file, and whatever an agent must know before it relies on the text.
import type { Cursor } from "../../live/agent-cursors.ts";
import type { Snapshot } from "../../live/snapshot.ts";
import { describeChangedLines } from "../../text/line-diff.ts";
import type { LineRange } from "../../zoom/outline.ts";
import { counted } from "../../zoom/text.ts";
import { showRange } from "../../zoom/view/rows.ts";

export function headingOf(
  { path, lines, document, savedLines, sides }: Snapshot,
  isWhole: boolean,
  cursor: Cursor | undefined,
  notes: readonly (string | undefined)[],
): string {
  const unsaved = sides ? sides.user : savedLines && !document.gone && describeChangedLines(savedLines, lines);
  const parts = [
    isWhole ? `${path} (${counted(lines.length, "line")})` : path,
    savedLines && `unsaved${unsaved ? ` at ${unsaved}` : ""}: change it with edit_buffer`,
    document.gone
      ? "the file is gone from the disk: this is the editor's buffer"
      : document.conflict && `conflict: the disk changed too${sides?.disk ? `, at its ${sides.disk}` : ""}`,
    document.editorOutdated && "the editor shows an older text",
    document.notUtf8 && (document.source === "disk" ? "not UTF-8: read as Latin-1, which may hide code" : "not UTF-8"),
    document.synced === false && "not synced: the editor may hold newer text",
    cursor && describeCursor(cursor),
    cursor?.untracked,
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
