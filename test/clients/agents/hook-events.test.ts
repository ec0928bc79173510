import { join } from "node:path";
import { expect, it } from "vitest";
import { DIALECTS } from "../../../clients/agents/hooks/dialects.ts";
import { parseEvent } from "../../../clients/agents/hooks/events.ts";
import { filesOfCommand } from "../../../clients/agents/hooks/shell.ts";

it.each([
  ["cat a.py | head -5", ["a.py"], []],
  ["cd src && nl -ba 'my file.py' 2>/dev/null", ["src/my file.py"], []],
  ['bash -lc "cat a\\ b.py"', ["a b.py"], []],
  ["wc -l < a.py 2>&1", ["a.py"], []],
  ["echo x>>a.py; LANG=C tee -a b.py", [], ["a.py", "b.py"]],
  ["sed -Ei.bak -e1d a.py\nperl -pi -e1 b.py", [], ["a.py", "b.py"]],
  ["cp a.py b.py", [], ["b.py"]],
  ["rm -f a.py; mv b.py c.py", [], ["a.py", "b.py", "c.py"]],
  [
    "git restore a.py; git checkout -- b.py; git rm c.py; git mv d.py e.py",
    [],
    ["a.py", "b.py", "c.py", "d.py", "e.py"],
  ],
  ["git restore --staged a.py; git rm --cached a.py; git add a.py", [], []],
  ["(cd src && cat a.py); cat b.py", ["src/a.py", "b.py"], []],
  ["cat > a.py <<'END'\nit's > b.py\nEND\ncat c.py", ["c.py"], ["a.py"]],
  ["apply_patch <<END\n*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\nEND", [], ["a.py", "b.py"]],
  ["git commit -m 'echo > a.py' # > b.py", [], []],
  ["perl -Mstrict a.py; python a.py", [], []],
  ["echo 'never closed", [], []],
])("%j reads %j and writes %j", (command, reads, writes) => {
  const absolute = (names) => names.map((name) => `/repo/${name}`);
  expect(filesOfCommand(command, "/repo")).toEqual({ reads: absolute(reads), writes: absolute(writes) });
});

it.each([
  null,
  [],
  { hook_event_name: "UserPromptSubmit" },
  { cwd: "/repo", hook_event_name: "Stop" },
  { cwd: "/repo", hook_event_name: "PreToolUse", tool_name: "constructor", tool_input: {} },
  { cwd: "/repo", hook_event_name: "PreToolUse", tool_name: "Edit", tool_input: { file_path: 7 } },
  { cwd: "/repo", hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "npm test" } },
  { cwd: "/repo", hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { file_path: "a.py" } },
])("%j is no question for the daemon", (event) => {
  expect(parseEvent(DIALECTS.claude, event)).toBeUndefined();
});

it("a copy into a folder writes the file of that name there", () => {
  const folder = import.meta.dirname;
  expect(filesOfCommand("cp sub/a.py .", folder).writes).toEqual([join(folder, "a.py")]);
});
