import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { detectLanguage, isSourcePath } from "../../../server/syntax/detect.ts";
import { LineFlag } from "../../../server/syntax/facts.ts";
import { factsOf } from "../../support/marked-sample.ts";

const sample = (name) => readFileSync(`test/fixtures/syntax/${name}`, "utf8");
const declared = async (path, text) => (await factsOf(path, text)).declarations;
const named = async (file, name) => (await declared(file, sample(file))).find((one) => one.name === name);

describe("the language of a file", () => {
  test.each([
    ["a/B.PY", {}, "python"],
    ["x.d.mts", {}, "typescript"],
    ["Rakefile", {}, "ruby"],
    ["tool", { firstLine: "#!/usr/bin/env -S python3.12 -u" }, "python"],
    ["tool", { languageId: "typescriptreact" }, "tsx"],
    ["a.go", { languageId: "python" }, "go"],
    ["constructor", {}, "text"],
    ["notes.md", {}, "text"],
  ])("%s with %o is %s", (path, hints, id) => expect(detectLanguage(path, hints).id).toBe(id));

  test("scans leave out what only the generic scorer reads", () => {
    expect(["a.rs", "a.el", "a.md", "a.txt"].map(isSourcePath)).toEqual([true, true, false, false]);
  });
});

describe("declarations", () => {
  test.each([
    ["sample.ts", "pick", "method", "pick<U>(x: U)"],
    ["sample.ts", "run", "method", "run = () =>"],
    ["sample.ts", "spread", "method", "async spread(first: number, second: number): Promise<void>"],
    ["sample.ts", "constructor", "constructor", "constructor(private readonly name: string)"],
    ["sample.ts", "Store", "class", "export abstract class Store<T> extends Base"],
    ["sample.ts", "LIMIT", "constant", "export const LIMIT = 10"],
    ["sample.py", "größe", "method", "async def größe(self) -> int"],
    ["sample.go", "Use", "function", "func Use(x interface{})"],
    ["sample.rs", "Show for Box", "impl", "impl<T> Show for Box<T>"],
    ["sample.rs", "get", "method", "pub async fn get(&self) -> &T"],
  ])("in %s, %s is a %s: %s", async (file, name, kind, signature) => {
    expect(await named(file, name)).toMatchObject({ kind, signature });
  });

  test.each([
    ["sample.ts", "spread", 4],
    ["sample.ts", "Store", 1],
    ["sample.py", "Parser", 1],
    ["sample.rs", "Boxed", 2],
  ])("in %s, %s starts at its decorators", async (file, name, above) => {
    const { line, startLine } = await named(file, name);
    expect(line - startLine).toBe(above);
  });

  test("a Python function ends with its last statement, not with the comments after it", async () => {
    expect(await declared("a.py", "def f():\n    pass\n    # later\n\nx = 1")).toMatchObject([{ endLine: 1 }]);
  });

  test("a signature that stops inside a bracket says so", async () => {
    const [{ signature }] = await declared("a.ts", "type A = Readonly<{\n  b: 1;\n}>;");
    expect(signature).toBe("type A = Readonly<…");
  });

  test("columns count UTF-16 units", async () => {
    const text = 'const s = "é🚀"; function größe() {}';
    const [{ column, nameEndColumn }] = await declared("a.js", text);
    expect(text.slice(column, nameEndColumn)).toBe("größe");
  });

  test("functions that share a line are siblings", async () => {
    const found = await declared("a.js", "function a(){} function b(){} class C{ d(){} }");
    expect(found.map(({ name, depth }) => [name, depth].join())).toEqual(["a,0", "b,0", "C,0", "d,1"]);
  });

  test.each(["", "// only\n/* comments */\n"])("%j declares nothing", async (text) => {
    expect(await factsOf("a.ts", text)).toMatchObject({ declarations: [], clean: true });
  });
});

describe("lines", () => {
  test("are flagged by what starts on them", async () => {
    const { code, comment, decorator } = LineFlag;
    const text = 'import a from "a";\n\n/* one\n two */ x = `\nclass Ghost\n`;\n@d\nclass A {} // end\nexport { x };';
    expect([...(await factsOf("a.ts", text)).lineFlags]).toEqual([
      ...[code | LineFlag.import, 0, comment, comment | code, 0, code],
      ...[code | decorator, code | comment, code | LineFlag.export],
    ]);
  });

  test.each([
    ["a.py", "if a and b:\n  x = [i for i in y if i]\nelif c: pass\nelse: pass", [2, 2, 1, 0]],
    ["a.ts", 'if (a || b) x = c ? 1 : 2;\nelse p.catch("if");\ndo {} while (a ?? b);', [3, 0, 2]],
    ["a.go", "func f() { switch {\ncase a && b:\ndefault:\nfor {}\n}}", [0, 2, 0, 1, 0]],
    ["a.rs", "impl A for B { fn f(a: &&u8) {\nlet g = || 1;\nfor i in x { if a || b && c {} }\n}}", [0, 0, 4, 0]],
  ])("of %s count their branches", async (path, text, counts) => {
    expect([...(await factsOf(path, text)).branches]).toEqual(counts);
  });

  test.each([
    ["sample.py", 4],
    ["sample.ts", 2],
  ])("of %s are alike with tabs, or other line ends", async (file, width) => {
    const text = sample(file);
    const facts = await factsOf(file, text);
    const tabbed = await factsOf(
      file,
      text.replace(/^ +/gm, (run) => "\t".repeat(run.length / width)),
    );
    expect(Math.max(...facts.indents)).toBeGreaterThan(2);
    expect(tabbed.indents).toEqual(facts.indents);
    for (const end of ["\r\n", "\r"]) expect(await factsOf(file, `\ufeff${text.replaceAll("\n", end)}`)).toEqual(facts);
  });
});
