import { type MemoryBudget, TimeColumn, WordColumn } from "./columns.ts";
import type { Probe, TrackedPart } from "./probe.ts";
import type { Time } from "./scanner.ts";

/** When to sample. A window includes its start and excludes its end. */
export interface Timing {
  /** With `change`, once at every time at which the clock has an entry. */
  edge: "falling" | "rising" | "change";
  beginTime?: number;
  endTime?: number;
  beginCycle?: number;
  endCycle?: number;
}

export interface Edges {
  /** The same for as long as these edges are reused. */
  id: number;
  cycles: BigUint64Array;
  times: BigUint64Array | Float64Array;
  isFractional: boolean;
}

/** The edges of one clock within one window, and the probes that sample on them. */
export interface Axis {
  readonly probes: Probe[];
  readonly isPastWindow: boolean;
  /** Of the next edge, if that is known beforehand; otherwise infinite. */
  readonly nextTime: number;
  finishTime(time: Time): void;
  edges(): Edges;
}

let lastId = 0;

/** Finds the edges in the clock's entries. */
export class ClockAxis implements Axis {
  readonly probes: Probe[] = [];
  isPastWindow = false;
  readonly nextTime: number = Infinity;
  #nextCycle = 0;
  /** Edges at the present time. They are sampled once that time's changes are all in. */
  #edges = 0;
  readonly #timing: Required<Timing>;
  readonly #cycles: WordColumn;
  readonly #times: TimeColumn;

  constructor(clock: TrackedPart[], timing: Timing, budget: MemoryBudget) {
    const { edge, beginTime = 0, endTime = Infinity, beginCycle = 0, endCycle = Infinity } = timing;
    this.#timing = { edge, beginTime, endTime, beginCycle, endCycle };
    this.#cycles = new WordColumn(2, budget);
    this.#times = new TimeColumn(budget);
    for (const part of clock) part.track.listeners.push(this.#edgeCounter(part));
  }

  finishTime(time: Time): void {
    if (this.#edges === 0) return;
    const { beginTime, endTime, beginCycle, endCycle } = this.#timing;
    for (; this.#edges > 0; this.#edges--) {
      const cycle = this.#nextCycle++;
      this.isPastWindow ||= time >= endTime || cycle >= endCycle;
      if (this.isPastWindow || time < beginTime || cycle < beginCycle) continue;
      this.#cycles.addInteger(cycle);
      this.#times.add(time);
      sampleAll(this.probes);
    }
  }

  edges(): Edges {
    const times = this.#times.values();
    return { id: ++lastId, cycles: this.#cycles.integers(), times, isFractional: times instanceof Float64Array };
  }

  #edgeCounter({ track, from }: TrackedPart): () => void {
    const { edge } = this.#timing;
    const target = edge === "rising" ? 1 : 0;
    let previous = -1;
    return () => {
      const level = (track.ones[from >> 5]! >>> (from & 31)) & 1;
      if (edge === "change") this.#edges = 1;
      // An entry of a vector may be about its other bits, so there the level must be new.
      else if (level === target && (track.width === 1 || level !== previous)) this.#edges++;
      previous = level;
    };
  }
}

/** Goes through edges that an earlier batch found, at whole times. That spares replaying the clock. */
export class KnownAxis implements Axis {
  readonly probes: Probe[] = [];
  isPastWindow = false;
  nextTime = 0;
  #word = 0;
  readonly #edges: Edges;
  readonly #timeWords: Uint32Array;

  constructor(edges: Edges) {
    this.#edges = edges;
    this.#timeWords = new Uint32Array(edges.times.buffer, 0, 2 * edges.times.length);
    this.#advance();
  }

  finishTime(time: Time): void {
    while (this.nextTime === time) {
      sampleAll(this.probes);
      this.#advance();
    }
  }

  edges(): Edges {
    return this.#edges;
  }

  #advance(): void {
    const words = this.#timeWords;
    this.isPastWindow = this.#word === words.length;
    this.nextTime = this.isPastWindow ? Infinity : words[this.#word++]! + words[this.#word++]! * 2 ** 32;
  }
}

function sampleAll(probes: Probe[]): void {
  for (let at = 0; at < probes.length; at++) probes[at]!.sample();
}
