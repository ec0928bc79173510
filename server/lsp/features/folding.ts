import { type FoldingRange, FoldingRangeKind } from "vscode-languageserver";
import { type Facts, LineFlag } from "../../syntax/facts.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { enclosing, type LineRange } from "../../zoom/outline.ts";
import { sections } from "../../zoom/sections.ts";

/** A shorter section adds a level of folds and hides little. */
const MIN_SECTION_LINES = 32;

/** Declarations and coarse sections, in order of their start, the outer first. No two of them cross. */
export function foldingRanges(analysis: Analysis): FoldingRange[] {
  const { facts } = analysis;
  const coarse = sections(analysis);
  const regions = (coarse.length > 1 ? coarse : [])
    .filter(([first, last]) => last - first >= MIN_SECTION_LINES)
    .map((section): FoldingRange => {
      const [startLine, endLine] = betweenDeclarations(facts, section);
      return { startLine, endLine, kind: FoldingRangeKind.Region };
    });
  const declarations = facts.declarations.map(({ line, endLine }): FoldingRange => ({ startLine: line, endLine }));
  return [...declarations, ...regions]
    .filter(({ startLine, endLine }) => endLine > startLine)
    .sort((a, b) => a.startLine - b.startLine || b.endLine - a.endLine)
    .filter(
      (fold, index, all) => fold.startLine !== all[index - 1]?.startLine || fold.endLine !== all[index - 1]?.endLine,
    );
}

/** Shortens a section until it neither leaves the declaration that it starts in nor ends inside another. */
function betweenDeclarations(facts: Facts, [first, sectionEnd]: LineRange): LineRange {
  const outer = enclosing(facts, first).findLast(({ startLine }) => startLine < first);
  let last = Math.min(sectionEnd, outer?.endLine ?? Infinity);
  const cut = enclosing(facts, last).find(({ startLine, endLine }) => startLine >= first && endLine > last);
  if (cut) last = cut.startLine - 1;
  // Comments at its end belong to what follows, unless a declaration reaches over them.
  const isLoose = (line: number): boolean => enclosing(facts, line).every(({ startLine }) => startLine < first);
  while (last > first && !(facts.lineFlags[last]! & LineFlag.code) && isLoose(last)) last--;
  return [first, last];
}
