import type { ChangeLog } from "./change-log.ts";
import type { Recorder } from "./track.ts";

interface Receiver {
  track: Recorder | undefined;
  log: ChangeLog | undefined;
}

interface Entry extends Receiver {
  code: Buffer;
  length: number;
  hash: number;
  next: Entry | undefined;
}

const SLOT_MASK = 0xffff;
/** Up to this length, no two codes share a hash. */
const EXACT_LENGTH = 3;

export function extendHash(hash: number, byte: number): number {
  return (Math.imul(hash, 353) + byte) | 0;
}

/** Finds a code's receiver from the dump's bytes, without making a string of them. */
export class CodeTable {
  /** By a code's hash: 0, or the index of a chain. Small enough to stay in the processor's cache. */
  readonly #slots = new Uint16Array(SLOT_MASK + 1);
  readonly #chains: (Entry | undefined)[] = [undefined];

  constructor(tracks: Recorder[], logs: Iterable<[code: string, log: ChangeLog]>) {
    for (const track of tracks) this.#receiverOf(track.code).track = track;
    for (const [code, log] of logs) this.#receiverOf(code).log = log;
  }

  find(hash: number, bytes: Buffer, start: number, end: number): Receiver | undefined {
    let entry = this.#chains[this.#slots[hash & SLOT_MASK]!];
    for (; entry !== undefined; entry = entry.next) {
      if (entry.hash !== hash || entry.length !== end - start) continue;
      let same = entry.length <= EXACT_LENGTH ? entry.length : 0;
      while (same < entry.length && entry.code[same] === bytes[start + same]) same++;
      if (same === entry.length) break;
    }
    return entry;
  }

  #receiverOf(text: string): Receiver {
    const code = Buffer.from(text);
    const hash = code.reduce(extendHash, 0);
    const known = this.find(hash, code, 0, code.length);
    if (known) return known;
    // Once every index is taken, the last chain serves the remaining slot too.
    this.#slots[hash & SLOT_MASK] ||= Math.min(this.#chains.push(undefined) - 1, SLOT_MASK);
    const chain = this.#slots[hash & SLOT_MASK]!;
    const entry = { track: undefined, log: undefined, code, length: code.length, hash, next: this.#chains[chain] };
    this.#chains[chain] = entry;
    return entry;
  }
}
