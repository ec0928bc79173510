import { expect, test } from "vitest";
import { LineFlag } from "../../../server/syntax/facts.ts";
import { factsOf, markOf } from "../../support/marked-sample.ts";

const marks = ({ declarations }) => declarations.map(markOf).join(", ");

test.each([
  ["a.kt", "class Box { fun get() = 1 }\nenum class K { A; fun b() {} }", "class Box, >fun get, enum K, >fun b"],
  ["a.kt", `class A {\n  companion object { const val T = "\${ t }" }\n}`, "class A, >companion object"],
  ["a.kt", "val a = object : B { override fun c() { d { e -> } } }", "val a, >fun c"],
  ["a.kt", "fun f() = when (r) {\n  is Ok if r.fresh -> 1\n  else -> 2\n}", "fun f"],
  ["a.kt", 'context(log: Logger)\nfun f() = $$"""\nclass Ghost\n"""', "fun f"],
  ["a.kt", "enum class E {\n  A { override fun f() = 1 }, B { override fun f() = 2 };\n}", "enum E, >fun f, >fun f"],
  ["a.rs", 'unsafe extern "C" {\n    pub safe fn abs(x: i32) -> i32;\n}', "fn abs"],
  ["a.rs", "fn f() {\n    try!(g(&raw, &raw const x, Token![~]));\n    h(&raw.0);\n}", "fn f"],
  ["a.rs", "cfg_client! {\n    pin_project! {\n        struct A { b: u8 }\n    }\n}", "struct A"],
  [
    "a.ts",
    "interface A<\n  /** Why. */\n  in out T,\n  out $U = T\n> {}\nfor (const k\n  in Keys\n) {}",
    "interface A",
  ],
  ["a.ts", "interface A {\n  (a: B): C<D>\n\n  /**\n   * More.\n   */\n  <T>(a: T): T\n}", "interface A"],
  ["a.ts", "f(\n  // as long as\n  <F extends G>(a: F) => a,\n);\nawait real<typeof import('b')>();", ""],
  ["a.c", "void f(void) {\n  static const T t\n    __attribute__((aligned(8)))\n    = { {0}, 1 };\n}", "function f"],
  ["a.cpp", "class LIB_EXPORT A LIB_FINAL\n    : public B {\n};", "class A"],
  ["a.lua", "a.b['c'] = function() end\nlocal t = { [Kind.MAP] = function() end }", "function c @b, function Kind.MAP"],
  ["a.scala", "given ord: [T: Ord] => Ord[List[T]]:\n  def max = 0", "given ord, >def max"],
  ["a.swift", "protocol P {\n  static func + (a: Self, b: Self) -> Self\n}", "protocol P, >func +"],
  [
    "a.cs",
    "static class E {\n  extension<T>(List<T> all) {\n    public bool None => all.Count == 0;\n  }\n}",
    "class E, >extension List, >>property None",
  ],
  ["a.cs", "class A {\n  void F<T>() where T : I, allows ref struct { a?.B = 1; }\n}", "class A, >method F"],
  ["a.cs", "class A {\n  event H Changed { add {} remove {} }\n}", "class A, >event Changed"],
  [
    "a.php",
    "<?php class A {\n  public int $n { get => 1; }\n  function __construct(public private(set) int $a, protected(set) int $b) {}\n}",
    "class A, >property n, >function __construct",
  ],
  ["a.ts", 'export { a } from "a" with { type: "json" };\nimport defer * as b from "b";\nclass A {}', "class A"],
  ["a.ts", "class A {\n  static accessor n = 0;\n  f() { for (using x of xs) {} }\n}", "class A, >method f"],
  ["a.cpp", "module;\nexport module a.b;\nimport <vector>;\nexport int f() { return 1; }", "function f"],
  ["a.rkt", "(define #:forall (A) (same [x : A]) x)\n(match-define (list a) b)", "define same"],
  ["a.rkt", "(begin-for-syntax (struct info (a)))", "struct info"],
])("%s %j parses, and declares %s", async (path, text, declared) => {
  const facts = await factsOf(path, text);
  expect([facts.clean, marks(facts)]).toEqual([true, declared]);
});

test.each([
  ["a.cpp", 'int broken( { ;\nvoid f() {\n  g(R"x(\n  void ghost() { )"\n  class Ghost {\n  )x");\n}', "function f"],
  ["a.rs", 'fn f() { = = g(r"a\\", "\nfn ghost() {}\n"[..]); }\nfn h() {}', "fn f, fn h"],
  ["a.php", "<?php\nfunction f() {\n  = = 1;\n  $a = <<<sql\n  class Ghost {}\n  sql;\n}", "function f"],
  ["a.rb", "def f\n  ) = 1\n  <<~sql\n    class Ghost\n  sql\nend", "def f"],
  [
    "a.pyx",
    "ctypedef np.int64_t index\ncpdef enum Color:\n    RED\ncpdef (int, int) pair(a):\n    pass",
    "type index, enum Color, def pair",
  ],
  ["a.txt", "class Model @Inject constructor(\n) {\n}\nfun <T> Flow<T>.only() {\n}", "class Model, fun only @Flow"],
])("without a clean tree, %s %j declares %s", async (path, text, declared) => {
  const facts = await factsOf(path, text);
  expect(marks(facts)).toBe(declared);
  expect(text.split("\n").filter((row, line) => /ghost/i.test(row) && facts.lineFlags[line] & LineFlag.code)).toEqual(
    [],
  );
});

test.each([
  ["a.rkt", "(define fish%\n  (class object%\n    (define/public (grow n) n)))", "(define fish% (class object%))"],
  ["a.ts", "class A { f(@Inject(B) b: B) {} }", "f(b: B)"],
])("%s %j has the signature %s", async (path, text, signature) => {
  expect((await factsOf(path, text)).declarations.map((one) => one.signature)).toContain(signature);
});
