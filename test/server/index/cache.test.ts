import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it, vi } from "vitest";
import { callerSource, LIB, openIndex } from "../../support/live-index.ts";
import { scratchFolder, scratchRepository } from "../../support/repository.ts";

const disk = vi.hoisted(() => ({ isFull: false }));
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  async function open(...args) {
    const file = await real.open(...args);
    const appendFile = async (bytes) => {
      await file.write(bytes.subarray(0, bytes.length >> 1));
      throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
    };
    return disk.isFull ? Object.assign(file, { appendFile }) : file;
  }
  return { ...real, open };
});
beforeEach(() => {
  disk.isFull = false;
});

const FILES = { ...LIB, "use.ts": callerSource("caller"), "m.py": "def f():\n    f()\n" };

function setUp(project = scratchFolder(FILES)) {
  const directory = scratchFolder().path("cache");
  /** One daemon's life. */
  async function session({ root = project.root, buffers = {}, deny = [], ...cache } = {}) {
    const live = openIndex(root, { deny, cache: { directory, maxBytes: 1 << 20, build: "one", ...cache } });
    for (const [file, text] of Object.entries(buffers)) live.index.buffers.set(join(root, file), [text]);
    const graph = await live.everything();
    await live.close();
    return { graph, parsed: live.index.store.parsed, log: live.log.join("\n") };
  }
  const stored = () => (existsSync(directory) ? readdirSync(directory).map((name) => join(directory, name)) : []);
  return { project, session, stored, directory };
}

it("spares parsing what has not changed, even behind an old modification time", async () => {
  const { project, session } = setUp();
  const cold = await session();
  expect(await session()).toMatchObject({ graph: cold.graph, parsed: 0 });
  const { atime, mtime } = statSync(project.path("use.ts"));
  project.write({ "use.ts": callerSource("callex") });
  utimesSync(project.path("use.ts"), atime, mtime);
  const warm = await session();
  expect(warm.parsed).toBe(1);
  expect(JSON.stringify(warm.graph)).toContain("use.ts#callex");
});

it("serves a new work tree of the same repository", async () => {
  const { project, session } = setUp(scratchRepository(FILES));
  project.commit();
  const cold = await session();
  project.git("worktree", "add", "--detach", "second");
  expect(await session({ root: project.path("second") })).toMatchObject({ graph: cold.graph, parsed: 0 });
});

it("goes on from what an unfinished build had saved", async () => {
  const { project, session, directory } = setUp();
  const killed = openIndex(project.root, { cache: { directory, maxBytes: 1 << 20, build: "one" } });
  const { store } = killed.index;
  const read = store.read.bind(store);
  vi.spyOn(store, "read").mockImplementation((jobs) => read(jobs.filter(({ file }) => file !== "m.py")));
  await killed.index.catchUp();
  await expect
    .poll(() => existsSync(directory) && readdirSync(directory).some((name) => name.endsWith(".graph")))
    .toBe(true);
  expect(killed.index.contents.pending).toBe(1);
  expect((await session()).parsed).toBe(1);
});

it("parses a file once for work trees that start together", async () => {
  const { project } = setUp(scratchRepository(FILES));
  project.commit();
  const first = openIndex(project.root);
  const others = [1, 2, 3, 4, 5].map((number) => {
    project.git("worktree", "add", "--detach", `tree${number}`);
    return openIndex(project.path(`tree${number}`), { store: first.index.store });
  });
  project.write({ "tree5/use.ts": callerSource("other") });
  const callers = await Promise.all([first, ...others].map((tree) => tree.ids("find_callers", { symbol: "target" })));
  expect(callers.flat()).toEqual([...Array(5).fill("use.ts#caller"), "use.ts#other"]);
  expect(first.index.store.parsed).toBe(4);
});

it("gives the same graph when it is truncated or garbled anywhere, and mends itself", async () => {
  const { session, stored } = setUp();
  const { graph } = await session();
  const [path] = stored();
  const { size } = statSync(path);
  const garble = (place) => {
    const bytes = readFileSync(path);
    bytes[place] ^= 0x55;
    writeFileSync(path, bytes);
  };
  for (const place of [0, 3, 10, 30, size >> 1, size - 100]) {
    for (const damage of [garble, (length) => truncateSync(path, length)]) {
      damage(place);
      expect(await session()).toEqual({ graph, parsed: 3, log: expect.stringMatching(/is (damaged|truncated)/) });
    }
  }
  expect((await session()).parsed).toBe(0);
});

it("is not used by another build", async () => {
  const { session } = setUp();
  const { graph } = await session();
  expect(await session({ build: "two" })).toEqual({ graph, parsed: 3, log: expect.stringContaining("another build") });
});

it("leaves no half-written file on a full disk, and keeps the older one", async () => {
  const { project, session, stored } = setUp();
  await session();
  const before = stored().map((path) => readFileSync(path));
  project.write({ "more.ts": callerSource("more") });
  disk.isFull = true;
  const full = await session();
  expect(full.log).toContain("no space left");
  expect(stored().map((path) => readFileSync(path))).toEqual(before);
  expect(full.graph).toEqual((await session({ maxBytes: 0 })).graph);
});

it("holds no unsaved text, and revives no file that is now denied", async () => {
  const { session, stored } = setUp();
  await session({ buffers: { "use.ts": "function neverSaved() {}" } });
  expect(readFileSync(stored()[0], "latin1")).toContain("target");
  expect(readFileSync(stored()[0], "latin1")).not.toContain("neverSaved");
  expect(JSON.stringify((await session({ deny: ["*.py"] })).graph)).not.toContain("m.py");
});

it("stays within its size, dropping the least recently used workspace and what a killed daemon left", async () => {
  const { session, stored } = setUp();
  await session();
  const [oldest] = stored();
  writeFileSync(`${oldest}.1.partial`, "half");
  const foreign = join(oldest, "..", "notes.txt");
  writeFileSync(foreign, "not ours");
  for (const path of stored()) utimesSync(path, 1, 1);
  const maxBytes = statSync(oldest).size * 2.5;
  for (let other = 0; other < 2; other++) await session({ root: scratchFolder(FILES).root, maxBytes });
  expect(stored()).toHaveLength(3);
  expect(stored()).toContain(foreign);
  expect(stored()).not.toContain(oldest);
});
