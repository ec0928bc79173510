// The bytecode that the daemon keeps for its next start.
import { isAscii } from "node:buffer";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../protocol/package.ts";
import { install } from "../support/install.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";

/** Longer than the daemon takes to save its bytecode. A question after it also finds the spare thread gone. */
const SETTLED_MS = 3000;

function isWhole(path) {
  const bytes = readFileSync(path);
  return createHash("sha1").update(bytes.subarray(20)).digest().equals(bytes.subarray(0, 20));
}

function installed() {
  const scratch = scratchForTest({ "a.py": "def used():\n    pass\n\ndef user():\n    used()\n" });
  const folder = join(scratch.top, "installed");
  const command = install(folder, "2.0.0");
  const dist = (...path) => join(folder, "dist", ...path);
  const saved = () =>
    (existsSync(dist("bytecode")) ? readdirSync(dist("bytecode")) : [])
      .filter((name) => /^server-\w+$/.test(name))
      .map((name) => dist("bytecode", name));
  /** Starts a daemon, and gives what `work` makes of its agent. */
  const withDaemon = async (work) => {
    const agent = await scratch.agent({ command });
    const result = await work(agent);
    await agent.close();
    await scratch.run(["stop"]);
    return result;
  };
  const save = () => withDaemon(() => expect.poll(() => saved().filter(isWhole)).toHaveLength(1));
  return { folder, dist, saved, withDaemon, save };
}

const callersBy = async (agent) => JSON.stringify(await agent.call("find_callers", { symbol: "used" }));

describe("saved bytecode", () => {
  test("is used by the next daemon", async () => {
    const { saved, withDaemon, save } = installed();
    await save();
    const files = () => saved().map((path) => [path, statSync(path).mtimeMs]);
    const before = files();
    expect(await withDaemon((agent) => sleep(SETTLED_MS).then(() => callersBy(agent)))).toContain("a.py#user");
    expect(files()).toEqual(before);
  });

  test.each([
    ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ["damaged", (bytes) => Buffer.from(bytes).fill(0, 1 << 16, 1 << 17)],
  ])("that is %s is made anew", async (_, spoil) => {
    const { saved, withDaemon, save } = installed();
    await save();
    const [path] = saved();
    const spoilt = spoil(readFileSync(path));
    writeFileSync(path, spoilt);
    await withDaemon(async (agent) => {
      expect(await callersBy(agent)).toContain("a.py#user");
      await expect.poll(() => readFileSync(path).equals(spoilt)).toBe(false);
    });
  });

  test("is not taken for other code of the same length", async () => {
    const { dist, withDaemon, save } = installed();
    await save();
    writeFileSync(dist("server.js"), readFileSync(dist("server.js"), "utf8").replaceAll("Who calls", "WHO CALLS"));
    expect(JSON.stringify(await withDaemon((agent) => agent.client.listTools()))).toContain("WHO CALLS");
  });

  test("can be changed by its owner alone, whatever the client's umask", async () => {
    const { dist, saved, save } = installed();
    const umask = process.umask(0);
    onTestFinished(() => void process.umask(umask));
    await save();
    expect([dist("bytecode"), ...saved()].map((path) => statSync(path).mode & 0o777)).toEqual([0o755, 0o644]);
  });

  test("does not bring back a package that was removed", async () => {
    const { folder, withDaemon } = installed();
    await withDaemon(async () => {
      rmSync(folder, { recursive: true });
      await sleep(SETTLED_MS);
    });
    expect(existsSync(folder)).toBe(false);
  });

  test("is done without where it cannot be written", async () => {
    const { dist, withDaemon } = installed();
    writeFileSync(dist("bytecode"), "");
    expect(await withDaemon((agent) => sleep(SETTLED_MS).then(() => callersBy(agent)))).toContain("a.py#user");
  });
});

test("the daemon's bundles are ASCII, since one other character doubles the memory that their source takes", () => {
  const bundles = readdirSync(packagePath("dist"))
    .filter((name) => name.endsWith(".js"))
    .map((name) => [name, readFileSync(packagePath("dist", name))])
    .filter(([, bytes]) => bytes.toString("latin1", 0, 10) === "(function(");
  expect(bundles.length).toBeGreaterThan(3);
  expect(bundles.flatMap(([name, bytes]) => (isAscii(bytes) ? [] : name))).toEqual([]);
});
