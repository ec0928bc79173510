// A long day in a few minutes: 100,000 edits, 10,000 calls and 1,000 hooks over 500 files, with clients coming and going.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { processesOf, usageOf } from "../../support/processes.ts";
import { createScratch } from "../../support/scratch.ts";
import { printTable } from "../measure.ts";
import { django, filesIn, threeJs } from "../real-code.ts";
import { commitAll } from "./graph-support.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 20);
const [VISITS, CALLS_PER_VISIT, EDITS_PER_CALL] = [50, 10, 10];
const sample = (folder, extension) =>
  filesIn(folder, extension)
    .map((file) => [relative(join(folder, ".."), file), readFileSync(file, "utf8")])
    .filter(([, text]) => text.length > 2000)
    .slice(0, 250);
const files = Object.fromEntries([...sample(django(), ".py"), ...sample(join(threeJs(), "src"), ".js")]);
const names = Object.keys(files);
assert.equal(names.length, 500);

const QUESTIONS = ["where are permissions checked", "update the matrix of a camera", "how is a form validated"];
const SYMBOLS = ["get_permission_codename", "AnimationMixer", "AppConfig", "Matrix4"];
const CALLS = [
  (file, center) => ["query_wavelet_context", { file, center }],
  () => ["zoom", {}],
  (file) => ["review_changes", { path: file }],
  (file) => ["get_complexity_heatmap", { file }],
  (_file, center) => ["trace", { symbol: SYMBOLS[center % SYMBOLS.length] }],
  (_file, center) => ["zoom", { query: QUESTIONS[center % QUESTIONS.length] }],
  (file) => ["get_deps", { file }],
  () => ["find_symbol", { query: "update" }],
  (_file, center) => ["query_wavelet_context", { file: names[center % names.length], center: 0 }],
  (file) => ["zoom", { path: join(file, "..") }],
];

const HOOKS = [["UserPromptSubmit"], ["PreToolUse", "Read"], ["PreToolUse", "Edit"], ["PostToolUse", "Edit"]];

/** Opens a file, types and deletes in it, sometimes saves, and mostly closes it again. */
async function visit(scratch, editor, agent, draw) {
  const file = names[draw % names.length];
  const line = draw % files[file].split("\n").length;
  await editor.open(file, files[file]);
  await editor.moveCursor(file, line);
  for (let call = 0; call < CALLS_PER_VISIT; call++) {
    for (const key of `f(${draw}, [a, "b"])`.padEnd(EDITS_PER_CALL).slice(0, EDITS_PER_CALL)) {
      await (call % 3 === 2 ? editor.edit(file, [line, 0, line, 1], "") : editor.edit(file, [line, 0], key));
    }
    await agent.text(...CALLS[call](file, line));
  }
  await editor.ask("textDocument/codeLens", file);
  const [hook_event_name, tool_name] = HOOKS[draw % HOOKS.length];
  const input = JSON.stringify({ cwd: scratch.root, hook_event_name, tool_name, tool_input: { file_path: file } });
  assert.equal((await scratch.run(["hook", "claude"], { input })).code, 0);
  if (draw % 4 === 0) {
    scratch.write(file, editor.textOf(file));
    await editor.saved(file);
  }
  if (draw % 3 !== 0) await editor.closeFile(file);
}

const scratch = createScratch(files);
try {
  commitAll(scratch);
  const resident = await scratch.agent();
  await resident.call("get_freshness");
  const { pid } = await scratch.status();
  const draws = fc.sample(fc.noBias(fc.nat(2 ** 30)), { seed: 8, numRuns: ROUNDS * VISITS });
  const rows = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
    await agent.call("stream_start", { directory: "." });
    if (round % 5 === 1) await agent.call("open_session");
    for (const draw of draws.splice(0, VISITS)) await visit(scratch, editor, agent, draw);
    if (round % 2 === 0) for (const relay of [editor.relay.pid, agent.pid]) process.kill(relay, "SIGKILL");
    await Promise.all([editor.close(), agent.close()]);
    if (round % 4 !== 0) continue;
    // Idle workers end within seconds, and would otherwise blur the comparison.
    await sleep(8000);
    const { memoryMb, threads, descriptors, watches } = usageOf(pid);
    // V8 gives garbage back only after up to a minute of rest. What stays then is what the daemon keeps.
    await sleep(52_000);
    const restedMb = usageOf(pid).memoryMb;
    const calls = round * VISITS * CALLS_PER_VISIT;
    rows.push({
      edits: calls * EDITS_PER_CALL,
      calls,
      "resident MB": memoryMb,
      "after a minute of rest": restedMb,
      threads,
      descriptors,
      watches,
      processes: processesOf(scratch).length,
    });
  }
  printTable("The daemon during a soak", rows);
  assert.equal((await scratch.status()).pid, pid, "the daemon never restarted");
  for (const resource of ["threads", "descriptors", "watches", "processes"]) {
    assert.ok(rows.at(-1)[resource] <= rows[0][resource], `no ${resource} leak`);
  }
  const growth = (column) => (rows.at(-1)[column] / rows[1][column]).toFixed(2);
  console.log(
    `\nMemory at the end is ${growth("resident MB")} times that after ${rows[1].edits} edits, and at rest ${growth("after a minute of rest")} times.`,
  );
} finally {
  await scratch.close();
}
