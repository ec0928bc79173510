import { type BitCost, bitCost, quantise } from "../wavelet/bit-cost.ts";
import { haarDetails, undecimatedLevel } from "../wavelet/haar.ts";
import { SCALES } from "../wavelet/ricker.ts";
import type { Transform } from "../wavelet/transform.ts";
import type { Analysis } from "./analysis.ts";
import type { LineRange } from "./outline.ts";

export interface RickerBand extends BitCost {
  readonly scale: number;
}

export interface HaarBand extends Omit<BitCost, "numGroups"> {
  readonly level: number;
  readonly span: number;
}

/** One factor for all files and scales, so that costs compare. Eight lossy bits leave coefficients of 1 and more. */
const QUANTISATION = 256;
const HAAR_LEVELS = 8;
/** Half the spans that a line's score looks at: a branch warms the four lines either side of it. */
const SCORE_HALF_SPANS: readonly number[] = [1, 2, 4];
const DETAIL_WEIGHT = 0.15;
const SMOOTH_WEIGHT = 0.6;
const UNITS_PER_BRANCH = 64;

/** What each scale of the Ricker transform costs to encode. */
export function rickerBands(transform: Transform, lossyBits: number): RickerBand[] {
  return SCALES.map((scale) => {
    const band = quantise(transform.coefficients(scale, 0, transform.signal.length - 1), QUANTISATION);
    return { scale, ...bitCost(band, lossyBits) };
  });
}

/** What each level of the signal's Haar transform costs to encode. */
export function haarBands({ transform }: Analysis, lossyBits: number): HaarBand[] {
  return haarDetails(transform.signal, HAAR_LEVELS).map((details, level) => {
    const { numGroups: _, ...cost } = bitCost(quantise(details, QUANTISATION), lossyBits);
    return { level, span: 2 << level, ...cost };
  });
}

/** One score per line of `range`, or of the file: 0 far from any branch, about 1 among several, rarely over 3. */
export function lineScores({ facts }: Analysis, range?: LineRange, lossyBits: number = 0): number[] {
  const [first, last] = range ?? [0, facts.lineCount - 1];
  const units = new Float64Array(Math.max(0, last - first + 1));
  const add = (band: Float64Array, weight: number): void => {
    for (const [index, value] of quantise(band, UNITS_PER_BRANCH).entries()) {
      units[index]! += weight * ((Math.abs(value) >> lossyBits) << lossyBits);
    }
  };
  for (const half of SCORE_HALF_SPANS) {
    const { details, smooth } = undecimatedLevel(facts.branches, half, first, last);
    add(details, DETAIL_WEIGHT);
    // Details alone mark the edges of a tangle and leave its middle cool.
    if (half === SCORE_HALF_SPANS.at(-1)) add(smooth, SMOOTH_WEIGHT);
  }
  return Array.from(units, (sum) => Math.round((100 * sum) / UNITS_PER_BRANCH) / 100);
}
