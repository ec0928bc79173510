import { type MemoryBudget, WordColumn } from "./columns.ts";
import type { Part } from "./signal-index.ts";
import { ONE, type Track, wordsFor } from "./track.ts";

export interface ValueOptions {
  /** What an x or z bit becomes. With `z`, an x is 0 and a z is 1. With `mask` both are 1, and every known bit 0. */
  unknown: 0 | 1 | "z" | "mask";
  signed: boolean;
}

export type Values = {
  /** The unknown bits of the samples, up to the last that has any, in `size` bytes each. */
  masks: Uint8Array;
  size: number;
} & (
  | /** Little-endian integers of `size` bytes each, which is 8 up to a width of 64. */
  { kind: "bits"; width: number; bytes: Uint8Array; isEvent: boolean }
  | { kind: "real"; numbers: Float64Array }
  | { kind: "string"; strings: string[]; indices: BigUint64Array }
);

export interface TrackedPart extends Omit<Part, "variable"> {
  track: Track;
}

const NAN_WORDS: Uint32Array = new Uint32Array(Float64Array.of(Number.NaN).buffer);

/** Collects the samples of one signal. */
export class Probe {
  readonly #parts: TrackedPart[];
  readonly #width: number;
  readonly #options: ValueOptions;
  readonly #column: WordColumn;
  readonly #masks: WordColumn;
  readonly #isEvent: boolean;
  /** Since the last edge. */
  #hasFired = false;

  constructor(parts: TrackedPart[], width: number, options: ValueOptions, budget: MemoryBudget) {
    const { track } = parts[0]!;
    this.#parts = parts;
    this.#width = width;
    this.#options = options;
    this.#column = new WordColumn(wordsFor(width), budget);
    this.#masks = new WordColumn(wordsFor(width), budget);
    this.#isEvent = track.isEvent;
    track.listeners.push(() => {
      if (track.isEvent) this.#hasFired ||= track.levelOf(0) === ONE;
      else if (!track.hasValue && track.kind !== "bits") this.#blankEarlierRows(track);
    });
  }

  sample(): void {
    const row = this.#column.addRow();
    const parts = this.#parts;
    if (this.#isEvent) this.#column.words[row] = Number(this.#hasFired && this.#options.unknown !== "mask");
    else for (let at = 0; at < parts.length; at++) this.#write(parts[at]!, row);
    this.#hasFired = false;
  }

  /** Passes an edge outside the window. */
  skip(): void {
    this.#hasFired = false;
  }

  clear(): void {
    this.#column.clear();
    this.#masks.clear();
  }

  values(): Values {
    const { kind, strings, isEvent } = this.#parts[0]!.track;
    const column = this.#column;
    const unknown = { masks: this.#masks.bytes(), size: 4 * column.stride };
    if (kind === "bits") {
      if (this.#options.signed) this.#extendSigns();
      return { ...unknown, kind, width: this.#width, bytes: column.bytes(), isEvent };
    }
    // A string's declared width can make its rows longer than the two words that count.
    const words = column.stride === 2 ? column.words : column.words.filter((_, at) => at % column.stride < 2);
    if (kind === "real") return { ...unknown, kind, numbers: new Float64Array(words.buffer, 0, column.rows) };
    const indices = new BigUint64Array(words.buffer, 0, column.rows);
    return { ...unknown, kind, strings: [...strings.keys()], indices };
  }

  /** Only the first entry settles that a signal is a real or a string. Until then it was nan, or empty. */
  #blankEarlierRows(track: Track): void {
    const { words, rows, stride } = this.#column;
    if (rows === 0) return;
    const blank = track.kind === "real" ? NAN_WORDS : [track.indexOf(""), 0];
    for (let row = 0; row < rows; row++) words.set(blank, row * stride);
  }

  #write({ track, from, to, width }: TrackedPart, row: number): void {
    const { words } = this.#column;
    if (track.kind !== "bits") {
      words[row] = track.ones[0]!;
      words[row + 1] = track.ones[1]!;
      if (!track.hasValue) this.#markUnknown(row, 0, 1);
      return;
    }
    for (let done = 0; done < width; ) {
      const source = from + done;
      const target = to + done;
      const count = Math.min(width - done, 32 - (source & 31), 32 - (target & 31));
      const kept = -1 >>> (32 - count);
      let bits = (track.ones[source >> 5]! >>> source) & kept;
      const unknown = track.hasUnknownBits ? (track.unknown[source >> 5]! >>> source) & kept : 0;
      const { unknown: mode } = this.#options;
      if (mode === "mask") bits = unknown;
      else if (unknown !== 0) {
        if (mode !== "z") bits = mode === 0 ? bits & ~unknown : bits | unknown;
        this.#markUnknown(row, target >> 5, unknown << target);
      }
      words[row + (target >> 5)]! |= bits << target;
      done += count;
    }
  }

  #markUnknown(row: number, word: number, bits: number): void {
    while (this.#masks.rows < this.#column.rows) this.#masks.addRow();
    this.#masks.words[row + word]! |= bits;
  }

  #extendSigns(): void {
    const { words, stride, rows } = this.#column;
    const [signWord, signBit] = [(this.#width - 1) >> 5, (this.#width - 1) & 31];
    for (let row = 0; row < rows * stride; row += stride) {
      if (((words[row + signWord]! >>> signBit) & 1) === 0) continue;
      words[row + signWord]! |= -1 << signBit;
      for (let word = signWord + 1; word < stride; word++) words[row + word] = -1;
    }
  }
}
