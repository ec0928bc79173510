import { expect, test } from "vitest";
import { detectLanguage } from "../../../../server/syntax/detect.ts";
import { readSyntax } from "../../../../server/syntax/parse.ts";

const COUNT = 8000;
const list = (item, separator) => Array.from({ length: COUNT }, (_, index) => item(index)).join(separator);

test.each([
  ["a.c", `typedef int ${list((index) => `a${index}`, ",\n")};`],
  ["a.go", `package a\nconst ${list((index) => `A${index}`, ",\n")} = 1`],
  ["b.go", `package a\ntype (\n${list((index) => `A${index} ${index % 2 ? "= int" : "int"}`, "\n")}\n)`],
])("%s: one statement with thousands of names is read within the parser's time", async (path, text) => {
  const facts = await readSyntax(detectLanguage(path), text.split("\n"), (found) => found);
  expect([facts.source, facts.declarations.length]).toEqual(["tree-sitter", COUNT]);
});
