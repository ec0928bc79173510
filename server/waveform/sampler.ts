import { type MemoryBudget, TimeColumn, WordColumn } from "./columns.ts";
import type { Variable } from "./header.ts";
import { Probe, type TrackedPart, type ValueOptions, type Values } from "./probe.ts";
import type { ScanListener, Time } from "./scanner.ts";
import type { Selection } from "./signal-index.ts";
import { Track } from "./track.ts";

/** When to sample. A window includes its start and excludes its end. */
export interface Timing {
  /** With `change`, once at every time at which the clock has an entry. */
  edge: "falling" | "rising" | "change";
  beginTime?: number;
  endTime?: number;
  beginCycle?: number;
  endCycle?: number;
}

interface AxisSamples {
  cycles: BigUint64Array;
  times: BigUint64Array | Float64Array;
  isFractional: boolean;
}

export interface Samples {
  axes: AxisSamples[];
  /** In the order in which they were added, each with the index of its axis. */
  signals: (Values & { axis: number })[];
}

/** Samples signals while the dump streams past, so that nothing is kept but the samples. */
export class Sampler implements ScanListener {
  readonly #tracks = new Map<string, Track>();
  readonly #axisIndices = new Map<string, number>();
  readonly #axes: Axis[] = [];
  readonly #signals: { name: string; probe: Probe; parts: TrackedPart[]; axis: number }[] = [];
  readonly #budget: MemoryBudget;

  constructor(budget: MemoryBudget) {
    this.#budget = budget;
  }

  add(signal: Selection, options: ValueOptions, clock: Selection, timing: Timing): void {
    const { edge, beginTime, endTime, beginCycle, endCycle } = timing;
    const key = [clock.name, edge, beginTime, endTime, beginCycle, endCycle].join(" ");
    if (!this.#axisIndices.has(key)) {
      this.#axisIndices.set(key, this.#axes.length);
      this.#axes.push(new Axis(this.#track(clock), timing, this.#budget));
    }
    const axis = this.#axisIndices.get(key)!;
    const parts = this.#track(signal);
    const probe = new Probe(parts, signal.width, options, this.#budget);
    this.#axes[axis]!.probes.push(probe);
    this.#signals.push({ name: signal.name, probe, parts, axis });
  }

  tracks(): Track[] {
    return [...this.#tracks.values()];
  }

  finishTime(time: Time): void {
    for (const axis of this.#axes) axis.finishTime(time);
  }

  isSatisfied(): boolean {
    return this.#axes.every((axis) => axis.isPastWindow) && this.tracks().every((track) => track.hasValue);
  }

  /** The signals that had samples taken but never an entry. They read as x. */
  namesWithoutValue(): string[] {
    return this.#signals.filter(({ parts }) => parts.some(({ track }) => !track.hasValue)).map(({ name }) => name);
  }

  finish(): Samples {
    for (const track of this.tracks()) if (!track.hasValue) track.record(track.kind, Buffer.alloc(0), 0, 0);
    return {
      axes: this.#axes.map((axis) => axis.samples()),
      signals: this.#signals.map(({ probe, axis }) => ({ ...probe.values(), axis })),
    };
  }

  #track({ parts }: Selection): TrackedPart[] {
    return parts.map(({ variable, from, to, width }) => ({ track: this.#trackOf(variable), from, to, width }));
  }

  #trackOf(variable: Variable): Track {
    const known = this.#tracks.get(variable.code);
    if (known) return known;
    const track = new Track(variable);
    this.#tracks.set(variable.code, track);
    return track;
  }
}

/** The edges of one clock within one window, and the probes that sample on them. */
class Axis {
  readonly probes: Probe[] = [];
  isPastWindow = false;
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
      for (let at = 0; at < this.probes.length; at++) this.probes[at]!.sample();
    }
  }

  samples(): AxisSamples {
    const times = this.#times.values();
    return { cycles: this.#cycles.integers(), times, isFractional: times instanceof Float64Array };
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
