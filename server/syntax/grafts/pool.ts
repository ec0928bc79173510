// The strings and terms of all versions of one buffer. Nothing is ever removed, so equal numbers mean equal things.
import { SECTIONS } from "../usage/summary.ts";
import { OPERANDS, Op } from "../usage/terms.ts";

export const TERM_WIDTH: number = SECTIONS.terms.length;

class Growing {
  private cells = new Uint32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.cells.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.cells[this.length++] = value;
  }

  get used(): Uint32Array {
    return this.cells.subarray(0, this.length);
  }
}

export class Pool {
  /** Every string, end to end, and where each ends. */
  text = "";
  readonly stringEnds = new Growing();
  /** As in a summary, except that a symbol is the string of its id. */
  readonly terms = new Growing();
  /** The cells of `terms` that hold a symbol. */
  readonly symbolCells = new Growing();
  /** A table's number is never given to another. */
  tableCount = 0;
  private readonly strings: string[] = [];
  private readonly stringNumbers = new Map<string, number>();
  private readonly termNumbers: Map<number, number>[] = [];

  constructor() {
    this.string("");
    this.term(Op.unknown, 0, 0);
    this.term(Op.nil, 0, 0);
  }

  get stringCount(): number {
    return this.strings.length;
  }

  get size(): number {
    return this.strings.length + this.terms.length / TERM_WIDTH + this.tableCount;
  }

  find(text: string): number | undefined {
    return this.stringNumbers.get(text);
  }

  textOf(string: number): string {
    return this.strings[string]!;
  }

  string(text: string): number {
    let number = this.stringNumbers.get(text);
    if (number === undefined) {
      number = this.strings.push(text) - 1;
      this.stringNumbers.set(text, number);
      this.text += text;
      this.stringEnds.push(this.text.length);
    }
    return number;
  }

  term(op: Op, a: number, b: number): number {
    this.termNumbers[op] ??= new Map();
    const known = this.termNumbers[op];
    const key = a * 2 ** 26 + b;
    let number = known.get(key);
    if (number === undefined) {
      number = this.terms.length / TERM_WIDTH;
      known.set(key, number);
      for (const [index, kind] of OPERANDS[op].entries())
        if (kind === "symbol") this.symbolCells.push(this.terms.length + 1 + index);
      for (const cell of [op, a, b]) this.terms.push(cell);
    }
    return number;
  }
}
