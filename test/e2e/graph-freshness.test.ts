// The graph behind the built binary, while editors type, files change and daemons die.
import { mkdirSync, readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { callerSource, LIB } from "../support/live-index.ts";
import { BUILT_COMMAND } from "../support/scratch.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";

const callersOf = async (agent) => (await agent.call("find_callers", { symbol: "target" })).results.map(({ id }) => id);

function manyFiles(count, functions) {
  const body = Array.from({ length: functions }, (_, n) => `function f${n}(a) { return a + ${n}; }\n`).join("");
  const file = (_, n) => [`p${n % 400}/f${n}.ts`, callerSource(`use${n}`, "../lib") + body];
  return { ...LIB, ...Object.fromEntries(Array.from({ length: count }, file)) };
}

it("reflects a write to disk at once, 1,000 times of 1,000", async () => {
  const scratch = scratchForTest(LIB);
  const agent = await scratch.agent();
  for (let round = 1000; round < 2000; round++) {
    scratch.write("use.ts", callerSource(`caller${round}`));
    expect(await callersOf(agent)).toEqual([`use.ts#caller${round}`]);
  }
});

it("reflects an unsaved edit at once, 1,000 times of 1,000", async () => {
  const scratch = scratchForTest({ ...LIB, "use.ts": callerSource("saved") });
  const [agent, editor] = await Promise.all([scratch.agent(), scratch.editor()]);
  await editor.open("use.ts");
  for (let round = 1000; round < 2000; round++) {
    await editor.change("use.ts", [{ text: callerSource(`caller${round}`) }]);
    expect(await callersOf(agent)).toEqual([`use.ts#caller${round}`]);
  }
  await editor.closeFile("use.ts");
  expect(await callersOf(agent)).toEqual(["use.ts#saved"]);
});

it("counts new buffers and their text, but no ignored or denied one", async () => {
  const scratch = scratchForTest({ ...LIB, ".gitignore": "ignored.ts" });
  const [agent, editor] = await Promise.all([scratch.agent(), scratch.editor()]);
  for (const file of ["new.ts", "ignored.ts", ".env.ts"]) await editor.open(file, callerSource("typed"));
  expect((await agent.call("find_callers", { symbol: "target" })).results).toMatchObject([
    { id: "new.ts#typed", sites: ["3: return target();"] },
  ]);
  expect((await agent.call("search_pattern", { pattern: "return" })).results).toEqual([
    { file: "new.ts", line: 3, text: "return target();", symbol: "new.ts#typed" },
  ]);
  const inFull = await agent.call("get_symbol", { symbol: `${scratch.path("new.ts")}#typed` });
  expect(inFull.results).toMatchObject([{ id: "new.ts#typed" }]);
  await editor.close();
  await expect.poll(() => callersOf(agent)).toEqual([]);
});

it("lists tools before any indexing, reports progress, and answers other tools meanwhile", async () => {
  const scratch = scratchForTest(manyFiles(800, 100));
  const agent = await scratch.agent();
  expect((await agent.client.listTools()).tools.map(({ name }) => name)).toContain("find_callers");
  const events = [];
  const onprogress = ({ progress, total }) => {
    events.push({ progress, total });
    if (events.length === 1)
      void agent.call("get_important_positions", { file: "lib.ts" }).then(() => events.push("zoomed"));
  };
  await expect
    .poll(() => agent.call("find_callers", { symbol: "target" }, { onprogress }), { timeout: 100_000 })
    .toMatchObject({
      total: 800,
      freshness: { status: "fresh", graphSha: null, headSha: null, commitsBehind: null },
    });
  expect(events[0].total).toBe(801);
  expect(events[0].progress).toBeLessThan(801);
  expect(events).toContain("zoomed");
});

it.skipIf(process.platform === "win32")("works with 256 descriptors and more folders than that", async () => {
  const command = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", ...BUILT_COMMAND];
  const scratch = scratchForTest(manyFiles(1200, 10), { command });
  const agent = await scratch.agent();
  const total = async () => (await agent.call("find_callers", { symbol: "target" })).total;
  await expect.poll(total).toBe(1200);
  scratch.write("p399/new.ts", callerSource("added", "../lib"));
  expect(await total()).toBe(1201);
});

it("recovers from being killed while it writes the cache", async () => {
  const scratch = scratchForTest(manyFiles(1200, 0));
  const agent = await scratch.agent();
  const { pid } = await scratch.status();
  const cache = join(scratch.state, "cache");
  mkdirSync(cache, { recursive: true });
  const killed = new Promise((resolve) => {
    const watcher = watch(cache, () => {
      watcher.close();
      resolve(process.kill(pid, "SIGKILL"));
    });
  });
  await Promise.all([killed, agent.raw("find_symbol", { query: "target" }).catch(() => {})]);
  await expect.poll(() => agent.call("find_callers", { symbol: "target" })).toMatchObject({ total: 1200 });
  expect((await scratch.status()).pid).not.toBe(pid);
  await expect.poll(() => readdirSync(cache).filter((name) => name.endsWith(".graph"))).toHaveLength(1);
});
