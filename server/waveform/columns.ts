import { UserError } from "../../protocol/errors.ts";
import type { Time } from "./scanner.ts";

export class OutOfMemory extends UserError {}

/** The bytes that the columns of one job may take between them. */
export class MemoryBudget {
  #spent = 0;
  readonly #bytes: number;
  readonly #refusal: string;

  constructor(bytes: number, contents: string, advice: string) {
    this.#bytes = bytes;
    this.#refusal = `the ${contents} need more than ${Math.round(bytes / 2 ** 20)} MB; ${advice}`;
  }

  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#spent > this.#bytes) throw new OutOfMemory(this.#refusal);
  }
}

/** A growing table with `stride` 32-bit words in each row. */
export class WordColumn {
  words: Uint32Array = new Uint32Array(0);
  rows = 0;
  readonly stride: number;
  readonly #budget: MemoryBudget;

  constructor(stride: number, budget: MemoryBudget) {
    this.stride = stride;
    this.#budget = budget;
  }

  /** Adds a row, of zeros unless it was used before, and returns the index of its first word. */
  addRow(): number {
    const start = this.rows++ * this.stride;
    if (start === this.words.length) {
      const added = Math.max(16, this.rows >> 1) * this.stride;
      this.#budget.spend(4 * added);
      const larger = new Uint32Array(start + added);
      larger.set(this.words);
      this.words = larger;
    }
    return start;
  }

  /** Adds a row that holds a whole number of up to 64 bits. */
  addInteger(value: number | bigint): void {
    const start = this.addRow();
    this.words[start] = typeof value === "number" ? value : Number(BigInt.asUintN(32, value));
    this.words[start + 1] = typeof value === "number" ? value / 2 ** 32 : Number(value >> 32n);
  }

  clear(): void {
    this.words.fill(0, 0, this.rows * this.stride);
    this.rows = 0;
  }

  bytes(): Uint8Array {
    return new Uint8Array(this.words.buffer, 0, 4 * this.stride * this.rows);
  }

  integers(): BigUint64Array {
    return new BigUint64Array(this.words.buffer, 0, this.rows);
  }
}

/** Exact whole ticks, unless the dump has a fractional time. */
export class TimeColumn {
  readonly #whole: WordColumn;
  readonly #fractional: [row: number, time: number][] = [];

  constructor(budget: MemoryBudget) {
    this.#whole = new WordColumn(2, budget);
  }

  add(time: Time): void {
    if (typeof time === "number" && !Number.isInteger(time)) this.#fractional.push([this.#whole.rows, time]);
    this.#whole.addInteger(time);
  }

  clear(): void {
    this.#whole.clear();
    this.#fractional.length = 0;
  }

  values(): BigUint64Array | Float64Array {
    if (this.#fractional.length === 0) return this.#whole.integers();
    const times = Float64Array.from(this.#whole.integers(), Number);
    for (const [row, time] of this.#fractional) times[row] = time;
    return times;
  }
}
