import { expect, test } from "vitest";
import { requireSymbol } from "../../../server/graph/queries/search.ts";
import { graphFrom } from "../../support/marked-project.ts";

const uses = (graph, id) => graph.edgesTo(id).map(({ line, access }) => `${line} ${access}`);

test.each([
  [
    "a.py",
    "class A:\n  def __init__(self): self.n = 0\n  def f(self):\n    self.n += 1\n    return self.n",
    ["2 write", "4 write", "5 read"],
  ],
  ["a.ts", "class A {\n  n = 0;\n  f() { this.n++; }\n  g(a: A) { return a.n; }\n}", ["3 write", "4 read"]],
  ["A.java", "class A {\n  int n;\n  void f() { n = 1; }\n  int g(A a) { return a.n; }\n}", ["3 write", "4 read"]],
  [
    "a.go",
    "package a\ntype A struct { n int }\nfunc f(a *A) { a.n, _ = 1, 2 }\nfunc g(a A) int { return a.n }",
    ["3 write", "4 read"],
  ],
  ["lib.rs", "struct A {\n  n: u8 }\nfn f(a: &mut A) { a.n += 1; }\nfn g(a: A) -> u8 { a.n }", ["3 write", "4 read"]],
  [
    "a.c",
    "struct A {\n  int *n; };\nvoid f(struct A *a) { a->n = 0; }\nvoid g(struct A a) { *a.n = 1; }",
    ["3 write", "4 read"],
  ],
  ["A.cs", "class A {\n  int n { get; set; }\n  void F() { n++; }\n  int G(A a) => -a.n;\n}", ["3 write", "4 read"]],
  ["A.kt", "class A(\n  var n: Int)\nfun f(a: A) { a.n = 1 }\nfun g(a: A) = a.n", ["3 write", "4 read"]],
  [
    "A.swift",
    "class A {\n  var n = 0 }\nfunc f(a: A) { a.n = 1 }\nfunc g(a: A) -> Int { return a.n }",
    ["3 write", "4 read"],
  ],
  ["A.scala", "class A {\n  var n = 0\n  def f() = { n = 1 }\n  def g(a: A) = a.n\n}", ["3 write", "4 read"]],
])("a field in %s is a symbol that is read and written", async (path, text, expected) => {
  const graph = await graphFrom({ [path]: text });
  expect(graph.symbol(`${path}#A.n`)).toMatchObject({ kind: "field", line: 2, isData: true });
  expect(uses(graph, `${path}#A.n`)).toEqual(expected);
});

test("a module's variable is used from other files, and uses what it is made of", async () => {
  const graph = await graphFrom({
    "a.py": "def run(): pass\ntable = {1: run}\ntable = {}\nalias = run",
    "b.py": "from a import table, alias\ndef f():\n  alias()\n  return table[1]",
  });
  expect(uses(graph, "a.py#table")).toEqual(["3 write", "1 undefined", "4 read"]);
  expect(graph.edgesTo("a.py#run").map(({ from, kind }) => `${from} ${kind}`)).toEqual([
    "a.py#table references",
    "a.py#alias references",
    "b.py#f calls",
  ]);
});

test("a field takes neither the name nor the id of a method", async () => {
  const graph = await graphFrom({ "A.java": "class A {\n  int size;\n  int size() { return size; }\n}" });
  expect(requireSymbol(graph, "size")).toMatchObject({ id: "A.java#A.size", kind: "method" });
  expect(uses(graph, "A.java#A.size~2")).toEqual(["3 read"]);
  expect(graph.symbolAt("A.java", 2).id).toBe("A.java#A");
});

test("a field may be asked for with its sign", async () => {
  const fields = await graphFrom({ "a.rb": "class A; def f = @b = 1; end", "a.php": "<?php class C { public $d; }" });
  expect(["A#@b", "C::$d"].map((given) => requireSymbol(fields, given).id)).toEqual(["a.rb#A.b", "a.php#C.d"]);
});
