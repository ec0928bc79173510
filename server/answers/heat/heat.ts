// The figures behind `wavescope heatmap`. Unlike a tool's reply, they have no size limit.
import { tryStat } from "../../../protocol/files.ts";
import { type FileHeat, type Heat, type HeatSource, resample } from "../../../protocol/heatmap.ts";
import { TimeSlice } from "../../files/time-slice.ts";
import { defineQuestion } from "../../index/question.ts";
import { LineFlag } from "../../syntax/facts.ts";
import { showLine } from "../../text/shortening.ts";
import { SCALES } from "../../wavelet/ricker.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import type { Call } from "../call.ts";
import { askFolder, describeFolder, type Folder } from "../scan/folder.ts";
import { briefSummaryOf, functionsOf, summaryOf } from "./summary.ts";

const SCALOGRAM_COLUMNS: number = 1000;
const LINES_PER_STEP: number = 4096;

const folderHeat = defineQuestion("heat", async (asking, folder: Folder) => {
  const { files, truncated } = await describeFolder(asking, folder, (analysis, path) => briefSummaryOf(path, analysis));
  const summaries = files.map(({ description }) => description);
  return {
    files: summaries.sort((one, other) => other.bits - one.bits || (one.path < other.path ? -1 : 1)),
    truncated,
  };
});

/** `source` asks for all that a page shows of a file. */
export async function heatOf(call: Call, given: string, source: boolean): Promise<Heat> {
  const { agent } = call;
  const path = agent.resolve(given);
  await agent.live.editors.sync([path]);
  if (!tryStat(path)?.isDirectory()) return fileHeat(call, path, source);
  const found = await askFolder(call, path, folderHeat, {});
  return { kind: "directory", path, ...found, note: [...call.caveats].join(" ") || undefined };
}

async function fileHeat({ agent, signal }: Call, path: string, source: boolean): Promise<FileHeat> {
  const snapshot = agent.read(path);
  const analysis = await snapshot.analyse();
  const unsaved = snapshot.document.dirty;
  return {
    kind: "file",
    ...summaryOf(path, analysis),
    unsaved,
    ...(source && { source: await sourceOf(analysis, signal) }),
  };
}

async function sourceOf(analysis: Analysis, signal: AbortSignal): Promise<HeatSource> {
  const { lines, facts } = analysis;
  return {
    lines: lines.map((line) => showLine(line)),
    functions: functionsOf(analysis),
    proseLines: lines.flatMap((_, index) => (facts.lineFlags[index]! & LineFlag.code ? [] : [index + 1])),
    scalogram: await scalogramOf(analysis, new TimeSlice(signal)),
  };
}

/** In steps, since this is the daemon's loop and the file may have a million lines. */
async function scalogramOf({ lines, transform }: Analysis, slice: TimeSlice): Promise<HeatSource["scalogram"]> {
  const columns = Math.min(SCALOGRAM_COLUMNS, lines.length);
  const rows: HeatSource["scalogram"] = [];
  for (const scale of SCALES) {
    const all: number[] = [];
    for (let first = 0; first < lines.length; first += LINES_PER_STEP) {
      if (slice.isOver) await slice.next();
      all.push(...transform.coefficients(scale, first, Math.min(first + LINES_PER_STEP, lines.length) - 1));
    }
    rows.push({ scale, coefficients: resample(all, columns, strongest) });
  }
  return rows;
}

/** A wavelet sums to zero, so a mean would wipe out the scales that are finer than a column. */
function strongest(coefficients: number[]): number {
  return coefficients.reduce((best, value) => (Math.abs(value) > Math.abs(best) ? value : best));
}
