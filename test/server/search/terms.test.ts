import { readFileSync } from "node:fs";
import { stemmer } from "stemmer";
import { expect, test } from "vitest";
import { packagePath } from "../../../protocol/package.ts";
import { stemsOf, termOf } from "../../../server/search/terms.ts";
import { countOf, wordsOf } from "../../../server/search/words.ts";

test("passing over the stemmer changes no word's stem", () => {
  const prose = ["zoom", "graph", "sessions"].map((name) => readFileSync(packagePath("docs", `${name}.md`), "utf8"));
  const words = [...new Set(prose.join().match(/\b[a-z]{4,}\b/g))];
  expect(words.length).toBeGreaterThan(500);
  expect(words.map((word) => stemsOf(word)[0])).toEqual(words.map((word) => stemmer(word)));
});

test("a word counts whole and by its stems, however many it has and however often it is met", () => {
  const long = "one_two_three_four_five_six_seven_eight";
  const words = wordsOf(`signedCookies ${long} signedCookies ${long} cookie`);
  const counts = ["signedcookies", "sign", "cooki", long, "eight"].map((text) => countOf(words, termOf(text)));
  expect(counts).toEqual([2, 2, 3, 2, 2]);
});
