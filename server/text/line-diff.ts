// How one text differs from another, in whole lines. Lines are 0-based.
import type { Lines } from "../../protocol/lines.ts";

/** Lines `start` up to `end` of the older text became `newStart` up to `newEnd`. */
export interface Hunk {
  start: number;
  end: number;
  newStart: number;
  newEnd: number;
}

/** A way through both texts up to two lines, which is an earlier one, one edit, and the equal lines after it. */
interface Path {
  readonly line: number;
  readonly newLine: number;
  readonly edit?: Hunk;
  readonly from?: Path;
}

/** The search costs the square of this. Past it, the texts are matched at the lines that each has only once. */
const MAX_EDIT_LENGTH: number = 400;
const MAX_LISTED_RANGES: number = 6;

/** In order, with an unchanged line between any two. */
export function hunksBetween(before: Lines, after: Lines): Hunk[] {
  const whole = trimmed(before, after, { start: 0, end: before.length, newStart: 0, newEnd: after.length });
  if (!whole) return [];
  return (
    shortestEdit(before, after, whole) ??
    betweenUniqueLines(before, after, whole).flatMap((gap) => trimmed(before, after, gap) ?? [])
  );
}

/** Where a line of the older text is now. One that was rewritten stays among the lines that replaced it. */
export function lineAfter(hunks: readonly Hunk[], line: number): number {
  const hunk = hunks.findLast(({ start }) => start <= line);
  if (!hunk) return line;
  if (line >= hunk.end) return line + hunk.newEnd - hunk.end;
  return Math.max(hunk.newStart, Math.min(hunk.newStart + line - hunk.start, hunk.newEnd - 1));
}

/** As `lines 3-5, 9`: the 1-based lines of `after` that `before` lacks. A deletion counts at the line after it. */
export function describeChangedLines(before: Lines, after: Lines): string | undefined {
  const lastLine = Math.max(1, after.length);
  const ranges: [number, number][] = [];
  for (const { newStart, newEnd } of hunksBetween(before, after)) {
    const first = Math.min(newStart + 1, lastLine);
    const previous = ranges.at(-1);
    if (previous && previous[1] >= first - 1) previous[1] = Math.max(first, newEnd);
    else ranges.push([first, Math.max(first, newEnd)]);
  }
  if (ranges.length === 0) return undefined;
  const listed = ranges.slice(0, MAX_LISTED_RANGES).map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
  const rest = ranges.length > listed.length ? ` and ${ranges.length - listed.length} more places` : "";
  return `${ranges.length === 1 && ranges[0]![0] === ranges[0]![1] ? "line" : "lines"} ${listed.join(", ")}${rest}`;
}

/** Without the lines that both sides have at its start and end. Nothing if those are all. */
export function trimmed(before: Lines, after: Lines, { start, end, newStart, newEnd }: Hunk): Hunk | undefined {
  const room = Math.min(end - start, newEnd - newStart);
  let [head, tail] = [0, 0];
  while (head < room && before[start + head] === after[newStart + head]) head++;
  while (head + tail < room && before[end - tail - 1] === after[newEnd - tail - 1]) tail++;
  const rest = { start: start + head, end: end - tail, newStart: newStart + head, newEnd: newEnd - tail };
  return rest.start === rest.end && rest.newStart === rest.newEnd ? undefined : rest;
}

/** Myers's search, in place: to copy or hash the lines between two edits would cost far more than finding them does. */
function shortestEdit(before: Lines, after: Lines, { start, end, newStart, newEnd }: Hunk): Hunk[] | undefined {
  // With so many edits, the paths that come furthest: from the one that only adds lines to the one that only removes.
  let paths: (Path | undefined)[] = [{ line: start, newLine: newStart }];
  for (let edits = 1; edits <= MAX_EDIT_LENGTH; edits++) {
    const longer: (Path | undefined)[] = [];
    for (let removed = 0; removed <= edits; removed++) {
      const adding = (paths[removed]?.newLine ?? newEnd) < newEnd ? paths[removed] : undefined;
      const removing = (paths[removed - 1]?.line ?? end) < end ? paths[removed - 1] : undefined;
      const from = removing && !(adding && removing.line < adding.line) ? removing : adding;
      if (!from) continue;
      let line = from.line + Number(from === removing);
      let newLine = from.newLine + Number(from === adding);
      const edit = { start: from.line, end: line, newStart: from.newLine, newEnd: newLine };
      for (; line < end && newLine < newEnd && before[line] === after[newLine]; line++) newLine++;
      longer[removed] = { line, newLine, edit, from };
      if (line === end && newLine === newEnd) return hunksAlong(longer[removed]!);
    }
    paths = longer;
  }
  return undefined;
}

function hunksAlong(path: Path): Hunk[] {
  const hunks: Hunk[] = [];
  for (let { edit, from } = path; edit; { edit, from } = from!) {
    const next = hunks.at(-1);
    if (next?.start === edit.end) Object.assign(next, { start: edit.start, newStart: edit.newStart });
    else hunks.push(edit);
  }
  return hunks.reverse();
}

/** The gaps around the longest run, in the order of both texts, of lines that each has exactly once. */
function betweenUniqueLines(before: Lines, after: Lines, within: Hunk): Hunk[] {
  const inAfter = uniqueLines(after, within.newStart, within.newEnd);
  interface Match {
    line: number;
    newLine: number;
    previous: Match | undefined;
  }
  // Patience sorting: `tails[n]` is the match that ends a run of n + 1 earliest.
  const tails: Match[] = [];
  for (const [text, line] of uniqueLines(before, within.start, within.end)) {
    const newLine = inAfter.get(text) ?? -1;
    if (line < 0 || newLine < 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tails[middle]!.newLine < newLine) low = middle + 1;
      else high = middle;
    }
    tails[low] = { line, newLine, previous: tails[low - 1] };
  }
  const gaps: Hunk[] = [];
  let { end, newEnd } = within;
  for (let match = tails.at(-1); match; match = match.previous) {
    gaps.push({ start: match.line + 1, end, newStart: match.newLine + 1, newEnd });
    ({ line: end, newLine: newEnd } = match);
  }
  return [...gaps, { ...within, end, newEnd }].reverse();
}

/** Each text's line, or -1 if it has several. */
function uniqueLines(lines: Lines, start: number, end: number): Map<string, number> {
  const found = new Map<string, number>();
  for (let line = start; line < end; line++) found.set(lines[line]!, found.has(lines[line]!) ? -1 : line);
  return found;
}
