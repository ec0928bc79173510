// No input holds up another client, and no file is parsed twice.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { usageOf } from "../support/processes.ts";
import { scratchRepository } from "../support/repository.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";

const MARK = "# loop for ever";
/** Preloaded into the daemon: parsing a text that starts with the mark never ends. It leaves a file when it begins. */
const SPINNER = `
const join = Array.prototype.join;
Array.prototype.join = function (separator) {
  if (this[0] === ${JSON.stringify(MARK)} && new Error().stack.includes("parseThen")) {
    require("node:fs").writeFileSync(process.env.HOME + "/spinning", "");
    for (;;);
  }
  return join.call(this, separator);
};`;

test("an analysis that loops is ended and its file is named, and meanwhile others are answered", async () => {
  const scratch = scratchForTest({
    "one/loop.py": `${MARK}\ndef stuck():\n    return helper()\n`,
    "one/helper.py": "def helper():\n    pass\n",
    "two/calm.py": "def calm():\n    pass\n\n\ncalm()\n",
  });
  scratch.env.NODE_OPTIONS = `--require ${scratch.write("../spinner.cjs", SPINNER)}`;
  const [agent, other] = [await scratch.agent({ cwd: "one" }), await scratch.agent({ cwd: "two" })];
  const editor = await scratch.editor({ cwd: "two" });
  const order = [];
  const stuck = [
    agent.text("zoom", { path: "loop.py" }).finally(() => order.push("stuck")),
    agent.text("trace", { symbol: "helper" }).finally(() => order.push("stuck")),
  ];
  await expect.poll(() => existsSync(`${scratch.home}/spinning`)).toBe(true);
  await editor.open("calm.py");
  await editor.edit("calm.py", [1, 4, 1, 8], "typed = 1");
  expect(await other.text("zoom", { symbol: "calm" })).toContain("typed = 1");
  expect(await editor.ask("textDocument/documentSymbol", "calm.py")).toMatchObject([{ name: "calm" }]);
  order.push("other");

  const [outline, callers] = await Promise.all(stuck);
  expect(order[0]).toBe("other");
  expect(outline).toMatch(/loop\.py.*analysis was stopped.*def stuck/s);
  expect(callers).toMatch(/loop\.py.*return helper\(\).*In loop\.py: .*analysis was stopped/s);
});

test("half-typed C++ in which a function holds a namesake of its class gets an answer", async () => {
  const agent = await scratchForTest({ "a.cc": "void A::f() {\nvoid A::g() { h(); }\n}\n" }).agent();
  expect(await agent.text("zoom", { path: "a.cc", line: 1 })).toContain("1\tvoid A::f() {");
});

const FILES = Object.fromEntries(
  Array.from({ length: 60 }, (_, n) => [
    `pkg/m${n}.py`,
    `from pkg.m0 import f0\n\n\ndef f${n}():\n    return f0()\n${"# Filler, so that workers read it.\n".repeat(300)}`,
  ]),
);
const parsedBy = async (agent) => (await agent.call("get_freshness")).results[0].parsed;

test("a cold folder view, a scan, a search and a graph question together parse each file once", async () => {
  const agent = await scratchForTest(FILES).agent();
  const replies = await Promise.all([
    agent.text("zoom", { path: "." }),
    agent.text("get_important_positions", { directory: "pkg" }),
    agent.text("zoom", { query: "f7" }),
    agent.text("find_callers", { symbol: "f0" }),
  ]);
  for (const reply of replies) expect(reply).toMatch(/m\d+\.py/);
  await agent.text("zoom", { path: "." });
  expect(await parsedBy(agent)).toBe(60);
});

test("six work trees that start together parse each file once", async () => {
  const repository = scratchRepository(FILES);
  repository.commit();
  const scratch = scratchForTest();
  const trees = Array.from({ length: 6 }, (_, n) => scratch.path(`tree${n}`));
  for (const tree of trees) repository.git("worktree", "add", "--quiet", "--detach", tree);
  const agents = await Promise.all(trees.map((cwd) => scratch.agent({ cwd })));
  const answers = await Promise.all(agents.map((agent) => agent.call("find_callers", { symbol: "f0" })));
  expect(answers.map(({ total }) => total)).toEqual(Array(6).fill(60));
  expect(await Promise.all(agents.map(parsedBy))).toEqual(Array(6).fill(60));
});

test.skipIf(process.platform !== "linux")("an editor that leaves takes its thread along", async () => {
  const scratch = scratchForTest({ "a.py": "def alpha():\n    pass\n" });
  const visit = async () => {
    const editor = await scratch.editor();
    await editor.open("a.py");
    await editor.ask("textDocument/documentSymbol", "a.py");
    const { threads } = usageOf((await scratch.status()).pid);
    await editor.close();
    return threads;
  };
  await visit();
  const withOneEditor = await visit();
  for (let count = 0; count < 3; count++) await visit();
  const { pid } = await scratch.status();
  await expect.poll(() => usageOf(pid).threads).toBeLessThan(withOneEditor);
});
