// The few rows that `zoom` gives to the rest of a file.
import { findPeaks } from "../../wavelet/peaks.ts";
import type { Analysis } from "../analysis.ts";
import { declaredIn, type LineRange } from "../outline.ts";
import { COARSE_SCALES, cutAt, describeSection, sectionStart } from "../sections.ts";
import { showRange } from "./rows.ts";

const NAMES_PER_SECTION = 3;
const MIN_SECTION = 64;
/** How far from an even cut a peak is looked for. It keeps the cost the same in a file of any length. */
const MAX_SEARCH_REACH = 256;

/** What lies above and below a focus, in about `count` sections of like length. */
export function elsewhereRows(analysis: Analysis, [first, last]: LineRange, count: number): string[] {
  if (count === 0) return [];
  const lineCount = analysis.lines.length;
  const length = Math.max(MIN_SECTION, (lineCount - (last - first + 1)) / count);
  const sides: LineRange[] = [
    [0, first - 1],
    [last + 1, lineCount - 1],
  ];
  const rows = sides
    .flatMap((side) => evenSections(analysis, side, length))
    .filter((section) => declaredIn(analysis.facts, section).length > 0)
    .map((section) => `  ${showRange(section)} ${describeSection(analysis, section, NAMES_PER_SECTION)}`);
  return rows.length > 0 ? ["elsewhere:", ...rows] : [];
}

/** Each cut is at the strongest coarse peak near where an even one would be. */
function evenSections(analysis: Analysis, range: LineRange, length: number): LineRange[] {
  const [first, last] = range;
  if (last < first) return [];
  const parts = Math.max(1, Math.round((last - first + 1) / length));
  const step = (last - first + 1) / parts;
  const reach = Math.min(MAX_SEARCH_REACH, Math.floor(step / 3));
  const starts = Array.from({ length: parts - 1 }, (_, cut) => first + Math.round((cut + 1) * step))
    .flatMap((line) => findPeaks(analysis.transform, line - reach, line + reach, COARSE_SCALES).slice(0, 1))
    .map((peak) => sectionStart(analysis, peak));
  return cutAt(range, starts);
}
