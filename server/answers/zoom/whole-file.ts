// The answers that need the transform of a whole file. That of a very long one is made in a worker.
import { findPeaks, type Peak } from "../../wavelet/peaks.ts";
import { Transform } from "../../wavelet/transform.ts";
import type { WorkerPool } from "../../workers/pool.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { type RickerBand, rickerBands } from "../../zoom/heatmap.ts";
import { allPeaks } from "../../zoom/positions.ts";

const MAX_LINES_ON_THE_LOOP = 100_000;

export const transformTasks = {
  peaksOfSignal: (signal: Float32Array): Peak[] => findPeaks(new Transform(signal), 0, signal.length - 1),
  bandsOfSignal: ({ signal, lossyBits }: { signal: Float32Array; lossyBits: number }): RickerBand[] =>
    rickerBands(new Transform(signal), lossyBits),
};

/** Call it before asking for the file's positions or outline, which otherwise find the peaks on the spot. */
export async function preparePeaks(pool: WorkerPool, analysis: Analysis): Promise<void> {
  if (analysis.lines.length <= MAX_LINES_ON_THE_LOOP || allPeaks.results.has(analysis)) return;
  allPeaks.results.set(analysis, await pool.run("peaksOfSignal", analysis.transform.signal, { urgent: true }));
}

export async function entropyBands(
  pool: WorkerPool,
  { transform }: Analysis,
  lossyBits: number,
): Promise<RickerBand[]> {
  const { signal } = transform;
  if (signal.length <= MAX_LINES_ON_THE_LOOP) return rickerBands(transform, lossyBits);
  return pool.run("bandsOfSignal", { signal, lossyBits }, { urgent: true });
}
