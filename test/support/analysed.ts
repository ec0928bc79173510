import { splitLines } from "../../protocol/lines.ts";
import { detectLanguage } from "../../server/syntax/detect.ts";
import { parseText } from "../../server/syntax/parse.ts";
import { analyse } from "../../server/zoom/analysis.ts";

/** The analysis of a text, in the language of `path`. */
export async function analysed(text, path = "sample.py", previous = undefined) {
  const lines = splitLines(text);
  return analyse(lines, await parseText(detectLanguage(path), lines), previous);
}
