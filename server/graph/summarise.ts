import type { Lines } from "../../protocol/lines.ts";
import { detectLanguage } from "../syntax/detect.ts";
import { readSyntax, readSyntaxNow } from "../syntax/parse.ts";
import { startRuntime } from "../syntax/tree/grammar.ts";
import { readUsage } from "../syntax/usage/read-usage.ts";
import type { FileSummary } from "../syntax/usage/summary.ts";

/** All that the graph needs of a file. It depends on nothing but the path within the workspace and the text. */
export function summariseFile(path: string, lines: Lines): Promise<FileSummary> {
  const language = detectLanguage(path, { firstLine: lines[0] });
  return readSyntax(language, lines, (facts, tree) => readUsage(path, lines, facts, tree));
}

/** Follows one document through its versions. */
export interface SummaryFollower {
  /** The summary of the next version. `lines` must not be changed afterwards. */
  update(lines: Lines): FileSummary;
}

export async function followSummary(path: string): Promise<SummaryFollower> {
  await startRuntime();
  return {
    update: (lines) =>
      readSyntaxNow(detectLanguage(path, { firstLine: lines[0] }), lines, (facts, tree) =>
        readUsage(path, lines, facts, tree),
      ),
  };
}
