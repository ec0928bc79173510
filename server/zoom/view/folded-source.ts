// Numbered source within a size: every line gets a rank, and those that do not make it are folded.

import { LineFlag } from "../../syntax/facts.ts";
import { MAX_LINE_LENGTH } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import { isWithin, type LineRange } from "../outline.ts";
import { mostThatFit, showRange, sourceRow } from "./rows.ts";

type Text = Pick<Analysis, "lines" | "facts">;

/** A run of lines that are indented further than the header above them. */
interface Block {
  readonly header: number;
  readonly indent: number;
  readonly depth: number;
  readonly parent: Block | undefined;
  last: number;
}

/** So many lines either side of the point of interest show before any block does. */
const CLOSE_LINES = 5;
/** The blocks around the point of interest show their own lines this many times farther out than others. */
const ENCLOSING_ADVANTAGE = 6;
/** This many lines of a long block's start show for each one of its end. */
const START_ADVANTAGE = 3;
const MIN_ROW_LENGTH = "1\t\n".length;
/** The rank of the lines that matter most, and of the headers above them: after the point and the outermost lines. */
const KEY_RANK = 1;
const HEADER_DELAY = 0.001;

/** The lines of `range`. If not all fit, blocks fold: the farthest from `point` first, or without one the deepest. `keyLines` fold last. */
export function foldedSource(
  analysis: Text,
  range: LineRange,
  point: LineRange | undefined,
  room: number,
  keyLines: Iterable<number> = [],
): string[] {
  const { lines } = analysis;
  const [first, last] = range;
  const maxLength = Math.min(MAX_LINE_LENGTH, Math.floor(room / 3));
  const blocks = blocksOfLines(analysis, range);
  const ranks = point ? ranksByDistance(blocks, range, point) : ranksByDepth(analysis, blocks, range);
  raiseKeyLines(ranks, blocks, range, keyLines);
  foldBlanksWithNeighbours(ranks, (offset) => lines[first + offset]!.trim() === "");
  const most = Math.min(ranks.length, Math.floor(room / MIN_ROW_LENGTH));
  const order = firstByRank(ranks, most);

  const folded = (from: number, to: number): string[] => {
    if (from > to) return [];
    return [from === to ? sourceRow(lines, from, maxLength) : `… ${showRange([from, to])} folded`];
  };
  const rowsFor = (count: number): string[] => {
    const rows: string[] = [];
    let next = first;
    for (const offset of order.slice(0, count).sort((a, b) => a - b)) {
      rows.push(...folded(next, first + offset - 1), sourceRow(lines, first + offset, maxLength));
      next = first + offset + 1;
    }
    return [...rows, ...folded(next, last)];
  };
  // Folding a few lines can cost more than showing them, so the search alone might miss that everything fits.
  const whole = rowsFor(most);
  return whole.join("\n").length < room ? whole : mostThatFit(most, room, rowsFor);
}

/** The offsets of at least the first `count` lines, in order. A function may have many thousands, so the rest stay unsorted. */
function firstByRank(ranks: Float64Array, count: number): number[] {
  const worst = ranks.toSorted()[count - 1] ?? -Infinity;
  const offsets: number[] = [];
  for (let offset = 0; offset < ranks.length; offset++) if (ranks[offset]! <= worst) offsets.push(offset);
  return offsets.sort((a, b) => ranks[a]! - ranks[b]!);
}

/** They keep their order among themselves. */
function raiseKeyLines(ranks: Float64Array, blocks: Block[], range: LineRange, keyLines: Iterable<number>): void {
  const raise = (line: number, rank: number): void => {
    if (isWithin(line, range)) ranks[line - range[0]] = Math.min(ranks[line - range[0]]!, rank);
  };
  const usual = ranks.slice();
  for (const line of keyLines) {
    const rank = KEY_RANK + (usual[line - range[0]] ?? 0) / 1e9;
    raise(line, rank);
    for (let block = blocks[line - range[0]]; block; block = block.parent) raise(block.header, rank + HEADER_DELAY);
  }
}

/** A blank line shows only between lines that both show, unless it is the point of interest. */
function foldBlanksWithNeighbours(ranks: Float64Array, isBlank: (offset: number) => boolean): void {
  for (let start = 0; start < ranks.length; start++) {
    let end = start;
    while (end < ranks.length && isBlank(end) && ranks[end]! >= 0) end++;
    if (end > start) ranks.fill(Math.max(0, ranks[start - 1] ?? 0, ranks[end] ?? 0), start, end);
    start = end;
  }
}

function ranksByDepth(analysis: Text, blocks: Block[], range: LineRange): Float64Array {
  const [first, last] = range;
  const { lineFlags } = analysis.facts;
  return rankEach(blocks, (block, offset) => {
    const isProse = (lineFlags[first + offset]! & LineFlag.code) === 0;
    // The outer lines lose their middle first, since the end says what comes of it all.
    const place = block.depth > 1 ? offset : Math.min(offset, START_ADVANTAGE * (last - first - offset));
    return block.depth + (isProse ? 1 : 0) + place / (last - first + 1);
  });
}

function ranksByDistance(blocks: Block[], [first, last]: LineRange, point: LineRange): Float64Array {
  const distance = (from: number, to: number): number => Math.max(0, point[0] - to, from - point[1]);
  const headers = new Set<number>();
  for (let block = blocks[point[0] - first]; block; block = block.parent) headers.add(block.header);
  return rankEach(blocks, (block, offset) => {
    const line = first + offset;
    const own = distance(line, line);
    const tieBreak = Math.abs(line - point[0]) / (last - first + 1);
    if (own === 0) return line === point[0] ? -3 : tieBreak - 1;
    if (headers.has(line)) return tieBreak - 2;
    if (own <= CLOSE_LINES) return tieBreak;
    const ofBlock = distance(block.header + 1, block.last);
    return ofBlock === 0 ? 1 + own / ENCLOSING_ADVANTAGE : 1 + ofBlock + block.depth + tieBreak;
  });
}

function rankEach(blocks: Block[], rankOf: (block: Block, offset: number) => number): Float64Array {
  const ranks = new Float64Array(blocks.length);
  for (let offset = 0; offset < blocks.length; offset++) ranks[offset] = rankOf(blocks[offset]!, offset);
  return ranks;
}

/** The innermost block of each line. A line without code belongs with the code that follows it. */
function blocksOfLines({ facts }: Text, [first, last]: LineRange): Block[] {
  const blocks: Block[] = [];
  let open: Block = { header: first - 1, indent: -1, depth: 0, parent: undefined, last };
  let previous = -1;
  for (let line = first; line <= last; line++) {
    if ((facts.lineFlags[line]! & LineFlag.code) === 0) continue;
    const indent = facts.indents[line]!;
    if (previous >= 0 && indent > facts.indents[previous]!) {
      open = { header: previous, indent: facts.indents[previous]!, depth: open.depth + 1, parent: open, last };
    }
    for (; open.parent && indent <= open.indent; open = open.parent) open.last = previous;
    while (blocks.length <= line - first) blocks.push(open);
    previous = line;
  }
  while (blocks.length <= last - first) blocks.push(open);
  return blocks;
}
