import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "vitest";
import { headlessNeovim } from "../editors/real-editors.ts";
import { lacks } from "../support/programs.ts";
import { createScratch } from "../support/scratch.ts";

const LIB = "def send(to):\n    return to\n";
const scratch = createScratch({ "lib.py": LIB, "app.py": 'from lib import send\nsend("a")\n', ".env": "KEY=old\n" });
let agent;
beforeAll(async () => {
  const identity = ["-c", "user.name=tester", "-c", "user.email=tester@example.invalid"];
  for (const command of ["init --quiet", "add --all", "commit --quiet --message=first"]) {
    execFileSync("git", [...identity, ...command.split(" ")], { cwd: scratch.root });
  }
  agent = await scratch.agent();
});
afterAll(() => scratch.close());

test("an unsaved edit is reviewed, with the editor's errors, and an unsaved caller counts as updated", async () => {
  expect(await agent.text("review_changes")).toBe("No changes since HEAD.");
  const editor = await scratch.editor();
  for (const file of ["lib.py", "app.py", ".env"]) await editor.open(file);
  await editor.edit(".env", [0, 4], "hunter2");
  await editor.edit("lib.py", [0, 11], ", body");
  const range = { start: { line: 0, character: 4 }, end: { line: 0, character: 8 } };
  const diagnostics = [{ range, severity: 1, message: "body\nis unused" }];
  await editor.ask("textDocument/codeAction", "lib.py", { range, context: { diagnostics } });
  const expected = `1 file changed since HEAD
not updated:
send has a new signature
  app.py:2 send("a")  (lacks body)
errors:
lib.py:1 body is unused
declarations:
lib.py +1 -1 (unsaved)
  modified send 1-2: line 1; 1 caller (app.py:2); def send(to) → def send(to, body)
tests:
  no test is known to reach: send
hunks:
lib.py
@1
-def send(to):
+def send(to, body):`;
  expect(await agent.text("review_changes")).toBe(expected);
  expect((await scratch.run(["review"])).stdout).toBe(`${expected}\n`);
  await editor.edit("app.py", [1, 8], ', "b"');
  expect(await agent.text("review_changes")).not.toContain("not updated");
  await editor.close();
});

test("a wrong base or path is an error that names it", async () => {
  expect(await scratch.run(["review", "nope"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('ref "nope"'),
  });
  expect(await agent.error("review_changes", { path: "missing" })).toContain("missing does not exist");
  expect(await agent.error("review_changes", { path: ".env" })).toContain("is denied");
});

test("the hook tells each session once of the uses that an edit left behind", async () => {
  const afterEdit = async (text, session_id = "one") => {
    const tool_input = { file_path: scratch.write("lib.py", text) };
    const event = { cwd: scratch.root, session_id, hook_event_name: "PostToolUse", tool_name: "Edit", tool_input };
    const { stdout } = await scratch.run(["hook", "claude"], { input: JSON.stringify(event) });
    return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
  };
  const fitsThenBreaks = async () => [
    await afterEdit(LIB.replace("(to)", "(to, cc=None)")),
    await afterEdit(LIB.replace("(to)", "(to, body)")),
  ];
  // A hook that runs out of time says nothing, as it does while the index is busy.
  await expect.poll(fitsThenBreaks).toEqual(["", "WaveScope: 1 use not updated (send has a new signature): app.py:2."]);
  expect(await afterEdit(`${LIB.replace("(to)", "(to, body)")}# more\n`)).toBe("");
  let session = 0;
  await expect.poll(() => afterEdit(LIB.replace("(to)", "(to, body)"), `other ${session++}`)).toContain("not updated");
});

test.skipIf(lacks("nvim"))(":WaveScope review fills the quickfix list", async () => {
  scratch.write("lib.py", LIB);
  const neovim = await headlessNeovim(scratch, ["lib.py"]);
  await neovim.command("1s/send/post/");
  await neovim.command("WaveScope review HEAD");
  const rows = await neovim.lua(`return vim.tbl_map(function(item)
    return ("%s:%d %s %s"):format(vim.fs.basename(vim.fn.bufname(item.bufnr)), item.lnum, item.type, item.text)
  end, vim.fn.getqflist())`);
  expect(rows).toEqual([
    "app.py:1 E not updated, send is now post: from lib import send",
    'app.py:2 E not updated, send is now post: send("a")',
    "lib.py:1 I renamed post 1-2: from send; no proved caller",
  ]);
});
