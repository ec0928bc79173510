// The 13 graph tools, asked through the built binary about one small project.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createScratch } from "../support/scratch.ts";

const FILES = {
  "src/store.ts": `export interface Store {
  save(key: string): void;
}

/**
 * Keeps values on disk.
 */
export class DiskStore implements Store {
  constructor(readonly folder: string) {}
  // TODO(storage): compress
  save(key: string): void {
    writeRecord(key);
  }
}

export function writeRecord(key: string): void {
  // FIXME handle a full disk
}
`,
  "src/app.ts": `import { readFileSync } from "node:fs";
import { DiskStore, type Store, writeRecord } from "./store";

export function persist(store: Store): void {
  store.save("a");
}

export function main(loose): void {
  const disk = new DiskStore("/data");
  disk.save("b");
  disk.save("c");
  persist(disk);
  loose.writeRecord();
  ["d"].forEach(writeRecord);
}
`,
  "src/app.test.ts": `import { main } from "./app";
it("starts", () => {
  main(null);
});
it("is unrelated", () => {});
`,
  "tools/report.py":
    'def get_user_by_id(key):\n    """Finds one user.\n\n    Or fails.\n    """\n    return "TODO: not a comment"\n',
  "a b/[id]+é#%.ts": "export function odd() {}\n",
  "notes.md": "Call writeRecord last.\n",
  "long.txt": `${"a".repeat(5000)}!\n`,
  "many.ts": [
    ...Array.from({ length: 120 }, (_, n) => `export function step${n}() { tick(); }`),
    "function tick() {}",
  ].join("\n"),
  "big.js": `${"1;".repeat(1_100_000)}\nget_user_by_id(7);\n`,
  ".gitignore": "generated/\n",
  "generated/out.ts": "export function writeRecord() {}\n",
  ".env.ts": "export const SECRET_writeRecord = 1; // TODO rotate\n",
};

const scratch = createScratch(FILES);
let agent = null;
let head = "";
beforeAll(async () => {
  const git = (command) => execFileSync("git", command.split(" "), { cwd: scratch.root, encoding: "utf8" }).trim();
  git("init --quiet");
  git("add --all");
  git("-c user.name=committer -c user.email=c@example.invalid commit --quiet --message=first");
  head = git("rev-parse HEAD");
  agent = await scratch.agent();
});
afterAll(() => scratch.close());

const results = async (tool, args) => (await agent.call(tool, args)).results;
const ids = async (tool, args) => (await results(tool, args)).map(({ id }) => id);

describe("symbols", () => {
  it("come in the envelope", async () => {
    expect(await agent.call("find_symbol", { query: "persist" })).toEqual({
      root: scratch.root,
      results: [
        { id: "src/app.ts#persist", kind: "function", line: 4, signature: expect.stringContaining("(store: Store)") },
      ],
      total: 1,
      coverage: { static: 0, typed: 0, inferred: 0, unresolved: 0 },
      freshness: { status: "fresh", commitsBehind: 0, graphSha: head, headSha: head },
      _attribution: "via WaveScope",
    });
  });

  it.each([
    [{ query: "store" }, "src/store.ts#Store"],
    [{ query: "Disk" }, "src/store.ts#DiskStore"],
    [{ query: "gubi" }, "tools/report.py#get_user_by_id"],
    [{ query: "getUserById" }, "tools/report.py#get_user_by_id"],
    [{ query: "prsst" }, "src/app.ts#persist"],
    [{ query: "wirteRecord" }, "src/store.ts#writeRecord"],
    [{ query: "Disk.save" }, "src/store.ts#DiskStore.save"],
    [{ query: "store", kind: "class" }, "src/store.ts#DiskStore"],
    [{ query: "id", language: "py" }, "tools/report.py#get_user_by_id"],
    [{ query: "st", file: "src/*.test.ts", kind: "" }, "src/app.test.ts#starts"],
  ])("are found by %j", async (args, first) => {
    expect((await ids("find_symbol", args))[0]).toBe(first);
  });

  it("have their doc, members and text", async () => {
    const [store] = await results("get_symbol", { symbol: "DiskStore" });
    expect(store).toMatchObject({
      name: "DiskStore",
      language: "typescript",
      file: "src/store.ts",
      line: 8,
      endLine: 14,
    });
    expect(store).toMatchObject({ doc: "Keeps values on disk.", nodeKind: "source" });
    expect(store.members).toContainEqual({ id: "src/store.ts#DiskStore.save", kind: "method", line: 11 });
    expect(store.source).toBeUndefined();
    expect(await results("get_symbol", { symbol: "report.get_user_by_id", source: true })).toMatchObject([
      { doc: "Finds one user.\n\nOr fails.", source: FILES["tools/report.py"].trimEnd() },
    ]);
  });

  it("answer to every spelling", async () => {
    const path = scratch.path("a b/[id]+é#%.ts");
    for (const symbol of ["odd", "odd()", "a b/[id]+é#%.ts#odd", `${path}#odd`, `${pathToFileURL(path)}#odd`]) {
      expect(await ids("get_symbol", { symbol })).toEqual(["a b/[id]+é#%.ts#odd"]);
    }
    for (const symbol of ["DiskStore.save", "DiskStore::save", "DiskStore#save", "store.ts#DiskStore.save"]) {
      expect(await ids("get_symbol", { symbol })).toEqual(["src/store.ts#DiskStore.save"]);
    }
  });
});

describe("edges", () => {
  it("give callers, those through an interface marked", async () => {
    expect(await agent.call("find_callers", { symbol: "DiskStore.save" })).toMatchObject({
      results: [
        {
          id: "src/app.ts#persist",
          depth: 1,
          resolution: "typed",
          via: "src/store.ts#Store.save",
          sites: ['5: store.save("a");'],
        },
        { id: "src/app.ts#main", depth: 1, resolution: "typed", sites: ['10: disk.save("b");', '11: disk.save("c");'] },
      ],
      coverage: { static: 0, typed: 3, inferred: 0, unresolved: 0 },
    });
    expect(await ids("find_callers", { symbol: "DiskStore.constructor" })).toEqual(["src/app.ts#main"]);
  });

  it("keep what could not be proved apart, at any depth", async () => {
    const reply = await agent.call("find_callers", { symbol: "writeRecord", depth: 3 });
    expect(reply.results.map(({ id, depth }) => `${depth} ${id}`)).toEqual([
      "1 src/store.ts#DiskStore.save",
      "2 src/app.ts#persist",
      "2 src/app.ts#main",
      "3 src/app.test.ts#starts",
    ]);
    expect(reply).toMatchObject({
      possible: ['src/app.ts:14: ["d"].forEach(writeRecord);', "src/app.ts:13: loose.writeRecord();"],
      coverage: { unresolved: 2 },
      mentions: 1,
    });
  });

  it("give references of every kind", async () => {
    const sites = async (args) =>
      (await results("find_references", args)).map(({ kind, file, site }) => `${kind} ${file}:${site}`);
    expect(await sites({ symbol: "writeRecord" })).toEqual([
      expect.stringMatching(/^imports src\/app.ts:2: import/),
      'references src/app.ts:14: ["d"].forEach(writeRecord);',
      "calls src/store.ts:12: writeRecord(key);",
    ]);
    expect(await sites({ symbol: "Store", kind: "implements" })).toEqual([expect.stringContaining("src/store.ts:8:")]);
  });

  it("give a file's dependencies", async () => {
    const [file, library] = await results("get_deps", { file: scratch.path("src/app.ts") });
    expect(file.file).toBe("src/store.ts");
    const edge = {
      from: "src/app.ts#main",
      to: "src/store.ts#DiskStore.save",
      kind: "calls",
      resolution: "typed",
      line: 10,
    };
    expect(file.edges).toContainEqual(edge);
    expect(library).toEqual({ package: "node:fs", line: 1 });
  });

  it("give impact and tests", async () => {
    const near = ["src/app.ts#main", "src/store.ts#DiskStore.save"];
    expect(await ids("get_impact", { symbol: "writeRecord", depth: 1 })).toEqual(near);
    expect(await ids("get_impact", { symbol: "writeRecord" })).toEqual([
      ...near,
      "src/app.test.ts#starts",
      "src/app.ts#persist",
    ]);
    expect(await results("find_tests_for_symbol", { symbol: "persist" })).toEqual([
      { id: "src/app.test.ts#starts", kind: "test", line: 2, depth: 2, resolution: "static" },
    ]);
    expect(await ids("find_tests_for_symbol", { symbol: "persist", depth: 1 })).toEqual([]);
    expect(await ids("find_tests_for_symbol", { symbol: "src/store.ts" })).toEqual(["src/app.test.ts#starts"]);
  });

  it("give the call graph", async () => {
    const edges = await results("get_call_graph", { symbol: "main" });
    expect(edges.map(({ depth, to }) => `${depth} ${to.split("#")[1]}`).join()).toBe(
      "1 DiskStore,1 DiskStore.save,1 DiskStore.save,1 persist,2 writeRecord,2 Store.save",
    );
  });

  it("are listed raw", async () => {
    expect(await results("list_edges", { from: "main", to: "persist" })).toEqual([
      {
        from: "src/app.ts#main",
        to: "src/app.ts#persist",
        kind: "calls",
        resolution: "static",
        file: "src/app.ts",
        line: 12,
      },
    ]);
    const unresolved = await results("list_edges", { resolution: "unresolved", file: "src/app.ts" });
    expect(unresolved).toContainEqual(
      expect.objectContaining({ to: null, name: expect.stringContaining("writeRecord"), line: 13 }),
    );
    expect((await agent.call("list_edges")).total - unresolved.length).toBe((await results("get_freshness"))[0].edges);
  });

  it("are paged without gap or overlap, also when the reply limit cuts a page", async () => {
    const terse = await scratch.agent({ env: { WAVESCOPE_LIMITS_REPLY_MAX_CHARS: "3000" } });
    const seen = [];
    for (let offset = 0; offset !== undefined; ) {
      const reply = await terse.call("find_callers", { symbol: "tick", offset });
      expect(reply.results.length).toBeLessThan(50);
      seen.push(...reply.results.map(({ id }) => id));
      offset = reply.nextOffset;
    }
    expect(seen).toEqual(Array.from({ length: 120 }, (_, n) => `many.ts#step${n}`));
    expect(await agent.call("find_callers", { symbol: "tick" })).toMatchObject({
      total: 120,
      truncated: true,
      nextOffset: 50,
    });
  });
});

describe("trace", () => {
  it("answers in text, as a tool and as a command", async () => {
    const text = await agent.text("trace", { symbol: "save", path: scratch.path("src/store.ts") });
    expect(text).toContain('src/app.ts\n  10 main: disk.save("b");\n  11 disk.save("c");');
    expect(await scratch.run(["trace", "save", "store.ts"], { cwd: "src" })).toMatchObject({
      code: 0,
      stdout: `${text}\n`,
    });
    expect((await scratch.run(["trace", "persist", "--out", "--depth", "1"])).stdout).toMatch(
      /^persist .*\n {2}Store.save /,
    );
  });

  it("names what is wrong with a path or a name", async () => {
    expect(await agent.error("trace", { symbol: "save", path: "nowhere" })).toContain("nowhere does not exist");
    expect(await agent.error("trace", { symbol: "SECRET_writeRecord" })).toContain("no text holds it");
  });

  it("finds a use in a file that is too large to parse, as find_callers does", async () => {
    expect(await agent.text("trace", { symbol: "get_user_by_id" })).toContain(
      "possible:\nbig.js\n  2 get_user_by_id(7);",
    );
    expect((await agent.call("find_callers", { symbol: "get_user_by_id" })).possible).toEqual([
      "big.js:2: get_user_by_id(7);",
    ]);
  });
});

describe("text", () => {
  it("gives the TODOs in comments, with authors from the mark or from git", async () => {
    const todos = [
      { file: "src/store.ts", line: 10, marker: "TODO", text: "compress", author: "storage" },
      { file: "src/store.ts", line: 17, marker: "FIXME", text: "handle a full disk", author: "committer" },
    ];
    expect(await results("get_todos")).toEqual(todos);
    expect(await results("get_todos", { author: "Commit", path: "src" })).toEqual([todos[1]]);
    expect(await results("get_todos", { marker: "todo" })).toEqual([todos[0]]);
  });

  it("is searched in every text file that is neither ignored nor denied", async () => {
    const places = async (args) => (await results("search_pattern", args)).map(({ file, line }) => `${file}:${line}`);
    expect(await places({ pattern: "writeRecord[ (]" })).toEqual([
      "notes.md:1",
      "src/app.ts:2",
      "src/app.ts:13",
      "src/store.ts:12",
      "src/store.ts:16",
    ]);
    expect(await places({ pattern: "WRITERECORD", ignore_case: true, path: "*.md" })).toEqual(["notes.md:1"]);
    expect(await places({ pattern: "SECRET" })).toEqual([]);
    expect(await results("search_pattern", { pattern: "TODO", language: "python" })).toEqual([
      {
        file: "tools/report.py",
        line: 6,
        text: 'return "TODO: not a comment"',
        symbol: "tools/report.py#get_user_by_id",
      },
    ]);
  });

  it("refuses a pattern that would never end, while other calls are answered", async () => {
    const order = [];
    const stalled = agent.error("search_pattern", { pattern: "(a+)+$" }).finally(() => order.push("refused"));
    await agent.call("find_callers", { symbol: "persist" });
    order.push("answered");
    expect(await stalled).toContain("long.txt:1");
    expect(order).toEqual(["answered", "refused"]);
  });
});

it("answers a batch, each query for itself", async () => {
  const queries = [
    { tool: "find_callers", arguments: { symbol: "persist" } },
    { tool: "find_callers", arguments: { symbol: "save" } },
    { tool: "find_callers", arguments: { depth: 0 } },
    { tool: "edit_buffer", arguments: {} },
    { tool: "search_pattern", arguments: { pattern: "^Call" } },
    { tool: "get_freshness" },
  ];
  expect(await agent.call("batch_query", { queries })).toMatchObject({
    total: 6,
    results: [
      { tool: "find_callers", results: [{ id: "src/app.ts#main" }], total: 1 },
      { error: expect.stringContaining("names 2 symbols") },
      { error: expect.stringContaining("symbol is required") },
      { error: expect.stringContaining("only these tools") },
      { results: [{ file: "notes.md", symbol: null }] },
      {
        results: [
          {
            files: 6,
            languages: { python: { files: 1, symbols: 1 } },
            skipped: [{ file: "big.js", reason: "larger than 2 MB" }],
          },
        ],
      },
    ],
  });
});

it("names another workspace with directory", async () => {
  expect(await agent.call("find_symbol", { query: "writeRecord", directory: "generated" })).toMatchObject({
    root: scratch.path("generated"),
    results: [{ id: "out.ts#writeRecord" }],
  });
});

it.each([
  ["find_callers", { symbol: "save" }, "src/store.ts#DiskStore.save, src/store.ts#Store.save"],
  ["find_callers", { symbol: "writeRecords" }, /Near names: src\/store.ts#writeRecord$/],
  ["find_callers", { symbol: "Cloud.save" }, "Near names: src/store.ts#DiskStore.save"],
  ["find_callers", { symbol: "src/app.ts#writeRecord" }, "Near names: src/store.ts#writeRecord"],
  ["get_symbol", { symbol: "SECRET_writeRecord" }, "No symbol is named"],
  ["get_deps", { file: "app.ts" }, "Near names: src/app.ts"],
  ["get_deps", { file: "generated/out.ts" }, "it is ignored"],
  ["get_deps", { file: "big.js" }, "larger than 2 MB"],
  ["get_deps", { file: ".env.ts" }, "denied"],
  ["get_deps", { file: "../x.ts" }, "outside the workspace"],
  ["find_symbol", { query: "a", kind: "func" }, "There are: class"],
  ["find_symbol", { query: "a", language: "cobol" }, "Unknown language"],
  ["find_symbol", { query: "a".repeat(3000) }, "2000 characters"],
  ["search_pattern", { pattern: "save(" }, "Unterminated group"],
  ["search_pattern", { pattern: "a", path: "nowhere" }, "No indexed file"],
  ["get_freshness", { directory: "missing" }, "does not exist"],
  ["get_freshness", { directory: "~" }, "too much to be a workspace"],
])("explains the failure of %s, case %#", async (tool, args, part) => {
  expect(await agent.error(tool, args)).toMatch(part);
});
