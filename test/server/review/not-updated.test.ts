import { describe, expect, test } from "vitest";
import { reviewOf } from "../../support/reviewed.ts";

describe("after a Python signature changes", () => {
  const files = {
    "lib.py": "def send(to, body, retries=1):\n    return to\n",
    "app.py": `from lib import send
send("a", "b")
send("a", body="b")
send(
    "a",
    "b",
    3,
)
# send("a")
`,
  };
  test.each([
    ["a required parameter", "to, body, sender, retries=1", ["app.py:2", "app.py:3", "app.py:4"]],
    ["a lost default", "to, body, retries", ["app.py:2", "app.py:3"]],
    ["a lost parameter", "to, body", ["app.py:4"]],
    ["a renamed parameter", "to, text, retries=1", ["app.py:3", "app.py:2?", "app.py:4?"]],
    ["swapped parameters", "body, to, retries=1", ["app.py:2", "app.py:3", "app.py:4"]],
    ["one that must now be named", "to, body, *, retries=1", ["app.py:4"]],
    ["an optional one in the middle", "to, body, cc=None, retries=1", ["app.py:4"]],
    ["an optional one at the end", "to, body, retries=1, cc=None", []],
    ["annotations", "to: str, body: dict[str, int], retries: int = 1", []],
  ])("by %s", async (_, parameters, left) => {
    expect((await reviewOf(files, { "lib.py": ["to, body, retries=1", parameters] })).left).toEqual(left);
  });

  test("a call is updated by a change on any of its lines, unless it still cannot fit", async () => {
    const app = files["app.py"].replace("    3,", '    "me",').replace('send("a", "b")', 'send("z", "b")');
    const { left } = await reviewOf(files, { "lib.py": ["retries=1", "sender, retries=1"], "app.py": app });
    expect(left).toEqual(["app.py:2", "app.py:3"]);
  });

  test("an optional parameter that only some old calls were given makes the rest possible", async () => {
    const { left } = await reviewOf(files, { "lib.py": ["=1", "=1, cc=None"], "app.py": ['"b")', '"b", cc="c")'] });
    expect(left).toEqual(["app.py:3?", "app.py:4?"]);
  });

  test("so does one that only a test was given", async () => {
    const edits = { "lib.py": ["=1", "=1, cc=None"], "test_lib.py": 'from lib import send\nsend("a", "b", cc="c")\n' };
    expect((await reviewOf(files, edits)).left).toEqual(["app.py:2?", "app.py:3?", "app.py:4?"]);
  });

  test("the label is absent when every call fits", async () => {
    expect((await reviewOf(files, { "lib.py": ["=1)", "=1) -> str"] })).text).not.toContain("not updated");
  });
});

const long = Array.from({ length: 30 }, (_, index) => `option${index}=0`).join(",\n    ");

test.each([
  [
    "a constructor",
    "a.py",
    "class A:\n    def __init__(self, x): pass\n",
    ["x)", "x, y)"],
    "b.py",
    "from a import A\nA(1)\n",
    2,
  ],
  [
    "an override",
    "a.py",
    "class A:\n    def f(self): pass\n",
    ["self)", "self, x)"],
    "b.py",
    "from a import A\nclass B(A):\n    def f(self): pass\n",
    3,
  ],
  [
    "a header too long for an outline",
    "a.py",
    `def f(\n    ${long},\n    last=0,\n): pass\n`,
    ["last", "final"],
    "b.py",
    "from a import f\nf(last=1)\nf()\n",
    2,
  ],
  [
    "a function that became async",
    "a.ts",
    "export function f() {}\n",
    ["function", "async function"],
    "b.ts",
    'import { f } from "./a";\nf();\n',
    2,
  ],
  [
    "an arrow function",
    "a.ts",
    "export const f = (a: Map<string, number>) => a;\n",
    [">)", ">, b: 1)"],
    "b.ts",
    'import { f as g } from "./a";\ng(new Map<string, number>());\n',
    2,
  ],
  [
    "a Go type",
    "a.go",
    "package p\nfunc F(a, b int) {}\n",
    ["int", "string"],
    "b.go",
    "package p\nfunc G() { F(1, 2) }\n",
    2,
  ],
  [
    "a Go result",
    "a.go",
    "package p\nfunc F() int { return 1 }\n",
    ["int", "(int, error)"],
    "b.go",
    "package p\nfunc G() {\n\tF()\n\tx := F()\n}\n",
    4,
  ],
  [
    "a Rust method",
    "src/a.rs",
    "pub struct A;\nimpl A { pub fn f<'a>(&'a self, x: &'a str) {} }\n",
    ["str)", "str, y: u8)"],
    "src/lib.rs",
    'mod a;\nfn g(a: a::A) { a.f("x"); }\n',
    2,
  ],
  [
    "one Java overload",
    "A.java",
    "class A { static void f(int a) {}\n static void f(int a, int b) {} }\n",
    ["int b", "int b, int c"],
    "B.java",
    "class B { void g() {\n A.f(1);\n A.f(1, 2); } }\n",
    3,
  ],
  [
    "a C function",
    "a.c",
    "int f(void) { return 1; }\n",
    ["void", "const char *s"],
    "b.c",
    "int g(void) {\n return f(); }\n",
    2,
  ],
  [
    "Ruby's keywords",
    "a.rb",
    "class A\n  def self.f a, b: 1\n  end\nend\n",
    ["b:", "c:"],
    "b.rb",
    "A.f(1)\nA.f(1, b: 2)\n",
    2,
  ],
  [
    "a removed field",
    "a.py",
    "class A:\n    def __init__(self):\n        self.size = 1\n",
    ["size", "length"],
    "b.py",
    "from a import A\nA().size\n",
    2,
  ],
])("finds what is left behind by %s", async (_, file, text, edit, user, use, line) => {
  expect((await reviewOf({ [file]: text, [user]: use }, { [file]: edit })).left).toEqual([`${user}:${line}`]);
});

test.each([
  ["an optional parameter", ["string)", "string, b?: number)"]],
  ["a wider type", ["string", "string | number"]],
  ["a result's annotation", ["string)", "string): void"]],
  ["a parameter's name", ["(a:", "(text:"]],
])("a TypeScript call still fits after %s", async (_, edit) => {
  const files = { "a.ts": "export function f(a: string) {}\n", "b.ts": 'import { f } from "./a";\nconst x = f("");\n' };
  const { left, changed } = await reviewOf(files, { "a.ts": edit });
  expect([left, changed]).toEqual([[], ["modified f"]]);
});

test.each([
  ["a.js", "{ to, body }", "{ to, text }", ["b.js:2?"]],
  ["a.js", "{ to, body }", "{ to, body, cc = [], ...rest }", []],
  ["a.ts", "o: { to: string }", "o: { to: string; cc?: string }", []],
  ["a.ts", "o: { to: string }", "o: { to: string; cc: string }", ["b.js:2"]],
])("in %s, the object %s becomes %s", async (file, before, after, left) => {
  const files = {
    [file]: `export function f(${before}) {}\n`,
    "b.js": 'import { f } from "./a";\nf({ to: "", body: "" });\n',
  };
  expect((await reviewOf(files, { [file]: [before, after] })).left).toEqual(left);
});

describe("after a declaration has gone", () => {
  const files = {
    "lib.py":
      "class Base:\n    pass\n\n\nclass Store(Base):\n    def flush(self):\n        return 1\n\n\ndef helper():\n    return 2\n\n\nhelper()\n",
    "other.py": "class Cache:\n    def flush(self): pass\n\n\nCache().flush()\n",
    "app.py":
      "from lib import Store, helper\nStore().flush()\nhelper()  # helper\n\n\ndef run(thing):\n    thing.flush()\n",
    "page.html": "<p>{{ store.flush() }}</p>\n",
  };

  test("its uses are proved or possible, and those of a namesake are none", async () => {
    const { left } = await reviewOf(files, { "lib.py": ["def flush", "def commit"] });
    expect(left.toSorted()).toEqual(["app.py:2", "app.py:7?", "page.html:1?"]);
  });

  test("its import counts, and so do uses in its own file, at their new lines", async () => {
    const { left } = await reviewOf(files, { "lib.py": ["def helper():\n    return 2\n", ""] });
    expect(left).toEqual(["app.py:1", "app.py:3", "lib.py:12"]);
  });

  test("a use that now finds an inherited method is not left behind", async () => {
    const lib = files["lib.py"].replace(/ {4}pass([\s\S]*?)( {4}def flush.*\n.*)/, "$2$1    pass");
    expect(await reviewOf(files, { "lib.py": lib })).toMatchObject({
      changed: expect.arrayContaining(["moved Base.flush"]),
      left: [],
    });
  });

  test("with its file, every use counts", async () => {
    const { left } = await reviewOf(files, { "lib.py": null });
    expect(left.toSorted()).toEqual(["app.py:1", "app.py:2", "app.py:3"]);
  });
});

test("variables of one name that two files lose each keep their uses", async () => {
  const lib = "TIMEOUT = 1\nKEPT = 2\n";
  const files = { "a.py": lib, "b.py": lib, "c.py": "from a import TIMEOUT\n", "d.py": "from b import TIMEOUT\n" };
  const { left } = await reviewOf(files, { "a.py": "KEPT = 2\n", "b.py": "KEPT = 2\n" });
  expect(left.toSorted()).toEqual(["c.py:1", "d.py:1"]);
});
