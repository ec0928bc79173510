import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLines } from "../../../protocol/lines.ts";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { scoreText } from "../../../server/syntax/generic/scorer.ts";
import { malformed } from "../../support/facts.ts";
import { factsOf, readSample } from "../../support/marked-sample.ts";

test.each([
  [
    "a.ex",
    `defmodule Shop.Cart do # «defmodule Cart @Shop»
  @doc """
  def ghost(x) do
  """
  def total(cart) do # «>def total»
    # def hidden(x) do
    sum(cart)
  end
end`,
  ],
  [
    "a.dart",
    `/* class Ghost {} */
abstract class Shape { // «class Shape»
  double area(); // «>method area»
  Future<void> draw(Canvas canvas, // «>method draw»
      int depth) {
    if (depth > 0) {
      paint("class Ghost {");
    }
  }
}`,
  ],
  ["a.pl", 'print <<EOF;\nsub ghost {\nEOF\nsub real { # «sub real»\n  glob("lib/*.pm");\n}'],
  ["notes.txt", "type the name of a file\nclass sizes are small\nfunction calls cost little"],
])("%s declares what its marks say", async (path, text) => {
  const { facts, marked, found } = await readSample(path, text);
  expect(found).toEqual(marked);
  expect(facts.source).toBe("generic");
});

test("Markdown declares its headings, but not in fences, comments or front matter", async () => {
  const text =
    "---\n# key: 1\n---\n# One #\n````sh\n# no\n```\n# no\n````\n### Deep\ntext\n\nTwo\n---\n<!--\n# no\n-->\n\n# Three";
  const { declarations } = await factsOf("a.md", text);
  expect(declarations.map(({ label, depth, line, endLine }) => [label, depth, line, endLine].join())).toEqual([
    "# One,0,3,16",
    "### Deep,1,9,10",
    "## Two,1,12,16",
    "# Three,0,18,18",
  ]);
});

const PIECES = [
  ..."(){}[]<>\"'`\\/#@:;,=*\t ",
  ...[
    "\n",
    "\n",
    "\n  ",
    "/*",
    "*/",
    "//",
    '"""',
    "```",
    "<<EOF",
    "EOF",
    "=>",
    "# ",
    "---",
    'r#"',
    "\0",
    "é🚀",
    "#define ",
  ],
  ...["class ", "def ", "function ", "impl ", "export const ", "end", "name", "a.b"],
];

test.each(["a.txt", "a.md", "a.ts", "a.py", "a.rs", "a.cpp"])("any text read as %s gives well-formed facts", (path) => {
  const holds = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 120, size: "max" }), (pieces) => {
    const lines = splitLines(pieces.join(""));
    const facts = scoreText(detectLanguage(path), lines);
    expect(malformed(facts, lines)).toEqual([]);
    expect(facts.lineFlags).toHaveLength(lines.length);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});

// Quadratic work on any of these would outlast the test's time limit.
test.each(["a.txt", "a.md", "a.ts", "a.rs"])("long runs of one piece end when read as %s", (path) => {
  for (const piece of PIECES) {
    const lines = [piece.trim().repeat(200_000), ...Array(5000).fill(piece.trim().repeat(3))];
    expect(scoreText(detectLanguage(path), lines).lineCount).toBe(lines.length);
  }
});
