import { describe, expect, test } from "vitest";
import { isManifest } from "../../../server/graph/manifests.ts";
import { edgesAsMarks, graphFrom, put, readProject } from "../../support/marked-project.ts";
import { summariseFile } from "../../support/summarise.ts";

const ids = (symbols) => symbols.map(({ id }) => id);
const project = (name) => graphFrom(readProject(name).files);
const callers = (graph, id) =>
  graph
    .edgesTo(id)
    .filter(({ kind }) => kind === "calls")
    .map(({ from }) => from);

test("an import that an earlier question found to lead nowhere is still followed when its file comes", async () => {
  const graph = await graphFrom({ "a.py": "from b import Base\nclass A(Base):\n  def f(self): pass" });
  // This question leaves nothing behind that waits for `b`.
  graph.foreignBases("a.py#A.f");
  graph.settle();
  await put(graph, "b.py", "class Base: pass");
  expect(graph.edgesTo("b.py#Base").map(({ kind }) => kind)).toEqual(["imports", "extends"]);
});

describe("symbols", () => {
  test("overloads are one symbol, other repeats are numbered, and a path may hold #", async () => {
    const graph = await graphFrom({
      "c#/a.ts":
        "function f(a: 1): 1;\nfunction f(a) { return a; }\nclass A {\n  get v() { return 1; }\n  set v(x) {}\n}",
    });
    expect(ids(graph.symbolsIn("c#/a.ts"))).toEqual(["c#/a.ts#f", "c#/a.ts#A", "c#/a.ts#A.v", "c#/a.ts#A.v~2"]);
    expect(graph.symbol("c#/a.ts#f")).toMatchObject({ startLine: 1, line: 2, endLine: 2, nodeKind: "source" });
    expect(graph.symbolAt("c#/a.ts", 5).id).toBe("c#/a.ts#A.v~2");
    expect(graph.symbol("c#/a.ts")).toBeUndefined();
  });

  test("a type's members include those declared outside it", async () => {
    expect(ids((await project("go")).members("store/store.go#Disk"))).toEqual([
      "store/store.go#Disk.next",
      "store/save.go#Disk.Save",
    ]);
    expect((await project("rust")).members("src/store/disk.rs#Disk").map(({ name }) => name)).toEqual([
      "len",
      "clouds",
      "new",
      "open",
      "len",
      "save",
    ]);
  });

  test.each([
    ["a.test.ts", 'function f() {}\ndescribe("f", () => { it.each([1])("adds up", () => { f(); }); });', "adds up"],
    ["tests/test_a.py", "def f(): pass\nclass TestA:\n    def test_f(self): f()", "TestA.test_f"],
    ["a_test.go", "package a\nfunc f() {}\nfunc TestF(t *testing.T) { f() }", "TestF"],
    ["src/lib.rs", "fn f() {}\n#[tokio::test]\nasync fn adds() { assert!(f()); }", "adds"],
    ["A.java", "class A { void f() {}\n @Test void adds() { f(); } }", "A.adds"],
    ["a_spec.rb", 'def f; end\nit "adds" do\n  f\nend', "adds"],
    ["ATest.php", "<?php function f() {}\ntest('adds', function () { f(); });", "adds"],
    ["a.clj", "(defn f [])\n(deftest adds (is (f)))", "adds"],
  ])("a test case in %s is a symbol and a caller", async (path, text, id) => {
    const graph = await graphFrom({ [path]: text });
    expect(graph.symbolsIn(path).filter(({ isTestCase }) => isTestCase)).toMatchObject([
      { id: `${path}#${id}`, nodeKind: "test" },
    ]);
    expect(callers(graph, graph.symbolsNamed("f")[0].id)).toEqual([`${path}#${id}`]);
  });

  test("a test's title does not make a name ambiguous", async () => {
    const graph = await graphFrom({ "a.ts": "export function add() {}", "a.test.ts": 'test("add", () => {});' });
    expect(ids(graph.symbolsNamed("add"))).toEqual(["a.ts#add"]);
  });
});

describe("dispatch", () => {
  test.each([
    ["typescript", "store.ts#Disk.save", ["store.ts#Saves.save"]],
    ["typescript", "store.ts#Cloud.save", []],
    ["typescript", "later.ts#open", ["later.ts#Hooks.open"]],
    ["typescript", "store.ts#Disk.constructor", ["store.ts#Disk"]],
    ["python", "src/shop/models.py#Order.save", ["src/shop/models.py#Base.save"]],
    ["python", "src/shop/models.py#Order.__init__", ["src/shop/models.py#Order"]],
    ["go", "store/save.go#Disk.Save", ["store/store.go#Saver.Save"]],
    ["go", "main.go#Save", []],
    ["rust", "src/store/disk.rs#Cloud.save", ["src/store/mod.rs#Save.save"]],
    ["java", "store/Disk.java#Disk.save", ["store/Saver.java#Saver.save"]],
    ["java", "store/Disk.java#Disk.write", []],
  ])("in %s, %s is reached through %j", async (name, id, through) => {
    const graph = await project(name);
    expect(graph.symbol(id)).toBeDefined();
    expect(ids(graph.reachedThrough(id))).toEqual(through);
  });

  test("a Go type implements only the interfaces whose methods it all has", async () => {
    const text =
      "package a\ntype R interface { Read() }\ntype RW interface { R; Write(); Read() }\ntype N interface { Read(n int) }\ntype F struct{}\nfunc (F) Read() {}";
    expect(ids((await graphFrom({ "a.go": text })).reachedThrough("a.go#F.Read"))).toEqual(["a.go#R.Read"]);
  });

  test("a call through super or the class is direct", async () => {
    const graph = await graphFrom({
      "a.py":
        "class A:\n  def m(self): pass\nclass B(A):\n  def n(self):\n    super().m()\n    A.m(self)\n    self.m()",
    });
    expect(graph.edgesTo("a.py#A.m").map(({ direct }) => direct)).toEqual([true, true, undefined]);
  });

  test("a Rust impl's edge starts at its type", async () => {
    const edges = (await project("rust")).edgesTo("src/store/mod.rs#Save").filter(({ kind }) => kind === "implements");
    expect(edges.map(({ from }) => from)).toEqual(["src/store/disk.rs#Disk", "src/store/disk.rs#Cloud"]);
  });
});

test.each([
  ["typescript", "main.ts", ["node:path"]],
  ["python", "tests/test_shop.py", ["os"]],
  ["go", "main.go", ["fmt", "os", "strings"]],
  ["rust", "tests/it.rs", ["log"]],
  ["java", "app/Main.java", ["java.util"]],
  ["c", "main.c", ["stdio.h"]],
])("%s names the packages that %s imports", async (name, path, packages) => {
  expect((await project(name)).packagesOf(path).map((entry) => entry.name)).toEqual(packages);
});

test("markers count in comments only", async () => {
  const graph = await graphFrom({
    "a.ts": 'const s = "TODO: no"; // TODO(ana): split this\n/* a\n * FIXME leaks */\nconst TODOS = 1;',
    "b.el": '(message "TODO no")\n(f) ; HACK: for now',
  });
  expect([...graph.todosIn("a.ts"), ...graph.todosIn("b.el")]).toEqual([
    { file: "a.ts", line: 1, marker: "TODO", text: "split this", author: "ana" },
    { file: "a.ts", line: 3, marker: "FIXME", text: "leaks" },
    { file: "b.el", line: 2, marker: "HACK", text: "for now" },
  ]);
});

test("a summary survives being sent to another thread", async () => {
  const graph = await graphFrom({});
  graph.setFile("a.ts", structuredClone(await summariseFile("a.ts", ["function é😀() {}", "function f() { f(); }"])));
  expect(callers(graph, "a.ts#f")).toEqual(["a.ts#f"]);
});

describe("awkward input", () => {
  const N = 10_000;
  const repeat = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");

  test.each([
    ["nested calls", "a.js", `function f() {}\n${"f(".repeat(N)}${")".repeat(N)}`, N],
    ["nested blocks", "a.go", `package a\nfunc f() ${"{".repeat(N)} f() ${"}".repeat(N)}`, 1],
    ["nested functions", "a.js", `function f() {}\n${"(() => ".repeat(N)}f()${")".repeat(N)}`, 1],
    ["nested patterns", "a.js", `function f() {}\nconst ${"[".repeat(N)}a${"]".repeat(N)} = f();`, 1],
    ["nested modules", "lib.rs", `fn f() { f() }\n${"mod a {".repeat(2_000)}mod b;${"}".repeat(2_000)}`, 1],
    ["nested lists", "a.el", `(defun f () (f))\n${"(g ".repeat(N)}${")".repeat(N)}`, 1],
    ["a long chain", "a.py", `def f(): pass\nf()${".g()".repeat(N)}`, 1],
    ["a long sum", "A.java", `class A { int f() { return ${"f() + ".repeat(N)}1; } }`, N],
    [
      "a chain of variables",
      "a.js",
      `function f() {}\nconst v0 = f();\n${repeat(N, (at) => `const v${at + 1} = v${at}.x;`)}\nv${N}.y();`,
      1,
    ],
    ["one variable assigned throughout", "a.py", `def f():\n${repeat(N, () => "  x = x.g()")}\n  f()`, 1],
    [
      "one line of functions",
      "a.js",
      `function f(){}${repeat(N, (at) => `function g${at}(a){return f(a)}`).replaceAll("\n", "")}`,
      N,
    ],
    [
      "a deep hierarchy",
      "a.ts",
      `function f() {}\nclass C0 {}\n${repeat(300, (at) => `class C${at + 1} extends C${at} { m() { this.n(); } }`)}\nf();`,
      1,
    ],
    ["a method typed inside another", "a.cc", "void f() {}\nvoid A::e() {\nvoid A::g() { h(); f(); }\n}", 1],
    ["a variable that is its own member", "a.js", "function f() {}\nvar a = a.b; a.c = 1; a.c.d = f();", 1],
    [
      "modules that re-export each other",
      "lib.rs",
      "mod a { pub use super::b::*; }\nmod b { pub use super::a::*; }\nfn f() { a::g(); f() }",
      1,
    ],
    [
      "cycles",
      "a.ts",
      "function f() { return f(); }\nclass A extends B {} class B extends A {} type T = U; type U = T;\nvar a = b, b = a; let t: T; new A().m(); t.m(); a.m();",
      1,
    ],
  ])(
    "%s",
    async (_, path, text, count) => {
      const graph = await graphFrom({ [path]: text });
      expect(callers(graph, graph.symbolsNamed("f")[0].id)).toHaveLength(count);
    },
    60_000,
  );

  test.each(["package.json", "tsconfig.json", "Cargo.toml", "go.mod"])("a damaged %s is ignored", async (path) => {
    for (const text of [
      "",
      "null",
      "[1",
      '{"extends": "./tsconfig.json", "name": 3, "exports": [null], "compilerOptions": {"paths": {"*": 1}}}',
      "[".repeat(N),
    ]) {
      const graph = await graphFrom({
        [path]: text,
        "a.ts": 'import "x"; import { f } from "./b"; f();',
        "b.ts": "export function f() {}",
      });
      expect(callers(graph, "b.ts#f")).toEqual(["a.ts"]);
    }
  });
});

test.each(["monorepo", "go", "rust"])(
  "the manifests of the %s project may have a byte order mark and CRLF",
  async (name) => {
    const { files, marks } = readProject(name);
    for (const path of Object.keys(files).filter(isManifest))
      files[path] = `\uFEFF${files[path].replaceAll("\n", "\r\n")}\r\n`;
    expect(new Set(edgesAsMarks(await graphFrom(files), marks))).toEqual(new Set(marks));
  },
);
