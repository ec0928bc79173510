import type { ValueKind, Variable } from "./header.ts";
import { decodeText } from "./text-window.ts";

/** The low bit is the value, and the high one says that it is unknown. */
export const [ZERO, ONE, X, Z] = [0, 1, 2, 3];
/** By digit. VHDL's weak levels count as levels; its other states, and anything unreadable, as x. */
export const LEVELS: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte).toLowerCase();
  return { 0: ZERO, l: ZERO, 1: ONE, h: ONE, z: Z }[letter] ?? X;
});

/** What takes the entries of one identifier code. */
export interface Recorder {
  readonly code: string;
  /** An event has no value: each entry is one firing. */
  readonly isEvent: boolean;
  /** Stores an entry that was written as `kind`. */
  record(kind: ValueKind, bytes: Buffer, start: number, end: number): void;
}

/** How many 32-bit words hold a value. Up to 64 bits take two, like a real or the number of a string. */
export function wordsFor(width: number): number {
  return Math.max(2, Math.ceil(width / 32));
}

/** The present value of one identifier code, while a dump is scanned. */
export class Track implements Recorder {
  readonly code: string;
  readonly width: number;
  readonly isEvent: boolean;
  kind: ValueKind;
  hasValue: boolean;
  hasUnknownBits: boolean;
  /** The bits that are 1 or z, lowest word first; or a real's 64 bits; or an index into `strings`. */
  readonly ones: Uint32Array;
  /** The bits that are x or z, as all are before the first entry. */
  readonly unknown: Uint32Array;
  readonly strings = new Map<string, number>();
  /** Told of every entry, after it is stored and before `hasValue` is set. */
  readonly listeners: (() => void)[] = [];
  readonly #real: Float64Array;

  constructor({ code, type, kind, width }: Variable) {
    this.code = code;
    this.kind = kind;
    this.width = width;
    this.isEvent = type === "event";
    this.hasValue = this.isEvent;
    this.hasUnknownBits = !this.isEvent;
    this.ones = new Uint32Array(wordsFor(width));
    this.unknown = new Uint32Array(wordsFor(width)).fill(-1);
    this.#real = new Float64Array(this.ones.buffer, 0, 1);
  }

  record(kind: ValueKind, bytes: Buffer, start: number, end: number): void {
    // Some simulators declare a real or string parameter as a vector, and MyHDL an enumeration as a real.
    if (!this.hasValue && (this.kind === "bits" || kind === "string")) this.kind = kind;
    this.hasUnknownBits = false;
    if (this.kind === "string") this.ones[0] = this.indexOf(unescapeString(bytes.toString("latin1", start, end)));
    else if (this.kind === "real") this.#real[0] = parseReal(kind, bytes.toString("latin1", start, end));
    else this.#setBits(bytes, start, kind === "bits" ? end : start);
    for (let at = 0; at < this.listeners.length; at++) this.listeners[at]!();
    this.hasValue = true;
  }

  levelOf(bit: number): number {
    return ((this.ones[bit >> 5]! >>> bit) & 1) | (((this.unknown[bit >> 5]! >>> bit) & 1) << 1);
  }

  indexOf(text: string): number {
    if (!this.strings.has(text)) this.strings.set(text, this.strings.size);
    return this.strings.get(text)!;
  }

  #setBits(bytes: Buffer, start: number, end: number): void {
    const fill = start === end ? X : fillFor(bytes[start]!);
    let at = end;
    for (let word = 0; word < this.ones.length; word++) {
      const first = Math.max(start, at - 32);
      let ones = -(fill & 1);
      let unknown = -(fill >> 1);
      for (let digit = first; digit < at; digit++) {
        const level = LEVELS[bytes[digit]!]!;
        ones = (ones << 1) | (level & 1);
        unknown = (unknown << 1) | (level >> 1);
      }
      this.ones[word] = ones;
      this.unknown[word] = unknown;
      if (unknown !== 0) this.hasUnknownBits = true;
      at = first;
    }
  }
}

/** A short vector is extended with its first digit if that is unknown, and otherwise with 0. */
export function fillFor(firstDigit: number): number {
  return LEVELS[firstDigit] === ONE ? ZERO : LEVELS[firstDigit]!;
}

export function parseReal(writtenAs: ValueKind, text: string): number {
  if (writtenAs === "bits") return Number(`0b${text}`);
  return text === "" ? Number.NaN : Number(text.replace(/inf(inity)?$/i, "Infinity"));
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Strings are written with C's escapes, a space as `\040`. */
export function unescapeString(bytes: string): string {
  const plain = bytes.replace(/\\(?:([0-7]{3})|x([\da-fA-F]{2})|(.))/g, (_, octal, hex, letter: string) => {
    if (letter) return ESCAPES[letter] ?? letter;
    return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex, 16));
  });
  return decodeText(Buffer.from(plain, "latin1"));
}
