// A reply says what it does not know, and a name means what the asker meant.
import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchForTest } from "../support/scratch-for-test.ts";

const filesOf = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

test("zoom finds a symbol while the index is still being built", async () => {
  const body = (n) => Array.from({ length: 400 }, (_, m) => `def f${n}_${m}(a):\n    return [a, ${m}]\n`).join("");
  const files = { ...filesOf(400, (n) => [`m${n}.py`, body(n)]), "z.py": "def needle():\n    pass\n" };
  const agent = await scratchForTest(files).agent();
  const reply = await agent.text("zoom", { symbol: "needle" });
  expect(reply).toContain("1\tdef needle():");
  expect(reply).toContain("Indexing is not done");
});

test("a workspace that was renamed is said to be gone", async () => {
  const scratch = scratchForTest({ "app/a.py": "def alpha():\n    pass\n" });
  const agent = await scratch.agent({ cwd: "app" });
  await agent.text("zoom", { symbol: "alpha" });
  renameSync(scratch.path("app"), scratch.path("moved"));
  for (const [tool, args] of [
    ["zoom", { symbol: "alpha" }],
    ["zoom", { query: "alpha" }],
    ["trace", { symbol: "alpha" }],
    ["search_pattern", { pattern: "alpha" }],
  ])
    expect(await agent.error(tool, args), tool).toMatch(/gone/);
});

test("a folder picks its one namesake out of hundreds", async () => {
  const source = (n) => `class C${n}:\n    def __init__(self):\n        self.n = ${n}\n`;
  const agent = await scratchForTest(filesOf(520, (n) => [`p${n}/c.py`, source(n)])).agent();
  expect(await agent.text("zoom", { symbol: "__init__", path: "p99" })).toContain("self.n = 99");
});

test("the path that is given wins over a file of an id's name at the root", async () => {
  const main = (value) => `export function main() {\n  return "${value}";\n}\n`;
  const agent = await scratchForTest({ "index.ts": main("root"), "pkg/index.ts": main("package") }).agent();
  expect(await agent.text("zoom", { path: "pkg/index.ts", symbol: "index.ts#main" })).toContain('"package"');
});

test("replies with no document field are marked too when an editor is suspended", async () => {
  const scratch = scratchForTest({ "a.py": "def alpha():\n    pass\n" });
  const [editor, agent] = [await scratch.editor(), await scratch.agent()];
  await editor.open("a.py");
  await editor.moveCursor("a.py", 1);
  await agent.text("zoom");
  editor.relay.kill("SIGSTOP");
  expect(await agent.text("get_summary_at_scale", { file: "a.py", start: 0, end: 1 })).toContain("not synced");
  expect(await agent.call("get_cursor_important_positions")).toMatchObject([{ synced: false }]);
  expect(await agent.text("zoom", { query: "alpha" })).toContain("not synced");
});

test("a question about uses names a file that is not UTF-8", async () => {
  // In Shift-JIS the last byte of this string is that of a backslash.
  const caller = Buffer.from('from a import alpha\nprint("\x95\x5c", alpha())\n', "latin1");
  const agent = await scratchForTest({ "a.py": "def alpha():\n    pass\n", "b.py": caller }).agent();
  for (const tool of ["trace", "find_callers"])
    expect(await agent.text(tool, { symbol: "alpha" }), tool).toMatch(/b\.py: It is not UTF-8/);
});
