import { expect, test } from "vitest";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { findChange } from "../../../server/syntax/edits/change.ts";
import { followVersions } from "../../../server/syntax/edits/follow-versions.ts";
import { stepsBetween } from "../../../server/syntax/edits/steps.ts";
import { parseText } from "../../../server/syntax/parse.ts";

const LINES = Array.from({ length: 1000 }, (_, n) => [`function f${n}() {`, `  return ${n};`, "}"]).flat();
const EDITED = LINES.toSpliced(2500, 0, "  late();").toSpliced(1201, 1).toSpliced(31, 0, "  early();", "  again();");

test("edits far apart become a step each", () => {
  const texts = [LINES, ...stepsBetween(LINES, EDITED)];
  const sizes = texts.slice(1).map((text, at) => {
    const { start, oldEnd, newEnd } = findChange(texts[at], text);
    return Math.max(oldEnd, newEnd) - start;
  });
  expect(sizes).toEqual([2, 1, 1]);
  expect(texts.at(-1)).toBe(EDITED);
});

test("they give the facts of a fresh parse, and an error between them stays where it is", async () => {
  const language = detectLanguage("a.js");
  const fresh = await parseText(language, EDITED);
  const next = followVersions(language, language.grammar);
  next(LINES);
  expect(next(EDITED).facts).toEqual(fresh);
  next(LINES.with(1801, "  return ) 1;"));
  const { damaged } = next(EDITED.with(1802, "  return ) 1;"));
  expect(damaged.filter(Boolean).length).toBeLessThan(20);
});
