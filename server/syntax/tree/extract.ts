// Runs a language's query over a tree, and sorts the captures into facts.
import type { Node, QueryMatch, Tree } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { type Facts, LineFlag } from "../facts.ts";
import { measureIndents } from "../indents.ts";
import { byStart, flagLines, type Prose } from "../line-flags.ts";
import { readDeclarations, spanOf } from "./declarations.ts";
import type { LoadedGrammar } from "./grammar.ts";

export function extractFacts(grammar: LoadedGrammar, tree: Tree, lines: Lines): Facts {
  const branches = new Uint8ClampedArray(lines.length);
  const marks: [line: number, flag: number][] = [];
  const prose: Prose[] = [];
  const decorators: Node[] = [];
  const named: QueryMatch[] = [];
  for (const match of grammar.query.matches(tree.rootNode)) {
    for (const { name, node } of match.captures) {
      const line = node.startPosition.row;
      if (name === "branch") branches[line]!++;
      else if (name === "comment" || name === "string") {
        const span = spanOf(node);
        if (name === "comment" || span.endLine > line) prose.push({ isComment: name === "comment", ...span });
      } else if (name === "name" || name === "ignore") named.push(match);
      else if (name === "import" || name === "export" || name === "decorator") marks.push([line, LineFlag[name]]);
      if (name === "decorator") decorators.push(node);
    }
  }
  prose.sort(byStart);
  const lineFlags = flagLines(lines, prose);
  for (const [line, flag] of marks) lineFlags[line]! |= flag;
  return {
    language: grammar.language.id,
    source: "tree-sitter",
    clean: !tree.rootNode.hasError,
    lineCount: lines.length,
    declarations: readDeclarations(grammar, lines, named, decorators, prose),
    lineFlags,
    branches: new Uint8Array(branches.buffer),
    indents: measureIndents(lines, lineFlags),
  };
}
