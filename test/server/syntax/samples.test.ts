import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSample } from "../../support/marked-sample.ts";

const FOLDER = "test/fixtures/syntax";

test.each(readdirSync(FOLDER))("%s declares what its marks say", async (name) => {
  const { facts, marked, found } = await readSample(join(FOLDER, name));
  expect(found).toEqual(marked);
  expect(facts.clean).toBe(!name.startsWith("broken"));
});

test.each(readdirSync(FOLDER))("%s declares the same with blanks at the end of its lines", async (name) => {
  const path = join(FOLDER, name);
  // After a backslash they would change what the line means.
  const { marked, found } = await readSample(path, readFileSync(path, "utf8").replace(/(?<!\\)\n/g, " \t\n"));
  expect(found).toEqual(marked);
});
