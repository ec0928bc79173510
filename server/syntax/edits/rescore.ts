// The lexical scorer's facts after a change, for a text that is too long for its grammar.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration, Facts } from "../facts.ts";
import { scoreText } from "../generic/scorer.ts";
import type { Language } from "../language.ts";
import { firstFromLine, shifted } from "../nesting.ts";
import { type Change, carryOver } from "./change.ts";

/** Scores again the outermost declarations that the change touches. An open comment or string ends with them. */
export function rescore(language: Language, old: Facts, lines: Lines, change: Change): Facts {
  const { declarations } = old;
  const shift = change.newEnd - change.oldEnd;
  let first = firstFromLine(declarations, change.start) - 1;
  while (first > 0 && declarations[first]!.depth > 0) first--;
  let end = firstFromLine(declarations, change.oldEnd + 1);
  while (end < declarations.length && declarations[end]!.depth > 0) end++;
  const start = first > 0 ? declarations[first]!.startLine : 0;
  first = firstFromLine(declarations, start);
  const oldEnd = declarations[end]?.startLine ?? old.lineCount;
  const part = scoreText(language, lines.slice(start, oldEnd + shift));
  const joined = (key: "lineFlags" | "branches" | "indents"): Uint8Array => {
    const values = carryOver(old[key], change);
    values.set(part[key], start);
    return values;
  };
  const found = part.declarations.map((one) => shifted(one, start));
  const isSame = shift === 0 && essenceOf(found) === essenceOf(declarations.slice(first, end));
  const below = (): Declaration[] => declarations.slice(end).map((one) => shifted(one, shift));
  return {
    ...old,
    lineCount: lines.length,
    declarations: isSame ? declarations : declarations.slice(0, first).concat(found, below()),
    lineFlags: joined("lineFlags"),
    branches: joined("branches"),
    indents: joined("indents"),
  };
}

function essenceOf(declarations: readonly Declaration[]): string {
  return JSON.stringify(declarations, Object.keys(declarations[0] ?? {}).sort());
}
