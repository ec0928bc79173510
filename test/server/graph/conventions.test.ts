import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const FOLDER = new URL("../../../server/graph/", import.meta.url);
const COMPARISON = /\b(?:family|language)!?\)? [!=]== "(?!text")/;

test("the graph asks a language's conventions, and never for its name", () => {
  const sources = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  expect(sources).toContain("conventions.ts");
  expect(sources.filter((path) => COMPARISON.test(readFileSync(new URL(path, FOLDER), "utf8")))).toEqual([]);
});
