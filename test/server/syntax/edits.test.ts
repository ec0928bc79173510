import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Tree } from "web-tree-sitter";
import { splitLines } from "../../../protocol/lines.ts";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { openParser, parseText } from "../../../server/syntax/parse.ts";
import { malformed, watchParses } from "../../support/facts.ts";

afterEach(() => vi.restoreAllMocks());

const TYPED = [..."(){}[]\"'`#;,:x \t", '"""', "/*", "*/", "//", "@mark ", "é🚀", "    ", "export ", "else "];
/** A short text is parsed whole when in doubt, which would hide faults. */
const PADDING = Array(310).fill("");
const place = fc.nat(9999).map((n) => n * 7919);
const edit = fc.oneof(
  fc.record({ type: fc.constantFrom(...TYPED), at: place, column: place, over: fc.nat(2) }),
  fc.record({ remove: fc.integer({ min: 1, max: 5 }), at: place }),
  fc.record({ copy: fc.integer({ min: 1, max: 5 }), at: place, from: place }),
  fc.record({ undo: place }),
);

function apply(history, { type, remove, copy, undo, at, column, over, from }) {
  const lines = history.at(-1);
  if (undo !== undefined || lines.length === 0) return history[(undo ?? 0) % history.length];
  const line = at % lines.length;
  if (remove) return lines.toSpliced(line, remove);
  if (copy) return lines.toSpliced(line, 0, ...lines.slice(from % lines.length).slice(0, copy));
  const cut = column % (lines[line].length + 1);
  return lines.with(line, lines[line].slice(0, cut) + type + lines[line].slice(cut + over));
}

const SAMPLES = readdirSync("test/fixtures/syntax").filter(
  (name) => name !== "broken.pyx" && detectLanguage(name).grammar,
);

const EXAMPLES = {
  // A pasted backtick turns a template inside out, and what was its text opens a comment.
  "sample.ts": [
    [[{ copy: 5, at: 1, from: 0 }]],
    [
      [
        { copy: 5, at: 0, from: 0 },
        { undo: 0 },
        { type: "(", at: 0, column: 0, over: 0 },
        { copy: 1, at: 0, from: 0 },
        { remove: 1, at: 0 },
      ],
    ],
  ],
  // A comment opened in a directive, and a brace in the hidden branch of an #ifdef.
  "sample.c": [
    [[{ type: "/*", at: 0, column: 3, over: 0 }]],
    [[{ undo: 0 }, { copy: 1, at: 0, from: 0 }, { undo: 0 }, { copy: 1, at: 31454268, from: 12266531 }]],
  ],
};

test.each(SAMPLES)(
  "after any edits to %s, the facts of a text that parses are those of a fresh parse",
  async (name) => {
    const language = detectLanguage(name);
    const start = splitLines(readFileSync(`test/fixtures/syntax/${name}`, "utf8").replace(/ *(\/\/|#|--) «.*/g, ""));
    let compared = 0;
    const holds = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 10 }), async (edits) => {
      const parser = await openParser(language);
      const history = [start];
      parser.update([...start, ...PADDING]);
      for (const step of [...edits, { undo: 0 }]) {
        history.push(apply(history, step));
        const lines = [...history.at(-1), ...PADDING];
        const facts = parser.update(lines);
        const fresh = await parseText(language, lines);
        expect([...malformed(facts, lines), ...malformed(fresh, lines)]).toEqual([]);
        if (!fresh.clean) continue;
        expect(facts).toEqual(fresh);
        compared++;
      }
    });
    await fc.assert(holds, { seed: 1, numRuns: 40, examples: EXAMPLES[name] });
    expect(compared).toBeGreaterThan(60);
  },
);

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
const method = (n) => [`  m${n}(a) {`, "    const b = a + 1;", "    if (b) log(b);", "    return b;", "  }"];
const LARGE = {
  "a.py": ["class A:", ...repeat(1000, (n) => [`    def m${n}(a):`, "        b = a + 1", "        return b", ""])],
  "a.ts": ["namespace N {", "export class A {", ...repeat(1000, method), "}", "}"],
  "a.js": ["(function () {", "return {", ...repeat(1000, (n) => method(n).with(-1, "  },")), "};", "})();"],
};

describe.each(Object.entries(LARGE))("in %s, one giant declaration", (name, lines) => {
  const middle = lines.findIndex((text) => text.includes("m500(")) + 1;
  const indent = lines[middle].match(/^ */)[0];

  test.each([
    ["a new statement", `${indent}x = f(1)`, true],
    ["an unclosed bracket", `${indent}x = f({`, false],
    ["an open string", indent + (name === "a.py" ? 'x = """' : "x = `"), false],
  ])("%s is parsed with a few lines, and moves what is below", async (_, text, clean) => {
    const parser = await openParser(detectLanguage(name));
    const before = parser.update(lines);
    const parses = watchParses();
    const after = parser.update(lines.toSpliced(middle, 0, text));
    const moved = ({ label, depth, line }) => [label, depth, line < middle ? line : line + 1];
    expect(after.clean).toBe(clean);
    expect(after.declarations.map(({ label, depth, line }) => [label, depth, line])).toEqual(
      before.declarations.map(moved),
    );
    expect(parser.update(lines)).toEqual(before);
    expect(parses.calls.map(([parsed]) => parsed).join("").length).toBeLessThan(1500);
  });
});

test.each([
  ["sample.c", "int platform(void) { return 2; }", "int added(void) { return 3; }"],
  ["sample.rb", "class ", "def added(a) = [a, 1]"],
  ["Sample.kt", "class ", "object Added { val a = 1 }"],
  ["Sample.cs", "#endif", "int Added() { return 3; }"],
])("a line typed key by key into %s gives the facts of a fresh parse", async (name, below, typed) => {
  const language = detectLanguage(name);
  const lines = [...splitLines(readFileSync(`test/fixtures/syntax/${name}`, "utf8")), ...PADDING];
  const at = lines.findIndex((text) => text.trimStart().startsWith(below));
  const parser = await openParser(language);
  parser.update(lines);
  for (let length = 1; length <= typed.length; length++) {
    const next = lines.toSpliced(at, 0, typed.slice(0, length));
    const [facts, fresh] = [parser.update(next), await parseText(language, next)];
    if (fresh.clean || length === typed.length) expect(facts).toEqual({ ...fresh, clean: true });
  }
});

test("an error that the grammar never gets past is noticed, and forgotten with the next edit", async () => {
  const lines = splitLines(readFileSync("test/fixtures/syntax/Sample.kt", "utf8"));
  const brace = lines.indexOf("    return twice(local)") + 1;
  const language = detectLanguage("a.kt");
  const parser = await openParser(language);
  const stalled = parser.update(lines.with(brace, "  #"));
  expect(stalled.note).toContain("could not get past an error");
  expect(stalled.declarations.map(({ name }) => name)).toContain("Registry");
  expect(parser.update(lines)).toEqual(await parseText(language, lines));
});

test("every tree is freed", async () => {
  const parses = watchParses();
  const freed = vi.spyOn(Tree.prototype, "delete").mock;
  const parser = await openParser(detectLanguage("a.ts"));
  const lines = ["class A {", ...repeat(10, method), "}"];
  for (const [index, typed] of TYPED.entries()) parser.update(lines.toSpliced(index, 0, typed));
  expect(parses.results.length).toBeGreaterThanOrEqual(TYPED.length);
  expect(new Set(freed.contexts).size).toBe(parses.results.length);
});

test("in a text that is too long for the grammar, an edit is scored with its own declaration alone", async () => {
  const filler = `    return "${"x".repeat(10_000)}"`;
  const lines = repeat(510, (n) => [`def f${n}(a):`, "    b = a", filler]);
  const language = detectLanguage("a.py");
  const parser = await openParser(language);
  const before = parser.update(lines);
  expect(before.note).toContain("over 5000000 characters");
  const typed = lines.with(301, "    b = a or 1");
  expect(parser.update(typed).declarations).toBe(before.declarations);
  const added = typed.toSpliced(300, 0, "def added():", "    pass");
  expect(parser.update(added)).toEqual(await parseText(language, added));
});

test("an error that swallows the rest of a file is not parsed again with each edit", async () => {
  const functions = (name) => repeat(100, (n) => [`int ${name}${n}(int a) {`, "  a++;", "  return a;", "}"]);
  const lines = [...functions("above"), "void broken(void) {", "  if (a) {", "  x = {", ...functions("below")];
  const parser = await openParser(detectLanguage("a.c"));
  const names = ({ declarations }) => declarations.map(({ name }) => name);
  const before = parser.update(lines);
  const parses = watchParses();
  for (const name of ["above50", "below50"]) {
    const at = lines.indexOf(`int ${name}(int a) {`) + 1;
    expect(names(parser.update(lines.toSpliced(at, 0, "  a = f(")))).toEqual(names(before));
    parser.update(lines);
  }
  expect(Math.max(...parses.calls.map(([parsed]) => parsed.length))).toBeLessThan(500);
  const mended = lines.toSpliced(lines.indexOf("  x = {"), 1, "  }", "}");
  expect(parser.update(mended)).toEqual(await parseText(detectLanguage("a.c"), mended));
});
