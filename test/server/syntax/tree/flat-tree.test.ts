import { expect, test } from "vitest";
import { detectLanguage } from "../../../../server/syntax/detect.ts";
import { readSyntax } from "../../../../server/syntax/parse.ts";
import { FlatTree } from "../../../../server/syntax/tree/flat-tree.ts";
import { projectNames, readProject } from "../../../support/marked-project.ts";

function byCursor(cursor) {
  const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex } = cursor;
  if (!nodeIsNamed || nodeType.endsWith("comment")) return [];
  const children = [];
  if (cursor.gotoFirstChild()) {
    do children.push(...byCursor(cursor));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return [[nodeType, currentFieldName ?? "", startIndex, endIndex, children]];
}

const byCopy = (flat, node) => [
  flat.type(node),
  flat.role(node),
  flat.start(node),
  flat.end(node),
  flat.children(node).map((child) => byCopy(flat, child)),
];

const files = projectNames
  .flatMap((name) => Object.entries(readProject(name).files))
  .filter(([path]) => detectLanguage(path).grammar);

test.each([
  ["whole", (text) => text],
  [
    "with long gaps, comments and wide characters",
    (text) => text.replaceAll("\n", `${" ".repeat(300)}\n/* é😀 */ # é\n`),
  ],
  ["broken", (text) => text.replace(/(.{37})./gs, "$1")],
])("the copy of a tree equals what a cursor finds in it: %s", async (_, change) => {
  for (const [path, text] of files) {
    await readSyntax(detectLanguage(path), change(text).split("\n"), (_facts, tree) => {
      const flat = new FlatTree(tree, text);
      const cursor = tree.walk();
      expect(JSON.stringify([byCopy(flat, flat.root)]), path).toBe(JSON.stringify(byCursor(cursor)));
      cursor.delete();
    });
  }
});
