import { convolve, kernelReach } from "./ricker.ts";

/** Coefficients already known at one scale, from line `first` on. Never written again, so versions share them. */
interface Run {
  readonly first: number;
  readonly values: Float64Array;
}

/** A trimmed run keeps its whole buffer alive, so only the latest few are kept. */
const MAX_RUNS = 8;

/** The Ricker transform of one signal, computed only where it is asked for and never twice. */
export class Transform {
  readonly signal: Float32Array;
  private readonly runs = new Map<number, readonly Run[]>();

  /** Takes over from `previous` every coefficient that the difference between the two signals cannot reach. */
  constructor(signal: Float32Array, previous?: Transform) {
    this.signal = signal;
    if (previous?.runs.size) this.inherit(previous);
  }

  /** The coefficients of lines `first` to `last`, which lie within the signal. The caller must not change them. */
  coefficients(scale: number, first: number, last: number): Float64Array {
    const runs = this.runs.get(scale) ?? [];
    const known = clip(runs, first, last).sort((a, b) => a.first - b.first);
    const count = Math.max(0, last - first + 1);
    if (known[0]?.values.length === count) return known[0].values;

    const values = new Float64Array(count);
    let done = 0;
    for (const run of known) {
      const offset = run.first - first;
      if (offset > done) convolve(this.signal, scale, first + done, values.subarray(done, offset));
      values.set(run.values, offset);
      done = offset + run.values.length;
    }
    if (done < count) convolve(this.signal, scale, first + done, values.subarray(done));
    const others = [...clip(runs, 0, first - 1), ...clip(runs, last + 1, Infinity)];
    this.runs.set(scale, [{ first, values }, ...others].slice(0, MAX_RUNS));
    return values;
  }

  private inherit(previous: Transform): void {
    const { head, tail } = commonEnds(previous.signal, this.signal);
    const shift = this.signal.length - previous.signal.length;
    const unchanged = shift === 0 && head === this.signal.length;
    for (const [scale, runs] of previous.runs) {
      const reach = unchanged ? 0 : kernelReach(scale);
      const above = clip(runs, 0, head - reach - 1);
      const below = clip(runs, previous.signal.length - tail + reach, Infinity);
      this.runs.set(scale, [...above, ...below.map(({ first, values }) => ({ first: first + shift, values }))]);
    }
  }
}

/** The parts of `runs` within lines `first` to `last`. */
function clip(runs: readonly Run[], first: number, last: number): Run[] {
  const parts: Run[] = [];
  for (const run of runs) {
    const from = Math.max(0, first - run.first);
    const to = Math.min(run.values.length, last - run.first + 1);
    if (from < to) parts.push({ first: run.first + from, values: run.values.subarray(from, to) });
  }
  return parts;
}

/** How many values two signals share at their start and, beyond those, at their end. */
function commonEnds(a: Float32Array, b: Float32Array): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < shorter - head && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}
