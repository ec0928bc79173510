import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { rangeOf } from "../support/scripted-editor.ts";

const SOURCE = "class Cart:\n    def total(self):\n        return 0\n\n    def count(self):\n        return 0\n";

async function attached(files = { "cart.py": SOURCE }, editorOptions = {}) {
  const scratch = scratchForTest(files);
  const [editor, agent] = await Promise.all([scratch.editor(editorOptions), scratch.agent()]);
  for (const file of Object.keys(files)) await editor.open(file);
  return { scratch, editor, agent };
}

describe("get_editor_state", () => {
  test("with no editor gives an empty list and a hint", async () => {
    const agent = await scratchForTest().agent();
    expect(await agent.call("get_editor_state")).toEqual({
      editors: [],
      hint: expect.stringContaining("wavescope setup"),
    });
  });

  test("gives the cursor, scope, selection and dirty files, 1-based", async () => {
    const { scratch, editor, agent } = await attached({ "cart.py": SOURCE, "other.py": "" });
    await editor.edit("cart.py", [2, 15, 2, 16], "'é🚀' + rest");
    await editor.moveCursor("cart.py", 2, 8, [1, 4, 3, 0]);
    expect((await agent.call("get_editor_state")).editors).toEqual([
      {
        name: "scripted",
        diagnostics: [],
        diagnosticsState: "unavailable",
        active: {
          file: scratch.path("cart.py"),
          cursor: { line: 3, column: 9, source: "editor", ageMs: expect.any(Number) },
          scope: ["class Cart", "def total"],
          selection: {
            range: { start: { line: 2, column: 5 }, end: { line: 3, column: 27 } },
            text: "def total(self):\n        return 'é🚀' + rest\n",
          },
        },
        open: [
          { file: scratch.path("cart.py"), dirty: true },
          { file: scratch.path("other.py"), dirty: false },
        ],
      },
    ]);
  });

  test("cuts a selected line that is very long, and keeps the whole range", async () => {
    const { editor, agent } = await attached({ "data.py": `x = "${"a".repeat(5000)}"\ny = 2\n` });
    await editor.moveCursor("data.py", 0, 0, [0, 0, 1, 5]);
    const { range, text } = (await agent.call("get_editor_state")).editors[0].active.selection;
    expect([range.end, text.length < 600, text.endsWith("\ny = 2")]).toEqual([{ line: 2, column: 5 }, true, true]);
  });

  test("infers the cursor from edits and requests, and takes it exactly from the command", async () => {
    const { editor, agent } = await attached({ "cart.py": `${SOURCE}x = "🚀🚀" + y\n` });
    const cursor = async () => (await agent.call("get_editor_state")).editors[0].active.cursor;
    expect(await cursor()).toBeNull();
    await editor.edit("cart.py", [2, 16], " +\n  1");
    expect(await cursor()).toMatchObject({ line: 4, column: 4, source: "inferred" });
    await editor.ask("textDocument/hover", "cart.py", { position: { line: 0, character: 7 } }).catch(() => {});
    expect(await cursor()).toMatchObject({ line: 1, column: 8, source: "inferred" });
    await editor.request("workspace/executeCommand", { command: "wavescope.cursor", arguments: ["cart.py", 8, 8] });
    expect(await cursor()).toMatchObject({ line: 8, column: 10, source: "editor" });
  });

  test("infers the cursor from a whole new text, but not from a change that changes nothing", async () => {
    const { editor, agent } = await attached({ "cart.py": "a = 1\nb = 2\nc = 3\n" });
    const text = "a = 1\nb = 20\nc = 3\n";
    for (const changes of [[{ text }], [{ text }], []]) {
      await editor.change("cart.py", changes);
      expect((await agent.call("get_editor_state")).editors[0].active.cursor).toMatchObject({ line: 2, column: 1 });
    }
  });
});

describe("show_in_editor", () => {
  test("asks the editor to show the range", async () => {
    const { editor, agent } = await attached();
    expect(await agent.call("show_in_editor", { file: "cart.py", line: 2, endLine: 3 })).toEqual({
      acknowledged: true,
    });
    expect(editor.received.find(({ method }) => method === "window/showDocument").params).toMatchObject({
      uri: editor.uri("cart.py"),
      selection: { start: { line: 1, character: 0 }, end: { line: 2, character: 16 } },
    });
  });

  test("names what is wrong", async () => {
    const { editor, agent } = await attached();
    expect(await agent.error("show_in_editor", { file: "cart.py", line: 70 })).toMatch(
      /Line 70 is past the end.*6 lines/,
    );
    expect(await agent.error("show_in_editor", { file: "cart.py", line: 3, endLine: 2 })).toMatch(
      /endLine 2 is before/,
    );
    expect(await agent.error("show_in_editor", { file: "gone.py" })).toMatch(/gone.py does not exist/);
    editor.handlers["window/showDocument"] = () => ({ success: false });
    expect(await agent.error("show_in_editor", { file: "cart.py" })).toMatch(/declined/);
    await editor.close();
    await expect.poll(() => agent.error("show_in_editor", { file: "cart.py" })).toMatch(/No editor is attached/);
  });
});

describe("edit_buffer", () => {
  test("changes the buffer in its own line ends, and not the disk", async () => {
    const saved = SOURCE.replaceAll("\n", "\r\n");
    const { scratch, editor, agent } = await attached({ "cart.py": saved });
    const edit = { file: "cart.py", old: "count(self):\n        return 0", new: "count(self):\n        return $&" };
    expect(await agent.call("edit_buffer", edit)).toMatchObject({
      applied: true,
      line: 5,
      document: { source: "buffer", dirty: true, version: 2, note: expect.stringContaining("edit_buffer") },
    });
    expect(editor.textOf("cart.py")).toBe(`${saved.slice(0, -3)}$&\r\n`);
    expect(readFileSync(scratch.path("cart.py"), "utf8")).toBe(saved);
  });

  test("applies calls that are made at once, one after the other", async () => {
    const { editor, agent } = await attached();
    const renames = Object.entries({ Cart: "Bag", total: "sum", count: "size" });
    await Promise.all(renames.map(([old, name]) => agent.call("edit_buffer", { file: "cart.py", old, new: name })));
    expect(editor.textOf("cart.py").match(/(?<=class |def )\w+/g)).toEqual(["Bag", "sum", "size"]);
  });

  test("carries along the cursor and selection of an editor that reports none", async () => {
    const { editor, agent } = await attached();
    const range = rangeOf([5, 8, 5, 16]);
    await editor.ask("textDocument/codeAction", "cart.py", { range, context: { diagnostics: [] } }).catch(() => {});
    await agent.call("edit_buffer", { file: "cart.py", old: "class Cart", new: "import os\n\nclass Bag" });
    await agent.call("edit_buffer", { file: "cart.py", old: "count(self):\n        ", new: "count(self): " });
    expect((await agent.call("get_editor_state")).editors[0].active).toMatchObject({
      cursor: { line: 7, column: 22 },
      scope: ["class Bag", "def count"],
      selection: { text: "return 0" },
    });
  });

  test("refuses no match, several matches, a closed file and an outdated buffer", async () => {
    const { scratch, editor, agent } = await attached();
    scratch.write("closed.py", "x = 1\n");
    const error = (old, file = "cart.py") => agent.error("edit_buffer", { file, old, new: "y" });
    expect(await error("return 7")).toMatch(/not found/);
    expect(await error("return 0")).toMatch(/2 matches.*lines 3, 6/);
    expect(await error("")).toMatch(/is empty/);
    expect(await error("x", "closed.py")).toMatch(/not open in an editor/);
    scratch.write("cart.py", "class Cart: pass\n");
    expect(await error("Cart")).toMatch(/changed on disk/);
    expect(editor.textOf("cart.py")).toBe(SOURCE);
  });

  test.each([false, true])(
    "fails if the user typed in between, when the editor answers applied: %s",
    async (applied) => {
      const { editor, agent } = await attached();
      editor.handlers["workspace/applyEdit"] = async () => {
        await editor.edit("cart.py", [0, 0], "#\n");
        return { applied };
      };
      expect(await agent.error("edit_buffer", { file: "cart.py", old: "Cart", new: "Bag" })).toMatch(
        /typed in between/,
      );
    },
  );
});
