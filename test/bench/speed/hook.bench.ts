// What a hook costs an agent, beside the start of a Node that does nothing, and how soon it gives up.
import assert from "node:assert/strict";
import { createScratch } from "../../support/scratch.ts";
import { SHOP } from "../../support/shop.ts";
import { median, printTable, timed } from "../measure.ts";

const RUNS = 30;
const scratch = createScratch({ "shop.py": SHOP.repeat(25), "clean.py": SHOP });
const event = (hook_event_name, tool_name, tool_input) =>
  JSON.stringify({ cwd: scratch.root, hook_event_name, tool_name, tool_input });
const refusedEdit = event("PreToolUse", "Edit", { file_path: "shop.py" });

const hook = (input, expected) => async () => {
  const { code, stdout } = await scratch.run(["hook", "claude"], { input });
  assert.equal(code, 0);
  assert.match(stdout, expected);
};
const bare = () => scratch.run(["-e", "0"], { command: [process.execPath] });

/** The cases take turns with the baseline, so that all meet the same load. */
async function measure(cases, runs = RUNS) {
  const times = new Map([bare, ...Object.values(cases)].map((work) => [work, []]));
  for (let run = 0; run < runs; run++) for (const [work, list] of times) list.push(await timed(work));
  return Object.entries(cases).map(([name, work]) => ({
    event: name,
    "median ms": median(times.get(work)),
    "longest ms": Math.max(...times.get(work)),
    "times node -e 0": median(times.get(work)) / median(times.get(bare)),
  }));
}

try {
  const rows = await measure({ "no daemon": hook(refusedEdit, /^$/), "garbage on stdin": hook("{", /^$/) });
  const editor = await scratch.editor();
  await editor.open("clean.py");
  await editor.open("shop.py");
  await editor.edit("shop.py", [21, 4], "typed = ");
  await editor.moveCursor("shop.py", 21, 4, [21, 0, 30, 0]);
  rows.push(
    ...(await measure({
      "prompt with a selection": hook(event("UserPromptSubmit"), /selected/),
      "read of an unsaved file": hook(event("PreToolUse", "Read", { file_path: "shop.py" }), /typed/),
      "refused edit": hook(refusedEdit, /deny/),
      "edit of a clean file": hook(event("PreToolUse", "Edit", { file_path: "clean.py" }), /^$/),
      "after an edit, no language server": hook(event("PostToolUse", "Edit", { file_path: "clean.py" }), /^$/),
    })),
  );
  const { pid } = await scratch.status();
  process.kill(pid, "SIGSTOP");
  try {
    rows.push(...(await measure({ "frozen daemon": hook(refusedEdit, /^$/) }, 5)));
  } finally {
    process.kill(pid, "SIGCONT");
  }
  printTable("wavescope hook, from its start to its exit", rows);
} finally {
  await scratch.close();
}
