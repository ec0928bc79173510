// Answers about a range of lines that the caller chose, which may stick out of the file or hold too much for one reply.

import { UserError } from "../../protocol/errors.ts";
import { toFourDigits } from "../text/rounding.ts";
import { nearestScale } from "../wavelet/ricker.ts";
import type { Analysis } from "./analysis.ts";
import { type Hotspot, hotspots } from "./entropy.ts";
import { type HaarBand, haarBands, lineScores } from "./heatmap.ts";
import type { LineRange } from "./outline.ts";

interface Page {
  readonly truncated?: true;
  readonly hint?: string;
}

export interface Coefficients extends Page {
  readonly scale: number;
  readonly requestedScale: number;
  readonly coefficients: readonly number[];
  readonly clamped: boolean;
  readonly clampedFrom?: { readonly start: number; readonly end: number };
  /** The lines that `coefficients` covers, if any. */
  readonly range?: LineRange;
}

interface Heatmap extends Page {
  readonly bands: readonly HaarBand[];
  readonly totalEntropy: number;
  readonly perLineIrregularity: readonly number[];
  readonly range: LineRange;
  readonly hotspots: readonly Hotspot[];
}

/** The field names and the hint. */
const FRAME_SIZE = 250;

/** The part of `start` to `end` that the file has, if any. */
export function clampRange({ lines }: Analysis, start: number, end: number): LineRange | undefined {
  if (start > end)
    throw new UserError(`start (${start}) is after end (${end}). Give start ≤ end; lines are 0-indexed.`);
  const range: LineRange = [Math.max(0, start), Math.min(lines.length - 1, end)];
  return range[0] <= range[1] ? range : undefined;
}

export function outsideFile({ lines }: Analysis, start: number): UserError {
  return new UserError(`The range from ${start} lies outside the file, whose lines are 0 to ${lines.length - 1}.`);
}

export function coefficientsIn(
  analysis: Analysis,
  start: number,
  end: number,
  requestedScale: number,
  maxChars: number,
): Coefficients {
  const scale = nearestScale(requestedScale);
  const wanted = clampRange(analysis, start, end);
  const clamped = wanted?.[0] !== start || wanted[1] !== end;
  const head = { scale, requestedScale, clamped, ...(clamped && { clampedFrom: { start, end } }) };
  if (!wanted) return { ...head, coefficients: [] };
  const { values, ...page } = firstPage(wanted, maxChars - FRAME_SIZE, ([first, last]) =>
    Array.from(analysis.transform.coefficients(scale, first, last), toFourDigits),
  );
  return { ...head, coefficients: values, ...page };
}

/** The bands and hotspots are the whole file's; only the scores follow the range. */
export function heatmapIn(
  analysis: Analysis,
  start: number,
  end: number,
  lossyBits: number,
  maxChars: number,
): Heatmap {
  const wanted = clampRange(analysis, start, end);
  if (!wanted && analysis.lines.length > 0) throw outsideFile(analysis, start);
  const bands = haarBands(analysis, lossyBits);
  const head = {
    bands,
    totalEntropy: bands.reduce((sum, { bitCost }) => sum + bitCost, 0),
    hotspots: hotspots(analysis),
  };
  if (!wanted) return { ...head, perLineIrregularity: [], range: [0, -1] };
  const room = maxChars - FRAME_SIZE - JSON.stringify(head).length;
  const { values, ...page } = firstPage(wanted, room, (range) => lineScores(analysis, range, lossyBits));
  return { ...head, perLineIrregularity: values, ...page };
}

/** One value per line from the start of `wanted`, as many as fit in `room` and at least one. */
function firstPage(
  [first, last]: LineRange,
  room: number,
  valuesOf: (range: LineRange) => number[],
): Page & { values: number[]; range: LineRange } {
  const mostValues = Math.max(1, Math.floor(room / "0,".length));
  const values = valuesOf([first, Math.min(last, first + mostValues - 1)]);
  let count = 0;
  for (let used = 0; count < values.length; count++) {
    used += String(values[count]).length + 1;
    if (used > room && count > 0) break;
  }
  const next = first + count;
  const rest = next <= last && { truncated: true as const, hint: `Cut to fit. Continue with start=${next}.` };
  return { values: values.slice(0, count), range: [first, next - 1], ...rest };
}
