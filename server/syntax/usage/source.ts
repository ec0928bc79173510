import type { Code } from "../embedded/code.ts";
import { LineStarts } from "../line-starts.ts";

/** A file's code, with the way between its offsets and the file's 0-based lines. */
export class Source {
  readonly path: string;
  readonly text: string;
  private readonly starts: LineStarts;
  private readonly embedded: Code | undefined;

  /** `embedded` is for a file of which only some is code. */
  constructor(path: string, lines: readonly string[], embedded?: Code) {
    this.path = path;
    this.text = embedded?.text ?? lines.join("\n");
    this.starts = new LineStarts(lines);
    this.embedded = embedded;
  }

  offsetOf(line: number, column: number): number {
    const offset = this.starts.offsetOf(line, column);
    return this.embedded?.fromFile(offset) ?? offset;
  }

  /** Whether the code at an offset stands for markup. */
  isMarkup(offset: number): boolean {
    return this.embedded?.declaresAt(offset) === false;
  }

  lineOf(offset: number): number {
    return this.starts.lineOf(this.embedded?.toFile(offset) ?? offset);
  }
}
