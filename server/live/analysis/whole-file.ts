// The answers that need the transform of a whole file. That of a very long one is made in a worker.

import type { Analysis } from "../../zoom/analysis.ts";
import { type RickerBand, rickerBands } from "../../zoom/heatmap.ts";
import { allPeaks } from "../../zoom/positions.ts";
import type { AnalysisPool } from "./analyser.ts";

const MAX_LINES_ON_THE_LOOP = 100_000;

/** Call it before asking for the file's positions or outline, which otherwise find the peaks on the spot. */
export async function preparePeaks(pool: AnalysisPool, analysis: Analysis): Promise<void> {
  if (analysis.lines.length <= MAX_LINES_ON_THE_LOOP || allPeaks.results.has(analysis)) return;
  allPeaks.results.set(analysis, await pool.run("peaksOfSignal", analysis.transform.signal, { urgent: true }));
}

export async function entropyBands(
  pool: AnalysisPool,
  { transform }: Analysis,
  lossyBits: number,
): Promise<RickerBand[]> {
  const { signal } = transform;
  if (signal.length <= MAX_LINES_ON_THE_LOOP) return rickerBands(transform, lossyBits);
  return pool.run("bandsOfSignal", { signal, lossyBits }, { urgent: true });
}
