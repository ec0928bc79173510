import type { HeatSummary } from "../../protocol/heatmap.ts";
import { readSourceLines } from "../files/source-file.ts";
import type { TextIdentity } from "../live/analyser.ts";
import { detectLanguage } from "../syntax/detect.ts";
import type { Facts } from "../syntax/facts.ts";
import { parseText } from "../syntax/parse.ts";
import { type Analysis, analyse } from "../zoom/analysis.ts";
import { type Digest, digestOf } from "../zoom/directory/digest.ts";
import { briefSummaryOf } from "./heat/summary.ts";
import type { SourceFile } from "./scan/sources.ts";

/** One string crosses to a worker far faster than an array of lines. */
function parseLines({ path, languageId, text }: TextIdentity & { text: string }): Promise<Facts> {
  const lines = text.split("\n");
  return parseText(detectLanguage(path, { languageId, firstLine: lines[0] }), lines);
}

function digestFiles(files: SourceFile[]): Promise<(Digest | undefined)[]> {
  return describeEach(files, (_path, analysis) => digestOf(analysis));
}

function summariseFiles(files: SourceFile[]): Promise<(HeatSummary | undefined)[]> {
  return describeEach(files, briefSummaryOf);
}

/** A file that has gone or turned binary since it was listed gives nothing. */
async function describeEach<Description>(
  files: SourceFile[],
  describe: (path: string, analysis: Analysis) => Description,
): Promise<(Description | undefined)[]> {
  const descriptions: (Description | undefined)[] = [];
  for (const { path, lines = readSourceLines(path) } of files) {
    const facts = lines && (await parseText(detectLanguage(path, { firstLine: lines[0] }), lines));
    descriptions.push(lines && facts && describe(path, analyse(lines, facts)));
  }
  return descriptions;
}

export const fileTasks = { parseLines, digestFiles, summariseFiles };
