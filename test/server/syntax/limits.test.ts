import { execFileSync } from "node:child_process";
import { afterEach, expect, test, vi } from "vitest";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { openParser } from "../../../server/syntax/parse.ts";
import { watchForStall } from "../../../server/syntax/tree/limits.ts";
import { watchParses } from "../../support/facts.ts";
import { factsOf } from "../../support/marked-sample.ts";

afterEach(() => vi.restoreAllMocks());

const names = ({ declarations }) => declarations.map(({ name }) => name);
const FUNCTIONS = Array.from({ length: 500 }, (_, n) => `function f${n}(a) { return a + 1; }`);

/** Makes each look at the clock take a second, of which the process gets `share`. */
function slowDown(share) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  vi.spyOn(process, "cpuUsage").mockImplementation((since) => ({
    user: now * 1000 * share - (since?.user ?? 0),
    system: 0,
  }));
}

test("a parse past its allowance gives way to the generic scorer, and the next is unharmed", async () => {
  await factsOf("a.js", "");
  slowDown(1);
  const facts = await factsOf("a.js", FUNCTIONS.join("\n"));
  vi.restoreAllMocks();
  expect(facts).toMatchObject({ source: "generic", note: expect.stringContaining("parsing took over") });
  expect(names(facts)).toHaveLength(500);
  expect(await factsOf("a.js", "class A {}")).toMatchObject({ clean: true, declarations: [{ name: "A" }] });
});

test("waiting for a busy processor does not use up the allowance", async () => {
  slowDown(0);
  expect((await factsOf("a.js", FUNCTIONS.join("\n"))).source).toBe("tree-sitter");
});

test("an open document does not pay for an abandoned parse at every edit", async () => {
  const parser = await openParser(detectLanguage("a.js"));
  slowDown(1);
  parser.update(FUNCTIONS);
  const parses = watchParses();
  expect(parser.update(FUNCTIONS.slice(1)).source).toBe("generic");
  expect(parses.calls).toEqual([]);
  vi.restoreAllMocks();
  expect(parser.update(FUNCTIONS.slice(0, 10)).source).toBe("tree-sitter");
});

test("a text too large for a tree is still read, and says how", async () => {
  const facts = await factsOf("a.py", `${`# ${"x".repeat(1000)}\n`.repeat(6000)}class Last:\n  pass`);
  expect(facts).toMatchObject({ note: expect.stringContaining("characters"), declarations: [{ name: "Last" }] });
});

test("a minified megabyte on one line keeps its signatures short", async () => {
  const { declarations } = await factsOf("a.js", `function f(a){return "${"x".repeat(200)}"}`.repeat(5000));
  expect(declarations).toHaveLength(5000);
  expect(declarations.at(-1).signature).toBe("function f(a)");
});

test.each([
  ["a.js", `x = ${"[".repeat(10_000)}${"]".repeat(10_000)};\nclass After {}`],
  ["a.py", `x = ${"(".repeat(10_000)}1${")".repeat(10_000)}\nclass After: pass`],
  ["a.ts", `x = ${"(".repeat(10_000)}\nclass After {}`],
  ["a.rs", `fn f() ${"{".repeat(10_000)}${"}".repeat(10_000)}\nstruct After {}`],
])("brackets 10,000 deep in %s hide nothing below", async (path, text) => {
  const parser = await openParser(detectLanguage(path));
  expect(names(parser.update(text.split("\n")))).toContain("After");
});

test("a megabyte of opening brackets is not given to the parser", async () => {
  const parses = watchParses();
  const facts = await factsOf("a.ts", `${"{".repeat(1_000_000)}\nclass After {}`);
  expect(facts).toMatchObject({ note: expect.stringContaining("brackets nest"), declarations: [{ name: "After" }] });
  expect(parses.calls).toEqual([]);
});

test("a parse that eats memory is stopped", async () => {
  vi.spyOn(performance, "now").mockReturnValue(0);
  expect((await factsOf("a.ts", "a<".repeat(200_000))).note).toMatch(/parsing took over \d+ MB/);
});

test("undoing the edit that stalled the grammar brings its facts back at once", async () => {
  const parser = await openParser(detectLanguage("a.js"));
  const before = parser.update(FUNCTIONS);
  slowDown(1);
  expect(parser.update(FUNCTIONS.map((text) => ` ${text}`)).source).toBe("generic");
  expect(parser.update([...FUNCTIONS])).toBe(before);
});

test.each([1, 2])("every grammar, at work in %i threads, fits in 300 MB", (threads) => {
  const output = execFileSync(process.execPath, ["test/run.mjs", "test/support/use-every-grammar.ts", `${threads}`]);
  const { grammars, megabytes } = JSON.parse(output.toString());
  expect(grammars).toBeGreaterThanOrEqual(18);
  expect(megabytes).toBeLessThan(300);
});

test("staying in one place is a stall only when it outlasts the work before it", () => {
  const reportsUntilStall = (places) => {
    const isStalled = watchForStall();
    for (let place = 1; place <= places; place++) expect(isStalled({ currentOffset: place })).toBe(false);
    let reports = 1;
    while (!isStalled({ currentOffset: places })) reports++;
    return reports;
  };
  expect(reportsUntilStall(10)).toBeLessThan(300);
  // What a text of 50,000 lines with an open error needs at its last token.
  expect(reportsUntilStall(7330)).toBeGreaterThan(3700);
});
