// A line's level counts the less indented lines of code that it hangs under, so the width of a step never matters.
import type { Lines } from "../../protocol/lines.ts";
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
