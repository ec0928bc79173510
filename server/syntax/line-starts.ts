import type { Lines } from "../../protocol/lines.ts";
import type { Span } from "./line-flags.ts";

/** The way between the offsets of a text and its 0-based lines. */
export class LineStarts {
  private readonly starts: Uint32Array;
  /** Most offsets are on the line of the one before. */
  private latest: number = 0;

  constructor(lines: Lines) {
    this.starts = new Uint32Array(lines.length + 1);
    for (let line = 0; line < lines.length; line++)
      this.starts[line + 1] = this.starts[line]! + lines[line]!.length + 1;
  }

  offsetOf(line: number, column: number): number {
    return (this.starts[line] ?? this.starts.at(-1)! - 1) + column;
  }

  /** It may end after the last line's break, at the start of a line that is not there. */
  spanOf(start: number, end: number): Span {
    const { starts } = this;
    const startLine = this.lineOf(start, starts.length - 1);
    const endLine = end < (starts[startLine + 1] ?? 0) ? startLine : this.lineOf(end, starts.length - 1);
    return { startLine, startColumn: start - starts[startLine]!, endLine, endColumn: end - starts[endLine]! };
  }

  lineOf(offset: number, lastLine: number = this.starts.length - 2): number {
    const { starts, latest } = this;
    if (latest < lastLine && starts[latest]! <= offset && offset < starts[latest + 1]!) return latest;
    let low = 0;
    let high = lastLine;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    this.latest = low;
    return low;
  }
}
