import type { Declaration } from "../syntax/facts.ts";
import { findPeaks, type Peak } from "../wavelet/peaks.ts";
import { type Analysis, oncePerAnalysis, type Remembered } from "./analysis.ts";
import { declaredIn, enclosing, type LineRange, labelOf } from "./outline.ts";
import { declarationWeight } from "./signal.ts";

export interface Position extends Peak {
  readonly label: string;
}

export const DEFAULT_MIN_COEFFICIENT = 0.3;
const MAX_GAIN_FROM_REGION = 1.25;
/** At this many lines from the cursor, a position counts half. */
const HALF_WEIGHT_DISTANCE = 40;

/** Every peak of the file, strongest first. */
export const allPeaks: Remembered<readonly Peak[]> = oncePerAnalysis(({ transform, lines }): readonly Peak[] =>
  findPeaks(transform, 0, lines.length - 1),
);

const peaksByLine = oncePerAnalysis((analysis) => new Map(allPeaks(analysis).map((peak) => [peak.position, peak])));

/** The peak on a declaration's line, if it has one. */
export function peakOf(analysis: Analysis, declaration: Declaration): Peak | undefined {
  return peaksByLine(analysis).get(declaration.line);
}

/**
 * A declaration's coefficient, for ranking it among others. One without a peak gets what it would have alone at
 * scale 1. A coarse peak belongs to a whole region, so the line that it snapped to gets only part of the credit.
 */
export function strengthOf(analysis: Analysis, declaration: Declaration): number {
  const own = analysis.transform.signal[declaration.line]!;
  return Math.min(own * MAX_GAIN_FROM_REGION, peakOf(analysis, declaration)?.coefficient ?? own);
}

/** The file's positions of at least `minCoefficient`, strongest first. */
export function importantPositions(
  analysis: Analysis,
  minCoefficient: number = DEFAULT_MIN_COEFFICIENT,
  limit: number = Infinity,
): Position[] {
  const peaks = allPeaks(analysis);
  const strong = peaks.filter(({ coefficient }) => coefficient >= minCoefficient);
  // A file whose only declarations are tiny still shows one of them by default.
  const showsOne = minCoefficient <= DEFAULT_MIN_COEFFICIENT && analysis.facts.declarations.length > 0;
  const chosen = strong.length === 0 && showsOne ? peaks.slice(0, 1) : strong.slice(0, limit);
  return chosen.map((peak) => labelled(analysis, peak));
}

/** The strongest positions of a range, computed from that range's surroundings alone. */
export function positionsIn(analysis: Analysis, [first, last]: LineRange, limit: number): Position[] {
  return findPeaks(analysis.transform, first, last)
    .slice(0, limit)
    .map((peak) => labelled(analysis, peak));
}

/** Positions chosen by strength and nearness to `line`, always with the declaration around it, nearest first. */
export function positionsNear(analysis: Analysis, line: number, limit: number): Position[] {
  const distance = ({ position }: Peak): number => Math.abs(position - line);
  const worth = (peak: Peak): number => peak.coefficient / (1 + distance(peak) / HALF_WEIGHT_DISTANCE);
  const around = enclosing(analysis.facts, line).at(-1);
  const own = around ? [positionOf(analysis, around)] : [];
  const others = allPeaks(analysis)
    .filter(({ position }) => position !== around?.line)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, limit - own.length);
  return [...own, ...others.map((peak) => labelled(analysis, peak))].sort((a, b) => distance(a) - distance(b));
}

function positionOf(analysis: Analysis, declaration: Declaration): Position {
  const alone = { position: declaration.line, coefficient: strengthOf(analysis, declaration), scale: 1 };
  return { ...(peakOf(analysis, declaration) ?? alone), label: labelOf(declaration) };
}

function labelled({ facts, lines }: Analysis, peak: Peak): Position {
  const declared = declaredIn(facts, [peak.position, peak.position]);
  const weightiest =
    declared.length > 0
      ? declared.reduce((best, next) => (declarationWeight(next) > declarationWeight(best) ? next : best))
      : { label: lines[peak.position]!.trim() };
  return { ...peak, label: labelOf(weightiest) };
}
