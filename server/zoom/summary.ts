import { LineFlag } from "../syntax/facts.ts";
import { showLine } from "../text/shortening.ts";
import { nearestScale, SCALES } from "../wavelet/ricker.ts";
import type { Analysis } from "./analysis.ts";
import { sectionRow, signatureRow } from "./bands.ts";
import { type LineRange, labelOf, overlapping } from "./outline.ts";
import { sections } from "./sections.ts";
import { indentFor, sizeOf } from "./text.ts";

interface Row {
  readonly line: number;
  readonly text: string;
}

type View = (analysis: Analysis, range: LineRange) => Row[];

const VIEWS: Readonly<Record<number, View>> = {
  1: (analysis, range) => sourceRows(analysis, range, () => true),
  2: (analysis, range) => sourceRows(analysis, range, (line) => analysis.lines[line]!.trim() !== ""),
  4: (analysis, range) => [...importRows(analysis, range), ...signatureRows(analysis, range)],
  8: signatureRows,
  16: labelRows,
  32: (analysis, range) => sectionRows(analysis, range, 32, 64),
  64: (analysis, range) => sectionRows(analysis, range, 64, 24),
  128: (analysis, range) => sectionRows(analysis, range, 128, 12),
};

const FINEST_WITHOUT_SOURCE = 4;
const LONG_RANGE = 2000;
/** About what one reply can cover at the coarsest scale. More would be work for rows that are then cut. */
const MAX_LINES = 100_000;
const CONTINUATION_ROOM = 100;

/** The scale that suits a range of so many lines. */
export function scaleForLength(lineCount: number): number {
  if (lineCount <= 50) return 2;
  if (lineCount <= 200) return 8;
  return lineCount <= 800 ? 32 : 128;
}

/** Rows in line order for a range within the file, never longer than those of a finer scale. */
export function summaryAtScale(
  analysis: Analysis,
  [first, last]: LineRange,
  requestedScale: number,
  maxChars: number = Infinity,
): string {
  const range: LineRange = [first, Math.min(last, first + MAX_LINES - 1)];
  const rows = shortestRows(analysis, range, nearestScale(requestedScale));
  const texts = rows.map(({ text }) => text);
  if (range[1] === last && sizeOf(texts) <= maxChars) return texts.join("\n");

  let left = maxChars - CONTINUATION_ROOM;
  const count = texts.findIndex((text) => {
    left -= text.length + 1;
    return left < 0;
  });
  const [shown, next] = count < 0 ? [texts, range[1] + 1] : [texts.slice(0, count), rows[count]!.line];
  return [...shown, `… truncated: continue with start=${next}, or use a larger scale.`].join("\n");
}

function shortestRows(analysis: Analysis, range: LineRange, scale: number): Row[] {
  // A long range's source is never the shorter, and would be slow to try.
  const finest = range[1] - range[0] < LONG_RANGE ? 1 : Math.min(scale, FINEST_WITHOUT_SOURCE);
  const size = (rows: readonly Row[]): number => sizeOf(rows.map(({ text }) => text));
  const rows = SCALES.filter((finer) => finer >= finest && finer <= scale)
    .map((finer) => VIEWS[finer]!(analysis, range))
    .reduce((finer, coarser) => (coarser.length > 0 && size(coarser) <= size(finer) ? coarser : finer));
  return rows.length > 0
    ? rows.sort((a, b) => a.line - b.line)
    : [{ line: range[0], text: sectionRow(analysis, range, 0) }];
}

function sourceRows({ lines }: Analysis, [first, last]: LineRange, wanted: (line: number) => boolean): Row[] {
  const rows: Row[] = [];
  for (let line = first; line <= last; line++) {
    if (wanted(line)) rows.push({ line, text: `[${line}] ${showLine(lines[line]!)}` });
  }
  return rows;
}

function importRows(analysis: Analysis, range: LineRange): Row[] {
  const flags = LineFlag.import | LineFlag.export;
  return sourceRows(analysis, range, (line) => (analysis.facts.lineFlags[line]! & flags) !== 0);
}

function signatureRows({ facts }: Analysis, range: LineRange): Row[] {
  return overlapping(facts, range).map((declaration) => ({ line: declaration.line, text: signatureRow(declaration) }));
}

function labelRows({ facts }: Analysis, range: LineRange): Row[] {
  return overlapping(facts, range).map((declaration) => ({
    line: declaration.line,
    text: `[${declaration.line}] ${indentFor(declaration.depth)}${labelOf(declaration)}`,
  }));
}

function sectionRows(analysis: Analysis, range: LineRange, scale: number, maxNames: number): Row[] {
  const scales = SCALES.filter((coarser) => coarser >= scale);
  return sections(analysis, range, scales).map((section) => ({
    line: section[0],
    text: sectionRow(analysis, section, maxNames),
  }));
}
