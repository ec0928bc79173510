import { findPeaks } from "../wavelet/peaks.ts";
import type { Analysis } from "./analysis.ts";
import { declaredIn, type LineRange } from "./outline.ts";

export const COARSE_SCALES: readonly number[] = [32, 64, 128];

/** Cuts `range`, or the file, at the peaks of `scales`. The sections cover it without gap or overlap. */
export function sections(analysis: Analysis, range?: LineRange, scales = COARSE_SCALES): LineRange[] {
  const [first, last] = range ?? [0, analysis.lines.length - 1];
  if (last < first) return [];
  const cuts = findPeaks(analysis.transform, first, last, scales)
    .map(({ position }) => declaredIn(analysis.facts, [position, position])[0]?.startLine ?? position)
    .filter((line) => line > first);
  const starts = [first, ...new Set(cuts.sort((a, b) => a - b))];
  return starts.map((start, index) => [start, (starts[index + 1] ?? last + 1) - 1]);
}
