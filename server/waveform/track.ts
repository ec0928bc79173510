import type { ValueKind, Variable } from "./header.ts";

const [ZERO, ONE, UNKNOWN] = [0, 1, 2];
/** VHDL's weak levels count as levels; its other states, and anything unreadable, as unknown. */
const LEVELS: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte);
  return "0lL".includes(letter) ? ZERO : "1hH".includes(letter) ? ONE : UNKNOWN;
});

/** How many 32-bit words hold a value. Up to 64 bits take two, like a real or the number of a string. */
export function wordsFor(width: number): number {
  return Math.max(2, Math.ceil(width / 32));
}

/** The present value of one identifier code, while a dump is scanned. */
export class Track {
  readonly code: string;
  readonly width: number;
  kind: ValueKind;
  hasValue = false;
  /** The bits that are 1, lowest word first; or a real's 64 bits; or an index into `strings`. */
  readonly ones: Uint32Array;
  /** The bits that are x or z. */
  readonly unknown: Uint32Array;
  readonly strings = new Map<string, number>();
  /** Told of every entry, after it is stored and before `hasValue` is set. */
  readonly listeners: (() => void)[] = [];
  readonly #real: Float64Array;

  constructor({ code, kind, width }: Variable) {
    this.code = code;
    this.kind = kind;
    this.width = width;
    this.ones = new Uint32Array(wordsFor(width));
    this.unknown = new Uint32Array(wordsFor(width));
    this.#real = new Float64Array(this.ones.buffer, 0, 1);
  }

  /** Stores an entry that was written as `kind`. */
  record(kind: ValueKind, bytes: Buffer, start: number, end: number): void {
    // Some simulators declare a real or string parameter as a vector.
    if (!this.hasValue && this.kind === "bits") this.kind = kind;
    if (this.kind === "string") this.#setString(unescapeString(bytes.toString("latin1", start, end)));
    else if (this.kind === "real") this.#real[0] = parseReal(kind, bytes.toString("latin1", start, end));
    else this.#setBits(bytes, start, kind === "bits" ? end : start);
    for (let at = 0; at < this.listeners.length; at++) this.listeners[at]!();
    this.hasValue = true;
  }

  /** A short vector is extended with x if its first digit is unknown, and otherwise with 0. */
  #setBits(bytes: Buffer, start: number, end: number): void {
    const fill = start === end || LEVELS[bytes[start]!] === UNKNOWN ? -1 : 0;
    let at = end;
    for (let word = 0; word < this.ones.length; word++) {
      const first = Math.max(start, at - 32);
      let ones = 0;
      let unknown = fill;
      for (let digit = first; digit < at; digit++) {
        const level = LEVELS[bytes[digit]!]!;
        ones = (ones << 1) | (level & 1);
        unknown = (unknown << 1) | (level >> 1);
      }
      this.ones[word] = ones;
      this.unknown[word] = unknown;
      at = first;
    }
  }

  #setString(text: string): void {
    if (!this.strings.has(text)) this.strings.set(text, this.strings.size);
    this.ones[0] = this.strings.get(text)!;
  }
}

function parseReal(writtenAs: ValueKind, text: string): number {
  if (writtenAs === "bits") return Number(`0b${text}`);
  return text === "" ? Number.NaN : Number(text.replace(/inf(inity)?$/i, "Infinity"));
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Strings are written with C's escapes, a space as `\040`. */
function unescapeString(bytes: string): string {
  const plain = bytes.replace(/\\(?:([0-7]{3})|x([\da-fA-F]{2})|(.))/g, (_, octal, hex, letter: string) => {
    if (letter) return ESCAPES[letter] ?? letter;
    return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex, 16));
  });
  return Buffer.from(plain, "latin1").toString("utf8");
}
