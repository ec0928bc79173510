// The peaks and the heat of a file, for plugins and for the commands that jump.

import type { Position } from "vscode-languageserver";
import { LineFlag } from "../../syntax/facts.ts";
import { toFourDigits } from "../../text/rounding.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { entropies, hotspots } from "../../zoom/entropy.ts";
import { lineScores } from "../../zoom/heatmap.ts";
import { declaredIn, isFunction } from "../../zoom/outline.ts";
import { importantPositions } from "../../zoom/positions.ts";
import type { HeatmapResult, PeaksResult } from "../extensions.ts";
import { nameRange } from "./ranges.ts";
import { entropyText, peakText } from "./wording.ts";

/** The least score of each shade above 0. */
const SHADE_THRESHOLDS: readonly number[] = [0.4, 0.7, 1.1, 1.6];

export function peakLandmarks(analysis: Analysis, minCoefficient?: number, limit?: number): PeaksResult["peaks"] {
  return importantPositions(analysis, minCoefficient, limit).map((peak) => ({
    label: peak.label,
    position: startOfInterest(analysis, peak.position),
    detail: peakText(peak),
    coefficient: toFourDigits(peak.coefficient),
    scale: peak.scale,
  }));
}

export function hotspotLandmarks(analysis: Analysis): HeatmapResult["hotspots"] {
  const functions = entropies(analysis).filter(({ declaration }) => isFunction(declaration));
  return hotspots(analysis).map(({ label, line, endLine, bits }) => {
    const entropy = functions.find(({ declaration }) => declaration.line === line && declaration.label === label)!;
    return { label, position: nameRange(entropy.declaration).start, detail: entropyText(entropy), endLine, bits };
  });
}

export function heatmap(analysis: Analysis): HeatmapResult {
  const scores = lineScores(analysis);
  const shades = scores.map((score, line) =>
    isCode(analysis, line) ? SHADE_THRESHOLDS.findLastIndex((least) => score >= least) + 1 : 0,
  );
  return { scores, shades, hotspots: hotspotLandmarks(analysis) };
}

/** To the parser a docstring's first line is code, but to a reader it is a comment. */
function isCode({ facts, lines }: Analysis, line: number): boolean {
  return (facts.lineFlags[line]! & LineFlag.code) !== 0 && !/^\s*r?("""|''')/.test(lines[line]!);
}

/** The name that a line declares, else its first word. */
function startOfInterest({ facts, lines }: Analysis, line: number): Position {
  const [declared] = declaredIn(facts, [line, line]);
  return { line, character: declared?.column ?? Math.max(0, lines[line]!.search(/\S/)) };
}
