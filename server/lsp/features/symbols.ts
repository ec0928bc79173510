import { type DocumentSymbol, type SymbolInformation, SymbolKind } from "vscode-languageserver";
import type { Declaration, DeclarationKind } from "../../syntax/facts.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { entropies } from "../../zoom/entropy.ts";
import { DEFAULT_MIN_COEFFICIENT, importantPositions } from "../../zoom/positions.ts";
import type { FeatureOptions } from "../extensions.ts";
import { fullRange, nameRange } from "./ranges.ts";
import { entropyText, peakText } from "./wording.ts";

export const SYMBOL_KINDS: Readonly<Record<DeclarationKind, SymbolKind>> = {
  class: SymbolKind.Class,
  struct: SymbolKind.Struct,
  interface: SymbolKind.Interface,
  trait: SymbolKind.Interface,
  type: SymbolKind.TypeParameter,
  enum: SymbolKind.Enum,
  impl: SymbolKind.Object,
  module: SymbolKind.Module,
  namespace: SymbolKind.Namespace,
  function: SymbolKind.Function,
  method: SymbolKind.Method,
  constructor: SymbolKind.Constructor,
  macro: SymbolKind.Function,
  constant: SymbolKind.Constant,
  variable: SymbolKind.Variable,
  heading: SymbolKind.String,
};
/** Editors' JSON readers recurse, and some stop at 128 levels. Deeper symbols join the deepest level. */
const MAX_DEPTH = 40;

type Choice = FeatureOptions["symbols"];

interface Entry {
  declaration: Declaration;
  parent: Entry | undefined;
  peak: string | undefined;
  isKept: boolean;
}

export function nestedSymbols(analysis: Analysis, choice: Choice): DocumentSymbol[] {
  const roots: DocumentSymbol[] = [];
  const symbols = new Map<Entry | undefined, DocumentSymbol>();
  for (const entry of entriesOf(analysis, choice)) {
    const { declaration, peak } = entry;
    const symbol: DocumentSymbol = {
      name: declaration.name.trim() || declaration.label,
      kind: SYMBOL_KINDS[declaration.kind],
      range: fullRange(declaration),
      selectionRange: nameRange(declaration),
      ...(peak && { detail: peak }),
    };
    symbols.set(entry, symbol);
    const parent = symbols.get(entry.parent);
    if (parent) parent.children ??= [];
    (parent?.children ?? roots).push(symbol);
  }
  return roots;
}

/** A flat symbol has no `detail`. With `withEntropy`, the container's name carries the lens's text. */
export function flatSymbols(
  analysis: Analysis,
  uri: string,
  choice: Choice,
  withEntropy: boolean,
): SymbolInformation[] {
  const figures = new Map((withEntropy ? entropies(analysis) : []).map((each) => [each.declaration, each]));
  return entriesOf(analysis, choice).map(({ declaration, parent }) => {
    const entropy = figures.get(declaration);
    const parts = [entropy && entropyText(entropy), parent?.declaration.name ?? declaration.owner];
    const containerName = parts.filter(Boolean).join(" · ");
    return {
      name: declaration.name.trim() || declaration.label,
      kind: SYMBOL_KINDS[declaration.kind],
      location: { uri, range: fullRange(declaration) },
      ...(containerName && { containerName }),
    };
  });
}

function entriesOf(analysis: Analysis, choice: Choice): Entry[] {
  const peaks = new Map(importantPositions(analysis, DEFAULT_MIN_COEFFICIENT).map((peak) => [peak.position, peak]));
  const ancestors: Entry[] = [];
  const entries = analysis.facts.declarations.map((declaration): Entry => {
    ancestors.length = Math.min(ancestors.length, declaration.depth, MAX_DEPTH);
    const peak = peaks.get(declaration.line);
    const entry = { declaration, parent: ancestors.at(-1), peak: peak && peakText(peak), isKept: choice === "all" };
    ancestors.push(entry);
    if (peak) for (const kept of ancestors) kept.isKept = true;
    return entry;
  });
  return entries.filter(({ isKept }) => isKept);
}
