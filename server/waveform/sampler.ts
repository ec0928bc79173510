import { type Axis, ClockAxis, type Edges, KnownAxis, type Timing } from "./axis.ts";
import type { MemoryBudget } from "./columns.ts";
import type { Variable } from "./header.ts";
import { Probe, type TrackedPart, type ValueOptions, type Values } from "./probe.ts";
import type { ScanListener, Time } from "./scanner.ts";
import type { Selection } from "./signal-index.ts";
import { Track } from "./track.ts";

export interface Samples {
  axes: Edges[];
  /** The same, by clock and timing. */
  edgesByKey: Map<string, Edges>;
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
  readonly #knownEdges: Map<string, Edges>;

  /** Only a journal's replay heeds `nextTime`, so only that may be given `knownEdges`. */
  constructor(budget: MemoryBudget, knownEdges: Map<string, Edges>) {
    this.#knownEdges = knownEdges;
    this.#budget = budget;
  }

  add(signal: Selection, options: ValueOptions, clock: Selection, timing: Timing): void {
    const { edge, beginTime, endTime, beginCycle, endCycle, maxSamples, startsHeld } = timing;
    const key = [clock.name, edge, beginTime, endTime, beginCycle, endCycle, maxSamples, startsHeld].join(" ");
    if (!this.#axisIndices.has(key)) {
      this.#axisIndices.set(key, this.#axes.length);
      // Known edges lack the entries that are no sample, which a held one stands for.
      const known = startsHeld ? undefined : this.#knownEdges.get(key);
      this.#axes.push(known ? new KnownAxis(known) : new ClockAxis(this.#track(clock), timing, this.#budget));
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
    for (let at = 0; at < this.#axes.length; at++) this.#axes[at]!.finishTime(time);
  }

  setDumping(isOn: boolean, time: Time): void {
    for (const axis of this.#axes) axis.setDumping?.(isOn, time);
  }

  /** The next time that must be finished even if no track has an entry then. */
  nextTime(): number {
    let next = Infinity;
    for (let at = 0; at < this.#axes.length; at++) next = Math.min(next, this.#axes[at]!.nextTime);
    return next;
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
    const axes = this.#axes.map((axis) => axis.edges());
    return {
      axes,
      edgesByKey: new Map(Array.from(this.#axisIndices, ([key, index]) => [key, axes[index]!])),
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
