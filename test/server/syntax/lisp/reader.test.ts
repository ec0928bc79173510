import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DIALECTS } from "../../../../server/syntax/lisp/dialects.ts";
import { printForms } from "../../../../server/syntax/lisp/form.ts";
import { readLisp } from "../../../../server/syntax/lisp/read-lisp.ts";
import { MAX_FORMS, readForms } from "../../../../server/syntax/lisp/reader.ts";

const read = (id, text) => readForms(DIALECTS[id], text.split("\n"));
const labels = (id, text) => readLisp(id, text.split("\n")).facts.declarations.map(({ label }) => label);

describe("notation", () => {
  it.each([
    ["clojure", String.raw`(f \( \" \; \\ \newline)`, String.raw`(f \( \" \; \\ \newline)`],
    ["clojure", '(a, b\' #_c #_#_d e ^:private ^{:doc ")"} f)', "(a b' f)"],
    ["clojure", '#{1} #(inc %) #"[)]" `(~a ~@b) @c #\'d', '#{1} #(inc %) #"[)]" `(~a ~@b) @c #\'d'],
    ["clojure", "(comment (a)) (commentary b)", "(commentary b)"],
    ["scheme", String.raw`(f #\( #\" #\; #\space |a (b|)`, String.raw`(f #\( #\" #\; #\space |a (b|)`],
    ["scheme", "#| a #| b |# ) |# (let ([x 1]) #;(y\n z) x)", "(let ((x 1)) x)"],
    ["scheme", "#!/bin/sh\nexec guile (\n!#\n(a)", "(a)"],
    ["scheme", '(f #<<END\n" (\nEND\n)', '(f "")'],
    ["commonlisp", String.raw`(#\) a[0 #+sbcl b #-(or x y) c #+nil d #'e)`, String.raw`(#\) a[0 b c #'e)`],
    ["elisp", String.raw`(?( ?\) ?" ?; ?\C-( a\(b null? [x])`, String.raw`(?( ?\) ?" ?; ?\C-( a\(b null? [x])`],
    ["elisp", '(a "b \\" ; (" \'c) ; )', '(a "b \\" ; (" \'c)'],
  ])("%s reads %j", (id, text, printed) => {
    const { forms, balanced } = read(id, text);
    expect([printForms(forms, Infinity), balanced]).toEqual([printed, true]);
  });
});

describe("half-typed text", () => {
  it.each([
    ["an open parenthesis", "(defun a (x\n  (f x))\n\n(defun b () 1)"],
    ["a stray parenthesis", "(defun a (x)\n  (f x)))\n\n(defun b () 1)"],
    ["an open string", '(defun a (x)\n  "Doc\n  (f x))\n\n(defun b ()\n  "Doc." 1)'],
  ])("keeps the declarations below %s at the top level", (_, text) => {
    const { declarations, clean } = readLisp("elisp", text.split("\n")).facts;
    expect(declarations.map(({ name, depth }) => `${name} ${depth}`)).toEqual(["a 0", "b 0"]);
    expect(clean).toBe(false);
  });

  it("trusts the brackets over the layout when they balance", () => {
    expect(labels("elisp", '(defun a ()\n  "Use it as\n(defun ghost ())")')).toEqual(["defun a"]);
  });
});

describe("limits", () => {
  it("reads on after brackets nested 100,000 deep", () => {
    const text = `(def a ${"(".repeat(100_000)}${")".repeat(100_000)}) (def b 1)`;
    expect(labels("clojure", text)).toEqual(["def a", "def b"]);
  });

  it("says when a file has too many forms to keep", () => {
    const { facts } = readLisp("scheme", ["(define a 1)", "x ".repeat(MAX_FORMS)]);
    expect(facts).toMatchObject({
      clean: false,
      note: expect.stringContaining("first"),
      declarations: [{ name: "a" }],
    });
  });

  it.each(["'", "#_", "#;", "#|", "|", "\\", '"', "#{", "^", "?", "(", "#+"])("ends on a long run of %s", (token) => {
    for (const id of Object.keys(DIALECTS)) expect(labels(id, token.repeat(200_000))).toEqual([]);
  });
});

describe.each(Object.keys(DIALECTS))("fuzzed %s", (id) => {
  const pieces = String.raw`( ( ( ) ) ) [ ] { } " \ ; ' , ,@ ~ @ ^ # #_ #; #| |# | #\ ? ?\ #+ #! !# #<<A A #? é🚀 : (def
    (defun (defn (define (define-module (comment (cond (setf (defrecord (lambda x y`.split(/\s+/);
  const texts = fc.array(fc.constantFrom(...pieces, "`", " ", " ", " ", "\n", "\n"), { maxLength: 80, size: "max" });

  it("yields ordered declarations that lie inside the text", () => {
    const holds = (parts) => {
      const lines = parts.join("").split("\n");
      const { declarations, lineFlags } = readLisp(id, lines).facts;
      expect(lineFlags).toHaveLength(lines.length);
      declarations.forEach((found, at) => {
        const before = declarations[at - 1] ?? { depth: -1, startLine: 0 };
        expect(found.depth).toBeLessThanOrEqual(before.depth + 1);
        const order = [before.startLine, found.startLine, found.line, found.endLine, lines.length - 1];
        expect(order).toEqual(order.toSorted((a, b) => a - b));
        expect(found.nameEndColumn).toBeLessThanOrEqual(lines[found.line].length);
        expect(found.endColumn).toBeLessThanOrEqual(lines[found.endLine].length);
      });
    };
    fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 2000 });
  });

  it("reads back any tree that it printed", () => {
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        fc.constantFrom("a", "b-c", "12", ":k", '"(;"', "'q"),
        fc.array(tie("tree"), { maxLength: 4 }).map((items) => `(${items.join(" ")})`),
      ),
    }));
    const roundTrip = (text) =>
      void expect(printForms(read(id, text.replaceAll(" ", " ; )\n")).forms, Infinity)).toBe(text);
    fc.assert(fc.property(tree, roundTrip), { seed: 1, numRuns: 300 });
  });
});
