import { type BitCost, bitCost, quantise } from "../wavelet/bit-cost.ts";
import { haarDetails, undecimatedDetails } from "../wavelet/haar.ts";
import { SCALES } from "../wavelet/ricker.ts";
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
/** Half the spans that a line's score looks at: a branch warms the eight lines either side of it. */
const SCORE_HALF_SPANS: readonly number[] = [1, 2, 4, 8];
const UNITS_PER_BRANCH = 64;

/** What each scale of the Ricker transform costs to encode. */
export function rickerBands({ transform, lines }: Analysis, lossyBits: number): RickerBand[] {
  return SCALES.map((scale) => {
    const band = quantise(transform.coefficients(scale, 0, lines.length - 1), QUANTISATION);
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

/** One score per line of `range`, or of the file: 0 far from any branch, about 1 among many, rarely over 3. */
export function lineScores({ facts }: Analysis, range?: LineRange, lossyBits: number = 0): number[] {
  const [first, last] = range ?? [0, facts.lineCount - 1];
  const units = new Float64Array(Math.max(0, last - first + 1));
  for (const half of SCORE_HALF_SPANS) {
    const details = quantise(undecimatedDetails(facts.branches, half, first, last), UNITS_PER_BRANCH);
    for (let index = 0; index < units.length; index++) {
      units[index]! += (Math.abs(details[index]!) >> lossyBits) << lossyBits;
    }
  }
  const unitsPerPoint = (UNITS_PER_BRANCH * SCORE_HALF_SPANS.length) / 2;
  return Array.from(units, (sum) => Math.round((100 * sum) / unitsPerPoint) / 100);
}
