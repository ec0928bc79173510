import { detectLanguage } from "../../syntax/detect.ts";
import type { Facts } from "../../syntax/facts.ts";
import { parseText } from "../../syntax/parse.ts";
import { analyse } from "../../zoom/analysis.ts";
import { type Digest, digestOf } from "../../zoom/directory/digest.ts";
import type { TextIdentity } from "../analyser.ts";
import { readSourceBytes } from "../discovery/source-file.ts";
import { decodeLines } from "../text/decode.ts";

/** One string crosses to a worker far faster than an array of lines. */
function parseLines({ path, languageId, text }: TextIdentity & { text: string }): Promise<Facts> {
  const lines = text.split("\n");
  return parseText(detectLanguage(path, { languageId, firstLine: lines[0] }), lines);
}

/** A file without `lines` is read from disk. One that has gone or turned binary since it was listed gives nothing. */
async function digestFiles(
  files: { path: string; lines: readonly string[] | undefined }[],
): Promise<(Digest | undefined)[]> {
  const digests: (Digest | undefined)[] = [];
  for (const { path, lines = readLines(path) } of files) {
    digests.push(lines && digestOf(analyse(lines, await parseText(detectLanguage(path), lines))));
  }
  return digests;
}

function readLines(path: string): string[] | undefined {
  const bytes = readSourceBytes(path);
  return typeof bytes === "string" ? undefined : decodeLines(bytes);
}

export const fileTasks = { parseLines, digestFiles };
