import type { TrackedPart } from "./probe.ts";
import { ONE } from "./track.ts";

/** With `change`, once at every time at which the clock has an entry. */
export type EdgeKind = "falling" | "rising" | "change";

/** Tells a clock's edges from its other entries. As in wavekit, x and z count as low, and the first entry may be an edge. */
export class EdgeCounter {
  #edges = 0;
  #isOff = false;
  /** From `$dumpon` until it has restated the level, which was reached at some time before. */
  #isResuming = false;

  constructor(clock: TrackedPart[], edge: EdgeKind) {
    for (const part of clock) part.track.listeners.push(this.#listenerFor(part, edge));
  }

  /** Ends a time, and gives the number of its edges. */
  take(): number {
    const edges = this.#edges;
    this.#edges = 0;
    this.#isResuming = false;
    return edges;
  }

  setDumping(isOn: boolean): void {
    this.#isResuming = isOn && this.#isOff;
    this.#isOff = !isOn;
  }

  #listenerFor({ track, from }: TrackedPart, edge: EdgeKind): () => void {
    if (edge === "change") {
      return () => {
        this.#edges = 1;
      };
    }
    const isRising = edge === "rising";
    let previous = -1;
    return () => {
      const level = track.levelOf(from);
      const isEdge = track.isEvent ? level === ONE : level !== previous && (level === ONE) === isRising;
      if (isEdge && !this.#isOff && !this.#isResuming) this.#edges++;
      this.#isResuming = false;
      previous = level;
    };
  }
}
