// A three-way merge of lines.
import type { Lines } from "../../protocol/lines.ts";
import { sameLines } from "./compare.ts";
import { type Hunk, hunksBetween, trimmed } from "./line-diff.ts";

/** Replaces the lines from `start` up to `end`, counted from 0. */
export interface LineEdit {
  start: number;
  end: number;
  lines: Lines;
}

export interface Merge {
  /** To the buffer, in order. */
  edits: LineEdit[];
  /** The 0-based line of each conflict's first marker, once the edits are made. */
  conflicts: number[];
}

/** The same part of the buffer (`start`, `end`) and of the disk (`newStart`, `newEnd`), which the disk has changed. */
interface Region extends Hunk {
  isChangedInBuffer: boolean;
}

/** Brings what the disk changed since `base` into the buffer. Without a base, every difference is a conflict. */
export function mergeLines(base: Lines | undefined, buffer: Lines, disk: Lines): Merge {
  const regions = base
    ? changedOnDisk(hunksBetween(base, buffer), hunksBetween(base, disk))
    : hunksBetween(buffer, disk).map((hunk) => ({ ...hunk, isChangedInBuffer: true }));
  const merge: Merge = { edits: [], conflicts: [] };
  let growth = 0;
  for (const region of regions) {
    if (sameLines(buffer.slice(region.start, region.end), disk.slice(region.newStart, region.newEnd))) continue;
    const narrow = trimmed(buffer, disk, region)!;
    // Narrowed to nothing on one side, a conflict would not show what that side has in its place.
    const { start, end, newStart, newEnd } =
      narrow.start < narrow.end && narrow.newStart < narrow.newEnd ? narrow : region;
    const theirs = disk.slice(newStart, newEnd);
    if (region.isChangedInBuffer) {
      merge.conflicts.push(start + growth);
      merge.edits.push(
        { start, end: start, lines: ["<<<<<<< buffer"] },
        { start: end, end, lines: ["=======", ...theirs, ">>>>>>> disk"] },
      );
      growth += theirs.length + 3;
    } else {
      merge.edits.push({ start, end, lines: theirs });
      growth += theirs.length - (end - start);
    }
  }
  return merge;
}

export function withEdits(lines: Lines, edits: readonly LineEdit[]): string[] {
  const parts = edits.flatMap((edit, index) => [lines.slice(edits[index - 1]?.end ?? 0, edit.start), edit.lines]);
  return [...parts, lines.slice(edits.at(-1)?.end ?? 0)].flat();
}

/** Hunks of the two sides join where they share a line of the base, or insert at the same place. */
function changedOnDisk(inBuffer: readonly Hunk[], onDisk: readonly Hunk[]): Region[] {
  const all = [...inBuffer.map((hunk) => ({ ...hunk, side: 0 })), ...onDisk.map((hunk) => ({ ...hunk, side: 1 }))];
  all.sort((a, b) => a.start - b.start || a.end - b.end);
  const regions: Region[] = [];
  /** How far each side's lines lie from the base's, after the hunks so far. */
  const shifts: [number, number] = [0, 0];
  for (let index = 0; index < all.length; ) {
    let { start, end } = all[index]!;
    const [bufferShift, diskShift] = shifts;
    const sides = new Set<number>();
    for (let hunk = all[index]; hunk; hunk = all[++index]) {
      if (sides.size > 0 && hunk.start >= end && hunk.end > start) break;
      end = Math.max(end, hunk.end);
      shifts[hunk.side] = hunk.newEnd - hunk.end;
      sides.add(hunk.side);
    }
    if (!sides.has(1)) continue;
    regions.push({
      start: start + bufferShift,
      end: end + shifts[0],
      newStart: start + diskShift,
      newEnd: end + shifts[1],
      isChangedInBuffer: sides.has(0),
    });
  }
  return regions;
}
