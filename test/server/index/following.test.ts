// The index against the disk, once with inotify and once with no watch to be had.
import fs, { existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { splitLines } from "../../../protocol/lines.ts";
import { callerSource, LIB, openIndex } from "../../support/live-index.ts";
import { scratchFolder, scratchRepository } from "../../support/repository.ts";

const kernel = vi.hoisted(() => ({ watchesLeft: Infinity }));
vi.mock("node:fs", async (original) => {
  const real = await original();
  const watch = (...args) => {
    if (kernel.watchesLeft-- > 0) return real.watch(...args);
    throw Object.assign(new Error("System limit for number of file watchers reached"), { code: "ENOSPC" });
  };
  return { ...real, watch };
});

const FOLDERS = ["src", "src/deep", "lib", "lib/src"];
const PLAIN = ["a.ts", "b.ts", "index.ts", "m.py", "n.py"];
const TYPESCRIPT = [
  "export function f() {}\nexport class K { save() {} }\n",
  "export function g() {}\nexport { g as f };\n",
  'export * from "./a";\nexport { f as h } from "./b";\n',
  'import { f, K } from "./a";\nexport function use(k: K) { f(); k.save(); }\n',
  'import { f, K } from "@/index";\nexport class L extends K { save() { f(); super.save(); } }\n',
  'import { h } from "../src";\nimport { f } from "pkg";\nh(); f();\n',
  "export function broken( {\n",
  "\0",
];
const PYTHON = [
  "def f():\n    pass\nclass K:\n    def save(self):\n        pass\n",
  "from .m import f, K\ndef use(k: K):\n    f()\n    k.save()\n",
  "from src.n import *\nclass L(K):\n    def go(self):\n        self.save()\n",
];
const SPECIAL = {
  ".gitignore": ["", "deep/\n", "b.ts\n", "*.py\n!m.py\n", "src\n"],
  "tsconfig.json": ["src", "lib"].map((to) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${to}/*`] } } })),
  "package.json": ['{"name":"pkg","main":"a.ts"}', '{"name":"other"}', "{"],
};

const folder = fc.constantFrom(...FOLDERS);
const content = (names, folders) =>
  fc.tuple(fc.constantFrom(...folders), fc.constantFrom(...names), fc.nat(99)).map(([place, name, pick]) => {
    const texts = SPECIAL[name] ?? (name.endsWith(".py") ? PYTHON : TYPESCRIPT);
    return { file: `${place}/${name}`, text: texts[pick % texts.length] };
  });
const source = content(PLAIN, FOLDERS);
const anything = fc.oneof(
  folder,
  source.map(({ file }) => file),
);
const step = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constantFrom("write", "write", "edit", "replace"), source) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("write"), content(Object.keys(SPECIAL), [".", ...FOLDERS])) },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom("rename", "rename", "link"), anything, anything) },
  fc.tuple(fc.constant("remove"), anything),
  fc.tuple(fc.constantFrom("save", "discard")),
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom("commit", "checkout"), fc.nat(9)) },
);

function actor(repo, { buffers }) {
  const commits = [repo.commit()];
  const { path } = repo;
  return {
    write: ({ file, text }) => repo.write({ [file]: text }),
    replace({ file, text }) {
      repo.write({ [`${file}.tmp`]: text });
      renameSync(path(`${file}.tmp`), path(file));
    },
    edit: ({ file, text }) => buffers.set(path(file), splitLines(text)),
    discard: () => buffers.clear(),
    save() {
      for (const [file, lines] of buffers) writeFileSync(file, lines.join("\n"));
      buffers.clear();
    },
    rename(from, to) {
      mkdirSync(dirname(path(to)), { recursive: true });
      renameSync(path(from), path(to));
    },
    link: (from, to) => symlinkSync(path(to), path(from)),
    remove: (name) => rmSync(path(name), { recursive: true }),
    commit: () => commits.push(repo.commit()),
    checkout: (pick) => repo.git("checkout", "--quiet", "--force", "--detach", commits[pick % commits.length]),
  };
}

describe.each([
  ["with inotify", Infinity],
  ["with no watches left", 1],
])("%s", (_, watchesLeft) => {
  beforeEach(() => {
    kernel.watchesLeft = watchesLeft;
  });

  it("equals a build from scratch after any sequence of changes", async () => {
    const bursts = fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 5, maxLength: 8 });
    let edgesCompared = 0;
    const holds = fc.asyncProperty(
      fc.array(source, { minLength: 10 }),
      bursts,
      fc.constantFrom(1000, 1000, 1000, 6),
      async (start, rounds, maxFiles) => {
        kernel.watchesLeft = watchesLeft;
        const repo = scratchRepository(Object.fromEntries(start.map(({ file, text }) => [file, text])));
        const live = openIndex(repo.root, { maxFiles });
        const act = actor(repo, live.index);
        await live.files();
        for (const round of rounds) {
          for (const [name, ...args] of round) {
            try {
              act[name](...args);
            } catch (error) {
              // Such as renaming what is not there.
              if (!error.code) throw error;
            }
          }
          const followed = await live.everything();
          const fresh = openIndex(repo.root, { maxFiles });
          for (const [path, lines] of live.index.buffers) fresh.index.buffers.set(path, lines);
          expect(followed).toEqual(await fresh.everything());
          await fresh.close();
          edgesCompared += followed.files.flatMap(({ edges }) => edges.filter(({ to }) => to)).length;
        }
        await live.close();
      },
    );
    await fc.assert(holds, {
      endOnFailure: true,
      seed: Number(process.env.SEED ?? 5),
      numRuns: Number(process.env.RUNS ?? 15),
    });
    expect(edgesCompared).toBeGreaterThan(200);
  }, 900_000);

  it("sees writes of equal length in quick succession", async () => {
    const project = scratchFolder({ ...LIB, "x/y.ts": "" });
    const live = openIndex(project.root);
    for (let round = 100; round < 300; round++) {
      project.write({ "use.ts": callerSource(`caller${round}`) });
      expect(await live.ids("find_callers", { symbol: "target" })).toEqual([`use.ts#caller${round}`]);
    }
    const { polling } = (await live.call("get_freshness")).results[0];
    expect(polling !== undefined).toBe(watchesLeft === 1 || process.platform !== "linux");
  });

  it("answers for the new branch at once", async () => {
    const repo = scratchRepository({ ...LIB, "old/use.ts": callerSource("before", "../lib") });
    const main = repo.commit();
    repo.git("switch", "--quiet", "--create", "next");
    rmSync(repo.path("old"), { recursive: true });
    repo.write({ "new/use.ts": callerSource("after", "../lib") });
    const next = repo.commit();
    const live = openIndex(repo.root);
    for (const [branch, sha, id] of [
      ["main", main, "old/use.ts#before"],
      ["next", next, "new/use.ts#after"],
      ["main", main, "old/use.ts#before"],
    ]) {
      repo.git("switch", "--quiet", branch);
      expect(await live.call("find_callers", { symbol: "target" })).toMatchObject({
        results: [{ id }],
        freshness: { status: "fresh", commitsBehind: 0, graphSha: sha, headSha: sha },
      });
    }
  });

  it("follows the rules outside its folders, and work trees that come and go", async () => {
    const repo = scratchRepository({ "app/a.ts": "", "app/b.ts": "", "app/sub/c.ts": "" });
    const live = openIndex(repo.path("app"));
    const after = (change) => {
      change();
      return live.files();
    };
    expect(await live.files()).toEqual(["a.ts", "b.ts", "sub/c.ts"]);
    expect(await after(() => repo.write({ ".gitignore": "a.ts" }))).toEqual(["b.ts", "sub/c.ts"]);
    expect(await after(() => repo.write({ ".git/info/exclude": "b.ts" }))).toEqual(["sub/c.ts"]);
    expect(await after(() => repo.git("add", "--force", "app/a.ts"))).toEqual(["a.ts", "sub/c.ts"]);
    expect(await after(() => repo.git("init", "--quiet", "app/sub"))).toEqual(["a.ts"]);
    expect(await after(() => rmSync(repo.path("app/sub/.git"), { recursive: true }))).toEqual(["a.ts", "sub/c.ts"]);
  });

  it("leaves out a file while it is too large, at no cost to later questions", async () => {
    const project = scratchFolder({ ...LIB, "x/y.ts": "" });
    const live = openIndex(project.root);
    await live.files();
    const large = LIB["lib.ts"] + "// padding\n".repeat(200_000);
    project.write({ "lib.ts": large, "movie.mp4": `\0${large}` });
    expect(await live.files()).toEqual(["x/y.ts"]);
    const { generatedAt } = live.index;
    expect((await live.call("search_pattern", { pattern: "target" })).note).toBe(
      "Not searched (1): lib.ts, larger than 2 MB.",
    );
    expect([live.index.generatedAt, live.index.store.parsed]).toEqual([generatedAt, 2]);
    project.write(LIB);
    expect(await live.files()).toEqual(["lib.ts", "x/y.ts"]);
  });

  it("follows a root that is removed and made again", async () => {
    const outer = scratchFolder({ "app/sub/a.ts": "" });
    const live = openIndex(outer.path("app"));
    for (const name of ["b.ts", "c.ts"]) {
      await live.files();
      rmSync(outer.path("app"), { recursive: true });
      if (name === "c.ts") expect(await live.files()).toEqual([]);
      outer.write({ [`app/sub/${name}`]: "" });
      expect(await live.files()).toEqual([`sub/${name}`]);
    }
  });
});

describe("with inotify alone", () => {
  beforeEach(() => {
    kernel.watchesLeft = Infinity;
  });

  it("misses nothing when the kernel's queue overflows", async () => {
    const project = scratchFolder({ ...LIB, "use.ts": callerSource("before"), "noise/0": "", "noise/1": "" });
    const live = openIndex(project.root);
    await live.files();
    const limit = "/proc/sys/fs/inotify/max_queued_events";
    const capacity = existsSync(limit) ? Math.min(Number(fs.readFileSync(limit)), 100_000) : 0;
    // This thread is the index's too, so nothing empties the queue meanwhile, and the last write's event is lost.
    for (let event = 0; event <= capacity; event++) fs.utimesSync(project.path(`noise/${event % 2}`), event, event);
    project.write({ "use.ts": callerSource("after") });
    expect(await live.ids("find_callers", { symbol: "target" })).toEqual(["use.ts#after"]);
  });

  it.each([
    [1, ["lib.ts"], 2],
    [Infinity, [], 3],
  ])("tries a file again when its worker fails %d times", async (failures, files, tries) => {
    const live = openIndex(scratchFolder({ "lib.ts": "// padding\n".repeat(50_000) }).root);
    const run = live.index.store.reader.pool.run.bind(live.index.store.reader.pool);
    const spy = vi.spyOn(live.index.store.reader.pool, "run");
    spy.mockImplementation((...args) =>
      spy.mock.calls.length > failures ? run(...args) : Promise.reject(new Error("EMFILE")),
    );
    for (let question = 0; question < 5; question++) await live.files();
    expect([await live.files(), spy.mock.calls.length]).toEqual([files, tries]);
  });

  it("names a skipped file before the links that lose nothing", async () => {
    const project = scratchFolder({ ...LIB, "z.ts": "\0" });
    for (let link = 0; link < 60; link++) symlinkSync(project.path("lib.ts"), project.path(`link${link}.ts`));
    const { skipped } = await openIndex(project.root).everything();
    expect(skipped[0]).toEqual({ file: "z.ts", reason: "binary" });
  });

  it("asks git again after it failed", async () => {
    const repo = scratchRepository({ ".gitignore": "made.ts", "made.ts": "" });
    repo.git("add", "--force", "made.ts");
    const graphSha = repo.commit();
    const live = openIndex(repo.root);
    vi.stubEnv("PATH", repo.root);
    expect(await live.files().finally(vi.unstubAllEnvs)).toEqual([]);
    expect(await live.call("get_freshness")).toMatchObject({ results: [{ files: 1 }], freshness: { graphSha } });
  });

  it("does work in proportion to eight changed files among 10,000", async () => {
    const name = (number) => `p${number % 100}/f${number}.ts`;
    const files = Array.from({ length: 10_000 }, (_, number) => [name(number), callerSource(`f${number}`, "../lib")]);
    const project = scratchFolder({ ...LIB, ...Object.fromEntries(files) });
    const live = openIndex(project.root);
    expect((await live.call("get_freshness")).results[0].files).toBe(10_001);
    const { contents, store } = live.index;
    const before = [store.parsed, contents.graph.resolvedFiles];
    for (let number = 0; number < 8; number++) project.write({ [name(number)]: `export function f${number}() {}\n` });
    expect((await live.call("find_callers", { symbol: "target" })).total).toBe(9992);
    await live.call("get_freshness");
    expect([store.parsed - before[0], contents.graph.resolvedFiles - before[1]]).toEqual([8, 8]);
  });

  it("says how far behind it is when the asker cannot wait", async () => {
    const repo = scratchRepository(LIB);
    const first = repo.commit();
    const live = openIndex(repo.root);
    expect((await live.call("find_symbol", { query: "target" }, 0)).freshness).toMatchObject({
      status: "very_stale",
      graphSha: null,
    });
    await live.files();
    for (let number = 0; number < 5; number++) repo.write({ [`f${number}.ts`]: "// padding\n".repeat(20_000) });
    repo.commit();
    const second = repo.commit();
    // The files wait for a worker that never comes.
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const run = live.index.store.reader.pool.run.bind(live.index.store.reader.pool);
    vi.spyOn(live.index.store.reader.pool, "run").mockImplementation((...args) => held.then(() => run(...args)));
    const hurried = () => live.call("find_symbol", { query: "target" }, 10);
    await expect.poll(hurried).toMatchObject({
      results: [{ id: "lib.ts#target" }],
      freshness: {
        status: "very_stale",
        commitsBehind: 2,
        graphSha: first,
        headSha: second,
        indexing: { done: 1, total: 6 },
      },
    });
    release();
    expect((await live.call("get_freshness")).freshness).toEqual({
      status: "fresh",
      commitsBehind: 0,
      graphSha: second,
      headSha: second,
    });
  });
});
