// What agents and editors without a plugin are told when the disk changes, and how far an editor's word is trusted.
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { patientAsker } from "../support/patient-asker.ts";
import { createScratch } from "../support/scratch.ts";
import { rangeOf } from "../support/scripted-editor.ts";

const CART = "def total(items):\n    return sum(items)\n\n\ndef discount(price):\n    return price * 0.9\n";
const scratch = createScratch();
afterAll(() => scratch.close());
const ask = patientAsker();

let projects = 0;
async function project(text = CART, options = {}) {
  const cwd = `project${projects++}`;
  const write = (content) => scratch.write(`${cwd}/cart.py`, content);
  const file = write(text);
  const [editor, agent] = await Promise.all([
    scratch.editor({ cwd, name: "helix", ...options }),
    scratch.agent({ cwd }),
  ]);
  await editor.open("cart.py");
  await editor.ask("textDocument/documentSymbol", "cart.py");
  const state = async () => JSON.parse(await ask(agent, "get_editor_state")).editors[0];
  const codeAction = (range, context) =>
    editor.ask("textDocument/codeAction", "cart.py", {
      range: rangeOf(range),
      context: { diagnostics: [], ...context },
    });
  const messages = () =>
    editor.received.filter(({ method }) => method === "window/showMessage").map(({ params }) => params.message);
  const merge = () => editor.request("workspace/executeCommand", { command: "wavescope.merge", arguments: [] });
  return { editor, agent, file, write, state, codeAction, messages, merge };
}

describe("a file written under a buffer that cannot be reloaded", () => {
  test("keeps the cursor and the selection on their code, also after the person reloads", async () => {
    const { editor, agent, write, state, codeAction } = await project();
    await codeAction([5, 11, 5, 22]);
    write(`${"# new\n".repeat(5)}${CART}`);
    expect(await ask(agent, "zoom")).toMatch(/the editor shows an older text.*selection 11 .*\n10\tdef discount/s);
    const expected = { scope: ["def discount"], cursor: { line: 11 }, selection: { text: "price * 0.9" } };
    expect(await state()).toMatchObject({ active: expected, open: [{ editorOutdated: true }] });

    await editor.edit("cart.py", [0, 0], "# new\n".repeat(5));
    expect((await state()).active).toMatchObject(expected);
    expect(await ask(agent, "zoom")).not.toContain("older text");
  });

  test("with unsaved edits tells the person once, and agents whose lines are whose, and merges", async () => {
    const { editor, agent, write, messages, merge } = await project();
    await editor.edit("cart.py", [5, 19, 5, 22], "0.8");
    await ask(agent, "zoom");
    write(`import math\n${CART}`);
    await expect.poll(messages).toEqual(["cart.py changed on disk under unsaved edits: run wavescope.merge"]);
    write(`import math\nimport os\n${CART}`);
    expect(await ask(agent, "zoom")).toMatch(/unsaved at line 6: .* the disk changed too, at its lines 1-2/);

    await merge();
    expect(editor.textOf("cart.py")).toBe(`import math\nimport os\n${CART.replace("0.9", "0.8")}`);
    expect(messages().slice(1)).toEqual(["Merged the disk's change into cart.py"]);
    expect(await ask(agent, "zoom")).toMatch(/unsaved at line 8: change it with edit_buffer · cursor 8:/);
  });

  test("merges in the buffer's line ends, where the last line has none", async () => {
    const { editor, write, merge, messages } = await project("a = 1\r\nb = 2");
    await editor.edit("cart.py", [1, 4, 1, 5], "3");
    write("a = 1\r\nb = 4");
    await merge();
    expect(editor.textOf("cart.py")).toBe("a = 1\r\n<<<<<<< buffer\r\nb = 3\r\n=======\r\nb = 4\r\n>>>>>>> disk\r\n");
    expect(messages().at(-1)).toBe("Merged cart.py, with a conflict at line 2");
  });
});

test("a hover or an automatic code action neither makes up a selection nor replaces one", async () => {
  const { editor, state, codeAction } = await project();
  await codeAction([1, 11, 1, 21], { triggerKind: 2 });
  expect((await state()).active).toMatchObject({ cursor: { line: 2 } });
  expect((await state()).active).not.toHaveProperty("selection");
  await codeAction([5, 11, 5, 16], { triggerKind: 1 });
  await codeAction([1, 11, 1, 21], { triggerKind: 2 });
  await editor.ask("textDocument/hover", "cart.py", { position: { line: 0, character: 5 } });
  expect((await state()).active.selection.text).toBe("price");
});

test("the diagnostics of a code action are partial, and end with the text that they are about", async () => {
  const { editor, agent, file, state, codeAction } = await project();
  const diagnostic = { range: rangeOf([5, 11, 5, 16]), severity: 1, source: "ty", message: "not a\n  number" };
  await codeAction([5, 11, 5, 16], { diagnostics: [diagnostic] });
  expect(await state()).toMatchObject({
    diagnostics: [{ file, line: 6, column: 12, severity: "error", source: "ty", message: "not a number" }],
    diagnosticsState: "partial",
  });
  expect(await ask(agent, "zoom")).toContain("\nerror 6:12 not a number (ty)\n");
  expect(await ask(agent, "zoom", { path: file, line: 1 })).not.toContain("not a number");
  await editor.edit("cart.py", [0, 0], "#");
  expect(await state()).toMatchObject({ diagnostics: [], diagnosticsState: "unavailable" });
});

test.each([
  ["Eglot", false],
  ["an unknown editor", undefined],
])("%s is not promised to have sent every keystroke", async (name, synced) => {
  const { editor, agent } = await project(CART, { name });
  await editor.edit("cart.py", [0, 0], "#");
  const context = () => agent.call("get_cursor_context");
  await expect.poll(async () => (await context()).document.synced).toBe(synced);
  expect((await context()).note).toContain("keystrokes may be missing");
  expect(await agent.text("zoom")).toContain("keystrokes may be missing");
});

test("an editor is asked only by calls that look where it works", async () => {
  const [slow, other] = [await project(), await project()];
  let asked = 0;
  slow.editor.handlers["workspace/workspaceFolders"] = () => sleep(300, asked++);
  await other.agent.text("zoom", { path: "cart.py" });
  await other.agent.call("get_editor_state");
  await slow.editor.ask("textDocument/documentSymbol", "cart.py");
  expect(asked).toBe(0);

  expect(await other.agent.text("zoom", { path: slow.file })).toContain("not synced");
  expect(await other.agent.text("get_important_positions", { directory: `${slow.file}/..` })).toContain("cart.py");
  expect(asked).toBeGreaterThan(0);
  expect(await other.agent.text("zoom", { path: "cart.py" })).not.toContain("not synced");
});

test("a file in Shift-JIS is said not to be UTF-8", async () => {
  const file = scratch.write("sjis/a.py", Buffer.from('def a():\n    return "\x95\\" + b()\n', "latin1"));
  const agent = await scratch.agent({ cwd: "sjis" });
  expect(await agent.text("zoom", { path: file, line: 1 })).toMatch(/^.* · not UTF-8/);
  expect((await agent.call("query_wavelet_context", { file, center: 0 })).document.notUtf8).toBe(true);
  expect(await agent.text("get_summary_at_scale", { file, start: 0, end: 1 })).toContain("not UTF-8");
});
