import { detectLanguage } from "../../server/syntax/detect.ts";
import { readSyntax } from "../../server/syntax/parse.ts";
import { readUsage } from "../../server/syntax/usage/read-usage.ts";

/** A file's summary for the graph, made from scratch. */
export function summariseFile(path, lines) {
  const language = detectLanguage(path, { firstLine: lines[0] });
  return readSyntax(language, lines, (facts, tree) => readUsage(path, lines, facts, tree));
}
