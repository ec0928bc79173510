// The code that a file holds, as a text of its own, and the way between the two.

interface Piece {
  /** Where it starts in the code, and in the file. */
  readonly start: number;
  readonly origin: number;
  readonly length: number;
}

export class Code {
  /** The id of its language. */
  language: string;
  text = "";
  private readonly pieces: Piece[] = [];
  /** How many pieces may declare something. They are in the file's order. */
  private declaring = Infinity;

  constructor(language: string) {
    this.language = language;
    this.add("\n", 0);
  }

  /** Adds text that stands at an offset of the file, or stands for what is there. */
  add(text: string, origin: number): this {
    this.pieces.push({ start: this.text.length, origin, length: text.length });
    return this.join(text);
  }

  /** Adds punctuation that the file does not have. */
  join(text: string): this {
    this.text += text;
    return this;
  }

  /** What is added from now on only uses names. */
  endDeclarations(): void {
    this.declaring = this.pieces.length;
  }

  declaresAt(offset: number): boolean {
    return offset < (this.pieces[this.declaring]?.start ?? Infinity);
  }

  toFile(offset: number): number {
    const { start, origin, length } = this.pieceBefore("start", offset, this.pieces.length);
    return origin + Math.min(offset - start, length);
  }

  /** Only for the places of declarations. */
  fromFile(offset: number): number {
    const { start, origin, length } = this.pieceBefore("origin", offset, Math.min(this.declaring, this.pieces.length));
    return start + Math.min(offset - origin, length);
  }

  private pieceBefore(key: "start" | "origin", offset: number, count: number): Piece {
    let low = 0;
    let high = count - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.pieces[middle]![key] <= offset) low = middle;
      else high = middle - 1;
    }
    return this.pieces[low]!;
  }
}
