// Text to facts, for any language.
import type { Tree } from "web-tree-sitter";
import type { Lines } from "../../protocol/lines.ts";
import type { Facts } from "./facts.ts";
import { scoreText } from "./generic/scorer.ts";
import type { Language } from "./language.ts";
import { extractFacts } from "./tree/extract.ts";
import { type LoadedGrammar, loadGrammar } from "./tree/grammar.ts";

/** Follows one document through its versions. */
export interface DocumentParser {
  /** The facts of the next version. `lines` must not be changed afterwards. */
  update(lines: Lines): Facts;
  dispose(): void;
}

export async function openParser(language: Language): Promise<DocumentParser> {
  const grammar = language.grammar && (await loadGrammar(language, language.grammar));
  return { update: (lines) => read(language, grammar, lines, (facts) => facts), dispose: () => {} };
}

export function parseText(language: Language, lines: Lines): Promise<Facts> {
  return readSyntax(language, lines, (facts) => facts);
}

/** One parse for both the facts and the tree, which lives only as long as the call of `use`. */
export async function readSyntax<T>(
  language: Language,
  lines: Lines,
  use: (facts: Facts, tree: Tree | undefined) => T,
): Promise<T> {
  return read(language, language.grammar && (await loadGrammar(language, language.grammar)), lines, use);
}

function read<T>(
  language: Language,
  grammar: LoadedGrammar | undefined,
  lines: Lines,
  use: (facts: Facts, tree: Tree | undefined) => T,
): T {
  if (!grammar) return use(language.read?.(lines) ?? scoreText(language, lines), undefined);
  const tree = grammar.parser.parse(`${lines.join("\n")}\n`)!;
  try {
    return use(extractFacts(grammar, tree, lines), tree);
  } finally {
    tree.delete();
  }
}
