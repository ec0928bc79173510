import type { Matches } from "./pattern.ts";

/** The samples' cycles and times. Times are copied as they are, so they may be the bits of reals. */
export interface CycleAxis {
  cycles: BigInt64Array;
  times: BigInt64Array;
}

/** Columns with one row for each instance. */
export interface MatchTable {
  start: BigInt64Array;
  end: BigInt64Array;
  duration: BigInt64Array;
  startTime: BigInt64Array;
  status: Int32Array;
  /** For each of the plain captures, the sample at which it was last taken, or -1. */
  plainSamples: Int32Array[];
  /** The triples of the other captures. */
  captured: Int32Array;
  sharedEvents: number;
}

/** A capture is plain if it keeps one sample of a waveform, and nothing needs it before the end. */
export function tabulate(matches: Matches, { cycles, times }: CycleAxis, plainCaptures: number[]): MatchTable {
  const { starts, ends, statuses, captured, sharedEvents } = matches;
  const column = (): BigInt64Array => new BigInt64Array(starts.length);
  const [start, end, duration, startTime] = [column(), column(), column(), column()];
  for (let row = 0; row < starts.length; row++) {
    start[row] = cycles[starts[row]!]!;
    end[row] = cycles[ends[row]!]!;
    duration[row] = end[row]! - start[row]! + 1n;
    startTime[row] = times[starts[row]!]!;
  }
  const plain = new Map(plainCaptures.map((capture) => [capture, new Int32Array(starts.length).fill(-1)]));
  const others: number[] = [];
  for (let at = 0; at < captured.length; at += 3) {
    const samples = plain.get(captured[at + 1]!);
    if (samples) samples[captured[at]!] = captured[at + 2]!;
    else others.push(captured[at]!, captured[at + 1]!, captured[at + 2]!);
  }
  const plainSamples = [...plain.values()];
  return {
    start,
    end,
    duration,
    startTime,
    status: statuses,
    plainSamples,
    captured: new Int32Array(others),
    sharedEvents,
  };
}
