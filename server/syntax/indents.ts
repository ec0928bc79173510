// A line's level counts the less indented lines of code that it hangs under, so the width of a step never matters.
import type { Lines } from "../../protocol/lines.ts";
import { type Change, carryOver } from "./edits/change.ts";
import { LineFlag } from "./facts.ts";

const TAB_WIDTH = 8;
const MAX_LEVEL = 255;

export function measureIndents(lines: Lines, lineFlags: Uint8Array): Uint8Array {
  const indents = new Uint8Array(lines.length);
  const open: number[] = [];
  for (let line = 0; line < lines.length; line++) {
    if (lineFlags[line] !== 0) indents[line] = placeLine(open, indentWidth(lines[line]!), lineFlags[line]!);
  }
  return indents;
}

/** The same as measuring afresh, where only the lines of `change` differ in text or flags. */
export function updateIndents(
  oldLines: Lines,
  oldIndents: Uint8Array,
  lines: Lines,
  lineFlags: Uint8Array,
  change: Change,
): Uint8Array {
  const indents = carryOver(oldIndents, change);
  const open = openBefore(change.start, lines, lineFlags, indents);
  if (!open) return measureIndents(lines, lineFlags);
  const changed = [...oldLines.slice(change.start, change.oldEnd), ...lines.slice(change.start, change.newEnd)];
  const shallowest = changed.reduce(
    (least, text) => (text.trim() ? Math.min(least, indentWidth(text)) : least),
    Infinity,
  );
  for (let line = change.start; line < lines.length; line++) {
    const flags = lineFlags[line]!;
    if (flags === 0) continue;
    const width = indentWidth(lines[line]!);
    // This line hangs under none of the changed ones, and so nothing after it does.
    if (line >= change.newEnd && flags & LineFlag.code && width <= shallowest) break;
    indents[line] = placeLine(open, width, flags);
  }
  return indents;
}

/** The widths that are open before `start`, unless they are more than a level can count. */
function openBefore(start: number, lines: Lines, lineFlags: Uint8Array, indents: Uint8Array): number[] | undefined {
  const open: number[] = [];
  for (let line = start - 1, level = Infinity; line >= 0 && level > 0; line--) {
    if (indents[line]! >= level || !(lineFlags[line]! & LineFlag.code)) continue;
    level = indents[line]!;
    if (level === MAX_LEVEL) return undefined;
    open.push(indentWidth(lines[line]!));
  }
  return open.reverse();
}

export function indentWidth(text: string): number {
  let width = 0;
  for (let column = 0; ; column++) {
    const code = text.charCodeAt(column);
    if (code === 32) width++;
    else if (code === 9) width += TAB_WIDTH;
    else return width;
  }
}

/** The level of a line under the `open` widths. Only code changes those: comments stand at any column. */
function placeLine(open: number[], width: number, flags: number): number {
  let level = open.length;
  while (level > 0 && open[level - 1]! >= width) level--;
  if (flags & LineFlag.code) {
    while (open.length > level) open.pop();
    open.push(width);
  }
  return Math.min(level, MAX_LEVEL);
}
