import type { ValueKind } from "./header.ts";
import type { Track } from "./track.ts";

/** How an entry's value is kept. The forms 0 and 1 are the value itself. */
const [PACKED, TEXT] = [2, 3];
const FORMS = 4;
const KINDS: ValueKind[] = ["bits", "real", "string"];
const DIGIT_ZERO = 0x30;
const LEVEL_DIGITS: Buffer = Buffer.from("01");
const LOW_BITS = 0x01010101;
const ALL_ZEROS = 0x30303030;
/** Multiplying by it gathers the low bits of four bytes in the top byte. */
const GATHER = 0x01020408;
/** At `4 + n`, the bytes of a word that hold the first `n` digits. */
const DIGIT_MASKS: Int32Array = Int32Array.of(0, 0, 0, 0, 0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1);
/** Room for an entry's two numbers. */
const HEAD_BYTES = 16;
const NO_ENTRIES: Buffer = Buffer.alloc(0);

/** Told before a log grows by `bytes`. It may drop the log instead. */
export type Reserve = (log: ChangeLog, bytes: number) => void;

/** Beyond it, a time and a form do not fit one double. */
export const LATEST_LOGGED_TIME: number = Number.MAX_SAFE_INTEGER / FORMS;

/**
 * Every entry of one identifier code, in about a quarter of the room that its text takes. An entry is the ticks since
 * the last one with its form, then for `PACKED` a count and eight digits to a byte, or for `TEXT` a count with the
 * kind, and the text. Numbers take seven bits to a byte.
 */
export class ChangeLog {
  isDropped = false;
  bytes: Buffer = NO_ENTRIES;
  length = 0;
  #size = 0;
  #time = 0;
  readonly #reserve: Reserve;

  constructor(reserve: Reserve) {
    this.#reserve = reserve;
  }

  /** `text` has eight bytes to spare after `end`. */
  append(time: number, kind: ValueKind, text: DataView, start: number, end: number): void {
    const count = end - start;
    if (HEAD_BYTES + count > this.#size - this.length && !this.#grow(HEAD_BYTES + count)) return;
    const { bytes, length } = this;
    const head = (time - this.#time) * FORMS;
    this.#time = time;
    if (kind === "bits") {
      const level = text.getUint8(start) ^ DIGIT_ZERO;
      const isLevel = count === 1 && level <= 1;
      const out = writeNumber(bytes, length, head + (isLevel ? level : PACKED));
      this.length = isLevel ? out : pack(bytes, writeNumber(bytes, out, count), text, start, end);
      if (this.length > 0) return;
    }
    let out = writeNumber(bytes, writeNumber(bytes, length, head + TEXT), count * KINDS.length + KINDS.indexOf(kind));
    for (let at = start; at < end; at++) bytes[out++] = text.getUint8(at);
    this.length = out;
  }

  drop(): void {
    this.isDropped = true;
    this.bytes = NO_ENTRIES;
    this.length = 0;
    this.#size = 0;
  }

  #grow(needed: number): boolean {
    if (this.isDropped) return false;
    const size = this.length + Math.max(needed, this.length >> 1, 256);
    this.#reserve(this, size - this.#size);
    if (this.isDropped) return false;
    const larger = Buffer.allocUnsafeSlow(size);
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.#size = size;
    return true;
  }
}

/** Returns where the bits end, or 0 if a digit is neither 0 nor 1. */
function pack(bytes: Buffer, from: number, text: DataView, start: number, end: number): number {
  let out = from;
  let strays = 0;
  for (let at = start; at < end; at += 8) {
    let first = text.getInt32(at, true) ^ ALL_ZEROS;
    let second = text.getInt32(at + 4, true) ^ ALL_ZEROS;
    if (end - at < 8) {
      first &= DIGIT_MASKS[4 + end - at]!;
      second &= DIGIT_MASKS[end - at]!;
    }
    strays |= first | second;
    bytes[out++] = Math.imul(first | (second << 4), GATHER) >>> 24;
  }
  return (strays & ~LOW_BITS) === 0 ? out : 0;
}

/** Returns where the number ends. */
function writeNumber(bytes: Buffer, from: number, number: number): number {
  let out = from;
  let large = number;
  // Shifting is faster, but only good for 31 bits.
  for (; large >= 2 ** 31; large = Math.floor(large / 128)) bytes[out++] = large | 128;
  let rest = large | 0;
  for (; rest > 127; rest >>= 7) bytes[out++] = rest | 128;
  bytes[out] = rest;
  return out + 1;
}

/** Gives a log's entries to a track, as the scanner would have. */
export class LogPlayer {
  /** Of the next entry; infinite after the last. */
  time = 0;
  #form = 0;
  #at = 0;
  #digits: Buffer = Buffer.alloc(0);
  readonly #log: ChangeLog;
  readonly #track: Track;

  constructor(log: ChangeLog, track: Track) {
    this.#log = log;
    this.#track = track;
    this.#readHead();
  }

  playEntry(): void {
    if (this.#form === PACKED) this.#playPacked(this.#readNumber());
    else if (this.#form === TEXT) this.#playText(this.#readNumber());
    else this.#track.record("bits", LEVEL_DIGITS, this.#form, this.#form + 1);
    this.#readHead();
  }

  #playPacked(count: number): void {
    if (count > this.#digits.length) this.#digits = Buffer.alloc(count);
    const [bytes, digits, start] = [this.#log.bytes, this.#digits, this.#at];
    for (let at = 0; at < count; at++) digits[at] = DIGIT_ZERO | ((bytes[start + (at >> 3)]! >> (at & 7)) & 1);
    this.#at += (count + 7) >> 3;
    this.#track.record("bits", digits, 0, count);
  }

  #playText(countAndKind: number): void {
    const start = this.#at;
    this.#at += Math.floor(countAndKind / KINDS.length);
    this.#track.record(KINDS[countAndKind % KINDS.length]!, this.#log.bytes, start, this.#at);
  }

  #readHead(): void {
    if (this.#at === this.#log.length) {
      this.time = Number.POSITIVE_INFINITY;
      return;
    }
    const head = this.#readNumber();
    this.#form = head & (FORMS - 1);
    this.time += (head - this.#form) / FORMS;
  }

  #readNumber(): number {
    const { bytes } = this.#log;
    let number = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[this.#at++]!;
      number += (byte & 127) * scale;
      if (byte < 128) return number;
    }
  }
}
