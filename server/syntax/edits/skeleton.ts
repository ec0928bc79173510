// The few lines that must be parsed after a change: the changed ones, their neighbours, and the frames of the blocks
// around them. The units left out are holes, whose facts carry over.
import type { Lines } from "../../../protocol/lines.ts";
import { LineFlag } from "../facts.ts";
import type { Change } from "./change.ts";
import type { Version } from "./version.ts";

export interface Skeleton {
  readonly lines: Lines;
  /** For each of `lines`, its line in the new text. */
  readonly rows: readonly number[];
  readonly holes: readonly Hole[];
  /** Where the changed lines start in `lines`. */
  readonly changeAt: number;
  /** Whether any of the lines was damaged before the change. */
  readonly holdsDamage: boolean;
}

interface Hole {
  /** In the old text. The line at `end` starts the unit that follows. */
  readonly start: number;
  end: number;
  /** Where that unit starts in the skeleton. */
  readonly at: number;
}

/** The old lines from the code before a change to the code after it, whose parse the change may alter directly. */
export function reachOf({ facts: { lineFlags } }: Version, change: Change): { first: number; last: number } {
  let first = change.start - 1;
  while (first > 0 && !(lineFlags[first]! & LineFlag.code)) first--;
  let last = change.oldEnd;
  while (last < lineFlags.length && !(lineFlags[last]! & LineFlag.code)) last++;
  return { first: Math.max(first, 0), last };
}

/** With `keepDamage`, no hole holds a damaged line. */
export function skeletonOf(old: Version, text: Lines, change: Change, keepDamage: boolean): Skeleton {
  const { first, last } = reachOf(old, change);
  const rows: number[] = [];
  const holes: Hole[] = [];
  let holdsDamage = old.damaged.subarray(change.start, change.oldEnd).includes(1);
  let nextDamage = keepDamage ? old.damaged.indexOf(1) : -1;
  const walk = (from: number, to: number, shift: number): void => {
    for (let line = from; line < to; ) {
      const end = line + old.layout.lengths[line]!;
      if (nextDamage >= 0 && nextDamage < line) nextDamage = old.damaged.indexOf(1, line);
      if (end === line || (end > first && line <= last) || (nextDamage >= 0 && nextDamage < end)) {
        holdsDamage ||= old.damaged[line] === 1;
        rows.push(line++ + shift);
        continue;
      }
      const previous = holes[holes.length - 1];
      if (previous?.end === line) previous.end = end;
      else holes.push({ start: line, end, at: rows.length });
      line = end;
    }
  };
  walk(0, change.start, 0);
  const changeAt = rows.length;
  for (let row = change.start; row < change.newEnd; row++) rows.push(row);
  walk(change.oldEnd, old.lines.length, change.newEnd - change.oldEnd);
  return { lines: rows.map((row) => text[row]!), rows, holes, changeAt, holdsDamage };
}
