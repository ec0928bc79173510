/** Is given the bytes of a line that is too long to keep. */
export interface Overflow {
  push(chunk: Buffer): void;
  end(): void;
}

/** Cuts a byte stream into lines. A line over the limit is dropped as it arrives, and reported once. */
export class LineSplitter {
  private parts: Buffer[] = [];
  private size: number = 0;
  private overflow: Overflow | undefined;

  constructor(
    private readonly maxBytes: number,
    private readonly onLine: (line: string) => void,
    private readonly onOverflow: () => Overflow | undefined,
  ) {}

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      this.add(chunk.subarray(start, end));
      this.finishLine();
      start = end + 1;
    }
    if (start < chunk.length) this.add(chunk.subarray(start));
  }

  /** Also for the stream's end, where the last line may lack its newline. */
  finishLine(): void {
    const line = (this.parts.length === 1 ? this.parts[0]! : Buffer.concat(this.parts)).toString("utf8");
    this.parts = [];
    this.size = 0;
    this.overflow?.end();
    this.overflow = undefined;
    if (line.trim() !== "") this.onLine(line);
  }

  private add(part: Buffer): void {
    const wasWithinLimit = this.size <= this.maxBytes;
    this.size += part.length;
    this.parts.push(part);
    if (this.size <= this.maxBytes) return;
    if (wasWithinLimit) this.overflow = this.onOverflow();
    for (const dropped of this.parts.splice(0)) this.overflow?.push(dropped);
  }
}
