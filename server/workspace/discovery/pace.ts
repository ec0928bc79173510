import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS: number = 3;

/** Long synchronous work asks `due` between its steps, and then lets the event loop turn with `rest`. */
export class Pace {
  private sliceEnd: number = performance.now() + SLICE_MS;

  constructor(private readonly signal?: AbortSignal) {}

  get due(): boolean {
    return performance.now() >= this.sliceEnd;
  }

  async rest(): Promise<void> {
    await nextTurn();
    this.signal?.throwIfAborted();
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}
