// Around an agent's own read: how the buffer differs from the disk that the agent sees.
import type { OpenDocument } from "../../live/editors/open-document.ts";
import { type Hunk, hunksBetween } from "../../text/line-diff.ts";
import { showRange, sourceRow } from "../../zoom/view/rows.ts";
import { type HookCall, maySee, remedyIfShadowed, unsavedBuffer } from "./hook-call.ts";

/** For the lines of all files of one event. */
const MAX_CHARACTERS: number = 6000;

export function describeUnsavedLines(call: HookCall, paths: string[], isSynced: boolean): string[] {
  const buffers = paths
    .flatMap((path) => unsavedBuffer(call, path) ?? [])
    .filter((buffer) => !call.agent.live.isDeniedBuffer(buffer));
  const rows = buffers.flatMap((buffer) => {
    const unsaved = `${buffer.path} has unsaved edits in the user's editor, so the disk is stale.`;
    const remedy = remedyIfShadowed(call, buffer);
    if (!maySee(call, buffer)) return `${unsaved} ${remedy ?? "Read it with zoom, and change it with edit_buffer."}`;
    const { diskChanged, gone } = buffer.diskStatus();
    const ofDisk = gone ? " The file is gone." : diskChanged ? " The disk has a change that the editor lacks." : "";
    return [
      `${unsaved}${ofDisk} ${remedy ?? "Change it with edit_buffer."}`,
      ...changeRows(buffer, MAX_CHARACTERS / buffers.length),
    ];
  });
  return rows.length > 0 && !isSynced ? [...rows, "The editor is not synced, so later edits may be missing."] : rows;
}

/** Each changed place under a heading, with the buffer's line numbers, as far as there is room. */
function changeRows({ lines, disk }: OpenDocument, room: number): string[] {
  const rows: string[] = [];
  for (const hunk of hunksBetween(disk.tryRead() ?? [], lines)) {
    for (let line = hunk.newStart - 1; line < hunk.newEnd; line++) {
      const row = line < hunk.newStart ? headingOf(hunk) : sourceRow(lines, line);
      room -= row.length + 1;
      const firstMissing = Math.min(Math.max(line, hunk.newStart) + 1, lines.length);
      if (room < 0) return [...rows, `More is unsaved from line ${firstMissing} on: zoom with this path and a line.`];
      rows.push(row);
    }
  }
  return rows;
}

function headingOf({ start, end, newStart, newEnd }: Hunk): string {
  if (start === end) return `The editor adds, ${start === 0 ? "at the top" : `after disk line ${start}`}:`;
  const replaced = `disk ${end - start === 1 ? "line" : "lines"} ${showRange([start, end - 1])}`;
  return newStart === newEnd ? `The editor has deleted ${replaced}.` : `The editor has, in place of ${replaced}:`;
}
