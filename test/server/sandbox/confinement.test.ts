import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { createScratch } from "../../support/scratch.ts";
import { openSession } from "../../support/session.ts";

const SOURCE = "def parse():\n    return 1\n";
let scratch, agent, editor, session;

/** A client with these settings. */
const agentWith = (name, toml, env) => scratch.agent({ env, args: ["--config", scratch.write(`${name}.toml`, toml)] });

beforeAll(async () => {
  scratch = createScratch({
    "a.py": SOURCE,
    "data/in.txt": "é1\r\né2\n",
    "data/.env": "KEY=1",
    "outside.txt": "outside",
  });
  symlinkSync(scratch.path("outside.txt"), scratch.path("data/link.txt"));
  symlinkSync(scratch.path("made.txt"), scratch.path("data/dangling.txt"));
  symlinkSync(scratch.root, scratch.path("data/up"));
  symlinkSync(scratch.path("data"), scratch.path("alias"));
  agent = await agentWith(
    "files",
    `[limits]\nsession_memory_mb = 128\n[file_access]\nread_enabled = true\nwrite_enabled = true
read_allowed_paths = ["${scratch.path("alias")}/**"]\nwrite_allowed_paths = ["${scratch.path("data")}/*.txt"]\n`,
  );
  [editor, session] = await Promise.all([scratch.editor(), openSession(agent)]);
  await editor.open("a.py");
  await session.value("kept = 7");
});
afterAll(() => scratch.close());

let edits = 0;
async function expectEditorToWork() {
  await editor.change("a.py", [{ text: `${SOURCE}def edit_${++edits}(): pass\n` }]);
  const symbols = await editor.ask("textDocument/documentSymbol", "a.py");
  expect(symbols.at(-1).name).toBe(`edit_${edits}`);
}

afterEach(async () => {
  await expectEditorToWork();
  expect(await session.value("kept")).toBe(7);
});

describe("a run past its time", () => {
  let hasty;
  beforeAll(async () => {
    chmodSync(scratch.write("verdi/bin/fsdb2vcd", "#!/bin/sh\nexec sleep 1000\n"), 0o755);
    scratch.write("sim.fsdb", "x");
    const env = { VERDI_HOME: scratch.path("verdi") };
    hasty = await openSession(await agentWith("hasty", "[limits]\nrun_timeout_sec = 2\n", env));
  });

  test("is interrupted in an endless loop, with its output and variables kept", async () => {
    const running = hasty.run("n = 0\nprint('begun')\nwhile True:\n    try: n += 1\n    except Exception: pass");
    await expectEditorToWork();
    expect(await running).toMatchObject({
      output: "begun\n",
      error: expect.stringMatching(/line \d.*TimeoutError: the run timed out after 2 s.*variables are kept/s),
    });
    expect(await hasty.value("n > 0")).toBe(true);
  });

  test.each([
    ["the pattern matcher", "Pattern().wait(Waveform([1], [0], [0], 1)).repeat(Pattern(), 10**15).match()"],
    ["a converter that hangs", "open_reader('sim.fsdb')"],
    ["a loop with a bare except", "while True:\n    try:\n        while True: pass\n    except: pass"],
    ["a loop that jumps out of finally", "while True:\n    try:\n        while True: pass\n    finally: continue"],
    [
      "a context manager that swallows exceptions",
      "class C:\n def __enter__(_): pass\n def __exit__(*_): return True\nwhile True:\n with C():\n  while True: pass",
    ],
    [
      "a pattern's function",
      "Pattern().require(Waveform([1], [0], [0])).repeat(Pattern().require(lambda *_: 1), 10**15).match()",
    ],
    ["a sleep", "import time\ntime.sleep(1000)"],
  ])("is interrupted within %s", async (_, code) => {
    expect(await hasty.error(code)).toMatch(/TimeoutError.*variables are kept/);
  });

  test("is killed in a long built-in call, and the session starts afresh", async () => {
    const running = hasty.error("sum(range(10**15))");
    await expectEditorToWork();
    expect(await running).toMatch(/timed out after 2 s.*killed.*variables are gone/);
    expect(await hasty.error("n")).toContain("NameError");
  });

  test("may not open files by default", async () => {
    expect(await hasty.error(`open("data/in.txt")`)).toMatch(/PermissionError.*read_enabled is false/);
    expect(await hasty.error(`open("data/new.txt", "w")`)).toMatch(/PermissionError.*write_enabled is false/);
  });
});

test("a cancelled run is interrupted", async () => {
  const cancel = new AbortController();
  const running = session.run("open('data/begun.txt', 'w').close()\nwhile True: pass", { signal: cancel.signal });
  await expect.poll(() => existsSync(scratch.path("data/begun.txt"))).toBe(true);
  cancel.abort();
  await expect(running).rejects.toThrow();
  await session.value("1");
  expect((await agent.call("get_history", { sid: session.sid, n: 2 }))[0].error).toContain("cancelled");
});

test.each([
  ["at once", "hoard = bytearray(10**9)"],
  ["bit by bit", "hoard = []\nwhile True: hoard.append('x' * 1000 + str(len(hoard)))"],
])("memory exhausted %s is a MemoryError", async (_, code) => {
  expect(await session.error(code)).toMatch(/MemoryError: the session's 128 MB are used up/);
  expect(await session.value("hoard = None\nlen(bytearray(10**7))")).toBe(10 ** 7);
});

test.each([
  "def down(n): return down(n + 1)\ndown(0)",
  "def down(n): return list(map(down, [n]))\ndown(0)",
  "class Deep:\n    def __getattr__(self, name): return self.other\nDeep().x",
  "import json\njson.loads('[' * 10**6)",
])("deep recursion is a short RecursionError: %j", async (code) => {
  const error = await session.error(code);
  expect(error).toContain("RecursionError");
  expect(error.length).toBeLessThan(1500);
});

test("a huge print, result or message is cut, with a count", async () => {
  const { output, result } = await session.run("for _ in range(100): print('x' * 999_999)\n['y' * 600] + [0] * 10**6");
  expect(output).toMatch(/^x{500}… \[truncated: 99999500 more characters\].*output_max_chars$/);
  expect(result).toEqual([expect.stringMatching(/^y{500}… .*100 more/), ...Array(29).fill(0), "… 999971 more items"]);
  expect((await session.error("raise ValueError('z' * 10**6)")).length).toBeLessThan(2500);
  const nested = await session.value("ring = {}\nring.update({key: ring for key in range(50)})\nring");
  expect(JSON.stringify(nested).length).toBeLessThan(20_000);
});

test.each([
  ...["os", "sys", "subprocess", "socket", "js", "pyodide.ffi", "json.decoder"].map((name) => `import ${name}`),
  "from os import path",
  "from . import guard",
  "().__class__",
  "int.__bases__",
  "print.__self__",
  "__builtins__",
  "__import__('os')",
  "f'{(1).__class__}'",
  "getattr((), '__cla' + 'ss__')",
  "(x for x in ()).gi_frame",
  "match 1:\n    case object(__class__=c): pass",
  "'{0.__class__}'.format(1)",
  "eval('1')",
  "vars(np)",
])("%j is not allowed", async (code) => {
  expect(await session.error(code)).toContain("is not allowed in a session");
});

test("allowed modules work, without the modules that they import", async () => {
  const code = `from __future__ import annotations
import re, statistics, operator, time
from collections.abc import Mapping
from dataclasses import dataclass
@dataclass
class Beat:
    size: int
class Burst(Beat):
    def __init__(self): super().__init__(3)
[repr(Burst()), statistics.median([1, 5]), re.sub("(a)", r"\\1\\1", "a"), time.strptime("2020", "%Y")[0],
 hasattr(statistics, "sys"), hasattr(operator, "attrgetter")]`;
  expect(await session.value(code)).toEqual(["Burst(size=3)", 3, "aa", 2020, false, false]);
  expect(await session.error("from json import decoder")).toContain("ImportError");
});

describe("open()", () => {
  test("reads and writes within the allowed paths, and flushes when the run ends", async () => {
    expect(await session.value(`list(open("data/in.txt")), len(open("data/in.txt", "rb").read())`)).toEqual([
      ["é1\n", "é2\n"],
      9,
    ]);
    await session.value(
      `with open("data/out.txt", "w") as f: f.write("a" * 3_000_000)\nlog = open("data/out.txt", "a")\nprint("b", file=log)`,
    );
    expect(readFileSync(scratch.path("data/out.txt"), "utf8")).toBe(`${"a".repeat(3_000_000)}b\n`);
  });

  test.each(["outside.txt", "data/../outside.txt", "data/link.txt", "data/up/outside.txt"])(
    "refuses %s",
    async (path) => {
      expect(await session.error(`open("${path}")`)).toMatch(/PermissionError.*outside file_access.read_allowed_paths/);
      expect(await session.error(`open("${path}", "w")`)).toMatch(
        /PermissionError.*outside file_access.write_allowed_paths/,
      );
      expect(readFileSync(scratch.path("outside.txt"), "utf8")).toBe("outside");
    },
  );

  test("makes no file through a dangling symlink", async () => {
    expect(await session.error(`open("data/dangling.txt", "w")`)).toMatch(/PermissionError.*symlink/);
    expect(existsSync(scratch.path("made.txt"))).toBe(false);
  });

  test("heeds the deny list, does not wait on a pipe, and bounds the open files", async () => {
    execFileSync("mkfifo", [scratch.path("data/pipe")]);
    expect(await session.error(`open("data/.env")`)).toContain("is denied");
    expect(await session.error(`open("data/pipe")`)).toContain("not a regular file");
    expect(await session.error(`[open("data/in.txt") for _ in range(99)]`)).toContain("files open; close some");
  });
});

test("a pattern that captures without end is a MemoryError", async () => {
  const code = `Pattern().repeat(Pattern().capture("all[]", Waveform([1], [0], [0])), 10**10).match()`;
  expect(await session.error(code)).toContain("MemoryError: the captures need more than 128 MB");
});
