import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { detectLanguage, hasParser } from "../../../server/syntax/detect.ts";
import { HOSTS } from "../../../server/syntax/embedded/hosts.ts";
import { LineFlag } from "../../../server/syntax/facts.ts";
import { LANGUAGES } from "../../../server/syntax/languages/table.ts";
import { factsOf } from "../../support/marked-sample.ts";

const FOLDER = "test/fixtures/syntax";

test.each([
  ["Main.JAVA", {}, "java"],
  ["a/Rakefile", {}, "ruby"],
  ["Gemfile", {}, "ruby"],
  ["widget.h", {}, "cpp"],
  ["core.CLJC", {}, "clojure"],
  ["main.rkt", {}, "scheme"],
  ["system.asd", {}, "commonlisp"],
  ["run", { firstLine: "#!/usr/bin/env -S ruby -w" }, "ruby"],
  ["run", { firstLine: "#!/bin/sh" }, "bash"],
  ["run", { firstLine: "#!/usr/bin/lua5.4" }, "lua"],
  ["run", { firstLine: "#!/usr/bin/env zsh" }, "bash"],
  ["run", { firstLine: "#!/usr/bin/env -S uv run --script" }, "python"],
  ["harbor.install", { firstLine: "<?php" }, "php"],
  ["blur.cu", {}, "cpp"],
  ["show.html.erb", {}, "erb"],
  ["Untitled", { languageId: "cs" }, "csharp"],
  ["Untitled", { languageId: "c-sharp" }, "csharp"],
  ["Untitled", { languageId: "common-lisp" }, "commonlisp"],
  ["Untitled", { languageId: "sh" }, "bash"],
])("%s with %j is %s", (path, hints, id) => {
  expect(detectLanguage(path, hints).id).toBe(id);
});

test("no extension belongs to two languages", () => {
  const extensions = [...LANGUAGES, ...HOSTS].flatMap((language) => language.extensions);
  expect(extensions).toEqual([...new Set(extensions)]);
});

test("the manual names every extension and file name", () => {
  const manual = readFileSync("docs/languages.md", "utf8");
  const read = [...LANGUAGES, ...HOSTS].filter(hasParser);
  const names = read.flatMap(({ extensions, filenames = [] }) => [...extensions, ...filenames]);
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

// Each line ends in what it holds: i for an import, d a decorator, c only a comment, s only a string, or its branches.
test.each([
  [
    "a.java",
    "import a.B;→i",
    "class A {",
    "@Deprecated→d",
    "void f() {",
    "for (;;) if (a && b || c) g(a ? 1 : 2);→5",
    "/* if */→c",
    "}}",
  ],
  [
    "a.rb",
    'require "a"→i',
    "while a do b if c && d end→3",
    "x = <<~T",
    "  if this→s",
    "T→s",
    "case x",
    "when 1 then 2→1",
    "end",
    "# if→c",
  ],
  [
    "a.php",
    "<?php",
    "use A\\B;→i",
    "#[Pure]→d",
    "function f() {",
    "foreach ($a as $b) if ($c ?? $d) {} elseif ($e) {}→4",
    "# if→c",
    "}",
  ],
  [
    "a.swift",
    "import A→i",
    "@objc→d",
    "func f() {",
    "guard a && b else { return }→2",
    "for x in y { if x {} }→2",
    "// if→c",
    "}",
  ],
  [
    "a.kt",
    "import a.B→i",
    "@Test→d",
    "fun f() {",
    "for (x in y) if (a ?: b) g()→3",
    "when (x) {",
    "1 -> g()→1",
    "}",
    "}",
    "// if→c",
  ],
  [
    "a.scala",
    "import a.B→i",
    "@inline→d",
    "def f = {",
    "if (a && b) 1 else 2→2",
    "x match { case 1 => 2; case _ => 3 }→2",
    "}",
    "// if→c",
  ],
  [
    "a.c",
    "#include <a.h>→i",
    "#if A",
    "int f() {",
    "while (a || b) switch (c) { case 1: d ? e : g; }→4",
    "}",
    "#endif",
    "/* if */→c",
  ],
  [
    "a.cpp",
    "using std::swap;→i",
    "[[nodiscard]]→d",
    "int f(T &&x) {",
    "try {} catch (...) { if (a && b) {} }→3",
    'g(R"(',
    "if→s",
    ')");',
    "}",
  ],
  [
    "a.cs",
    "using A;→i",
    "class A {",
    "[Test]→d",
    "void F() {",
    "foreach (var x in y) if (a ?? b) {}→3",
    "}}",
    "// if→c",
  ],
  [
    "a.lua",
    'local a = require("a")→i',
    "for i = 1, 2 do if a or b then elseif c then end end→4",
    "x = [[",
    "if→s",
    "]]→s",
    "-- if→c",
  ],
  ["a.sh", ". ./a.sh→i", "for x in y; do if a && b; then c; fi; done→3", "cat <<T", "if this→s", "T→s", "# if→c"],
  [
    "a.clj",
    "(ns a",
    "  (:require b))→i",
    "(when (and a b)→2",
    "  (cond c 1→1",
    "    :else 2))→1",
    "(comment→c",
    "  (if a))→c",
    "'(if a)",
  ],
  ["a.scm", "(import (a))→i", "(cond", "  ((or a b) 1)→2", "  (else 2))→1", "#;(if→c", "  a)→c"],
  ["a.lisp", "(require :a)→i", "(DOLIST (x y) (unless x 1))→2", "#|→c", "(if a)→c", "|#→c"],
  ["a.el", "(require 'a)→i", '(while a "one→1', "(if b)→s", '")', "; if→c"],
])("%s marks its lines", async (path, ...marked) => {
  const lines = marked.map((line) => line.split("→")[0]);
  const { lineFlags, branches, clean } = await factsOf(path, lines.join("\n"));
  const markOf = (flags, line) => {
    if (flags & LineFlag.import) return "→i";
    if (flags & LineFlag.decorator) return "→d";
    if (!(flags & LineFlag.code)) return flags & LineFlag.comment ? "→c" : "→s";
    return branches[line] ? `→${branches[line]}` : "";
  };
  expect(lines.map((text, line) => text + markOf(lineFlags[line], line))).toEqual(marked);
  expect(clean).toBe(true);
});

test.each([
  [
    "a.c",
    "#define TWICE(x) \\\n  do { /* once */ \\\n    CALL_IT(x) \\\n  } while (0)\n#define NEXT 1",
    "TWICE 0-3, NEXT 4-4",
  ],
  ["a.c", "#define OPEN \\\n  x \\\n\n#define NEXT 1", "OPEN 0-1, NEXT 3-3"],
  ["a.c", "BOOL\nready(void)\n{\n}\nstatic HANDLE open_it(void);", "ready 0-3, open_it 4-4"],
  ["a.cpp", "struct POINT origin = {};\nclass URL final : Base {\n};", "URL 1-2"],
  ["a.scala", "object A:\n  def f =\n    1\n\n\ndef g = 2", "A 0-2, f 1-2, g 5-5"],
])("%s %j spans %s", async (path, text, spans) => {
  const { declarations } = await factsOf(path, text);
  expect(declarations.map(({ name, startLine, endLine }) => `${name} ${startLine}-${endLine}`).join(", ")).toBe(spans);
});

describe.each(LANGUAGES.filter(({ grammar }) => grammar?.mask))("the mask of $id", (language) => {
  const samples = readdirSync(FOLDER).filter((name) => detectLanguage(name).grammar?.mask);
  const pieces = samples.flatMap((name) => readFileSync(`${FOLDER}/${name}`, "utf8").split(/(?<=[\n(])/));

  test("keeps every line's length in a shuffle of the samples", () => {
    const lengths = (text) => text.split("\n").map((line) => line.length);
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
    const keepsLengths = (text) => void expect(lengths(language.grammar.mask(text))).toEqual(lengths(text));
    fc.assert(fc.property(texts, keepsLengths), { seed: 1, numRuns: 300 });
  });
});
