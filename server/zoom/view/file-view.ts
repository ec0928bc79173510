// The text of `zoom` for one file.

import { MAX_LINE_LENGTH, shorten } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import { isFunction, type LineRange, overlapping } from "../outline.ts";
import { CHARACTERS_PER_TOKEN, sizeOf } from "../text.ts";
import { type Calls, NO_CALLS } from "./calls.ts";
import type { Focus } from "./focus.ts";
import { foldedSource } from "./folded-source.ts";
import { outlineRows } from "./outline-rows.ts";
import { showRange, sourceRow } from "./rows.ts";
import { surroundings } from "./surroundings.ts";

interface FileView {
  /** The first line. */
  readonly heading: string;
  /** In tokens. */
  readonly budget: number;
  /** None gives the outline. */
  readonly focus?: Focus | undefined;
  readonly calls?: Calls;
  /** Gives even a small focus full surroundings, as suits a place that the reader did not choose. */
  readonly isWide?: boolean;
  /** Leaves out the rest of the file, as suits a reader who knows what to ask for. */
  readonly isNarrow?: boolean;
}

/** The heading and surroundings may add this share to the source, which keeps a zoom about as cheap as grep and a read. */
const SURROUNDINGS_SHARE = 0.25;
const MIN_WIDE_SURROUNDINGS = 800;
/** What the surroundings keep of the room when the source would fill it. */
const RESERVED_SHARE = 0.12;
const CLASS_HEAD_SHARE = 0.25;

/** Never longer than the budget. */
export function viewFile(analysis: Analysis, view: FileView): string {
  const limit = view.budget * CHARACTERS_PER_TOKEN;
  const heading = shorten(view.heading, limit / 2);
  const room = limit - heading.length;
  const rows = view.focus ? focusRows(analysis, view, view.focus, room) : fileRows(analysis, room);
  return shorten([heading, ...rows].join("\n"), limit);
}

function fileRows(analysis: Analysis, room: number): string[] {
  const { lines, facts } = analysis;
  if (lines.length === 0) return [];
  if (facts.declarations.length === 0) return foldedSource(analysis, [0, lines.length - 1], undefined, room);
  return outlineRows(analysis, facts.declarations, [0, lines.length - 1], room);
}

function focusRows(analysis: Analysis, view: FileView, focus: Focus, room: number): string[] {
  const { calls = NO_CALLS } = view;
  const calling = new Set(calls.callees.flatMap(({ lines }) => lines.map((line) => line - 1)));
  const source = sourceRows(withoutMinifiedNeighbours(analysis, focus), focus, calling, room);
  const share = sizeOf(source) * SURROUNDINGS_SHARE - view.heading.length;
  const wanted = view.isWide ? Math.max(share, MIN_WIDE_SURROUNDINGS) : share;
  const { above, below } = surroundings(analysis, focus, calls, {
    most: room - sizeOf(source),
    wanted,
    isNarrow: view.isNarrow,
  });
  return [...above, ...source, ...below];
}

function withoutMinifiedNeighbours(analysis: Analysis, { declaration, isNamed }: Focus): Analysis {
  if (!declaration || !isNamed) return analysis;
  const { startLine, startColumn, endLine, endColumn } = declaration;
  const line = analysis.lines[startLine]!;
  if (line.length <= MAX_LINE_LENGTH) return analysis;
  const own = line.slice(startColumn, startLine === endLine ? endColumn : undefined);
  const mark = line.slice(0, startColumn).trim() === "" ? line.slice(0, startColumn) : `[column ${startColumn + 1}] …`;
  return { ...analysis, lines: analysis.lines.with(startLine, mark + own) };
}

/** The whole source if it fits in `room`, else a shorter form that keeps the `calling` lines first. */
function sourceRows(
  analysis: Analysis,
  { range, declaration, point }: Focus,
  calling: ReadonlySet<number>,
  room: number,
): string[] {
  const whole = wholeSource(analysis, range, room);
  if (whole) return whole;
  const foldedRoom = Math.floor(room * (1 - RESERVED_SHARE));
  const members =
    declaration && !point && !isFunction(declaration)
      ? overlapping(analysis.facts, range).filter(({ depth }) => depth > declaration.depth)
      : [];
  if (members.length === 0) {
    const rows = foldedSource(analysis, range, point, foldedRoom, calling);
    const shown = new Set(rows.map((row) => Number.parseInt(row, 10) - 1));
    return [...calling].every((line) => shown.has(line)) ? rows : foldedSource(analysis, range, point, room, calling);
  }
  const headRange: LineRange = [range[0], Math.max(range[0], members[0]!.startLine - 1)];
  const head = foldedSource(analysis, headRange, undefined, foldedRoom * CLASS_HEAD_SHARE);
  const note = `… members of ${showRange(range)}, bodies folded:`;
  return [
    ...head,
    note,
    ...outlineRows(analysis, members, [headRange[1] + 1, range[1] - 1], foldedRoom - sizeOf([...head, note])),
  ];
}

function wholeSource({ lines }: Analysis, [first, last]: LineRange, room: number): string[] | undefined {
  const rows: string[] = [];
  let left = room;
  for (let line = first; line <= last && left >= 0; line++) {
    rows.push(sourceRow(lines, line));
    left -= rows.at(-1)!.length + 1;
  }
  return left >= 0 ? rows : undefined;
}
