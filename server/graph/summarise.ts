import type { Lines } from "../../protocol/lines.ts";
import { detectLanguage } from "../syntax/detect.ts";
import { readSyntax } from "../syntax/parse.ts";
import { readUsage } from "../syntax/usage/read-usage.ts";
import type { FileSummary } from "../syntax/usage/summary.ts";

/** All that the graph needs of a file. It depends on nothing but the path within the workspace and the text. */
export function summariseFile(path: string, lines: Lines): Promise<FileSummary> {
  const language = detectLanguage(path, { firstLine: lines[0] });
  return readSyntax(language, lines, (facts, tree) => readUsage(path, lines, facts, tree));
}
