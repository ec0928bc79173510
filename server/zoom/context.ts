import { type Analysis, oncePerAnalysis } from "./analysis.ts";
import { type Band, coarseBand, fineBand, mediumBand } from "./bands.ts";
import { enclosing, labelOf, rangeAround } from "./outline.ts";
import { type Position, positionsIn } from "./positions.ts";
import { jsonCost } from "./text.ts";

interface WaveletContext {
  readonly center: number;
  readonly clamped: boolean;
  readonly clampedFrom?: number;
  readonly scope: readonly string[];
  readonly bands: { readonly fine: Band; readonly medium: Band; readonly coarse: Band };
  readonly waveletPeaks: readonly Position[];
  readonly truncated?: true;
  readonly hint?: string;
}

const DEFAULT_RADIUS = 300;
const MIN_FINE_REACH = 10;
const PEAK_COUNT = 10;
const MAX_SCOPE_DEPTH = 16;
const HINT = "Cut to fit. Use a smaller radius, or get_summary_at_scale on a part of the range.";
/** The field names, ranges and hint. */
const FRAME_SIZE = 400;
/** What the coarse and medium bands may take at most; the fine band gets all that they leave. */
const COARSE_SHARE = 0.25;
const MEDIUM_SHARE = 0.75;

/** The fine, medium and coarse view around a line, within `maxChars` of JSON. */
export function waveletContext(
  analysis: Analysis,
  requested: number,
  radius: number = DEFAULT_RADIUS,
  maxChars: number = Infinity,
): WaveletContext {
  const lineCount = analysis.lines.length;
  const center = Math.max(0, Math.min(lineCount - 1, requested));
  const wide = rangeAround(center, radius, lineCount);
  const scope = enclosing(analysis.facts, center).slice(-MAX_SCOPE_DEPTH).map(labelOf);
  const waveletPeaks = positionsIn(analysis, wide, PEAK_COUNT);

  let room = Math.max(0, maxChars - FRAME_SIZE - JSON.stringify([scope, waveletPeaks]).length);
  const coarse = coarseBand(analysis, wide, room * COARSE_SHARE);
  room -= jsonCost(coarse.content);
  const medium = mediumBand(analysis, rangeAround(center, Math.floor(radius / 2), lineCount), room * MEDIUM_SHARE);
  room -= jsonCost(medium.content);
  const fineReach = Math.max(MIN_FINE_REACH, Math.floor(radius / 5));
  const fine = fineBand(analysis, rangeAround(center, fineReach, lineCount), center, room);

  return {
    center,
    ...(center === requested ? { clamped: false } : { clamped: true, clampedFrom: requested }),
    scope,
    bands: { fine, medium, coarse },
    waveletPeaks,
    ...((fine.truncated || medium.truncated || coarse.truncated) && { truncated: true, hint: HINT }),
  };
}

const prepared = oncePerAnalysis((): { key?: string; context?: WaveletContext } => ({}));

/** The default view at a cursor. It is made again only when the text or the cursor's line has changed. */
export function cursorContext(analysis: Analysis, line: number, maxChars: number): WaveletContext {
  const latest = prepared(analysis);
  const key = `${line} ${maxChars}`;
  if (!latest.context || latest.key !== key) {
    latest.key = key;
    latest.context = waveletContext(analysis, line, DEFAULT_RADIUS, maxChars);
  }
  return latest.context;
}
