import { expect, test } from "vitest";
import { reviewOf } from "../../support/reviewed.ts";
import { EDIT_OF_ADD, TESTED_PROJECTS } from "../../support/tested-projects.ts";

test.each(Object.entries(TESTED_PROJECTS))("gives the command for %s", async (_, { files, source, command }) => {
  expect((await reviewOf(files, { [source]: EDIT_OF_ADD })).tests).toMatchObject({
    commands: [command],
    unreached: [],
  });
});

test("names the functions that no test reaches, and no command where the runner is unknown", async () => {
  const files = {
    "a.js": "export function f() { return 1; }\nexport function g() { return 1; }\n",
    "a.test.js": 'import { f } from "./a.js";\ntest("runs f", () => { f(); });\n',
  };
  const { text } = await reviewOf(files, { "a.js": [/1/g, "2"] });
  expect(text).toContain("tests:\n  a.test.js runs f\n  no test is known to reach: g\nhunks:");
});
