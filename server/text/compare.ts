import type { Lines } from "../../protocol/lines.ts";

export function sameLines(a: Lines, b: Lines): boolean {
  return a === b || (a.length === b.length && commonStart(a, b) === a.length);
}

/** How many lines two texts share at their start. */
export function commonStart(a: Lines, b: Lines): number {
  const most = Math.min(a.length, b.length);
  let count = 0;
  while (count < most && a[count] === b[count]) count++;
  return count;
}

/** Whether two texts could be the same bytes in different encodings: the lines that every one reads alike agree. */
export function sameAsciiLines(a: Lines, b: Lines): boolean {
  const beyondAscii = /\P{ASCII}/u;
  const agrees = (line: string, index: number): boolean =>
    line === b[index] || (beyondAscii.test(line) && beyondAscii.test(b[index]!));
  return a.length === b.length && a.every(agrees);
}
