// Between two questions, a person may edit places that lie far apart. Taken as one change, all the lines between them would
// be parsed, and an error among those would spread to them all.
import type { Lines } from "../../../protocol/lines.ts";
import { type Change, findChange } from "./change.ts";

/** A change of fewer lines is not worth splitting. */
const MIN_SPLIT_LINES: number = 100;
const ANCHOR_LINES: number = 12;
const MAX_SHIFT: number = 500;
/** A text that was changed in more than about eight places is better read in larger pieces. */
const MAX_SPLITS: number = 3;

/** Texts that lead from `old` to `lines` by one place each. The last is `lines`. */
export function stepsBetween(old: Lines, lines: Lines, splits: number = MAX_SPLITS): Lines[] {
  const change = splits > 0 ? findChange(old, lines) : undefined;
  const between = change && withFirstHalf(old, lines, change);
  return between ? [...stepsBetween(old, between, splits - 1), ...stepsBetween(between, lines, splits - 1)] : [lines];
}

/** The new text up to some untouched lines in the middle of the change, and the old text from there. */
function withFirstHalf(old: Lines, lines: Lines, { start, oldEnd, newEnd }: Change): Lines | undefined {
  if (Math.min(oldEnd, newEnd) - start < MIN_SPLIT_LINES) return undefined;
  const middle = (start + oldEnd) >> 1;
  const anchor = old.slice(middle, middle + ANCHOR_LINES);
  for (let distance = 0; distance <= MAX_SHIFT; distance++) {
    for (const at of [middle + distance, middle - distance]) {
      const isAnchor = at >= start && at < newEnd && anchor.every((text, offset) => lines[at + offset] === text);
      if (isAnchor) return lines.slice(0, at).concat(old.slice(middle));
    }
  }
  return undefined;
}
