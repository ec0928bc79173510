import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createScratch } from "../support/scratch.ts";
import { SHOP } from "../support/shop.ts";

const STACK = `export class Stack {
  items: string[] = [];

  push(item: string) {
    this.items.push(check(item));
  }

  pushAll(all: string[]) {
    for (const item of all) this.push(item);
  }
}

function check(item: string) {
  return item.trim();
}

["a"].map(check);
`;

const scratch = createScratch({
  "shop.py": SHOP,
  "src/stack.ts": STACK,
  "src/stack.test.ts": "function pushAll() {}\n",
  "lib/other.ts": "export function check() {}\n",
});
const agent = await scratch.agent();
afterAll(() => scratch.close());
const rows = async (args) => (await agent.text("zoom", args)).split("\n");

async function editing(file) {
  const editor = await scratch.editor();
  onTestFinished(() => editor.close());
  await editor.open(file);
  return editor;
}

describe("with a focus", () => {
  test("shows the declaration, 1-based, with what it calls and what calls it", async () => {
    const byName = await rows({ path: "src/stack.ts", symbol: "push" });
    expect(byName.slice(0, 7)).toEqual([
      scratch.path("src/stack.ts"),
      "in: 1-11 class Stack",
      "4\t  push(item: string) {",
      "5\t    this.items.push(check(item));",
      "6\t  }",
      expect.stringMatching(/^calls: 13-15 (function )?check\b[^;]*$/),
      expect.stringMatching(/^called by: 8-10 pushAll\b[^;]* at 9$/),
    ]);
    expect(await rows({ path: "src/stack.ts", line: 5 })).toEqual(byName);
  });

  test("counts a function handed on at the top level as a use", async () => {
    expect(await rows({ path: "src/stack.ts", symbol: "check" })).toContainEqual(
      expect.stringMatching(/^called by: 4-6 push.* at 5; top level at 17$/),
    );
  });

  test("finds the calls of a file large enough for a worker", async () => {
    scratch.write(
      "large.ts",
      `${STACK}${"// Filler, a hundred characters long.".padEnd(100, ".").concat("\n").repeat(2200)}`,
    );
    await expect
      .poll(() => rows({ path: "large.ts", symbol: "pushAll" }), { timeout: 30_000 })
      .toContainEqual(expect.stringMatching(/^calls: 4-6 push/));
    scratch.write("large.ts", "");
  });

  test("does not take a call on another receiver for a call of the file's own method", async () => {
    const lines = await rows({ path: "shop.py", symbol: "add" });
    expect(lines).toContainEqual(expect.stringMatching(/^called by: 17-18 .*append.* at 18$/));
    expect(lines).not.toContainEqual(expect.stringMatching(/^calls/));
  });

  test("keeps a list of candidates within the budget", async () => {
    scratch.write(
      "twins.py",
      Array.from({ length: 30 }, (_, at) => `class C${at}:\n    def run(${"a, ".repeat(40)}): pass\n`).join(""),
    );
    const message = await agent.error("zoom", { path: "twins.py", symbol: "run", budget: 200 });
    expect([message.length <= 800, message]).toEqual([true, expect.stringMatching(/^30 declarations.*\n2 C0\.run/)]);
  });

  test("offers near names for an unknown symbol", async () => {
    expect(await agent.error("zoom", { path: "shop.py", symbol: "qoute" })).toMatch(
      /named "qoute"\. Near names:\n21-34 quote:/,
    );
  });
});

describe("a symbol without a file", () => {
  const headingOf = async (args) => (await rows(args))[0].split(" ")[0];

  test("is found in the workspace, source before tests", async () => {
    expect(await headingOf({ symbol: "pushAll" })).toBe(scratch.path("src/stack.ts"));
  });

  test("that several files declare lists ids, and an id or a directory settles it", async () => {
    expect(await agent.error("zoom", { symbol: "check" })).toMatch(
      /lib\/other\.ts#check \(line 1\).*\nsrc\/stack\.ts#check \(line 13\)/,
    );
    expect(await headingOf({ symbol: "lib/other.ts#check" })).toBe(scratch.path("lib/other.ts"));
    expect(await headingOf({ path: "src", symbol: "check" })).toBe(scratch.path("src/stack.ts"));
  });

  test("is the same by its id, with or without its file and line", async () => {
    const expected = await rows({ path: "lib/other.ts", symbol: "check" });
    for (const place of [{}, { path: "lib/other.ts" }, { line: 1 }, { path: "lib" }]) {
      expect(await rows({ symbol: "lib/other.ts#check", ...place })).toEqual(expected);
    }
    scratch.write(
      "twice.py",
      "def again():\n    pass\nx = again()\ndef between():\n    pass\ndef again():\n    pass\n",
    );
    expect(await rows({ path: "twice.py", symbol: "twice.py#again~2" })).toContain("6\tdef again():");
  });

  test.each(["node_modules/package", "dist"])("is found in the ignored folder %s, if that is named", async (path) => {
    const file = scratch.write(`${path}/index.ts`, "export function borrowed() {}\n");
    expect(await headingOf({ path, symbol: "borrowed" })).toBe(file);
  });

  test("that is elsewhere or nowhere says so", async () => {
    expect(await agent.error("zoom", { path: "lib", symbol: "pushAll" })).toContain("src/stack");
    expect(await agent.error("zoom", { symbol: "pushAl" })).toContain("src/stack.ts#Stack.pushAll");
  });
});

describe("with no arguments", () => {
  test("and no editor, says what to do", async () => {
    expect(await agent.error("zoom", {})).toMatch(/No cursor is known/);
  });

  test("shows unsaved text at the cursor, and says at which lines", async () => {
    const editor = await editing("shop.py");
    await editor.edit("shop.py", [11, 0], "        log('é🚀')\n        audit()\n");
    await editor.edit("shop.py", [40, 0, 41, 0], "    return 0\n");
    await editor.moveCursor("shop.py", 12, 8);
    const [heading, ...rest] = await rows({});
    expect(heading).toMatch(/shop\.py · unsaved at lines 12-13, 41: .*edit_buffer · cursor 13:9 \(editor, \d+s ago\)$/);
    expect(rest).toEqual(
      expect.arrayContaining(["11\t    def add(self, item):", "12\t        log('é🚀')", "elsewhere:"]),
    );
  });

  test("shows the selection rather than the cursor's declaration", async () => {
    const editor = await editing("shop.py");
    await editor.moveCursor("shop.py", 43, 0, [37, 0, 43, 0]);
    const [heading, ...rest] = await rows({});
    expect(heading).toContain("selection 38-43");
    expect(rest.filter((row) => /^\d+\t/.test(row)).map((row) => Number.parseInt(row, 10))).toEqual([
      38, 39, 40, 41, 42, 43,
    ]);
  });

  test("reports a conflict, and an editor that does not answer", async () => {
    scratch.write("both.py", "a = 1\n");
    const editor = await editing("both.py");
    await editor.edit("both.py", [0, 4, 0, 5], "2");
    expect((await rows({}))[0]).not.toMatch(/conflict/);
    scratch.write("both.py", "a = 3\nb = 4\n");
    editor.relay.kill("SIGSTOP");
    expect((await rows({}))[0]).toMatch(/unsaved at line.* · conflict.* · not synced/);
  });
});

test("a directory gives its files and their declarations", async () => {
  expect(await agent.text("zoom", { path: "src" })).toMatch(/stack\.ts.*Stack/);
});
