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

test("a test that imports Playwright gets that runner, and its neighbour the project's other", async () => {
  const files = {
    "package.json": '{ "devDependencies": { "@playwright/test": "1", "vitest": "4" } }',
    "a.js": "export function f() { return 1; }\n",
    "a.test.js": 'import { f } from "./a.js";\ntest("unit", () => { f(); });\n',
    "page.spec.js":
      'import { test } from "@playwright/test";\nimport { f } from "./a.js";\ntest("page", () => { f(); });\n',
  };
  const { tests } = await reviewOf(files, { "a.js": ["1", "2"] });
  expect(tests.commands.sort()).toEqual(["npx playwright test page.spec.js", "npx vitest run a.test.js"]);
});

test("a function that its file's new test names is not called unreached", async () => {
  const files = { "app/agents_controller.rb": "class AgentsController\n  def reemit\n    1\n  end\nend\n" };
  const spec = 'describe "agents" do\n  it "emits again" do\n    post :reemit\n  end\nend\n';
  const edits = { "app/agents_controller.rb": ["1", "2"], "spec/agents_controller_spec.rb": spec };
  expect((await reviewOf(files, edits)).tests.unreached).toEqual([]);
});

test("the first line says so when a new signature left no use behind", async () => {
  const files = { "a.py": "def f(a):\n    pass\n\n\nf(1)\n" };
  const updated = "def f(a, b):\n    pass\n\n\nf(1, 2)\n";
  expect((await reviewOf(files, { "a.py": updated })).text).toMatch(
    /^1 file changed.*; no use is known to be left behind\n/,
  );
  expect((await reviewOf(files, { "a.py": ["f(a)", "f(a, b)"] })).text).not.toContain(
    "no use is known to be left behind",
  );
});
