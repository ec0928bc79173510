import { readdirSync, readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { splitLines } from "../../../protocol/lines.ts";
import { isManifest } from "../../../server/graph/manifests.ts";
import { callersOf } from "../../../server/graph/queries/reach.ts";
import { Evaluator } from "../../../server/graph/resolve/evaluator.ts";
import { followSummary } from "../../../server/graph/summarise.ts";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { HOSTS } from "../../../server/syntax/embedded/hosts.ts";
import { draftOf } from "../../../server/syntax/grafts/emit.ts";
import { Follower } from "../../../server/syntax/grafts/follow.ts";
import { LANGUAGES } from "../../../server/syntax/languages/table.ts";
import { openParser, readSyntax } from "../../../server/syntax/parse.ts";
import { RULES } from "../../../server/syntax/usage/languages/index.ts";
import { readUsage } from "../../../server/syntax/usage/read-usage.ts";
import { withDeadline } from "../../../server/workers/deadline.ts";
import { malformed, watchParses } from "../../support/facts.ts";
import { projectNames, readProject } from "../../support/marked-project.ts";
import { summariseFile } from "../../support/summarise.ts";
import { answersAbout, changedWords, graphOf, randomEdit, seeded } from "../../support/typing.ts";

const STEPS = Number(process.env.TYPING_STEPS ?? 30);
const SEED = Number(process.env.TYPING_SEED ?? 1);
const HANG_MS = 60_000;

afterEach(() => vi.restoreAllMocks());

const summaryIfClean = (path, lines) =>
  readSyntax(detectLanguage(path), lines, (facts, tree) =>
    facts.clean ? readUsage(path, lines, facts, tree) : undefined,
  );

const projects = projectNames.map((name) => {
  const sources = Object.entries(readProject(name).files).filter(([path]) => !isManifest(path));
  return Object.fromEntries(sources.map(([path, text]) => [path, text.split("\n")]));
});
const samples = readdirSync("test/fixtures/syntax").map((name) => ({
  [name]: splitLines(readFileSync(`test/fixtures/syntax/${name}`, "utf8").replace(/ *(\/\/|#|--|;+) «.*/g, "")),
}));

/** The files in a language, the longest first, each with the project that it is part of. */
function filesIn(id, among) {
  return among
    .flatMap((files) => Object.keys(files).map((path) => ({ path, files })))
    .filter(({ path }) => detectLanguage(path).id === id)
    .sort((a, b) => b.files[b.path].length - a.files[a.path].length);
}

async function summariesOf(files) {
  const summaries = {};
  for (const [path, lines] of Object.entries(files)) summaries[path] = await summariseFile(path, lines);
  return summaries;
}

/** Makes seeded edits, undoing those that leave an error, and returns how many of the others were grafted. */
async function expectFreshAnswers({ path, files }, wholeFunction) {
  const summaries = await summariesOf(files);
  const language = detectLanguage(path);
  const follower = new Follower(path, language, language.grammar, wholeFunction);
  const graph = graphOf(summaries);
  const put = (lines) => {
    const summary = follower.update(lines);
    graph.setFile(path, summary);
    graph.settle();
    return draftOf(summary)?.pool;
  };
  const below = seeded(SEED);
  let [lines, grafted] = [files[path], 0];
  for (let step = 0; step < STEPS; step++) {
    const pool = put(lines);
    const texts = randomEdit(lines, below);
    const lastPool = texts.map(put).at(-1);
    const fresh = await summaryIfClean(path, texts.at(-1));
    if (!fresh) continue;
    const words = changedWords(lines, texts.at(-1));
    expect(answersAbout(graph, path, words), `${path}, step ${step}, ${words}`).toEqual(
      answersAbout(graphOf({ ...summaries, [path]: fresh }), path, words),
    );
    lines = texts.at(-1);
    grafted += Number(lastPool === pool);
  }
  return grafted;
}

const GRAFTED = LANGUAGES.filter(({ id, grammar }) => grammar?.blocks && RULES[id]).map(({ id }) => id);

test.each(GRAFTED)("whenever an edited %s file parses, its answers are those of a fresh graph", async (id) => {
  const [file] = [...filesIn(id, projects), ...filesIn(id, samples)];
  expect(await expectFreshAnswers(file, 0)).toBeGreaterThan(STEPS / 10);
});

test("the same holds of a module in one closure, with whole functions read again", async () => {
  const lines = splitLines(readFileSync("test/fixtures/typing/closure.js", "utf8"));
  expect(await expectFreshAnswers({ path: "closure.js", files: { "closure.js": lines } })).toBeGreaterThan(STEPS / 4);
});

const EMBEDDED = {
  markup: ["<template>", '  <Row v-for="r in rows" @click="pick(r)">{{ label(r) }}</Row>', "</template>", "<script>"]
    .concat("import Row from './Row.vue';", "function pick(r) {", "  return label(r);", "}", "</script>")
    .concat("<% items.each do |item| %>", "  <%= label(item) %>", "<% end %>"),
  data: JSON.stringify({ cells: [{ cell_type: "code", source: ["def f(a):\n", "    return g(a)\n"] }] }, null, 1).split(
    "\n",
  ),
};
const LANGUAGE_FILES = [...LANGUAGES, ...HOSTS].map(({ id, extensions, host }) => {
  const own = [...filesIn(id, projects).slice(0, 1), ...filesIn(id, samples).slice(0, 1)];
  const path = `a${extensions[0]}`;
  const standIn = host ? (EMBEDDED[host.around] ?? EMBEDDED.markup) : Object.values(samples[0])[0];
  return [id, own.length > 0 ? own : [{ path, files: { [path]: standIn } }]];
});

test.each(LANGUAGE_FILES)(
  "no half-finished %s code hangs the outline, the summary or the resolver",
  async (_, sources) => {
    for (const { path, files } of sources) {
      const language = detectLanguage(path);
      const graph = graphOf(await summariesOf(files));
      const [parser, afresh] = [await openParser(language), await followSummary(path)];
      const followers = GRAFTED.includes(language.id)
        ? [afresh, new Follower(path, language, language.grammar)]
        : [afresh];
      const below = seeded(SEED);
      let lines = files[path];
      for (let step = 0; step < STEPS / 2; step++) {
        for (lines of randomEdit(lines, below)) {
          withDeadline(HANG_MS, () => {
            expect(malformed(parser.update(lines), lines)).toEqual([]);
            for (const follower of followers) {
              graph.setFile(path, follower.update(lines));
              expect(graph.settle()).toBe(true);
              for (const { id } of graph.symbolsIn(path)) [graph.members(id), callersOf(graph, id, 1)];
            }
          });
        }
      }
    }
  },
);

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
const LARGE = {
  "a.py": {
    lines: [
      "import os",
      "class A:",
      ...repeat(400, (n) => [`    def m${n}(self, a):`, `        b = self.m${n + 1}(a)`, "        return b", ""]),
    ],
    statement: "        c = self.m7(b)",
    declaration: "    def added(self): self.m7()",
    imported: "from os import path",
  },
  "a.js": {
    lines: ["'use strict';", "(function () {", "  var make = (function () {"]
      .concat(
        repeat(400, (n) => [`    function m${n}(a) {`, `      var b = m${n + 1}(a);`, "      return b;", "    }"]),
      )
      .concat("    return m0;", "  })();", "  make();", "})();"),
    statement: "      var c = m7(b);",
    declaration: "    function added() { m7(); }",
    imported: "var fs = require('fs');",
  },
  "a.c": {
    lines: [
      "#include <a.h>",
      "",
      ...repeat(400, (n) => [`MY_API int m${n}(int a) {`, `  int b = m${n + 1}(a);`, "  return b;", "}"]),
    ],
    statement: "  int c = m7(b);",
    declaration: "int added(void) { m7(1); }",
    imported: "static int count = 1;",
  },
};

describe.each(Object.entries(LARGE))("in a long %s", (path, { lines, statement, declaration, imported }) => {
  const header = lines.findIndex((text) => /(def|function|int) m200\(/.test(text));

  test.each([
    ["a statement", header + 2, statement, ["m6", "m200"]],
    ["a function", header, declaration, ["m6", "added"]],
    ["a line at the top", 0, imported, ["m6"]],
  ])("%s typed key by key is parsed and resolved with a few lines", async (_, at, typed, callers) => {
    const follower = await followSummary(path);
    const graph = graphOf({ [path]: follower.update(lines) });
    graph.settle();
    const [parses, resolved] = [watchParses(), vi.spyOn(Evaluator.prototype, "nextSite").mock];
    for (let length = 0; length <= typed.length; length++) {
      graph.setFile(path, follower.update(lines.toSpliced(at, 0, typed.slice(0, length))));
      graph.settle();
    }
    expect(Math.max(...parses.calls.map(([text]) => text.split("\n").length))).toBeLessThan(80);
    expect(resolved.calls.length / typed.length).toBeLessThan(20);
    const found = callersOf(graph, graph.symbolsNamed("m7")[0].id, 1);
    expect(found.map(({ id }) => graph.symbol(id).name)).toEqual(callers);
  });
});

test("an edit in the second of two namesakes is grafted, half typed or whole, under its own id", async () => {
  const prototypes = repeat(100, (n) => `int m${n}(int a);`);
  const lines = [...prototypes, ...LARGE["a.c"].lines];
  const follower = await followSummary("a.c");
  const { pool } = draftOf(follower.update(lines));
  for (const text of ["MY_API int m50(int a) { m200(", "MY_API int m50(int a) { m200(a);"]) {
    const summary = follower.update(lines.with(lines.indexOf("MY_API int m50(int a) {"), text));
    const graph = graphOf({ "a.c": summary });
    expect(draftOf(summary).pool).toBe(pool);
    expect(graph.symbolsNamed("m50").map(({ id }) => id)).toEqual(["a.c#m50", "a.c#m50~2"]);
  }
});

test("a comment's types stay with its own function when the lines between are left out", async () => {
  const documented = ["/** @returns {Router} */", "function router() {}"];
  const lines = [...documented, ...repeat(60, (n) => [`function m${n}() {`, "  router();", "}"])];
  const follower = await followSummary("a.js");
  const { pool } = draftOf(follower.update(lines));
  expect(draftOf(follower.update(lines.with(93, "  m1();"))).pool).toBe(pool);
});

test("an import that an edit needs does not bring the other imports of its other names", async () => {
  const others = repeat(200, (n) => [`from m${n} import B`, `class C${n}(B): pass`]);
  const lines = [
    "from a import A, B",
    "class D(A):",
    "    def f(self):",
    "        return 1",
    "from z import A",
    ...others,
  ];
  const follower = await followSummary("a.py");
  follower.update(lines);
  const parses = watchParses();
  const edited = lines.with(3, "        return self.f()");
  const graph = graphOf({ "a.py": follower.update(edited) });
  expect(Math.max(...parses.calls.map(([text]) => text.split("\n").length))).toBeLessThan(20);
  const fresh = graphOf({ "a.py": await summaryIfClean("a.py", edited) });
  expect(answersAbout(graph, "a.py", ["f", "A"])).toEqual(answersAbout(fresh, "a.py", ["f", "A"]));
});
