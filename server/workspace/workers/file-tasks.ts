import { detectLanguage } from "../../syntax/detect.ts";
import type { Facts } from "../../syntax/facts.ts";
import { parseText } from "../../syntax/parse.ts";
import type { TextIdentity } from "../analyser.ts";

/** One string crosses to a worker far faster than an array of lines. */
function parseLines({ path, languageId, text }: TextIdentity & { text: string }): Promise<Facts> {
  const lines = text.split("\n");
  return parseText(detectLanguage(path, { languageId, firstLine: lines[0] }), lines);
}

export const fileTasks = { parseLines };
