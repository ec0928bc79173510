// The figures behind `wavescope heatmap`. Unlike a tool's reply, they have no size limit.
import { existsSync, statSync } from "node:fs";
import { type DirectoryHeat, type FileHeat, type Heat, type HeatSource, resample } from "../../../protocol/heatmap.ts";
import { isSourcePath } from "../../syntax/detect.ts";
import { LineFlag } from "../../syntax/facts.ts";
import { SCALES } from "../../wavelet/ricker.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { showLine } from "../../zoom/text.ts";
import type { Agent } from "../agent.ts";
import { discoverFiles } from "../discovery/discover.ts";
import { functionsOf, summaryOf } from "./summary.ts";

const FILES_PER_TASK: number = 32;
const SCALOGRAM_COLUMNS: number = 1000;

export interface HeatOptions {
  source: boolean;
  signal: AbortSignal;
  progress(done: number, total: number): void;
}

export async function heatOf(agent: Agent, given: string, options: HeatOptions): Promise<Heat> {
  await agent.live.editors.sync();
  const path = agent.resolve(given);
  const isDirectory = existsSync(path) && statSync(path).isDirectory();
  return isDirectory ? directoryHeat(agent, path, options) : fileHeat(agent, path, options);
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
  const { signal, progress } = options;
  const accepts = (file: string): boolean => isSourcePath(file) && !live.isDenied(file);
  const found = await discoverFiles(path, { maxFiles: live.settings.workspace.scan_max_files, accepts, signal });
  const unsaved = live.unsavedBelow(path);
  const waiting = [...new Set([...found.files, ...[...unsaved.keys()].filter(found.includes)])];
  const total = waiting.length;
  const heat: DirectoryHeat = { kind: "directory", path, files: [], truncated: found.truncated };
  const work = async (): Promise<void> => {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, FILES_PER_TASK).map((file) => ({ path: file, lines: unsaved.get(file) }));
      const summaries = await live.pool.run("summariseFiles", batch, { signal });
      heat.files.push(...summaries);
      progress(heat.files.length, total);
    }
  };
  await Promise.all(Array.from({ length: live.pool.size }, work));
  heat.files.sort((one, other) => other.bits - one.bits || (one.path < other.path ? -1 : 1));
  return heat;
}
