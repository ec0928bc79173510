import type { ValueKind, Variable } from "../header.ts";
import { fillFor, LEVELS, ONE, parseReal, type Recorder, type Track, unescapeString, X } from "../track.ts";

/** The same signal in both dumps, under all the names that it has in both. */
export interface Pair {
  a: Cell;
  b: Cell;
  names: string[];
  hasDiffered: boolean;
}

/** The cells of one dump that have had an entry since the last comparison. */
export interface Changes {
  cells: Cell[];
  count: number;
}

/** Binary digits with x and z, a real as text, or a string. */
export interface HeldValue {
  kind: ValueKind;
  text: string;
}

const FIRST_ROOM = 64;
const NO_TEXT: Buffer = Buffer.alloc(0);

/** The last entry of one identifier code, kept as it was written: most are never looked at but to compare bytes. */
export class Cell implements Recorder {
  readonly code: string;
  readonly isEvent: boolean;
  readonly pairs: Pair[] = [];
  /** Is given the entries too, if this is the clock. */
  track: Track | undefined;
  /** Its place among its dump's changes, or -1 if it is not there. */
  place = -1;
  readonly #width: number;
  readonly #changes: Changes;
  #kind: ValueKind = "bits";
  #text: Buffer = NO_TEXT;
  #length = 0;

  constructor({ code, type, width }: Variable, changes: Changes) {
    this.code = code;
    this.isEvent = type === "event";
    this.#width = width;
    this.#changes = changes;
  }

  record(kind: ValueKind, bytes: Buffer, start: number, end: number): void {
    const length = end - start;
    if (length > this.#text.length) {
      this.#text = Buffer.allocUnsafe(Math.max(length, Math.min(this.#width, FIRST_ROOM)));
    }
    const text = this.#text;
    for (let at = 0; at < length; at++) text[at] = bytes[start + at]!;
    this.#kind = kind;
    this.#length = length;
    this.track?.record(kind, bytes, start, end);
    if (this.place >= 0) return;
    this.place = this.#changes.count++;
    this.#changes.cells[this.place] = this;
  }

  equals(other: Cell): boolean {
    if (this.isEvent) return this.#hasFired() === other.#hasFired();
    if (this.#kind === other.#kind && this.#length === other.#length) {
      const mine = this.#text;
      const theirs = other.#text;
      let same = 0;
      while (same < this.#length && mine[same] === theirs[same]) same++;
      if (same === this.#length) return true;
    }
    if (this.#kind !== "bits" || other.#kind !== "bits") return this.value().text === other.value().text;
    // One writer leaves out leading digits that another spells out.
    for (let bit = Math.max(this.#length, other.#length); bit >= 0; bit--) {
      if (bit < Math.max(this.#width, other.#width) && this.#levelOf(bit) !== other.#levelOf(bit)) return false;
    }
    return true;
  }

  value(): HeldValue {
    const kind = this.#kind;
    if (this.isEvent) return { kind, text: this.#hasFired() ? "1" : "0" };
    const written = this.#text.toString("latin1", 0, this.#length);
    if (kind !== "bits")
      return { kind, text: kind === "real" ? `${parseReal(kind, written)}` : unescapeString(written) };
    const digits = Array.from({ length: this.#width }, (_, bit) => "01xz"[this.#levelOf(bit)]);
    return { kind, text: digits.reverse().join("") };
  }

  #hasFired(): boolean {
    return this.place >= 0 && this.#levelOf(0) === ONE;
  }

  #levelOf(bit: number): number {
    if (this.#length === 0) return X;
    return bit < this.#length ? LEVELS[this.#text[this.#length - 1 - bit]!]! : fillFor(this.#text[0]!);
  }
}
