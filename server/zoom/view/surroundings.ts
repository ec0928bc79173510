// What `zoom` says around a focus. It grows by steps, the most useful first, until its room is used.
import type { Declaration } from "../../syntax/facts.ts";
import { type Analysis, oncePerAnalysis } from "../analysis.ts";
import { enclosing, type LineRange, ownName } from "../outline.ts";
import { labelOf } from "../positions.ts";
import { describeSection, sections } from "../sections.ts";
import { shorten } from "../text.ts";
import { commentStart, type Focus } from "./focus.ts";
import { rangeOf, showRange, sizeOf, sourceRow } from "./rows.ts";

/** A use, on `line`, of the declaration whose name is on `target`. */
export interface LocalCall {
  readonly line: number;
  readonly target: number;
}

export interface Surroundings {
  readonly above: string[];
  readonly below: string[];
}

/** A declaration in a row. `suffix` follows its name or signature. */
interface Mention {
  readonly declaration: Declaration;
  readonly suffix?: string;
}

/** How much of each part is shown. */
interface Detail {
  parents: number;
  namesakes: number;
  callees: number;
  callers: number;
  neighbours: number;
  callSignatures: number;
  otherSignatures: number;
  comment: number;
  sections: number;
}

const STEPS: readonly (readonly [keyof Detail, number])[] = [
  ["parents", 1],
  ["namesakes", 4],
  ["callers", 1],
  ["callees", 2],
  ["callers", 3],
  ["callees", 5],
  ["neighbours", 1],
  ["parents", 4],
  ["comment", 1],
  ["namesakes", 12],
  ["callers", 12],
  ["callees", 12],
  ["comment", 3],
  ["callSignatures", 1],
  ["otherSignatures", 1],
  ["comment", 12],
  ["sections", 3],
  ["comment", 60],
  ["callees", 30],
  ["callers", 30],
  ["neighbours", 2],
  ["sections", 6],
  ["neighbours", 3],
];
const MAX_SITES = 4;
const NAMES_PER_SECTION = 3;
const MAX_NAME_LENGTH = 80;

export function surroundings(
  analysis: Analysis,
  focus: Focus,
  calls: readonly LocalCall[],
  room: number,
): Surroundings {
  const render = renderer(analysis, focus, calls);
  let detail: Detail = {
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
  for (const [part, amount] of STEPS) {
    const richer = { ...detail, [part]: amount };
    const { above, below } = render(richer);
    if (sizeOf(above) + sizeOf(below) <= room) detail = richer;
  }
  return render(detail);
}

function renderer(analysis: Analysis, focus: Focus, calls: readonly LocalCall[]): (detail: Detail) => Surroundings {
  const { facts, lines } = analysis;
  const [first, last] = focus.range;
  const parents = enclosing(facts, first).filter(
    (parent) => parent.endLine >= last && parent.depth < (focus.declaration?.depth ?? Infinity),
  );
  const callees = calleesOf(analysis, focus.range, calls);
  const callers = callersOf(analysis, focus, calls);
  const [before, after] = siblingsOf(analysis, focus.range, parents.at(-1));
  const comment = focus.declaration ? commentLines(analysis, first) : [];

  return (detail: Detail): Surroundings => {
    const others = (title: string, declarations: readonly Declaration[], count: number = Infinity): string[] =>
      mentionRow(
        title,
        declarations.map((declaration) => ({ declaration })),
        count,
        detail.otherSignatures > 0,
      );
    const lastOf = (list: readonly Declaration[], count: number): Declaration[] =>
      count > 0 ? list.slice(-count) : [];
    return {
      above: [
        ...others("in", lastOf(parents, detail.parents)),
        ...commentRows(lines, comment.slice(0, detail.comment), first),
      ],
      below: [
        ...others("see also", focus.namesakes ?? [], detail.namesakes),
        ...mentionRow("calls", callees, detail.callees, detail.callSignatures > 0),
        ...mentionRow("called by", callers, detail.callers, detail.callSignatures > 0),
        ...others("above", lastOf(before, detail.neighbours)),
        ...others("below", after.slice(0, detail.neighbours)),
        ...sectionRows(analysis, focus.range, detail.sections),
      ],
    };
  };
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

function mentionRow(title: string, mentions: readonly Mention[], count: number, withSignatures: boolean): string[] {
  const shown = mentions.slice(0, count).map(({ declaration, suffix = "" }) => {
    const brief =
      title === "in" || title === "see also" ? labelOf(declaration) : shorten(ownName(declaration), MAX_NAME_LENGTH);
    return `${showRange(rangeOf(declaration))} ${withSignatures ? declaration.signature : brief}${suffix}`;
  });
  if (shown.length === 0) return [];
  if (shown.length < mentions.length) shown.push(`+${mentions.length - shown.length} more`);
  return [`${title}: ${shown.join("; ")}`];
}

function isWithin(line: number, [first, last]: LineRange): boolean {
  return line >= first && line <= last;
}

function calleesOf({ facts }: Analysis, range: LineRange, calls: readonly LocalCall[]): Mention[] {
  const targets = new Set(
    calls.filter(({ line, target }) => isWithin(line, range) && !isWithin(target, range)).map(({ target }) => target),
  );
  return [...targets].flatMap((target) => {
    const declaration = enclosing(facts, target).findLast(({ line }) => line === target);
    return declaration ? [{ declaration }] : [];
  });
}

function callersOf({ facts }: Analysis, { range, declaration: callee }: Focus, calls: readonly LocalCall[]): Mention[] {
  const sites = new Map<Declaration, Set<number>>();
  const isFocus = (target: number): boolean =>
    isWithin(target, range) && enclosing(facts, target).at(-1)?.name === callee?.name;
  for (const { line, target } of calls) {
    if (!callee || isWithin(line, range) || !isFocus(target)) continue;
    const caller = enclosing(facts, line).at(-1) ?? topLevelAt(line, callee);
    sites.set(caller, (sites.get(caller) ?? new Set<number>()).add(line + 1));
  }
  return [...sites].map(([declaration, at]) => ({
    declaration,
    suffix:
      declaration.startLine === declaration.endLine
        ? ""
        : ` at ${[...at].slice(0, MAX_SITES).join(",")}${at.size > MAX_SITES ? ",…" : ""}`,
  }));
}

/** Stands for a call that no declaration encloses. */
function topLevelAt(line: number, like: Declaration): Declaration {
  return { ...like, name: "top level", owner: undefined, signature: "top level", startLine: line, endLine: line };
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

const sectionStarts = oncePerAnalysis((analysis) => sections(analysis).map(([start]) => start));

/** The rest of the file in at most `count` rows: neighbouring sections merge until they are so few. */
function sectionRows(analysis: Analysis, [first, last]: LineRange, count: number): string[] {
  if (count === 0) return [];
  const lineCount = analysis.lines.length;
  const sides: LineRange[] = [
    [0, first - 1],
    [last + 1, lineCount - 1],
  ];
  const starts = sectionStarts(analysis);
  const shortest = (lineCount - (last - first + 1)) / (count - 1);
  const parts = sides.flatMap(([from, to]) => {
    const cuts = [from];
    for (const start of starts) if (start - cuts.at(-1)! >= shortest && to - start >= shortest / 2) cuts.push(start);
    return from > to ? [] : cuts.map((cut, index): LineRange => [cut, (cuts[index + 1] ?? to + 1) - 1]);
  });
  const rows = parts
    .filter(([from, to]) => analysis.facts.declarations.some(({ line }) => line >= from && line <= to))
    .map((part) => `  ${showRange(part)} ${describeSection(analysis, part, NAMES_PER_SECTION)}`);
  return rows.length > 0 ? ["elsewhere:", ...rows] : [];
}
