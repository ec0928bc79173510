import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS: number = 3;

/** Long synchronous work asks `isOver` between its steps, and then lets the event loop turn with `next`. */
export class TimeSlice {
  private sliceEnd: number = performance.now() + SLICE_MS;

  constructor(private readonly signal?: AbortSignal) {}

  get isOver(): boolean {
    return performance.now() >= this.sliceEnd;
  }

  async next(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}
