// A marked sample says in a comment on each declaring line what it declares: `«class Parser»`, with one `>` per level
// of nesting (`«>def parse»`) and any owner after `@` (`«func Len @List»`). No other line may declare anything.
import { readFileSync } from "node:fs";
import { splitLines } from "../../protocol/lines.ts";
import { detectLanguage } from "../../server/syntax/detect.ts";
import { parseText } from "../../server/syntax/parse.ts";

export const factsOf = (path, text) => parseText(detectLanguage(path), splitLines(text));

export const markOf = ({ depth, label, owner }) => `${">".repeat(depth)}${label}${owner ? ` @${owner}` : ""}`;

/** What the sample's marks promise and what was found, in one form, to be compared with `toEqual`. */
export async function readSample(path, text = readFileSync(path, "utf8")) {
  const facts = await factsOf(path, text);
  const marked = splitLines(text).flatMap((line, index) =>
    [...line.matchAll(/«(.*?)»/g)].map(([, mark]) => `${index + 1}: ${mark}`),
  );
  const found = facts.declarations.map((declaration) => `${declaration.line + 1}: ${markOf(declaration)}`);
  return { facts, marked, found };
}
