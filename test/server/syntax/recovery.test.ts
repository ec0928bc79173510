import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { splitLines } from "../../../protocol/lines.ts";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { openParser, parseText } from "../../../server/syntax/parse.ts";
import { markOf } from "../../support/marked-sample.ts";

const TEXTS = {
  "a.ts": `export class A {
  one(a: number) {
    §
    return \`\${a}\`;
  }

  two(): void {
    const inner = () => 1;
  }
}

export interface B {
  three(): void;
}

export function four() {
  return \`four\`;
}`,
  "a.py": `class A:
    def one(self):
        §
        return 1

    def two(self):
        """Says
        class Ghost:
        """
        return 2

def three():
    """Three."""
    return 3`,
  "a.go": `package a

func One() {
	§
}

type B struct {
	x int
}

func (b *B) Two() string {
	return \`two\`
}`,
  "a.rs": `impl A {
    fn one() {
        §
    }

    fn two() {
        let text = "two";
    }
}

pub struct B {
    x: u8,
}

fn three() {
    four();
}`,
};
const OPEN_STRING = { "a.ts": "x = `", "a.py": 'x = """', "a.go": "x := `", "a.rs": 'let x = "' };

const outline = ({ declarations }) =>
  declarations.map((one) => `${markOf(one)} ${one.kind} ${one.line}-${one.endLine}`);

describe.each(Object.entries(TEXTS))("in %s", (path, text) => {
  const language = detectLanguage(path);
  const withLine = (typed) => splitLines(text.replace("§", typed));

  describe.each(["f(a,", "if x {", "y = [1, (", OPEN_STRING[path]])(
    "after %s, every declaration keeps its place",
    (typed) => {
      test("on a first parse", async () => {
        const facts = await parseText(language, withLine(typed));
        expect(facts.clean).toBe(false);
        expect(outline(facts)).toEqual(outline(await parseText(language, withLine("f()"))));
      });

      test("while it is typed", async () => {
        const parser = await openParser(language);
        const expected = outline(parser.update(withLine("f()")));
        for (let length = 1; length <= typed.length; length++) {
          expect(outline(parser.update(withLine(typed.slice(0, length))))).toEqual(expected);
        }
      });
    },
  );
});

test("a class keeps its members while its header is half typed", async () => {
  const parser = await openParser(detectLanguage("a.ts"));
  const lines = splitLines(readFileSync("test/fixtures/syntax/sample.ts", "utf8"));
  const expected = outline(parser.update(lines));
  const header = lines.findIndex((line) => line.includes("class Store"));
  for (const typed of ["export abstract class Store<T> extends Base<", "export abstract class Store<T, ("]) {
    expect(outline(parser.update(lines.with(header, typed)))).toEqual(expected);
  }
});

test("a function shows as soon as its header is typed", async () => {
  const parser = await openParser(detectLanguage("a.ts"));
  const lines = ["function a() {}", "", "function c() {}"];
  parser.update(lines);
  const { declarations } = parser.update(lines.with(1, "function b(x: number) {"));
  expect(declarations.map(markOf)).toEqual(["function a", "function b", "function c"]);
});

test("an open template is found even where a comment's quote closes it", async () => {
  const text = ["function a() {", "  x = `", "}", "", "// Quotes `b` and `c`.", "function b() {}", "function c() {}"];
  expect(outline(await parseText(detectLanguage("a.js"), text))).toEqual([
    "function a function 0-2",
    "function b function 5-5",
    "function c function 6-6",
  ]);
});

test("a missing brace in a namespace that is not indented nests nothing wrongly", async () => {
  const text = ["namespace a::b {", "int one() {", "  if (x) {", "}", "int two() {", "  return 2;", "}", "}"];
  const { declarations } = await parseText(detectLanguage("a.cpp"), text);
  expect(declarations.map(({ name, depth, endLine }) => [name, depth, endLine].join())).toEqual([
    "a::b,0,7",
    "one,1,3",
    "two,1,6",
  ]);
});

test("an error in C++ leaves the declarations around it as the grammar read them", async () => {
  const text = [
    "namespace flat {",
    "#define TWICE(x) \\",
    "  twice(x) {}",
    "class A {",
    " public:",
    "  A(int a, int b)",
    "      : a_(a),",
    "        b_(b) {}",
    "  int broken() { return 1 +* ) 2; }",
    "};",
    "}",
  ];
  const { declarations } = await parseText(detectLanguage("a.cpp"), text);
  expect(declarations.map(({ name, depth, endLine }) => [name, depth, endLine].join())).toEqual([
    "flat,0,10",
    "TWICE,1,2",
    "A,1,9",
    "A,2,7",
    "broken,2,8",
  ]);
});
