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

test("words that push each other out of the table are all counted", () => {
  const names = Array.from({ length: 30_000 }, (_, at) => `w${at}`);
  const words = wordsOf(`${names.join(" ")} ${names.join(" ")}`);
  // Two of so many may share a hash, and then count together.
  expect(names.filter((name) => ![2, 4].includes(countOf(words, termOf(name))))).toEqual([]);
});

test("a reading that is cut short leaves nothing behind for the next", () => {
  const text = "größe signedCookies one_two_three_four_five_six_seven_eight";
  const whole = wordsOf(text);
  const endless = {
    length: 1000,
    slice: (start, end) => text.slice(start, end),
    ...[...text],
    charCodeAt(index) {
      if (index > text.length) throw new Error("cut short");
      return `${text} `.charCodeAt(index);
    },
  };
  expect(() => wordsOf(endless)).toThrow("cut short");
  expect(wordsOf(text)).toEqual(whole);
});
