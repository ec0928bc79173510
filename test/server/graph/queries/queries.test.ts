import fc from "fast-check";
import { expect, it } from "vitest";
import { splitLines } from "../../../../protocol/lines.ts";
import { Graph } from "../../../../server/graph/graph.ts";
import { findReferences, getDeps } from "../../../../server/graph/queries/edges.ts";
import { findCallers, getImpact } from "../../../../server/graph/queries/reach.ts";
import { searchSymbols } from "../../../../server/graph/queries/search.ts";
import { findSymbol, getSymbol } from "../../../../server/graph/queries/symbols.ts";
import { findTestsForSymbol } from "../../../../server/graph/queries/tests/tests.ts";
import { summariseFile } from "../../../support/summarise.ts";

async function projectOf(files) {
  const graph = new Graph();
  const linesOf = (file) => splitLines(files[file]);
  for (const file of Object.keys(files)) graph.setFile(file, await summariseFile(file, linesOf(file)));
  const filesWithWord = (word) => Object.keys(files).filter((file) => files[file].includes(word));
  const project = { graph, linesOf, filesWithWord, filesWithClue: filesWithWord, whyAbsent: () => "" };
  return (query, args) => query(project, { limit: 50, offset: 0, ...args });
}

const namesIn = ({ results }) => results.map(({ id }) => id.split("#").at(-1));

it("ranks exact names, prefixes, initials, substrings, subsequences and typos in that order", async () => {
  const names = ["parse", "Parse", "parseAll", "pathAndRouteSet", "sparse", "paradise", "prase"];
  const ask = await projectOf({
    "a.ts": [...names, "other"]
      .toReversed()
      .map((name) => `function ${name}() {}\n`)
      .join(""),
  });
  expect(namesIn(ask((project) => ({ results: searchSymbols(project.graph, "parse") })))).toEqual(names);
  expect(namesIn(ask(findSymbol, { query: "parse" }))).toEqual(["parse", "Parse", "parseAll", "sparse"]);
  expect(namesIn(ask(findSymbol, { query: "parase" }))).toContain("parse");
});

it("takes any text as a query or a name", async () => {
  const ask = await projectOf({ "a.ts": "class Größe { 名前() {} }\n" });
  const text = fc.string({ unit: fc.constantFrom(..."#.:/\\()*[ ~_-ö名🚀aG"), minLength: 1 });
  const holds = (query) => {
    expect(ask(findSymbol, { query }).total).toBeLessThanOrEqual(2);
    expect(() => ask(getSymbol, { symbol: query })).toThrow("No symbol is named");
  };
  fc.assert(fc.property(text, holds), { seed: 5 });
});

it.each([
  ["a.ts", "/** One.\n *\n * Two. */\n@sealed\nexport class F {}", "One.\n\nTwo."],
  ["a.ts", "// Far.\n\nfunction F() {}", ""],
  ["a.ts", "let a; /* Another's. */\nfunction F() {}", ""],
  ["a.go", "package a\n\n// F does.\n// Twice.\nfunc F() {}", "F does.\nTwice."],
  ["a.rs", "/// Does.\n#[inline]\npub fn F() {}", "Does."],
  ["a.c", "#include <a.h>\nint F(void) { return 0; }", ""],
  ["a.py", "def F(\n    a: int,\n) -> str:  # why\n\n    r'''Does.\n\n      More.\n    '''", "Does.\n\nMore."],
  ["a.py", '# Above.\ndef F():\n    x = "no doc"', "Above."],
  ["a.rb", "# Does.\nclass F\nend", "Does."],
  ["a.lua", "--- Does.\nfunction F() end", "Does."],
  ["a.el", '(defun F (a)\n  "Does."\n  a)', "Does."],
])("reads the doc in %s, case %#", async (file, text, doc) => {
  const ask = await projectOf({ [file]: text });
  expect(ask(getSymbol, { symbol: "F" }).results[0].doc).toBe(doc);
});

it("counts a call through the base method, but not a call of super", async () => {
  const ask = await projectOf({
    "a.ts": `class Base { run() {} }
class One extends Base { run() { super.run(); } }
class Two extends Base { run() { super.run(); } }
function start(job: Base) { job.run(); }`,
  });
  expect(ask(findCallers, { symbol: "One.run", depth: 1 }).results).toMatchObject([
    { id: "a.ts#start", via: "a.ts#Base.run" },
  ]);
  expect(namesIn(ask(findCallers, { symbol: "Base.run", depth: 1 }))).toEqual(["One.run", "Two.run", "start"]);
});

it("walks a cycle once, and shows the top level of a file as a caller", async () => {
  const ask = await projectOf({ "a.js": "function a() { b(); }\nfunction b() { a(); }\na();" });
  expect(ask(findCallers, { symbol: "a", depth: 10 }).results).toMatchObject([
    { id: "a.js#b", depth: 1 },
    { id: "a.js", kind: "file", depth: 1, sites: ["3: a();"] },
    { id: "a.js#a", depth: 2 },
  ]);
  expect(namesIn(ask(getImpact, { symbol: "a" }))).toEqual(["b", "a.js"]);
});

it("finds tests through helpers, and fixtures that no test names", async () => {
  const ask = await projectOf({
    "lib.py": "def work():\n    pass",
    "test_lib.py": `from lib import work
def helper():
    work()
def test_one():
    helper()
class TestAll:
    def setUp(self):
        work()`,
  });
  expect(namesIn(ask(findTestsForSymbol, { symbol: "work" }))).toEqual(["TestAll.setUp", "test_one"]);
});

it("keeps replies small for a minified line, a huge function and a file with many edges", async () => {
  const callers = Array.from({ length: 300 }, (_, n) => `function c${n}() { target(); }`);
  const ask = await projectOf({
    "lib.js": `export function target() {\n${"  console.log('a long line of it');\n".repeat(2000)}}`,
    "min.js": `import { target } from "./lib.js";${"void 0;".repeat(5000)}target();${"void 0;".repeat(5000)}`,
    "many.js": `import { target } from "./lib.js";\n${callers.join("\n")}`,
  });
  expect(ask(findCallers, { symbol: "target", depth: 1, offset: 300 }).results[0].sites[0]).toMatch(/^1: ….{120}…$/);
  const { results, note } = ask(getSymbol, { symbol: "target", source: true });
  expect(note).toContain(`before line ${splitLines(results[0].source).length + 1}`);
  expect(ask(getDeps, { file: "many.js" }).results).toMatchObject([{ file: "lib.js", count: 302, moreEdges: 252 }]);
});

it("cuts a very long line of a symbol's source and doc, with a mark", async () => {
  const long = "x".repeat(3000);
  const ask = await projectOf({ "a.ts": `// ${long}\nfunction f() {\n${long}\n}\n` });
  const cut = `${"x".repeat(500)}… [+2500 chars]`;
  expect(ask(getSymbol, { symbol: "f", source: true }).results).toMatchObject([
    { doc: cut, source: `function f() {\n${cut}\n}` },
  ]);
});

it("finds the Go types that implement an interface without naming it", async () => {
  const ask = await projectOf({
    "a.go": `package a
import "sync"
type Saver interface { Save(id int) }
type Store interface { Saver; Close() }
type Any interface {}
type Disk struct{}
type Mirror struct { *Disk }
type Draft struct{}
type Lock struct { sync.Mutex }`,
    "b.go": "package a\nfunc (d *Disk) Save(id int) {}\nfunc (m Mirror) Close() {}\nfunc (d Draft) Save() {}",
  });
  const implementers = (symbol) => ask(findReferences, { symbol, kind: "implements" }).results.map(({ from }) => from);
  expect(["Saver", "Store", "Any"].map(implementers)).toEqual([["a.go#Disk", "a.go#Mirror"], ["a.go#Mirror"], []]);
});
