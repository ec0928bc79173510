import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { openSession } from "../support/session.ts";
import { sharedSession } from "../support/shared-session.ts";

/** The processes that are alive, as `[pid, parent, command]`. */
function processes() {
  const table = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" });
  return [...table.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.*)$/gm)].map(([, pid, parent, args]) => [
    +pid,
    +parent,
    args,
  ]);
}
const isAlive = (pid) => processes().some(([other]) => other === pid);
const sessionsUnder = (daemon) =>
  processes().flatMap(([pid, parent, args]) => (parent === daemon && args.includes("session.js") ? pid : []));
const daemonOf = async (scratch) => (await scratch.status()).pid;

describe("one session", () => {
  const session = sharedSession({ WAVESCOPE_LOG_LEVEL: "DEBUG", WAVESCOPE_LIMITS_MAX_SESSIONS: "2" });

  test("run gives the last expression, the output before an error, and the user's own frames", async () => {
    expect(await session.run("x = 1234567.125\nprint('é🚀')\nx")).toEqual({
      result: 1234567.125,
      output: "é🚀\n",
      error: null,
      duration_ms: expect.any(Number),
    });
    expect(await session.run("print(1)\nnp.min([])")).toMatchObject({
      result: null,
      output: "1\n",
      error: expect.stringMatching(
        /^Traceback.*\n {2}File "<run \d+>", line 2, in <module>\n {4}np.min\(\[\]\)\nValueError: [^\n]*$/,
      ),
    });
    expect(await session.error("x = (")).toMatch(/line 1.*SyntaxError/s);
    expect(await session.error("raise SystemExit(3)")).toContain("SystemExit: 3");
    expect(await session.value("")).toBeNull();
    expect(await session.value("[float('nan'), 2**53, {(0, 'a'): {True}}, b'x', MatchStatus.TIMEOUT]")).toEqual([
      "nan",
      "9007199254740992",
      { "(0, 'a')": [true] },
      "b'x'",
      1,
    ]);
    expect(readFileSync(join(session.scratch.state, "daemon.log"), "utf8")).toMatch(
      /print\('é🚀'\).*"result":1234567.125/s,
    );
  });

  test("a waveform comes back as a summary", async () => {
    expect(await session.value("Waveform(range(99), range(1, 100), range(0, 990, 10), 7, name='w')")).toEqual({
      type: "Waveform",
      name: "w",
      width: 7,
      signed: false,
      length: 99,
      unknown: 0,
      value_preview: [...Array(30).keys()],
      clock_range: [1, 99],
      time_range: [0, 980],
    });
  });

  test("runs that are sent together take turns", async () => {
    await session.value("order = []");
    await Promise.all([1, 2, 3].map((n) => session.value(`order.append(${n})`)));
    expect(await session.value("sorted(order)")).toEqual([1, 2, 3]);
  });

  test("code calls the read-only tools, and only those", async () => {
    session.scratch.write("a.py", "def parse():\n    pass\n\ndef main():\n    parse()\n");
    const direct = await session.agent.call("find_callers", { symbol: "parse" });
    expect(await session.value(`code.find_callers(symbol="parse")`)).toEqual(direct);
    expect(JSON.stringify(direct)).toContain("main");
    expect(await session.error(`code.find_callers(sybmol="parse")`)).toMatch(/ValueError.*unknown argument "sybmol"/);
    for (const name of ["edit_buffer", "run", "nothing"]) {
      expect(await session.error(`code.${name}()`)).toMatch(/code has no \w+; its read-only tools are .*find_callers/);
    }
  });

  test("reset_session clears the variables and keeps the history, under either name of each argument", async () => {
    const { agent, sid } = session;
    await session.value("gone = np = 1");
    await agent.call("reset_session", { session_id: sid });
    const error = await session.error("np.arange(2), gone");
    const history = await agent.call("get_history", { session_id: sid, last_n: 2 });
    expect(history).toEqual([
      { code: "gone = np = 1", error: null, duration_ms: expect.any(Number) },
      { code: "np.arange(2), gone", error, duration_ms: expect.any(Number) },
    ]);
    expect(error).toContain("NameError: name 'gone'");
    expect(await agent.call("get_history", { sid, n: 0 })).toEqual([]);
    expect(await agent.error("run", { code: "1" })).toContain("sid is required");
  });

  test("sessions are limited in number, private to their client, and end when closed", async () => {
    const { agent, scratch, sid } = session;
    const daemon = await daemonOf(scratch);
    const { session_id: second } = await agent.call("open_session", { description: "second" });
    expect(await agent.error("open_session")).toContain("limit of 2 sessions");
    expect(await agent.call("list_sessions")).toEqual([
      { id: sid, description: "", created_at: expect.stringMatching(/^\d{4}-/) },
      { id: second, description: "second", created_at: expect.any(String) },
    ]);
    const stranger = await scratch.agent();
    expect(await stranger.call("list_sessions")).toEqual([]);
    expect(await stranger.error("run", { sid, code: "1" })).toContain("Unknown session");
    expect(sessionsUnder(daemon)).toHaveLength(2);
    for (const id of [second, second, "unknown"]) await agent.call("close_session", { sid: id });
    expect(sessionsUnder(daemon)).toHaveLength(1);
  });

  test("sessions start from the build's snapshot, yet draw their own random numbers", async () => {
    const other = await openSession(await session.scratch.agent());
    const code = "import random\nhash('a'), random.random()";
    const [first, second] = await Promise.all([session.value(code), other.value(code)]);
    expect(second[0]).toBe(first[0]);
    expect(second[1]).not.toBe(first[1]);
    await other.close();
  });

  test("a process that was killed between runs is replaced, with a warning", async () => {
    const [pid] = sessionsUnder(await daemonOf(session.scratch));
    process.kill(pid, "SIGKILL");
    await expect.poll(() => existsSync(`/proc/${pid}`) || isAlive(pid)).toBe(false);
    await session.agent.call("list_sessions");
    expect(await session.run("1")).toMatchObject({
      result: 1,
      warnings: [expect.stringContaining("variables are gone")],
    });
  });
});

test.each([
  ["its client is killed", "while True: pass", (agent) => agent.pid],
  ["the daemon is killed", "sum(range(10**15))", (_, daemon) => daemon],
])("a busy session leaves no process when %s", async (_, busy, victim) => {
  const scratch = scratchForTest({}, { env: { WAVESCOPE_FILE_ACCESS_WRITE_ENABLED: "true" } });
  const agent = await scratch.agent();
  const daemon = await daemonOf(scratch);
  expect(sessionsUnder(daemon)).toEqual([]);
  const session = await openSession(agent);
  session.run(`open("begun", "w").close()\n${busy}`).catch(() => {});
  await expect.poll(() => existsSync(scratch.path("begun")), { timeout: 100_000 }).toBe(true);
  const [child] = sessionsUnder(daemon);
  expect(isAlive(child)).toBe(true);
  process.kill(victim(agent, daemon), "SIGKILL");
  await expect.poll(() => isAlive(child)).toBe(false);
});

test("a daemon that is killed during a conversion leaves no converter and no folder", async () => {
  const scratch = scratchForTest({ "sim.fsdb": "x" });
  const script = `#!/bin/sh\nsleep 1000 &\necho $! $3 > "$1.tmp"\nmv "$1.tmp" "$1.begun"\nwait\n`;
  chmodSync(scratch.write("verdi/bin/fsdb2vcd", script), 0o755);
  const session = await openSession(await scratch.agent({ env: { VERDI_HOME: scratch.path("verdi") } }));
  const daemon = await daemonOf(scratch);
  session.run("open_reader('sim.fsdb')").catch(() => {});
  await expect.poll(() => existsSync(scratch.path("sim.fsdb.begun")), { timeout: 100_000 }).toBe(true);
  const [worker, output] = readFileSync(scratch.path("sim.fsdb.begun"), "utf8").trim().split(" ");
  const leftovers = () => [isAlive(Number(worker)), existsSync(dirname(output))];
  expect(leftovers()).toEqual([true, true]);
  process.kill(daemon, "SIGKILL");
  await expect.poll(leftovers).toEqual([false, false]);
});
