import { afterAll, beforeAll } from "vitest";
import { createScratch } from "./scratch.ts";
import { openSession, ROOMY } from "./session.ts";

/** One session for all the tests of a file, since Python takes seconds to start. `json` is imported in it. */
export function sharedSession(env = ROOMY) {
  const shared = {};
  beforeAll(async () => {
    shared.scratch = createScratch({}, { env });
    shared.agent = await shared.scratch.agent();
    Object.assign(shared, await openSession(shared.agent));
    await shared.value("import json");
  });
  afterAll(() => shared.scratch.close());
  return shared;
}
