import { LATEST_LOGGED_TIME } from "./change-log.ts";
import { type CodeTable, extendHash } from "./code-table.ts";
import type { ValueKind } from "./header.ts";
import { type ByteStream, SPACE, TextWindow } from "./text-window.ts";

/** In the file's ticks: a bigint only from 2^53 on. */
export type Time = number | bigint;

export interface ScanListener {
  /** Every change at `time` has been recorded. */
  finishTime(time: Time): void;
  /** At `$dumpoff` and `$dumpon`, before the values that they list. */
  setDumping?(isOn: boolean, time: Time): void;
  /** Asked now and then; the rest of the file is left unread once it holds. */
  isSatisfied(): boolean;
}

export interface BodyStart {
  bodyOffset: number;
  /** Whether a code at the very end of the file may be the stump of another. */
  startsLongerCode(code: string): boolean;
}

export interface ScanReport {
  changes: number;
  firstTime: Time | undefined;
  lastTime: Time;
  /** False if the listener was satisfied before the end. */
  isWhole: boolean;
  /** Whether it ends in the middle of a line. */
  isCut: boolean;
  /** False if dumping was off, or a time was fractional, too large for a log, or earlier than the one before. */
  isLogged: boolean;
  warnings: string[];
}

const [OTHER, BLANK, SCALAR, VECTOR, REAL, STRING, TIMESTAMP, KEYWORD] = [0, 1, 2, 3, 4, 5, 6, 7];
/** What a statement is, by its first byte. */
const STATEMENTS: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte).toLowerCase();
  if (byte <= SPACE) return BLANK;
  if ("01xzuwlh-".includes(letter)) return SCALAR;
  return { b: VECTOR, r: REAL, s: STRING, "#": TIMESTAMP, $: KEYWORD }[letter] ?? OTHER;
});
/** A bit that 0, 1, x and z have, and that space, tab and the line ends lack; once for each of four bytes. */
const DIGIT_BITS = 0x10101010;
const SAFE_DIGITS = 15;
const NOT_FIRED: Buffer = Buffer.from("0");

/** One pass over a dump's value changes, which feeds the tracks and logs of the given codes and only steps over the rest. */
export class Scanner {
  readonly #window: TextWindow;
  readonly #listener: ScanListener;
  readonly #codes: CodeTable;
  #time: Time = 0;
  #firstTime: Time | undefined;
  #changes = 0;
  #inComment = false;
  /** Within `$dumpvars` or its like, which restate values. */
  #inCheckpoint = false;
  #isLogging = true;
  #isWhole = false;
  /** Where the first statement that is not yet scanned starts in the window. */
  #at = 0;
  #view: DataView = new DataView(new ArrayBuffer(0));
  #stopsAtNextTime = false;
  #hasStopped = false;
  readonly #start: BodyStart;
  readonly #warnings = new Map<string, string>();

  constructor(stream: ByteStream, start: BodyStart, codes: CodeTable, listener: ScanListener) {
    this.#window = new TextWindow(stream);
    this.#start = start;
    this.#listener = listener;
    this.#codes = codes;
  }

  /** The time whose changes are read next. */
  get time(): Time {
    return this.#time;
  }

  run(): ScanReport {
    this.#read();
    return this.report();
  }

  /** Reads the changes of one time. False if that was the last. */
  step(): boolean {
    this.#stopsAtNextTime = true;
    this.#hasStopped = false;
    if (!this.#isWhole && this.#window.length > 0) this.#at = this.#scan(this.#at);
    this.#read();
    return this.#hasStopped;
  }

  report(): ScanReport {
    return {
      changes: this.#changes,
      firstTime: this.#firstTime,
      lastTime: this.#time,
      isWhole: this.#isWhole,
      isCut: this.#warnings.has("cut"),
      isLogged: this.#isLogging,
      warnings: [...this.#warnings.values()],
    };
  }

  #read(): void {
    const window = this.#window;
    while (!this.#hasStopped && !this.#isWhole && !this.#listener.isSatisfied()) {
      this.#isWhole = !window.slide(this.#at);
      const from = Math.max(0, this.#start.bodyOffset - window.offset);
      if (this.#isWhole) this.#scanTail(from);
      else this.#scanAnew(Math.min(window.limit, from));
    }
    if (!this.#hasStopped) this.#listener.finishTime(this.#time);
  }

  #scanTail(from: number): void {
    const window = this.#window;
    const tail = window.bytes.toString("utf8", from, window.length).trim();
    if (tail === "" || tail === "$end") return;
    const words = tail.split(/\s+/);
    const isChange = words.length > 1 || STATEMENTS[tail.charCodeAt(0)] === SCALAR;
    const isWhole = isChange
      ? !this.#start.startsLongerCode(words[1] ?? tail.slice(1))
      : /^#\d+$/.test(tail) && BigInt(tail.slice(1)) > this.#time;
    if (isWhole && window.closeLastWord()) this.#scanAnew(from);
    this.#warn("cut", `it ends in the middle of a line, so it may be truncated; read up to time ${this.#time}`);
  }

  #scanAnew(from: number): void {
    const { bytes } = this.#window;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#at = this.#scan(from);
  }

  /** The hot loop, kept in one piece for speed. Returns where the first unfinished statement starts. */
  #scan(from: number): number {
    const { bytes, limit } = this.#window;
    const view = this.#view;
    const codes = this.#codes;
    let changes = 0;
    let at = this.#inComment ? this.#skipComment(from) : from;
    while (at < limit) {
      const start = at;
      const statement = STATEMENTS[bytes[at++]!]!;
      if (statement === BLANK) continue;
      if (statement === VECTOR) {
        let gaps = ~view.getInt32(at, true) & DIGIT_BITS;
        while (gaps === 0 && at < limit) {
          at += 4;
          gaps = ~view.getInt32(at, true) & DIGIT_BITS;
        }
        at += (31 - Math.clz32(gaps & -gaps)) >> 3;
      } else if (statement === OTHER || statement >= TIMESTAMP) {
        at = statement === TIMESTAMP ? this.#readTime(at) : this.#skipWord(start);
        if (this.#hasStopped) break;
        continue;
      }
      if (statement !== SCALAR) while (at < limit && bytes[at]! > SPACE) at++;
      const valueEnd = at;
      while (at < limit && bytes[at]! <= SPACE) at++;
      if (at >= limit) {
        at = start;
        break;
      }
      const codeStart = at;
      let hash = 0;
      for (let byte = bytes[at]!; byte > SPACE; byte = bytes[++at]!) hash = extendHash(hash, byte);
      const receiver = codes.find(hash, bytes, codeStart, at);
      if (receiver !== undefined) {
        const kind: ValueKind = statement === REAL ? "real" : statement === STRING ? "string" : "bits";
        const valueStart = statement === SCALAR ? start : start + 1;
        if (this.#inCheckpoint && receiver.track?.isEvent) receiver.track.record(kind, NOT_FIRED, 0, 1);
        else receiver.track?.record(kind, bytes, valueStart, valueEnd);
        if (this.#isLogging) receiver.log?.append(this.#time as number, kind, view, valueStart, valueEnd);
      }
      changes++;
      at++;
    }
    this.#changes += changes;
    return at;
  }

  #readTime(start: number): number {
    const { bytes } = this.#window;
    let end = start;
    let ticks = 0;
    for (let digit = bytes[end]! - 0x30; digit >= 0 && digit <= 9; digit = bytes[++end]! - 0x30) {
      ticks = ticks * 10 + digit;
    }
    if (end > start && end - start <= SAFE_DIGITS && bytes[end]! <= SPACE) {
      this.#advance(ticks);
      return end;
    }
    while (bytes[end]! > SPACE) end++;
    const time = parseRareTime(bytes.toString("latin1", start, end));
    if (time === undefined) return this.#skipWord(start - 1);
    this.#advance(time);
    return end;
  }

  #advance(time: Time): void {
    this.#firstTime ??= time;
    if (time === this.#time) return;
    if (time < this.#time) this.#warn("order", `time runs backwards, from ${this.#time} to ${time}`);
    this.#isLogging &&= Number.isInteger(time) && time > this.#time && time < LATEST_LOGGED_TIME;
    this.#listener.finishTime(this.#time);
    this.#time = time;
    this.#inCheckpoint = false;
    this.#hasStopped = this.#stopsAtNextTime;
  }

  #skipWord(start: number): number {
    const { bytes, offset } = this.#window;
    const end = this.#endOfWord(start);
    if (STATEMENTS[bytes[start]!] !== KEYWORD) {
      this.#warn("junk", `it holds text that is no value change, first at byte ${offset + start}; that was skipped`);
      return end;
    }
    const hasText = /^\$(comment|date|version|timescale|scope|var|attrbegin|timezero|vcdclose)$/;
    const keyword = bytes.toString("latin1", start, end);
    if (hasText.test(keyword)) return this.#skipComment(end);
    this.#inCheckpoint = keyword.startsWith("$dump");
    if (keyword === "$dumpoff") {
      this.#isLogging = false;
      this.#warn("off", `dumping was turned off at time ${this.#time}; no cycle is counted while it is off`);
    }
    if (/^\$dump(on|off)$/.test(keyword)) this.#listener.setDumping?.(keyword === "$dumpon", this.#time);
    return end;
  }

  #skipComment(from: number): number {
    const { bytes, limit } = this.#window;
    const found = bytes.subarray(0, limit).indexOf("$end", from);
    this.#inComment = found < 0;
    return found < 0 ? limit : this.#endOfWord(found);
  }

  #endOfWord(start: number): number {
    let end = start;
    while (this.#window.bytes[end]! > SPACE) end++;
    return end;
  }

  #warn(topic: string, message: string): void {
    if (!this.#warnings.has(topic)) this.#warnings.set(topic, message);
  }
}

/** A time with a fraction, or too long for a double. */
function parseRareTime(text: string): Time | undefined {
  if (!/^\d{1,20}(\.\d*)?(e[+-]?\d)?$/i.test(text)) return undefined;
  return /^\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
}
