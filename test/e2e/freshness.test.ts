import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAX_REPEATED, patientAsker } from "../support/patient-asker.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";

const SAVED = "def saved():\n    pass\n";

async function attached(files = { "a.py": SAVED }, editorOptions = {}) {
  const scratch = scratchForTest(files);
  const [editor, agent] = await Promise.all([scratch.editor(editorOptions), scratch.agent()]);
  for (const file of Object.keys(files)) await editor.open(file);
  const view = async (file = "a.py") => {
    const { bands, document } = await agent.call("query_wavelet_context", { file, center: 0 });
    return { text: bands.fine.content, ...document };
  };
  await agent.call("get_editor_state");
  return { scratch, editor, agent, view };
}

test("an agent that asks at once after each of 1,000 edits and moves gets no stale answer", async ({ annotate }) => {
  const ask = patientAsker();
  const { editor, agent } = await attached({ "a.py": SAVED.repeat(200) });
  const stale = [];
  for (let step = 0; step < 1000; step++) {
    const line = ((step * 37) % 200) * 2;
    await editor.edit("a.py", [line, 0, line, 99], `def step_${step}():`);
    await editor.moveCursor("a.py", line, step % 9);
    // Both go out at once, so that neither is fresh only by the other's round trip.
    const [{ cursor, bands, scope, document }, zoomed] = await Promise.all([
      ask(agent, "get_cursor_context").then(JSON.parse),
      ask(agent, "zoom"),
    ]);
    const isFresh = bands.fine.content.includes(`def step_${step}():`) && scope[0] === `def step_${step}`;
    if (!isFresh || cursor.line !== line || cursor.column !== step % 9 || document.version !== step + 2)
      stale.push(step);
    if (
      !zoomed.includes(`${line + 1}\tdef step_${step}():`) ||
      !zoomed.includes(`cursor ${line + 1}:${(step % 9) + 1} `)
    )
      stale.push(`zoom ${step}`);
  }
  expect(stale).toEqual([]);
  await annotate(`${ask.repeated} of 2,000 questions had to be asked again`);
  expect(ask.repeated).toBeLessThan(MAX_REPEATED);
});

test("a write to disk shows at once, also when size and time stay the same", async () => {
  const { scratch, view } = await attached({});
  for (let step = 100; step < 400; step++) {
    scratch.write("a.py", `x = ${step}\n`);
    expect((await view()).text).toBe(`x = ${step}`);
  }
});

describe("buffer against disk", () => {
  test("an unmodified buffer yields to a rewritten file, and wins again once it is reloaded and edited", async () => {
    const { scratch, editor, agent, view } = await attached();
    expect(await view()).toMatchObject({ source: "buffer", dirty: false });
    scratch.write("a.py", "def rewritten(): pass\n");
    expect(await view()).toMatchObject({ text: "def rewritten(): pass", source: "disk", editorOutdated: true });
    await editor.change("a.py", [{ text: "def rewritten(): pass\n" }]);
    await editor.edit("a.py", [1, 0], "typed = 1\n");
    expect(await view()).toMatchObject({ text: "def rewritten(): pass\ntyped = 1", dirty: true });
    expect(await view()).not.toHaveProperty("conflict");
    expect((await agent.call("get_editor_state")).editors[0].open[0].dirty).toBe(true);
  });

  test("unsaved edits win over a rewritten file, as a conflict, until they are saved", async () => {
    const { scratch, editor, view } = await attached();
    await editor.edit("a.py", [0, 4, 0, 9], "typed");
    scratch.write("a.py", "def rewritten(): pass\n");
    expect(await view()).toMatchObject({
      text: "def typed():\n    pass",
      source: "buffer",
      dirty: true,
      conflict: true,
    });
    scratch.write("a.py", editor.textOf("a.py"));
    await editor.saved("a.py");
    expect(await view()).toEqual({
      text: "def typed():\n    pass",
      source: "buffer",
      dirty: false,
      version: 2,
      synced: true,
    });
  });

  test("a buffer that its editor decoded from a legacy encoding is clean, and yields to the disk", async () => {
    // 日本 in Shift JIS.
    const encoded = (code) => Buffer.from(`# \x93\xfa\x96{\n${code}\n`, "latin1");
    const scratch = scratchForTest({ "a.py": encoded("x = 1"), "typed.py": encoded("x = 1") });
    const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
    const standing = async (file = "a.py") => {
      const { source, dirty, conflict } = (await agent.call("query_wavelet_context", { file, center: 0 })).document;
      return [source, dirty, conflict];
    };
    await editor.open("typed.py", "# 日本\nx = 2\n");
    expect(await standing("typed.py")).toEqual(["buffer", true, undefined]);
    await editor.open("a.py", "# 日本\nx = 1\n");
    expect(await standing()).toEqual(["buffer", false, undefined]);
    await editor.edit("a.py", [1, 4, 1, 5], "2");
    expect(await standing()).toEqual(["buffer", true, undefined]);
    scratch.write("a.py", encoded("x = 2"));
    await editor.saved("a.py");
    expect(await standing()).toEqual(["buffer", false, undefined]);
    scratch.write("a.py", encoded("x = 3"));
    expect(await standing()).toEqual(["disk", false, undefined]);
  });

  test("an edit that is undone leaves the buffer clean", async () => {
    const { editor, view } = await attached();
    await editor.edit("a.py", [0, 0], "#");
    expect(await view()).toMatchObject({ dirty: true, note: expect.stringContaining("edit_buffer") });
    await editor.edit("a.py", [0, 0, 0, 1], "");
    expect(await view()).toMatchObject({ dirty: false });
  });

  test("a file that was never saved is served, and so is the buffer of a deleted one", async () => {
    const { scratch, editor, agent, view } = await attached();
    await editor.open("new/b.py", "def fresh(): pass\n");
    expect(await view("new/b.py")).toMatchObject({ text: "def fresh(): pass", dirty: true });
    rmSync(scratch.path("a.py"));
    expect(await view()).toMatchObject({ text: SAVED.trimEnd(), source: "buffer", dirty: false, gone: true });
    expect(await agent.text("zoom", { path: "a.py", line: 1 })).toMatch(/the file is gone.*def saved/s);
  });

  test("an editor's own word on what is modified counts", async () => {
    const { editor, view } = await attached({ "a.py": SAVED }, { initializationOptions: { sync: true } });
    editor.handlers["wavescope/sync"] = () => ({ modified: [] });
    await editor.open("a.py", "def outdated(): pass\n");
    expect(await view()).toMatchObject({ text: SAVED.trimEnd(), source: "disk" });
  });

  test("text and ranges match the editor's after astral characters", async () => {
    const { editor, view } = await attached({ "a.py": 'x = "é🚀"; y = 1\n' });
    await editor.edit("a.py", [0, 11, 0, 12], "größe");
    expect((await view()).text).toBe('x = "é🚀"; größe = 1');
  });

  test("a lone CR does not shift the lines of an editor that shows it within a line", async () => {
    const { editor, view } = await attached({ "a.py": "a = 1 # x\ry\nb = 2\n" }, { name: "Neovim" });
    await editor.edit("a.py", [1, 4, 1, 5], "3");
    expect((await view()).text).toBe("a = 1 # x␍y\nb = 3");
  });
});

test("two editors keep their own text, and agents get that of the one last active", async () => {
  const { scratch, editor, view } = await attached();
  const second = await scratch.editor({ name: "second" });
  await second.open("a.py");
  const symbols = async (from) => (await from.ask("textDocument/documentSymbol", "a.py")).map(({ name }) => name);
  await editor.edit("a.py", [0, 4, 0, 9], "one");
  expect(await symbols(editor)).toEqual(["one"]);
  await second.edit("a.py", [0, 4, 0, 9], "two");
  expect((await view()).text).toContain("def two");
  expect([await symbols(editor), await symbols(second)]).toEqual([["one"], ["two"]]);
  await editor.moveCursor("a.py", 1);
  expect((await view()).text).toContain("def one");
  await editor.close();
  await expect.poll(async () => (await view()).text).toContain("def two");
  await second.closeFile("a.py");
  expect(await view()).toMatchObject({ text: SAVED.trimEnd(), source: "disk" });
});

test("every spelling of a path is one document", async () => {
  const name = "a b/[id]+é#%.ts";
  const { scratch, editor, view } = await attached({});
  const real = scratch.write(name, "const saved = 1;\n");
  const link = join(scratch.top, "link");
  symlinkSync(scratch.root, link);
  await editor.open(join(link, name));
  await editor.edit(join(link, name), [0, 6, 0, 11], "typed");
  const lowerCaseEscapes = editor.uri(real).replace("+", "%2b").replace("%C3%A9", "%c3%a9");
  for (const spelling of [
    name,
    `./x/../${name}`,
    real,
    join(link, name),
    editor.uri(real),
    lowerCaseEscapes,
    `file://${real}`,
  ]) {
    expect((await view(spelling)).text, spelling).toBe("const typed = 1;");
  }
});

test("a suspended editor costs one round trip, and replies say that they are not synced", async () => {
  const { editor, agent, view } = await attached();
  let roundTrips = 0;
  editor.handlers["workspace/workspaceFolders"] = () => void roundTrips++;
  await editor.edit("a.py", [0, 4, 0, 9], "typed");
  await view();
  roundTrips = 0;
  editor.relay.kill("SIGSTOP");
  for (let call = 0; call < 5; call++) expect(await view()).toMatchObject({ dirty: true, synced: false });
  expect(await agent.error("edit_buffer", { file: "a.py", old: "typed", new: "x" })).toMatch(/not synced/);
  editor.relay.kill("SIGCONT");
  await expect.poll(() => roundTrips).toBe(1);
  await expect.poll(async () => (await view()).synced).toBe(true);
});

describe("cursors", () => {
  test("each of two projects' agents sees only its own, and one started at home follows the last editor", async () => {
    const scratch = scratchForTest({ "one/a.py": SAVED, "two/b.py": SAVED });
    const [one, two] = await Promise.all(["one", "two"].map((cwd) => scratch.editor({ cwd })));
    const [first, second, roaming] = await Promise.all(
      ["one", "two", scratch.home].map((cwd) => scratch.agent({ cwd })),
    );
    await one.open("a.py");
    await one.moveCursor("a.py", 1);
    expect(await second.error("get_cursor_context")).toMatch(/No cursor is known/);
    await two.open("b.py");
    await two.moveCursor("b.py", 0);
    expect(await first.call("get_cursor_context")).toMatchObject({
      file: scratch.path("one/a.py"),
      cursor: { line: 1 },
    });
    expect(await first.text("get_editor_state")).not.toContain("b.py");
    expect((await second.call("get_cursor_context")).file).toBe(scratch.path("two/b.py"));
    expect((await roaming.call("get_cursor_context", { file: "b.py" })).file).toBe(scratch.path("two/b.py"));
  });

  test("an agent's cursor is its own, the latest move wins, and a repeated report is no move", async () => {
    const { scratch, editor, agent } = await attached();
    const other = await scratch.agent();
    const cursor = async (of) => (await of.call("get_cursor_context")).cursor;
    await editor.moveCursor("a.py", 0, 3);
    await agent.call("update_cursor_position", { file: "a.py", line: 1, column: 2 });
    await editor.moveCursor("a.py", 0, 3);
    expect(await cursor(agent)).toMatchObject({ line: 1, column: 2, source: "agent" });
    expect(await cursor(other)).toMatchObject({ line: 0, column: 3, source: "editor" });
    await editor.moveCursor("a.py", 0, 4);
    expect(await cursor(agent)).toMatchObject({ line: 0, column: 4, source: "editor" });
  });

  test.each(["../beside", "nested"])("the error names the work tree %s when the cursor is there", async (place) => {
    const scratch = scratchForTest({ "a.py": SAVED });
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: scratch.root });
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", "first");
    git("worktree", "add", "-q", place);
    mkdirSync(scratch.path("deep"));
    const [editor, agent] = await Promise.all([scratch.editor({ cwd: place }), scratch.agent({ cwd: "deep" })]);
    await editor.open("a.py");
    await editor.moveCursor("a.py", 1);
    await expect.poll(() => agent.error("get_cursor_context")).toContain(`another work tree, ${scratch.path(place)}.`);
  });
});

test("a denied file reaches no reply, open and selected or behind a symlink", async () => {
  const { scratch, editor, agent } = await attached({ ".env.local": "TOKEN=hunter2\n", "keys/id_rsa": "hunter2\n" });
  symlinkSync(scratch.path(".env.local"), scratch.path("innocent.py"));
  await editor.moveCursor(".env.local", 0, 0, [0, 0, 1, 0]);
  for (const file of [".env.local", "innocent.py", "keys/id_rsa"]) {
    expect(await agent.error("query_wavelet_context", { file, center: 0 })).toMatch(/is denied/);
    expect(await agent.error("edit_buffer", { file, old: "T", new: "x" })).toMatch(/is denied/);
  }
  expect((await agent.call("get_editor_state")).editors).toEqual([
    { name: "scripted", active: null, open: [], diagnostics: [], diagnosticsState: "unavailable" },
  ]);
  expect(await agent.error("get_cursor_context")).not.toMatch(/hunter2|\.env/);
});

test("a deny list of the user's adds to the usual secrets, and lifts only what it names", async () => {
  const scratch = scratchForTest({
    "../home/.config/wavescope/config.toml": '[workspace]\ndeny = ["*.sql", "!.env.example"]\n',
    "own.toml": '[workspace]\ndeny = ["private"]\n',
    ".env.example": "TOKEN=\n",
  });
  const agent = await scratch.agent({ args: ["--config", "own.toml"] });
  for (const path of [".env", "dump.sql", "private/a.py"])
    expect(await agent.error("zoom", { path })).toMatch(/is denied/);
  expect(await agent.text("zoom", { path: ".env.example", line: 1 })).toContain("TOKEN=");
});
