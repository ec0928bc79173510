import { type FunctionHeat, type HeatSummary, HOTSPOT_COUNT, resample } from "../../../protocol/heatmap.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { entropies } from "../../zoom/entropy.ts";
import { lineScores } from "../../zoom/heatmap.ts";
import { isFunction, qualifiedNames } from "../../zoom/outline.ts";

const CELLS_PER_STRIP: number = 96;

/** In line order. */
export function functionsOf(analysis: Analysis): FunctionHeat[] {
  const names = qualifiedNames(analysis.facts);
  const nameOf = new Map(analysis.facts.declarations.map((declaration, index) => [declaration, names[index]!]));
  return entropies(analysis)
    .filter(({ declaration }) => isFunction(declaration))
    .map(({ declaration, bits, level, sparkline }) => {
      const { line, endLine } = declaration;
      return { label: nameOf.get(declaration)!, line: line + 1, endLine: endLine + 1, bits, level, sparkline };
    });
}

export function summaryOf(path: string, analysis: Analysis): HeatSummary {
  const functions = functionsOf(analysis);
  let [bits, countedUntil] = [0, 0];
  for (const entry of functions) {
    // A nested function's branches are in its parent's bits already.
    if (entry.endLine > countedUntil) [bits, countedUntil] = [bits + entry.bits, entry.endLine];
  }
  const hottestFirst = functions.filter((entry) => entry.bits > 0).sort((one, other) => other.bits - one.bits);
  return {
    path,
    lineCount: analysis.lines.length,
    functionCount: functions.length,
    bits,
    scores: smoothed(lineScores(analysis)),
    hotspots: hottestFirst.slice(0, HOTSPOT_COUNT),
  };
}

/** For a file among many, which gets a strip and not a score for each line. */
export function briefSummaryOf(path: string, analysis: Analysis): HeatSummary {
  const summary = summaryOf(path, analysis);
  return { ...summary, scores: resample(summary.scores, Math.min(CELLS_PER_STRIP, summary.lineCount)) };
}

/** Unsmoothed, a lone branch would look as hot as one among many. */
function smoothed(scores: number[]): number[] {
  const at = (line: number): number => scores[line] ?? 0;
  const around = (line: number): number =>
    at(line - 2) + 2 * at(line - 1) + 3 * at(line) + 2 * at(line + 1) + at(line + 2);
  return scores.map((_, line) => Math.round((100 * around(line)) / 9) / 100);
}
