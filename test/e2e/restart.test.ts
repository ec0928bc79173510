import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { isRunning } from "../../protocol/config/presence.ts";
import { install, stamp } from "../support/install.ts";
import { daemonsOf, killDaemon } from "../support/processes.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";

const SAVED = "def saved():\n    pass\n";

async function typing(scratch = scratchForTest(), options = {}) {
  scratch.write("a.py", SAVED);
  const editor = await scratch.editor(options);
  await editor.open("a.py");
  await editor.edit("a.py", [0, 4, 0, 9], "typed");
  await editor.moveCursor("a.py", 1, 4);
  await editor.ask("textDocument/documentSymbol", "a.py");
  return { scratch, editor };
}

const UNSAVED_VIEW = {
  bands: { fine: { content: "def typed():\n    pass" } },
  cursor: { line: 1, column: 4, source: "editor" },
  document: { source: "buffer", dirty: true, version: 2, synced: true },
};

/** Gives every chunk a new name, as a real upgrade does. */
function renameChunks(folder) {
  const dist = join(folder, "dist");
  const renamed = (text) => text.replace(/-[A-Z0-9]{8}\.js/g, "-new$&");
  for (const name of readdirSync(dist).filter((file) => file.endsWith(".js"))) {
    const code = readFileSync(join(dist, name), "utf8").replace(/"\.\/[^"]*"/g, (path) =>
      renamed(path.replaceAll("\\\n", "")),
    );
    rmSync(join(dist, name));
    writeFileSync(join(dist, renamed(name)), code);
  }
}

const symbolsIn = async (editor) => (await editor.ask("textDocument/documentSymbol", "a.py")).map(({ name }) => name);
const warningTo = (editor) => editor.received.find(({ method }) => method === "window/showMessage")?.params.message;

describe("a killed daemon", () => {
  test("is replaced, with the unsaved text, the cursor and what the buffer started from", async () => {
    const { scratch } = await typing();
    const agent = await scratch.agent();
    await killDaemon(scratch);
    const view = await agent.call("get_cursor_context");
    expect(view).toMatchObject(UNSAVED_VIEW);
    expect(view.document.conflict).toBeUndefined();
    scratch.write("a.py", "rewritten = 1\n");
    await killDaemon(scratch);
    expect((await agent.call("get_cursor_context")).document).toMatchObject({ dirty: true, conflict: true });
  });

  test("does not make an outdated buffer look unsaved, or lose an agent's own cursor", async () => {
    const scratch = scratchForTest({ "a.py": SAVED });
    const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
    await editor.open("a.py");
    await editor.moveCursor("a.py", 1);
    await agent.call("update_cursor_position", { file: "a.py", line: 0, column: 5 });
    await editor.ask("textDocument/documentSymbol", "a.py");
    scratch.write("a.py", "rewritten = 1\n");
    await killDaemon(scratch);
    expect(await agent.call("get_cursor_context")).toMatchObject({
      cursor: { line: 0, column: 5, source: "agent" },
      document: { source: "disk" },
    });
  });

  test("says that it is not synced while a suspended editor has yet to come back", async () => {
    const { scratch, editor } = await typing();
    const agent = await scratch.agent();
    editor.relay.kill("SIGSTOP");
    await killDaemon(scratch);
    const document = async () => (await agent.call("query_wavelet_context", { file: "a.py", center: 0 })).document;
    expect(await document()).toMatchObject({ source: "disk", synced: false });
    editor.relay.kill("SIGCONT");
    await expect.poll(document).toMatchObject({ dirty: true, synced: true });
  });

  test("knows its clients' names", async () => {
    const { scratch } = await typing();
    const agent = await scratch.agent();
    await killDaemon(scratch);
    await agent.call("get_editor_state");
    expect(await scratch.status()).toMatchObject({ editors: [{ name: "scripted" }], agents: [{ name: "test-agent" }] });
  });

  test("finds no conflict in a file that was saved and edited while the relay waited to be greeted", async () => {
    const { scratch, editor } = await typing();
    editor.relay.kill("SIGSTOP");
    await killDaemon(scratch);
    const agent = await scratch.agent();
    const { pid } = await scratch.status();
    process.kill(pid, "SIGSTOP");
    editor.relay.kill("SIGCONT");
    // Nothing shows when the relay has greeted and read. If these pauses are too short, the test merely proves less.
    await sleep(500);
    scratch.write("a.py", editor.textOf("a.py"));
    await editor.saved("a.py");
    await editor.edit("a.py", [2, 0], "more = 1\n");
    await sleep(200);
    process.kill(pid, "SIGCONT");
    await symbolsIn(editor);
    const { document } = await agent.call("get_cursor_context");
    expect([document.dirty, document.conflict]).toEqual([true, undefined]);
  });

  test("fails a write that was in flight, and does not repeat it", async () => {
    const { scratch, editor } = await typing();
    const agent = await scratch.agent();
    editor.handlers["workspace/applyEdit"] = async () => void (await killDaemon(scratch));
    await expect(agent.call("edit_buffer", { file: "a.py", old: "typed", new: "x" })).rejects.toThrow(/may or may not/);
    expect(await agent.call("get_cursor_context")).toMatchObject(UNSAVED_VIEW);
    expect(editor.received.filter(({ method }) => method === "workspace/applyEdit")).toHaveLength(1);
  });

  test("20 times, while an editor types and two agents ask, costs no text and no right answer", {
    timeout: 300_000,
  }, async () => {
    const scratch = scratchForTest({ "a.py": "" });
    const [editor, ...agents] = await Promise.all([scratch.editor(), scratch.agent(), scratch.agent()]);
    await editor.open("a.py");
    const lineOf = (step) => `def step_${step}(): pass`;
    let typed = 0;
    const type = async () => {
      await editor.edit("a.py", [typed, 0], `${lineOf(typed)}\n`);
      await editor.moveCursor("a.py", typed);
      typed++;
    };
    await type();

    let isOver = false;
    const answered = [0, 0];
    const wrong = [];
    const typist = async () => {
      while (!isOver) await type().then(() => sleep(15));
    };
    const asker = async (agent, index) => {
      while (!isOver) {
        const typedBefore = typed;
        const view = await agent.call("get_cursor_context").catch((error) => ({ error: error.message }));
        await sleep(5);
        if (view.error) {
          if (!/daemon ended/.test(view.error)) wrong.push(view.error);
          continue;
        }
        const [first, last] = view.bands.fine.range;
        const expected = Array.from({ length: last - first + 1 }, (_, offset) => lineOf(first + offset)).join("\n");
        const isCurrent = view.cursor.line >= typedBefore - 1 || view.document.synced === false;
        if (view.bands.fine.content !== expected || !isCurrent || view.document.conflict)
          wrong.push({ typedBefore, view });
        answered[index]++;
      }
    };
    const clients = Promise.all([typist(), ...agents.map(asker)]);

    for (const delay of fc.sample(fc.noBias(fc.integer({ min: 0, max: 700 })), { seed: 20, numRuns: 20 })) {
      await expect.poll(() => daemonsOf(scratch).length).toBe(1);
      await sleep(delay);
      await expect.poll(() => daemonsOf(scratch).length).toBe(1);
      for (const { pid } of daemonsOf(scratch)) process.kill(pid, "SIGKILL");
      // Every other time, the next daemon is left alone until both agents have been answered.
      const before = [...answered];
      if (delay % 2 === 0)
        await expect.poll(() => answered.every((count, index) => count > before[index] + 1)).toBe(true);
      else await sleep(20);
    }
    isOver = true;
    await clients;

    expect(wrong).toEqual([]);
    for (const agent of agents) expect((await agent.call("get_cursor_context")).cursor.line).toBe(typed - 1);
    const symbols = await editor.ask("textDocument/documentSymbol", "a.py");
    expect(symbols.map(({ name }) => name)).toEqual(Array.from({ length: typed }, (_, step) => `step_${step}`));
  });

  test("tells the user once it keeps crashing", async () => {
    const { scratch, editor } = await typing();
    for (let crash = 0; crash < 3; crash++) {
      await editor.ask("textDocument/documentSymbol", "a.py");
      await killDaemon(scratch);
    }
    await expect.poll(() => warningTo(editor)).toMatch(/keeps crashing/);
  });

  test("tells a client whose shared settings the next daemon lacks", async () => {
    const scratch = scratchForTest({ "own.toml": '[workspace]\ndeny = ["*.sql"]\n' });
    const agent = await scratch.agent({ args: ["--config", "own.toml"] });
    await scratch.run(["stop"]);
    await scratch.agent();
    await expect.poll(agent.stderr).toMatch(/has another workspace.deny/);
  });

  test("does not pass a suspended editor's file off as closed", async () => {
    const { scratch, editor } = await typing();
    const agent = await scratch.agent();
    editor.relay.kill("SIGSTOP");
    await killDaemon(scratch);
    expect(await agent.error("get_cursor_context")).toMatch(/not synced/);
    const refusal = await agent.error("edit_buffer", { file: "a.py", old: "typed", new: "x" });
    expect(refusal).toMatch(/not synced/);
    expect(refusal).not.toMatch(/Edit it on disk/);
  });
});

test("after `stop` no daemon starts until a client speaks, and then the editor comes back too", async () => {
  const { scratch } = await typing();
  const agent = await scratch.agent();
  expect(await scratch.run(["stop"])).toMatchObject({ code: 0 });
  expect(daemonsOf(scratch)).toEqual([]);
  await sleep(700);
  expect(daemonsOf(scratch)).toEqual([]);
  expect(await agent.call("get_cursor_context")).toMatchObject(UNSAVED_VIEW);
});

test("`stop` ends a daemon that is frozen", async () => {
  const { scratch, editor } = await typing();
  const { pid } = await scratch.status();
  process.kill(pid, "SIGSTOP");
  onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")));
  expect(await scratch.run(["stop"])).toMatchObject({ code: 0, stdout: expect.stringContaining(`pid ${pid}`) });
  expect([isRunning(pid), await symbolsIn(editor)]).toEqual([false, ["typed"]]);
});

test("a daemon whose directory was deleted gives way, so that editor and agent are not split", async () => {
  const { scratch } = await typing();
  rmSync(scratch.state, { recursive: true, maxRetries: 5 });
  const agent = await scratch.agent();
  await expect.poll(() => agent.call("get_cursor_context").catch(() => ({}))).toMatchObject(UNSAVED_VIEW);
  await expect.poll(() => daemonsOf(scratch).length).toBe(1);
});

describe("an upgrade", () => {
  test("beside the old install leaves one daemon, the newer, also after a crash", async () => {
    const { scratch, editor } = await typing();
    const agent = await scratch.agent({ command: install(join(scratch.top, "newer"), "99.0.0") });
    expect(await agent.call("get_cursor_context")).toMatchObject(UNSAVED_VIEW);
    const { pid, version } = await scratch.status();
    expect(version).toBe("99.0.0");
    expect(await (await scratch.agent()).call("get_cursor_context")).toMatchObject(UNSAVED_VIEW);
    await expect.poll(() => daemonsOf(scratch).map((daemon) => daemon.pid)).toEqual([pid]);

    await agent.close();
    await killDaemon(scratch);
    await editor.ask("textDocument/documentSymbol", "a.py");
    expect((await scratch.status()).version).toBe("99.0.0");
  });

  test("in place is survived by a relay that has never started a daemon", async () => {
    const scratch = scratchForTest();
    const folder = join(scratch.top, "installed");
    const command = install(folder, "2.0.0");
    const starter = await scratch.agent({ command });
    const { editor } = await typing(scratch, { command });
    await starter.close();
    renameChunks(folder);
    stamp(folder, "3.0.0");
    await scratch.status();
    expect([await symbolsIn(editor), (await scratch.status()).version]).toEqual([["typed"], "3.0.0"]);
  });

  test("that removes the old install is survived by its relays", async () => {
    const scratch = scratchForTest();
    const { editor } = await typing(scratch, { command: install(join(scratch.top, "older"), "2.0.0") });
    const agent = await scratch.agent({ command: install(join(scratch.top, "newer"), "3.0.0") });
    await symbolsIn(editor);
    rmSync(join(scratch.top, "older"), { recursive: true });
    await agent.close();
    await killDaemon(scratch);
    expect([await symbolsIn(editor), (await scratch.status()).version]).toEqual([["typed"], "3.0.0"]);
  });

  test("that cannot start leaves the old clients their own daemon", async () => {
    const { scratch, editor } = await typing();
    const command = install(join(scratch.top, "broken"), "99.0.0");
    writeFileSync(join(scratch.top, "broken", "dist", "daemon.js"), 'console.error("damaged"); process.exit(1);');
    await scratch.run(["mcp"], { command });
    await expect.poll(() => symbolsIn(editor).catch(String), { timeout: 15_000 }).toEqual(["typed"]);
  });

  test("that never ends makes the relays back off and tell the user", async () => {
    const scratch = scratchForTest();
    const folder = join(scratch.top, "installed");
    const { editor } = await typing(scratch, { command: install(folder, "2.0.0") });
    for (const version of ["2.0.1", "2.0.2", "2.0.3"]) {
      stamp(folder, version);
      await scratch.status();
      await symbolsIn(editor);
    }
    expect(warningTo(editor)).toMatch(/keeps being replaced/);
  });

  test.each(["3.0.0", "1.0.0"])("in place, from 2.0.0 to %s, restarts the daemon once", async (version) => {
    const scratch = scratchForTest();
    const command = install(join(scratch.top, "installed"), "2.0.0");
    await typing(scratch, { command });
    stamp(join(scratch.top, "installed"), version);
    const agent = await scratch.agent({ command });
    expect(await agent.call("get_cursor_context")).toMatchObject(UNSAVED_VIEW);
    expect((await scratch.status()).version).toBe(version);
    expect(readFileSync(join(scratch.state, "daemon.log"), "utf8").match(/Started version/g)).toHaveLength(2);
  });
});
