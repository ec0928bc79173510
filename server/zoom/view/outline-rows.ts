import type { Declaration } from "../../syntax/facts.ts";
import type { Analysis } from "../analysis.ts";
import { entropyOf, levelOf } from "../entropy.ts";
import { isFunction, isValue, type LineRange, labelOf, nest, type OutlineNode, rangeOf } from "../outline.ts";
import { strengthOf } from "../positions.ts";
import { indentFor, sizeOf } from "../text.ts";
import { gapRow } from "./gaps.ts";
import { mostThatFit, showRange } from "./rows.ts";

const MIN_ROW_LENGTH = "1 f\n".length;
/** What is declared inside a function matters less to a reader than the function's neighbours. */
const LOCAL_SHARE = 0.6;
const MAX_DEPTH = 12;

/**
 * A row with a line range for each of `declarations`, which list a parent before its members, and for
 * each gap between them within `range`. Short of room,
 * signatures give way to names, the weakest first; then the weakest go, and their parents count them.
 */
export function outlineRows(
  analysis: Analysis,
  declarations: readonly Declaration[],
  range: LineRange,
  room: number,
): string[] {
  const baseDepth = declarations[0]?.depth ?? 0;
  const roots = nest(declarations.filter(({ depth }) => depth - baseDepth < MAX_DEPTH));
  const ranks = rankNodes(analysis, roots);
  const total = declarations.length;
  const gaps = new Map<number, string | undefined>();

  const rowsFor = (shown: number, withSignature: number): string[] => {
    const rows: string[] = [];
    let count = 0;
    const isShown = (node: OutlineNode): boolean => ranks.get(node)! < shown;
    const visit = (node: OutlineNode): void => {
      const { declaration, members } = node;
      const kept = members.filter(isShown);
      const text = ranks.get(node)! < withSignature ? declaration.signature : labelOf(declaration);
      const hidden = kept.length < members.length ? ` (+${members.length - kept.length} more)` : "";
      const indent = indentFor(declaration.depth - baseDepth);
      rows.push(`${indent}${showRange(rangeOf(declaration))} ${text}${tangledMark(analysis, declaration)}${hidden}`);
      count++;
      const hasStatements = !isFunction(declaration) && !isValue(declaration) && declaration.kind !== "heading";
      if (hasStatements) visitAll(members, [declaration.line + 1, declaration.endLine], `${indent}  `);
      else kept.forEach(visit);
    };
    const visitAll = (nodes: readonly OutlineNode[], [first, last]: LineRange, indent: string): void => {
      // Gaps give way before any declaration does.
      const addGap = (from: number, end: number): void => {
        if (shown <= total || end <= from) return;
        if (!gaps.has(from)) gaps.set(from, gapRow(analysis, from, end));
        if (gaps.get(from)) rows.push(indent + gaps.get(from));
      };
      let next = first;
      for (const node of nodes) {
        addGap(next, node.declaration.startLine);
        next = Math.max(next, node.declaration.endLine + 1);
        if (isShown(node)) visit(node);
      }
      addGap(next, last + 1);
    };
    visitAll(roots, range, "");
    if (count < total)
      rows.push(`… ${total - count} of ${total} declarations left out: zoom on a symbol or line, or raise the budget`);
    return rows;
  };
  const most = Math.min(total, Math.floor(room / MIN_ROW_LENGTH));
  if (most === total && sizeOf(rowsFor(Infinity, 0)) <= room)
    return mostThatFit(total, room, (count) => rowsFor(Infinity, count));
  return mostThatFit(most, room, (count) => rowsFor(count, 0));
}

/** 0 for the strongest. A parent always comes before its members. */
function rankNodes(analysis: Analysis, roots: readonly OutlineNode[]): Map<OutlineNode, number> {
  const entries: { node: OutlineNode; worth: number }[] = [];
  const visit = (node: OutlineNode, share: number): number => {
    const entry = { node, worth: share * strengthOf(analysis, node.declaration) };
    entries.push(entry);
    const memberShare = isFunction(node.declaration) ? LOCAL_SHARE : share;
    for (const member of node.members) entry.worth = Math.max(entry.worth, visit(member, memberShare));
    return entry.worth;
  };
  for (const root of roots) visit(root, 1);
  return new Map(entries.sort((a, b) => b.worth - a.worth).map(({ node }, rank) => [node, rank]));
}

function tangledMark(analysis: Analysis, declaration: Declaration): string {
  return isFunction(declaration) && levelOf(entropyOf(analysis, declaration).bits) === "tangled" ? " [tangled]" : "";
}
