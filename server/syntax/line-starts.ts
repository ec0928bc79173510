import type { Lines } from "../../protocol/lines.ts";

/** The way between the offsets of a text and its 0-based lines. */
export class LineStarts {
  private readonly starts: Uint32Array;

  constructor(lines: Lines) {
    this.starts = new Uint32Array(lines.length + 1);
    for (let line = 0; line < lines.length; line++)
      this.starts[line + 1] = this.starts[line]! + lines[line]!.length + 1;
  }

  offsetOf(line: number, column: number): number {
    return (this.starts[line] ?? this.starts.at(-1)! - 1) + column;
  }

  lineOf(offset: number): number {
    let low = 0;
    let high = this.starts.length - 2;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
