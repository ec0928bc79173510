// What `zoom` says around a focus. It grows by steps, the most useful first, until its room is used.

import type { Declaration } from "../../syntax/facts.ts";
import { MAX_LINE_LENGTH, shorten } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import { enclosing, isWithin, type LineRange, labelOf, ownName, rangeOf } from "../outline.ts";
import { sizeOf } from "../text.ts";
import { type Calls, describeCallee, describeCaller, MAX_NAME_LENGTH } from "./calls.ts";
import { elsewhereRows } from "./elsewhere.ts";
import { commentStart, type Focus } from "./focus.ts";
import { showRange, sourceRow } from "./rows.ts";

interface Surroundings {
  readonly above: string[];
  readonly below: string[];
}

/** In characters. */
interface Room {
  /** What is left of the budget. */
  readonly most: number;
  /** What is worth spending on more than the names of the nearest things. */
  readonly wanted: number;
  readonly isNarrow: boolean | undefined;
}

/** How much of each part is shown. */
const NOTHING = {
  parents: 0,
  namesakes: 0,
  callees: 0,
  callers: 0,
  neighbours: 0,
  callSignatures: 0,
  otherSignatures: 0,
  comment: 0,
  sections: 0,
};
type Detail = Readonly<typeof NOTHING>;
type Step = readonly [part: keyof Detail, amount: number];

const ESSENTIAL_STEPS: readonly Step[] = [
  ["parents", 1],
  ["namesakes", 4],
  ["callers", 1],
  ["callees", 1],
  ["callers", 2],
  ["callees", 3],
  ["neighbours", 1],
];
const FURTHER_STEPS: readonly Step[] = [
  ["callers", 4],
  ["callees", 6],
  ["parents", 4],
  ["comment", 1],
  ["namesakes", 12],
  ["callers", 8],
  ["callees", 12],
  ["callers", 16],
  ["comment", 3],
  ["callers", 30],
  ["callSignatures", 1],
  ["otherSignatures", 1],
  ["sections", 2],
  ["comment", 12],
  ["callees", 30],
  ["comment", 60],
  ["neighbours", 2],
  ["sections", 5],
  ["neighbours", 3],
];
const MAX_WHEN_NARROW: Partial<Detail> = {
  callers: 4,
  neighbours: 0,
  sections: 0,
  callSignatures: 0,
  otherSignatures: 0,
};
/** What a search prints for a line of another file, besides the path. */
const TYPICAL_HIT_LENGTH = 60;

/** `room.wanted` grows by the lines that a search for the focus's name would have printed, as the rows stand in for those. */
export function surroundings(analysis: Analysis, focus: Focus, calls: Calls, room: Room): Surroundings {
  const hitLength = (file: string | undefined, line: number): number =>
    file
      ? file.length + TYPICAL_HIT_LENGTH
      : Math.min(MAX_LINE_LENGTH, analysis.lines[line]?.length ?? 0) + `${line}\t\n`.length;
  const hits = calls.callers.flatMap(({ file, lines }) => lines.map((line) => hitLength(file, line - 1)));
  const own = focus.declaration ? hitLength(undefined, focus.declaration.line) : 0;
  const wanted = hits.reduce((sum, length) => sum + length, room.wanted + own);
  const render = renderer(analysis, focus, calls);

  let detail: Detail = NOTHING;
  let size = 0;
  const grow = (steps: readonly Step[], limit: number): void => {
    for (const [part, amount] of steps) {
      if (size >= limit) return;
      if (room.isNarrow && amount > (MAX_WHEN_NARROW[part] ?? Infinity)) continue;
      const richer = { ...detail, [part]: amount };
      const { above, below } = render(richer);
      const richerSize = sizeOf(above) + sizeOf(below);
      if (richerSize <= limit) [detail, size] = [richer, richerSize];
    }
  };
  grow(ESSENTIAL_STEPS, room.most);
  grow(FURTHER_STEPS, Math.min(wanted, room.most));
  return render(detail);
}

function renderer(
  analysis: Analysis,
  focus: Focus,
  { callees, callers, callerCount, testCallerCount }: Calls,
): (detail: Detail) => Surroundings {
  const [first, last] = focus.range;
  const parents = enclosing(analysis.facts, first).filter(
    (parent) => parent.endLine >= last && parent.depth < (focus.declaration?.depth ?? Infinity),
  );
  const [before, after] = siblingsOf(analysis, focus.range, parents.at(-1));
  const comment = focus.declaration ? commentLines(analysis, first) : [];
  const elsewhere: string[][] = [];

  return (detail: Detail): Surroundings => {
    const kin = mention(detail.otherSignatures, labelOf);
    const neighbour = mention(detail.otherSignatures, briefName);
    const withSignatures = detail.callSignatures > 0;
    const parties = [...callees.slice(0, detail.callees), ...callers.slice(0, detail.callers)];
    const listed = new Set(parties.map(({ file, symbol }) => !file && symbol?.line));
    const unlisted = (list: readonly Declaration[]): Declaration[] =>
      list.filter((other) => !listed.has(other.line + 1));
    elsewhere[detail.sections] ??= elsewhereRows(analysis, focus.range, detail.sections);
    return {
      above: [
        ...listRow("in", lastOf(parents, detail.parents), kin),
        ...commentRows(analysis.lines, comment.slice(0, detail.comment), first),
      ],
      below: [
        ...listRow("see also", focus.namesakes ?? [], kin, detail.namesakes),
        ...listRow("calls", callees, (callee) => describeCallee(callee, withSignatures), detail.callees),
        ...listRow(
          "called by",
          callers,
          (caller) => describeCaller(caller, withSignatures),
          detail.callers,
          callerCount,
        ).map((row) => (testCallerCount ? `${row}; +${testCallerCount} in tests` : row)),
        ...listRow("above", unlisted(lastOf(before, detail.neighbours)), neighbour),
        ...listRow("below", unlisted(after.slice(0, detail.neighbours)), neighbour),
        ...elsewhere[detail.sections]!,
      ],
    };
  };
}

type Mention = (declaration: Declaration) => string;

function mention(signatures: number, brief: Mention): Mention {
  return (declaration: Declaration): string =>
    `${showRange(rangeOf(declaration))} ${signatures > 0 ? declaration.signature : brief(declaration)}`;
}

function briefName(declaration: Declaration): string {
  return shorten(ownName(declaration), MAX_NAME_LENGTH);
}

function listRow<T>(
  title: string,
  items: readonly T[],
  show: (item: T) => string,
  count: number = Infinity,
  total: number = items.length,
): string[] {
  const shown = items.slice(0, count).map(show);
  if (shown.length === 0) return [];
  if (shown.length < total) shown.push(`+${total - shown.length} more`);
  return [`${title}: ${shown.join("; ")}`];
}

function lastOf<T>(items: readonly T[], count: number): T[] {
  return items.slice(Math.max(0, items.length - count));
}

/** The lines of the comment just above `line` that say something. */
function commentLines({ facts, lines }: Analysis, line: number): number[] {
  const start = commentStart(facts, line);
  return Array.from({ length: line - start }, (_, offset) => start + offset).filter((at) => /\p{L}/u.test(lines[at]!));
}

/** A mark stands for whatever is left out between the comment and the source. */
function commentRows(lines: readonly string[], shown: readonly number[], sourceStart: number): string[] {
  const rows = shown.map((line) => sourceRow(lines, line));
  return shown.length > 0 && shown.at(-1) !== sourceStart - 1 ? [...rows, "…"] : rows;
}

/** The parent's members above and below a range. */
function siblingsOf(
  { facts }: Analysis,
  [first, last]: LineRange,
  parent: Declaration | undefined,
): [Declaration[], Declaration[]] {
  const depth = parent ? parent.depth + 1 : 0;
  const siblings = facts.declarations.filter(
    (other) => other.depth === depth && (!parent || isWithin(other.line, rangeOf(parent))),
  );
  return [siblings.filter(({ endLine }) => endLine < first), siblings.filter(({ startLine }) => startLine > last)];
}
