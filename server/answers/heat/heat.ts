// The figures behind `wavescope heatmap`. Unlike a tool's reply, they have no size limit.
import { tryStat } from "../../../protocol/files.ts";
import {
  type DirectoryHeat,
  type FileHeat,
  type Heat,
  type HeatSource,
  type HeatSummary,
  resample,
} from "../../../protocol/heatmap.ts";
import type { Agent } from "../../live/agent.ts";
import { LineFlag } from "../../syntax/facts.ts";
import { showLine } from "../../text/shortening.ts";
import { SCALES } from "../../wavelet/ricker.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { findSources, inBatches, type ScanOptions } from "../scan/sources.ts";
import { functionsOf, summaryOf } from "./summary.ts";

const SCALOGRAM_COLUMNS: number = 1000;

interface HeatOptions extends ScanOptions {
  source: boolean;
}

export async function heatOf(agent: Agent, given: string, options: HeatOptions): Promise<Heat> {
  const path = agent.resolve(given);
  await agent.live.editors.sync([path]);
  return tryStat(path)?.isDirectory() ? directoryHeat(agent, path, options) : fileHeat(agent, path, options);
}

async function fileHeat(agent: Agent, path: string, { source }: HeatOptions): Promise<FileHeat> {
  const snapshot = agent.read(path);
  const analysis = await snapshot.analyse();
  const unsaved = snapshot.document.dirty;
  return { kind: "file", ...summaryOf(path, analysis), unsaved, ...(source && { source: sourceOf(analysis) }) };
}

function sourceOf(analysis: Analysis): HeatSource {
  const { lines, facts, transform } = analysis;
  const columns = Math.min(SCALOGRAM_COLUMNS, lines.length);
  return {
    lines: lines.map((line) => showLine(line)),
    functions: functionsOf(analysis),
    proseLines: lines.flatMap((_, index) => (facts.lineFlags[index]! & LineFlag.code ? [] : [index + 1])),
    scalogram: SCALES.map((scale) => ({
      scale,
      coefficients: resample([...transform.coefficients(scale, 0, lines.length - 1)], columns, strongest),
    })),
  };
}

/** A wavelet sums to zero, so a mean would wipe out the scales that are finer than a column. */
function strongest(coefficients: number[]): number {
  return coefficients.reduce((best, value) => (Math.abs(value) > Math.abs(best) ? value : best));
}

async function directoryHeat({ live }: Agent, path: string, options: HeatOptions): Promise<DirectoryHeat> {
  const { signal, onProgress } = options;
  const { sources, truncated } = await findSources(live, path, signal);
  const files: HeatSummary[] = [];
  await inBatches(sources, live.pool.size, async (batch) => {
    const summaries = await live.pool.run("summariseFiles", batch, { signal });
    files.push(...summaries.filter((summary) => summary !== undefined));
    onProgress?.(files.length, sources.length);
  });
  files.sort((one, other) => other.bits - one.bits || (one.path < other.path ? -1 : 1));
  return { kind: "directory", path, files, truncated };
}
