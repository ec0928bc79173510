import { type MemoryBudget, TimeColumn, WordColumn } from "./columns.ts";
import { EdgeCounter, type EdgeKind } from "./edge-counter.ts";
import type { Probe, TrackedPart } from "./probe.ts";
import type { Time } from "./scanner.ts";

/** When to sample. A window includes its start and excludes its end. */
export interface Timing {
  edge: EdgeKind;
  beginTime?: number;
  endTime?: number;
  beginCycle?: number;
  endCycle?: number;
  maxSamples?: number;
  /** The first sample is the last one up to `beginTime`, and so holds the value at the window's start. */
  startsHeld?: boolean;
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
  setDumping?(isOn: boolean, time: Time): void;
  edges(): Edges;
}

let lastId = 0;

/** Finds the edges in the clock's entries. */
export class ClockAxis implements Axis {
  readonly probes: Probe[] = [];
  isPastWindow = false;
  readonly nextTime: number = Infinity;
  #nextCycle = 0;
  readonly #counter: EdgeCounter;
  readonly #timing: Required<Timing>;
  readonly #cycles: WordColumn;
  readonly #times: TimeColumn;

  constructor(clock: TrackedPart[], timing: Timing, budget: MemoryBudget) {
    const { edge, beginTime = 0, endTime = Infinity, beginCycle = 0, endCycle = Infinity } = timing;
    const { maxSamples = Infinity, startsHeld = false } = timing;
    this.#timing = { edge, beginTime, endTime, beginCycle, endCycle, maxSamples, startsHeld };
    this.#cycles = new WordColumn(2, budget);
    this.#times = new TimeColumn(budget);
    this.#counter = new EdgeCounter(clock, edge);
  }

  /** An edge is sampled once its time's changes are all in. */
  finishTime(time: Time): void {
    const { beginTime, endTime, beginCycle, endCycle, maxSamples, startsHeld } = this.#timing;
    for (let edges = this.#counter.take(); edges > 0; edges--) {
      const cycle = this.#nextCycle++;
      const isHeld = startsHeld && time <= beginTime;
      if (isHeld) this.#clear();
      else this.isPastWindow ||= time >= endTime || cycle >= endCycle || this.#cycles.rows >= maxSamples;
      if (!isHeld && (this.isPastWindow || time < beginTime || cycle < beginCycle)) {
        for (const probe of this.probes) probe.skip();
        continue;
      }
      this.#cycles.addInteger(cycle);
      this.#times.add(time);
      sampleAll(this.probes);
    }
  }

  setDumping(isOn: boolean, time: Time): void {
    if (this.#timing.edge === "change") return;
    // An edge of this very time is sampled before `$dumpoff` turns every value into x.
    if (!isOn) this.finishTime(time);
    this.#counter.setDumping(isOn);
  }

  edges(): Edges {
    const times = this.#times.values();
    return { id: ++lastId, cycles: this.#cycles.integers(), times, isFractional: times instanceof Float64Array };
  }

  #clear(): void {
    for (const each of [this.#cycles, this.#times, ...this.probes]) each.clear();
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
