/** A file's text, with the way between offsets and 0-based lines. */
export class Source {
  readonly path: string;
  readonly text: string;
  private readonly lineStarts: Uint32Array;

  constructor(path: string, lines: readonly string[]) {
    this.path = path;
    this.text = lines.join("\n");
    this.lineStarts = new Uint32Array(lines.length + 1);
    for (let line = 0; line < lines.length; line++)
      this.lineStarts[line + 1] = this.lineStarts[line]! + lines[line]!.length + 1;
  }

  offsetOf(line: number, column: number): number {
    return (this.lineStarts[line] ?? this.text.length) + column;
  }

  lineOf(offset: number): number {
    let low = 0;
    let high = this.lineStarts.length - 2;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
