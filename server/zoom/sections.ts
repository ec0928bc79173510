// The coarse view: a file cut at its large-scale peaks, and what each part holds.

import type { Declaration } from "../syntax/facts.ts";
import { shorten } from "../text/shortening.ts";
import { findPeaks, type Peak } from "../wavelet/peaks.ts";
import type { Analysis } from "./analysis.ts";
import { declaredIn, isFunction, isValue, type LineRange, nest, type OutlineNode, overlapping } from "./outline.ts";
import { keepTop } from "./text.ts";

export const COARSE_SCALES: readonly number[] = [32, 64, 128];

const MAIN_MEMBERS = 3;
/** A declaration has its members named once it fills this many lines of a section, or half of it. */
const LARGE_SHARE_LINES = 80;
const MAX_WRAPPERS = 4;
const MAX_NAME_LENGTH = 100;

/** Cuts `range`, or the file, at the peaks of `scales`. The sections cover it without gap or overlap. */
export function sections(analysis: Analysis, range?: LineRange, scales = COARSE_SCALES): LineRange[] {
  const [first, last] = range ?? [0, analysis.lines.length - 1];
  if (last < first) return [];
  // A wavelet cannot tell apart two peaks within its own width, so the weaker makes no cut.
  const width = 2 * scales[0]!;
  const isTaken = new Uint8Array(last - first + 1);
  const starts: number[] = [];
  for (const peak of findPeaks(analysis.transform, first, last, scales)) {
    const offset = peak.position - first;
    if (isTaken[offset]) continue;
    isTaken.fill(1, Math.max(0, offset - width + 1), offset + width);
    starts.push(sectionStart(analysis, peak));
  }
  return cutAt([first, last], starts);
}

/** A section starts above the decorators of its peak's declaration. */
export function sectionStart({ facts }: Analysis, { position }: Peak): number {
  return declaredIn(facts, [position, position])[0]?.startLine ?? position;
}

export function cutAt([first, last]: LineRange, lines: readonly number[]): LineRange[] {
  const starts = [first, ...new Set(lines.filter((line) => line > first).sort((a, b) => a - b))];
  return starts.map((start, index) => [start, (starts[index + 1] ?? last + 1) - 1]);
}

/**
 * Names a section's top-level declarations, and the main members of a large one, as in
 * `in class Lexer {next, peek, +3}, parse`. Past `maxNames`, the longest stay.
 */
export function describeSection({ facts }: Analysis, section: LineRange, maxNames: number = Infinity): string {
  const roots: OutlineNode[] = [];
  for (const root of nest(overlapping(facts, section))) addSeenThrough(roots, root, section);
  if (roots.length === 0) return "no declarations";
  return listLongest(roots, section, maxNames, (root) => {
    const prefix = root.declaration.startLine < section[0] ? "in " : "";
    return prefix + describeNode(root, section, MAX_WRAPPERS);
  });
}

/** What a namespace holds is top-level too, as is a class that modules only wrap. These are named where they start. */
function addSeenThrough(roots: OutlineNode[], node: OutlineNode, section: LineRange): void {
  const { declaration, members } = node;
  const onlyWraps =
    declaration.kind === "module" &&
    declaration.line < section[0] &&
    members.length === 1 &&
    members[0]!.members.length > 0;
  if ((declaration.kind !== "namespace" && !onlyWraps) || declaration.depth >= MAX_WRAPPERS) {
    roots.push(node);
    return;
  }
  if (declaration.line >= section[0]) roots.push({ declaration, members: [] });
  for (const member of members) addSeenThrough(roots, member, section);
}

function describeNode({ declaration, members }: OutlineNode, section: LineRange, wrappersLeft: number): string {
  const label = shorten(
    isFunction(declaration) || isValue(declaration) ? declaration.name : declaration.label,
    MAX_NAME_LENGTH,
  );
  const share = linesWithin(declaration, section);
  if (members.length === 0 || share < Math.min(LARGE_SHARE_LINES, (section[1] - section[0] + 1) / 2)) return label;
  const isOpened = (member: OutlineNode): boolean =>
    wrappersLeft > 0 && member.members.length > 0 && linesWithin(member.declaration, section) > share / 2;
  const names = listLongest(members, section, MAIN_MEMBERS, (member) =>
    isOpened(member)
      ? describeNode(member, section, wrappersLeft - 1)
      : shorten(member.declaration.name, MAX_NAME_LENGTH),
  );
  return `${label} {${names}}`;
}

function listLongest(
  nodes: readonly OutlineNode[],
  section: LineRange,
  count: number,
  show: (node: OutlineNode) => string,
): string {
  const length = ({ declaration }: OutlineNode): number => linesWithin(declaration, section);
  const shown = nodes.length <= count ? nodes : keepTop(nodes, length, count);
  const rest = shown.length < nodes.length ? [`+${nodes.length - shown.length}`] : [];
  return [...new Set(shown.map(show)), ...rest].join(", ");
}

function linesWithin({ startLine, endLine }: Declaration, [first, last]: LineRange): number {
  return Math.min(endLine, last) - Math.max(startLine, first) + 1;
}
