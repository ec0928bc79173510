import { type MemoryBudget, WordColumn } from "./columns.ts";
import type { Part } from "./signal-index.ts";
import { type Track, wordsFor } from "./track.ts";

export interface ValueOptions {
  /** What an x or z bit becomes. With `mask` it is 1, and every known bit 0. */
  unknown: 0 | 1 | "mask";
  signed: boolean;
}

export type Values =
  /** Little-endian integers of `size` bytes each, which is 8 up to a width of 64. */
  | { kind: "bits"; width: number; size: number; bytes: Uint8Array }
  | { kind: "real"; numbers: Float64Array }
  | { kind: "string"; strings: string[]; indices: BigUint64Array };

export interface TrackedPart extends Omit<Part, "variable"> {
  track: Track;
}

/** Collects the samples of one signal. */
export class Probe {
  readonly #parts: TrackedPart[];
  readonly #width: number;
  readonly #options: ValueOptions;
  readonly #column: WordColumn;

  constructor(parts: TrackedPart[], width: number, options: ValueOptions, budget: MemoryBudget) {
    this.#parts = parts;
    this.#width = width;
    this.#options = options;
    this.#column = new WordColumn(wordsFor(width), budget);
    for (const part of parts) {
      part.track.listeners.push(() => {
        if (!part.track.hasValue) this.#fillEarlierRows(part);
      });
    }
  }

  sample(): void {
    const row = this.#column.addRow();
    const parts = this.#parts;
    for (let at = 0; at < parts.length; at++) if (parts[at]!.track.hasValue) this.#write(parts[at]!, row);
  }

  values(): Values {
    const { kind, strings } = this.#parts[0]!.track;
    const column = this.#column;
    if (kind === "bits") {
      if (this.#options.signed) this.#extendSigns();
      return { kind, width: this.#width, size: 4 * column.stride, bytes: column.bytes() };
    }
    // A string's declared width can make its rows longer than the two words that count.
    const words = column.stride === 2 ? column.words : column.words.filter((_, at) => at % column.stride < 2);
    if (kind === "real") return { kind, numbers: new Float64Array(words.buffer, 0, column.rows) };
    return { kind, strings: [...strings.keys()], indices: new BigUint64Array(words.buffer, 0, column.rows) };
  }

  /** An edge before a signal's first entry takes that entry. */
  #fillEarlierRows(part: TrackedPart): void {
    for (let row = 0; row < this.#column.rows; row++) this.#write(part, row * this.#column.stride);
  }

  #write({ track, from, to, width }: TrackedPart, row: number): void {
    const { words } = this.#column;
    if (track.kind !== "bits") {
      words[row] = track.ones[0]!;
      words[row + 1] = track.ones[1]!;
      return;
    }
    for (let done = 0; done < width; ) {
      const source = from + done;
      const target = to + done;
      const count = Math.min(width - done, 32 - (source & 31), 32 - (target & 31));
      const bits = (this.#wordOf(track, source >> 5) >>> (source & 31)) & (-1 >>> (32 - count));
      words[row + (target >> 5)]! |= bits << (target & 31);
      done += count;
    }
  }

  #wordOf(track: Track, word: number): number {
    if (this.#options.unknown === 0) return track.ones[word]!;
    return this.#options.unknown === 1 ? track.ones[word]! | track.unknown[word]! : track.unknown[word]!;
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
