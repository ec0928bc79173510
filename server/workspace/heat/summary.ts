import { type FileSummary, type FunctionHeat, HOTSPOT_COUNT, resample } from "../../../protocol/heatmap.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { detectLanguage } from "../../syntax/detect.ts";
import { parseText } from "../../syntax/parse.ts";
import { type Analysis, analyse } from "../../zoom/analysis.ts";
import { entropies } from "../../zoom/entropy.ts";
import { lineScores } from "../../zoom/heatmap.ts";
import { isFunction, qualifiedNames } from "../../zoom/outline.ts";
import { readSourceBytes } from "../discovery/source-file.ts";
import { decodeLines } from "../text/decode.ts";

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

export function summaryOf(path: string, analysis: Analysis): FileSummary {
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

/** Unsmoothed, a lone branch would look as hot as one among many. */
function smoothed(scores: number[]): number[] {
  const at = (line: number): number => scores[line] ?? 0;
  const around = (line: number): number =>
    at(line - 2) + 2 * at(line - 1) + 3 * at(line) + 2 * at(line + 1) + at(line + 2);
  return scores.map((_, line) => Math.round((100 * around(line)) / 9) / 100);
}

/** `lines` stand in for the disk. A file that cannot be read any more is left out. */
async function summariseFiles(files: { path: string; lines: Lines | undefined }[]): Promise<FileSummary[]> {
  const summaries: FileSummary[] = [];
  for (const { path, lines = linesOnDisk(path) } of files) {
    if (!lines) continue;
    const summary = summaryOf(
      path,
      analyse(lines, await parseText(detectLanguage(path, { firstLine: lines[0] }), lines)),
    );
    summaries.push({ ...summary, scores: resample(summary.scores, Math.min(CELLS_PER_STRIP, lines.length)) });
  }
  return summaries;
}

function linesOnDisk(path: string): Lines | undefined {
  const bytes = readSourceBytes(path);
  return typeof bytes === "string" ? undefined : decodeLines(bytes);
}

export const heatTasks = { summariseFiles };
