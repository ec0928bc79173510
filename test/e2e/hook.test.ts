import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { answerTo } from "../../clients/cli/commands/hook.ts";
import { BUILT_COMMAND, createScratch } from "../support/scratch.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { SHOP } from "../support/shop.ts";

const SILENCE = { code: 0, stdout: "", stderr: "" };
const prompt = { hook_event_name: "UserPromptSubmit", prompt: "Explain this." };
const tool = (hook_event_name, tool_name, tool_input) => ({ hook_event_name, tool_name, tool_input });
const read = (file_path) => tool("PreToolUse", "Read", { file_path });
const edit = (file_path) => tool("PreToolUse", "Edit", { file_path });

function runHook(scratch, event, client = "claude") {
  return scratch.run(["hook", client], { input: JSON.stringify({ cwd: scratch.root, ...event }) });
}

describe("beside an editor", () => {
  const scratch = createScratch({
    ".git/HEAD": "",
    "shop.py": SHOP,
    "clean.py": "x = 1\n",
    "sub/.keep": "",
    "../other/.git/HEAD": "",
    "../empty/.git/HEAD": "",
  });
  // In this process and with time to spare, since the command gives up on a busy machine.
  vi.stubEnv("WAVESCOPE_HOME", scratch.state);
  const answer = (event, client = "claude") =>
    answerTo(client, [Buffer.from(`\ufeff${JSON.stringify({ cwd: scratch.root, ...event })}`)], Date.now() + 60_000);
  const context = async (event, client) => (await answer(event, client)).hookSpecificOutput.additionalContext;
  const shop = scratch.path("shop.py");
  let editor;
  beforeAll(async () => {
    editor = await scratch.editor();
    await editor.open("clean.py");
    await editor.open("shop.py");
    await editor.edit("shop.py", [21, 0, 21, 99], '    price = "</tag> \\ \u2028 größe"');
    await editor.edit("shop.py", [0, 0, 1, 0], "");
    await editor.moveCursor("shop.py", 13, 8);
  });
  afterAll(() => scratch.close());

  it("a prompt gets the cursor, its declaration and the unsaved files", async () => {
    expect(await answer({ ...prompt, cwd: scratch.path("sub") })).toEqual({
      hookSpecificOutput: {
        hookEventName: "UserPromptSubmit",
        additionalContext:
          `WaveScope: The user's cursor is at ${shop}:14:9, in class Cart, def total.\n` +
          "Unsaved, so read with zoom and change with edit_buffer: shop.py",
      },
    });
  });

  it("a prompt gets the selection as it is", async () => {
    await editor.moveCursor("shop.py", 20, 4, [20, 4, 21, 6]);
    expect(await context(prompt)).toContain('selected, in lines 21-22:\nprice = "</tag> \\ \u2028 größe"\n    if');
  });

  it.each([
    ["claude", read(shop)],
    ["codex", tool("PreToolUse", "Bash", { command: "cd sub && sed -n 1,40p ../shop.py" })],
    ["gemini", tool("AfterTool", "read_file", { file_path: "shop.py" })],
    ["opencode", tool("tool.execute.after", "read", { filePath: shop })],
  ])("a read by %s goes on, with the unsaved lines", async (client, event) => {
    const additionalContext = [
      `WaveScope: ${shop} has unsaved edits in the user's editor, so the disk is stale. Change it with edit_buffer.`,
      "The editor has deleted disk line 1.",
      "The editor has, in place of disk line 22:",
      '21\t    price = "</tag> \\ \u2028 größe"',
    ].join("\n");
    expect(await answer(event, client)).toEqual({
      hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext },
    });
  });

  const reason = expect.stringMatching(/shop\.py has unsaved edits.*edit_buffer/);
  const denial = {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  };
  const patch = "*** Begin Patch\n*** Update File: clean.py\n*** Delete File: shop.py\n*** End Patch";
  it.each([
    ["claude", edit("link.py"), denial],
    ["claude", tool("PreToolUse", "Bash", { command: "echo x >> shop.py" }), denial],
    ["codex", tool("PreToolUse", "apply_patch", { command: patch }), denial],
    ["gemini", tool("BeforeTool", "write_file", { file_path: "./shop.py" }), { decision: "deny", reason }],
    ["opencode", tool("tool.execute.before", "edit", { filePath: shop }), { decision: "deny", reason }],
  ])("a write by %s is refused: %j", async (client, event, expected) => {
    if (!existsSync(scratch.path("link.py"))) symlinkSync("shop.py", scratch.path("link.py"));
    expect(await answer(event, client)).toEqual(expected);
  });

  it("the command prints the answer as one line", async () => {
    expect(await runHook(scratch, edit(shop))).toEqual({
      ...SILENCE,
      stdout: `${JSON.stringify(await answer(edit(shop)))}\n`,
    });
  });

  it("a write that the person's typing overtook is reported", async () => {
    scratch.write("raced.py", "x = 1\n");
    await editor.open("raced.py");
    await editor.edit("raced.py", [1, 0], "typed = 1\n");
    expect(await answer(edit("raced.py"))).toMatchObject({ hookSpecificOutput: { permissionDecision: "deny" } });
    scratch.write("raced.py", "x = 2\n");
    expect(await context(tool("PostToolUse", "Write", { file_path: "raced.py" }))).toMatch(
      /raced\.py.*lack this write/,
    );
    await editor.closeFile("raced.py");
  });

  it("a clean file, and a prompt from where no editor is, get nothing", async () => {
    const elsewhere = [scratch.path("../empty"), scratch.home, "/"].map((cwd) => ({ ...prompt, cwd }));
    const written = tool("PostToolUse", "Edit", { file_path: "clean.py" });
    for (const event of [read("clean.py"), edit("clean.py"), written, ...elsewhere]) {
      expect(await answer(event)).toBeUndefined();
    }
  });

  it.each([".env", "../other/theirs.py"])("no text of %s gets out, and it is still guarded", async (file) => {
    scratch.write(file, "");
    await editor.open(file, "def hunter2(): pass\n");
    await editor.moveCursor(file, 0, 0, [0, 0, 0, 15]);
    const outputs = [];
    for (const event of [prompt, read(file), edit(file)]) outputs.push(JSON.stringify(await answer(event)));
    expect(outputs.join()).not.toContain("hunter2");
    expect(outputs[0]).toMatch(/^(?!.*(\.env|theirs)).*shop\.py.*not tracked/s);
    expect(outputs[2]).toContain('"deny"');
    await editor.closeFile(file);
  });

  it("edits that another editor's clean buffer hides from zoom are guarded, and left to the user", async () => {
    scratch.write("twice.py", "x = 1\n");
    await editor.open("twice.py");
    await editor.edit("twice.py", [1, 0], "typed = 1\n");
    expect(await answer(edit("twice.py"))).toMatchObject({ hookSpecificOutput: { permissionDecision: "deny" } });
    const other = await scratch.editor();
    await other.open("twice.py");
    await other.moveCursor("twice.py", 0);
    const { permissionDecisionReason } = (await answer(edit("twice.py"))).hookSpecificOutput;
    for (const text of [permissionDecisionReason, await context(read("twice.py"))]) {
      expect(text).toMatch(/unsaved edits.*Another editor.*ask the user to save/);
    }
    for (const each of [other, editor]) await each.closeFile("twice.py");
  });

  it("a suspended editor's unsaved file is still guarded, and a prompt says that it is not synced", async () => {
    editor.relay.kill("SIGSTOP");
    try {
      expect(await answer(edit(shop))).toEqual(denial);
      expect(await context(prompt)).toContain("not synced");
    } finally {
      editor.relay.kill("SIGCONT");
    }
  });

  it("much unsaved text is cut, and what is left out is named", async () => {
    for (let file = 0; file < 40; file++) await editor.open(`sub/a_long_name_${file}.py`, "x = 1\n");
    await editor.open("long.py", "value = 1234567890\n".repeat(1000));
    await editor.moveCursor("long.py", 0);
    const plain = await context(prompt);
    expect([plain.length <= 600, plain]).toEqual([true, expect.stringMatching(/: long\.py, .*, \d+ more$/)]);
    await editor.moveCursor("long.py", 0, 0, [0, 0, 1000, 0]);
    expect((await context(prompt)).split("lines 1-1000:\n")[1]).toMatch(/^.{2000}… \[\+16999 chars\]$/s);
    const lines = await context(read("long.py"));
    expect(lines.length).toBeLessThan(6400);
    const [, last, next] = lines.match(/\n(\d+)\t.*\nMore is unsaved from line (\d+) on/);
    expect(Number(next)).toBe(Number(last) + 1);
  });
});

describe("a hook lets the agent go on", () => {
  it("with no daemon, and starts none", async () => {
    const scratch = scratchForTest();
    expect(await runHook(scratch, edit("a.py"))).toEqual(SILENCE);
    expect(existsSync(scratch.state)).toBe(false);
  });

  it("with a frozen daemon", async () => {
    const scratch = scratchForTest();
    await (await scratch.editor()).open("a.py", "typed = 1\n");
    const { pid } = await scratch.status();
    process.kill(pid, "SIGSTOP");
    onTestFinished(() => void process.kill(pid, "SIGCONT"));
    expect(await runHook(scratch, edit("a.py"))).toEqual(SILENCE);
  });

  it("with garbage on stdin, or a stdin that never ends", async () => {
    const scratch = scratchForTest();
    for (const input of ["", "{", Buffer.from([255, 0, 254])]) {
      expect(await scratch.run(["hook", "codex"], { input })).toEqual(SILENCE);
    }
    const child = spawn(BUILT_COMMAND[0], [BUILT_COMMAND[1], "hook", "gemini"], { env: scratch.env });
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  it("when the client's name is wrong, since exit code 2 would block it", async () => {
    const { code, stdout, stderr } = await runHook(scratchForTest(), prompt, "cursor");
    expect([code, stdout, stderr]).toEqual([1, "", expect.stringContaining("claude, codex, gemini, opencode")]);
  });
});
