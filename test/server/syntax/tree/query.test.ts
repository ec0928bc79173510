import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Query as TreeSitterQuery } from "web-tree-sitter";
import { detectLanguage } from "../../../../server/syntax/detect.ts";
import { readSyntax } from "../../../../server/syntax/parse.ts";
import { FlatTree, vocabularyOf } from "../../../../server/syntax/tree/flat-tree.ts";
import { grammarFor } from "../../../../server/syntax/tree/parse-tree.ts";
import { Query } from "../../../../server/syntax/tree/query.ts";
import { projectNames, readProject } from "../../../support/marked-project.ts";

const samples = readdirSync("test/fixtures/syntax").map((name) => [
  name,
  readFileSync(`test/fixtures/syntax/${name}`, "utf8"),
]);
const files = [...samples, ...projectNames.flatMap((name) => Object.entries(readProject(name).files))].filter(
  ([path]) => detectLanguage(path).grammar,
);

function ours(query, tree, text) {
  const [flat, found] = [new FlatTree(tree, text), new Set()];
  new Query(query, vocabularyOf(tree.language)).match(flat, ({ pattern, captures }) => {
    const spans = captures.map(({ name, node }) => `${name} ${flat.start(node)}-${flat.end(node)}`);
    found.add(`${pattern.index}: ${spans.sort()}`);
  });
  return [...found].sort();
}

function theirs(query, tree) {
  const isInComment = ({ node }) => node.parent?.type.endsWith("comment");
  const matches = query.matches(tree.rootNode).filter(({ captures }) => !captures.some(isInComment));
  const found = matches.map(({ patternIndex, captures }) => {
    const spans = captures.map(({ name, node }) => `${name} ${node.startIndex}-${node.endIndex}`);
    return `${patternIndex}: ${spans.sort()}`;
  });
  return [...new Set(found)].sort();
}

test("every language's query finds what tree-sitter's own engine does", { timeout: 120_000 }, async () => {
  const compiled = new Map();
  for (const [path, text] of files) {
    const language = detectLanguage(path);
    const lines = text.split("\n");
    const { query } = grammarFor(language.grammar, lines);
    await readSyntax(language, lines, (_facts, tree) => {
      if (!compiled.has(tree.language)) compiled.set(tree.language, new TreeSitterQuery(tree.language, query));
      const parsed = tree.textCallback(0);
      expect.soft(ours(query, tree, parsed), path).toEqual(theirs(compiled.get(tree.language), tree));
    });
  }
  expect(compiled.size).toBeGreaterThanOrEqual(18);
});

const inJavaScript = (query, text) =>
  readSyntax(detectLanguage("a.js"), [text], (_facts, tree) => ours(query, tree, text));

test("an anchor passes over a comment, but not over a named node", async () => {
  const query = "(arguments . (number) @first)";
  expect(await inJavaScript(query, "f(/* why */ 1, 2); g(a, 3)")).toEqual(["0: first 12-13"]);
});

test.each([
  ["(no_such_node) @a", "no_such_node, which is no node type"],
  ["(arguments nowhere: (_) @a)", "nowhere, which is no field"],
  ["(arguments (number)* @a)", "*, which is no node type"],
  ['((number) @a (#is? @a "b"))', "unknown predicate #is?"],
  ["((number) (number))", "must hold one node"],
  ["(arguments (number)", "ends inside a pattern"],
])("%s is refused", async (query, message) => {
  await expect(inJavaScript(query, "f(1)")).rejects.toThrow(message);
});
