// A declaration's entropy as a code lens, or as an inlay hint for the editors that have no lenses.
import type { CodeLens, InlayHint, Range } from "vscode-languageserver";
import type { DeclarationKind } from "../../syntax/facts.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { type DeclarationEntropy, entropies } from "../../zoom/entropy.ts";
import { enclosing, isFunction } from "../../zoom/outline.ts";
import { Command, type LensesResult } from "../extensions.ts";
import { type CommittedBits, keyed } from "./committed.ts";
import { nameRange } from "./ranges.ts";
import { entropyText, levelText } from "./wording.ts";

const SIGNATURE_LISTS: ReadonlySet<DeclarationKind> = new Set(["interface", "trait", "type"]);

export function codeLenses(analysis: Analysis, uri: string, minBits: number): CodeLens[] {
  return shown(analysis, minBits).map((entropy) => ({
    range: nameRange(entropy.declaration),
    command: { title: entropyText(entropy), command: Command.details, arguments: [uri, entropy.declaration.line + 1] },
  }));
}

export function inlayHints(analysis: Analysis, range: Range, minBits: number): InlayHint[] {
  return shown(analysis, minBits)
    .filter(({ declaration: { line } }) => line >= range.start.line && line <= range.end.line)
    .map((entropy) => {
      const { line } = entropy.declaration;
      const position = { line, character: analysis.lines[line]?.length ?? 0 };
      return { position, label: entropyText(entropy), paddingLeft: true };
    });
}

export function pluginLenses(analysis: Analysis, committed: CommittedBits | undefined): LensesResult {
  const keys = committed && keyed(analysis);
  const changeOf = (entropy: DeclarationEntropy): string => {
    if (!committed) return "";
    const before = committed.get(keys!.get(entropy)!);
    if (before === undefined) return " (new)";
    return before === entropy.bits ? "" : ` (${before < entropy.bits ? "+" : ""}${entropy.bits - before})`;
  };
  const lenses = shown(analysis, 0).map((entropy) => {
    const { declaration, bits, level } = entropy;
    const { line, startLine, endLine } = declaration;
    const title = levelText(entropy) + changeOf(entropy);
    return { line, startLine, endLine, isFunction: isFunction(declaration), bits, level, title };
  });
  return { lenses };
}

/** One for a line, the outermost: a minified file would otherwise stack thousands. */
function shown(analysis: Analysis, minBits: number): DeclarationEntropy[] {
  return entropies(analysis)
    .filter((entropy) => entropy.bits >= minBits && (entropy.bits > 0 || couldBranch(analysis, entropy)))
    .filter((entropy, index, all) => entropy.declaration.line !== all[index - 1]?.declaration.line);
}

/** "0 bits" says something of a class or a function, and nothing of a type or of the signatures in an interface. */
function couldBranch({ facts }: Analysis, { declaration }: DeclarationEntropy): boolean {
  if (!isFunction(declaration)) return declaration.kind === "class";
  const parent = enclosing(facts, declaration.line).find(({ depth }) => depth === declaration.depth - 1);
  return !(parent && SIGNATURE_LISTS.has(parent.kind));
}
