import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSample } from "../../support/marked-sample.ts";

const FOLDER = "test/fixtures/syntax";

test.each(readdirSync(FOLDER))("%s declares what its marks say", async (name) => {
  const { facts, marked, found } = await readSample(join(FOLDER, name));
  expect(found).toEqual(marked);
  expect(facts.clean).toBe(!name.startsWith("broken"));
});
