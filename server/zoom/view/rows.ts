// What the rows of `zoom` have in common. Lines are 0-based in the code and 1-based in the text.

import { showLine } from "../../text/shortening.ts";
import type { LineRange } from "../outline.ts";
import { sizeOf } from "../text.ts";

export function showRange([first, last]: LineRange): string {
  return first === last ? `${first + 1}` : `${first + 1}-${last + 1}`;
}

export function sourceRow(lines: readonly string[], line: number, maxLength?: number): string {
  return `${line + 1}\t${showLine(lines[line]!, maxLength)}`;
}

/** The rows for the largest count up to `most` that fit in `room`; those for 0 if none does. */
export function mostThatFit(most: number, room: number, rowsFor: (count: number) => string[]): string[] {
  let fits = 0;
  let tooMany = most + 1;
  while (tooMany - fits > 1) {
    const count = (fits + tooMany) >> 1;
    if (sizeOf(rowsFor(count)) <= room) fits = count;
    else tooMany = count;
  }
  return rowsFor(fits);
}
