// One bounded parse of a text, and the facts that the language's query finds in its tree.
import type { ParseState, Tree } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import { type Facts, LineFlag } from "../facts.ts";
import { measureIndents } from "../indents.ts";
import type { Grammar, Language } from "../language.ts";
import { applyMask } from "../languages/masks/mask.ts";
import { byStart, flagLines, type Prose } from "../line-flags.ts";
import { LineStarts } from "../line-starts.ts";
import { type Captured, readDeclarations } from "./declarations.ts";
import { FlatTree, type Node } from "./flat-tree.ts";
import { loadGrammar } from "./grammar.ts";
import { checkNesting, limitsFor, ParseAbandoned, type ParseLimits, ParseStalled, watchForStall } from "./limits.ts";
import type { Match, Query } from "./query.ts";

/** A name that a statement such as `export { a }` exports. */
export interface ExportedName {
  readonly name: string;
  readonly line: number;
}

export interface Parsed {
  /** The caller deletes it. */
  readonly tree: Tree;
  /** The text that the parser was given. */
  readonly masked: string;
  /** As the tree has them, right or not. */
  readonly facts: Facts;
  /** 1 on the lines that carry on a declaration's header, or follow a decorator. */
  readonly continued: Uint8Array;
  readonly exported: readonly ExportedName[];
}

const PRAGMA_LINES = 30;
const REPORTS_PER_CHECK = 8;
const MATCHES_PER_CHECK = 1000;

/** The language's grammar, or that of the dialect which the text announces. */
export function grammarFor(grammar: Grammar, lines: Lines): Grammar {
  const { dialect } = grammar;
  return dialect && lines.slice(0, PRAGMA_LINES).some((text) => dialect.pragma.test(text)) ? dialect.grammar : grammar;
}

/** Throws `ParseAbandoned`. `exportedElsewhere` is for a text that is only part of its file. */
export function parseTree(
  language: Language,
  grammar: Grammar,
  lines: Lines,
  exportedElsewhere: readonly ExportedName[] = [],
): Parsed {
  return parseThen(grammar, lines, (tree, masked, limits) =>
    extract(language, grammar, { tree, masked }, lines, exportedElsewhere, limits),
  );
}

/** A tree with no facts, which the caller deletes. Throws `ParseAbandoned`. */
export function parseOnly(grammar: Grammar, lines: Lines): Tree {
  return parseThen(grammar, lines, (tree) => tree);
}

function parseThen<T>(grammar: Grammar, lines: Lines, use: (tree: Tree, masked: string, limits: ParseLimits) => T): T {
  const { parser } = loadGrammar(grammar);
  const limits = limitsFor(lines);
  const text = `${lines.join("\n")}\n`;
  checkNesting(text);
  let tree: Tree | null = null;
  try {
    const masked = grammar.mask ? applyMask(grammar.mask, text) : text;
    const isStalled = watchForStall();
    let reports = 0;
    const mustStop = (state: ParseState): boolean =>
      isStalled(state) || (++reports % REPORTS_PER_CHECK === 0 && limits.isSpent());
    // An interrupted parser would otherwise resume its last text.
    parser.reset();
    tree = parser.parse(masked, null, { progressCallback: mustStop });
    if (!tree) {
      limits.check();
      throw new ParseStalled("the parser could not get past an error");
    }
    return use(tree, masked, limits);
  } catch (error) {
    tree?.delete();
    throw error instanceof WebAssembly.RuntimeError ? new ParseAbandoned(`the parser failed: ${error.message}`) : error;
  }
}

function extract(
  language: Language,
  grammar: Grammar,
  { tree, masked }: Pick<Parsed, "tree" | "masked">,
  lines: Lines,
  exportedElsewhere: readonly ExportedName[],
  limits: ParseLimits,
): Parsed {
  const [flat, starts] = [new FlatTree(tree, masked), new LineStarts(lines)];
  const { query } = loadGrammar(grammar);
  const { named, decorators, prose, marks, branches, exported } = sortCaptures(query, flat, starts, lines, limits);
  const lineFlags = flagLines(lines, prose);
  for (let line = 0; line < lines.length; line++) lineFlags[line]! |= marks[line]!;
  const exportedNames = new Set([...exportedElsewhere, ...exported].map(({ name }) => name));
  const captured: Captured = {
    language,
    grammar,
    tree: flat,
    starts,
    lines,
    lineFlags,
    named,
    decorators,
    prose,
    exportedNames,
  };
  const { declarations, continued } = readDeclarations(captured, limits);
  const facts: Facts = {
    language: language.id,
    source: "tree-sitter",
    clean: !tree.rootNode.hasError,
    lineCount: lines.length,
    declarations,
    lineFlags,
    branches,
    indents: measureIndents(lines, lineFlags),
  };
  return { tree, masked, facts, continued, exported };
}

interface Sorted {
  readonly named: Match[];
  readonly decorators: Node[];
  readonly prose: Prose[];
  readonly exported: ExportedName[];
  readonly marks: Uint8Array;
  readonly branches: Uint8Array;
}

function sortCaptures(query: Query, tree: FlatTree, starts: LineStarts, lines: Lines, limits: ParseLimits): Sorted {
  const perLine = (): Uint8Array => new Uint8Array(lines.length);
  const sorted: Sorted = { named: [], decorators: [], prose: [], exported: [], marks: perLine(), branches: perLine() };
  const { marks, branches } = sorted;
  let count = 0;
  query.match(tree, (match) => {
    if (++count % MATCHES_PER_CHECK === 0) limits.check();
    for (const { name, node } of match.captures) {
      const { startLine: line, startColumn, endLine, endColumn } = starts.spanOf(tree.start(node), tree.end(node));
      if (name === "branch") {
        branches[line] = Math.min(branches[line]! + 1, 255);
        // Even inside a template, what is interpolated is code.
        marks[line]! |= LineFlag.code;
      } else if (name === "comment" || name === "string") {
        const isComment = name === "comment";
        if (isComment || endLine > line)
          sorted.prose.push({ isComment, startLine: line, startColumn, endLine, endColumn });
      } else if (name === "name" || name === "ignore") sorted.named.push(match);
      else if (name === "exported") sorted.exported.push({ name: tree.text(node), line });
      else if (name === "import" || name === "export" || name === "decorator") marks[line]! |= LineFlag[name];
      if (name === "decorator") sorted.decorators.push(node);
    }
  });
  sorted.prose.sort(byStart);
  return sorted;
}
