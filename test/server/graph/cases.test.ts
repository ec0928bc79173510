// Small projects in the shapes that code graphs are known to miss, each with one call and what its reply must hold.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { memoryProject } from "../../support/memory-project.ts";

const cases = JSON.parse(readFileSync(new URL("../../fixtures/graph-cases.json", import.meta.url), "utf8"));

test.each(cases)("$id: $kind", async ({ files, tool, arguments: args, mustContain = [], mustNotContain = [] }) => {
  const reply = JSON.stringify((await memoryProject(files)).call(tool, args));
  for (const text of mustContain) expect(reply).toContain(text);
  for (const text of mustNotContain) expect(reply).not.toContain(text);
});
