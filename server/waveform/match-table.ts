import type { Matches } from "./pattern.ts";

/** Two words for each sample, the low one first. Times are only copied, so they may be the bits of reals. */
interface CycleAxis {
  cycles: Int32Array;
  times: Int32Array;
}

/** Columns with one row for each instance. A row of the first four is two words, as in `CycleAxis`. */
export interface MatchTable {
  start: Int32Array;
  end: Int32Array;
  duration: Int32Array;
  startTime: Int32Array;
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
  const [start, end, startTime] = [pickRows(cycles, starts), pickRows(cycles, ends), pickRows(times, starts)];
  const duration = new Int32Array(start.length);
  for (let low = 0; low < duration.length; low += 2) {
    duration[low] = end[low]! - start[low]! + 1;
    duration[low + 1] = duration[low]! >> 31;
  }
  const plain = new Map(plainCaptures.map((capture) => [capture, new Int32Array(starts.length).fill(-1)]));
  // The other captures close up in place.
  let kept = 0;
  for (let at = 0; at < captured.length; at += 3) {
    const samples = plain.get(captured[at + 1]!);
    if (samples) samples[captured[at]!] = captured[at + 2]!;
    else for (let word = at; word < at + 3; word++) captured[kept++] = captured[word]!;
  }
  const plainSamples = [...plain.values()];
  return {
    start,
    end,
    duration,
    startTime,
    status: statuses,
    plainSamples,
    captured: captured.subarray(0, kept),
    sharedEvents,
  };
}

function pickRows(words: Int32Array, rows: Int32Array): Int32Array {
  const picked = new Int32Array(2 * rows.length);
  for (let at = 0; at < rows.length; at++) {
    picked[2 * at] = words[2 * rows[at]!]!;
    picked[2 * at + 1] = words[2 * rows[at]! + 1]!;
  }
  return picked;
}
