// Joins the facts of a skeleton that parsed cleanly to those that its holes had.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration } from "../facts.ts";
import { updateIndents } from "../indents.ts";
import { firstFromLine, moved, renest, shifted } from "../nesting.ts";
import type { ExportedName } from "../tree/parse-tree.ts";
import { type Change, carryOver } from "./change.ts";
import type { Skeleton } from "./skeleton.ts";
import type { Version } from "./version.ts";

/** Whether every hole still lies between units of the same sort of block, and so would parse as it did. */
export function holesFit(old: Version, { holes }: Skeleton, part: Version): boolean {
  return holes.every(
    ({ end, at }) => part.layout.contexts[at] !== 0 && part.layout.contexts[at] === old.layout.contexts[end],
  );
}

export function exportedInHoles(old: Version, { holes }: Skeleton, change: Change): ExportedName[] {
  return old.exported
    .filter(({ line }) => holes.some(({ start, end }) => start <= line && line < end))
    .map(({ name, line }) => ({ name, line: line + shiftAt(line, change) }));
}

export function splice(old: Version, lines: Lines, change: Change, skeleton: Skeleton, part: Version): Version {
  const { rows } = skeleton;
  const lineFlags = carryOver(old.facts.lineFlags, change);
  const branches = carryOver(old.facts.branches, change);
  const lengths = carryOver(old.layout.lengths, change);
  const contexts = carryOver(old.layout.contexts, change);
  const spans = carryOver(old.layout.spans, change);
  const damaged = carryOver(old.damaged, change);
  let { start, newEnd } = change;
  rows.forEach((row, at) => {
    if (lineFlags[row] !== part.facts.lineFlags[at]) {
      start = Math.min(start, row);
      newEnd = Math.max(newEnd, row + 1);
    }
    lineFlags[row] = part.facts.lineFlags[at]!;
    branches[row] = part.facts.branches[at]!;
    // A unit ends after its own last line, which is before any hole that follows it.
    const withHoles = (length: number): number => (length === 0 ? 0 : rows[at + length - 1]! + 1 - row);
    lengths[row] = withHoles(part.layout.lengths[at]!);
    spans[row] = withHoles(part.layout.spans[at]!);
    contexts[row] = part.layout.contexts[at]!;
    damaged[row] = 0;
  });
  const reflagged = { start, newEnd, oldEnd: change.oldEnd + newEnd - change.newEnd };
  const facts = {
    ...part.facts,
    clean: old.facts.clean || !damaged.includes(1),
    lineCount: lines.length,
    declarations: spliceDeclarations(old.facts.declarations, change, skeleton, part.facts.declarations),
    lineFlags,
    branches,
    indents: updateIndents(old.lines, old.facts.indents, lines, lineFlags, reflagged),
  };
  const exportedInPart = part.exported.map(({ name, line }) => ({ name, line: rows[line]! }));
  const exported = [...exportedInHoles(old, skeleton, change), ...exportedInPart];
  return {
    ...old,
    lines,
    facts,
    layout: { lengths, contexts, spans },
    damaged,
    exported,
    needsWhole: old.needsWhole === true && !facts.clean,
  };
}

function spliceDeclarations(
  old: readonly Declaration[],
  change: Change,
  { rows, holes }: Skeleton,
  fresh: readonly Declaration[],
): Declaration[] {
  const joined: Declaration[] = [];
  let next = 0;
  const addFreshBefore = (at: number): void => {
    for (; next < fresh.length && fresh[next]!.startLine < at; next++) {
      const one = fresh[next]!;
      joined.push(moved(one, rows[one.startLine]!, rows[one.line]!, rows[one.endLine]!));
    }
  };
  for (const { start, end, at } of holes) {
    addFreshBefore(at);
    const shift = shiftAt(start, change);
    for (let index = firstFromLine(old, start), stop = firstFromLine(old, end); index < stop; index++) {
      joined.push(shift === 0 ? old[index]! : shifted(old[index]!, shift));
    }
  }
  addFreshBefore(Infinity);
  return renest(joined);
}

export function shiftAt(oldLine: number, { oldEnd, newEnd }: Change): number {
  return oldLine >= oldEnd ? newEnd - oldEnd : 0;
}
