// The parts of one file that a query is about. Lines are 0-based.
import type { Lines } from "../../protocol/lines.ts";
import { type Declaration, type Facts, LineFlag } from "../syntax/facts.ts";
import { endOfFunctionLiteral } from "../syntax/function-literal.ts";
import { isCallable } from "../syntax/naming.ts";
import { pairOf, type Query } from "./query.ts";
import { type Listed, type Shortlist, saturated } from "./shortlist.ts";
import { stemsOf, termOf } from "./terms.ts";
import { visitTerms } from "./words.ts";

/** A function, what a class or section holds besides its members, or a run of lines outside all of them. */
export interface Passage {
  readonly declaration: Declaration | undefined;
  /** The lines of a function that has no name, if it is one. */
  readonly literal: readonly [first: number, last: number] | undefined;
  /** The lines that matched, the most telling first. */
  readonly matched: number[];
  /** BM25 of its own lines. */
  text: number;
  /** From 0 to 1: how well its name fits the query, is one that the query spells, or is in a traceback. */
  name: number;
  isNamed: number;
  /** The rarity of the longest run of the query's words in it, such as an error message. */
  phrase: number;
}

export interface Passages {
  readonly passages: Passage[];
  /** For each line, how much of the query it holds. */
  readonly relevance: Float32Array;
}

const WINDOW_LINES: number = 30;
/** A longer function is searched by the functions within it, and a window at a time. */
const MAX_WHOLE_LINES: number = 120;
/** Of a passage, in characters. */
const USUAL_LENGTH: number = 900;
const MIN_PHRASE_WORDS: number = 3;
const MAX_LINE_LENGTH: number = 2000;

interface Tally {
  readonly passage: Passage;
  readonly counts: Map<number, number>;
  length: number;
}

export function passagesOf(lines: Lines, facts: Facts, listed: Listed, query: Query, list: Shortlist): Passages {
  const { worth, fitOfName } = list;
  const indexOf = new Map(query.terms.map(({ term }, index) => [term, index]));
  const owners = ownersOf(facts);
  const tallies = new Map<number, Tally>();
  const relevance = new Float32Array(lines.length);
  const inLine: number[] = [];
  const visit = (term: number, times: number): void => {
    const index = indexOf.get(term);
    for (let count = 0; index !== undefined && count < times; count++) inLine.push(index);
  };
  let literal: Passage["literal"];
  lines.forEach((whole, line) => {
    const owner = owners[line]!;
    const declaration = facts.declarations[owner];
    const isWhole = declaration && declaration.endLine - declaration.startLine <= MAX_WHOLE_LINES;
    if (literal && line > literal[1]) literal = undefined;
    const last = isWhole || literal ? undefined : endOfFunctionLiteral(lines, facts, line, MAX_WHOLE_LINES);
    if (last !== undefined) literal = [line, last];
    const offset = Math.max(0, line - (declaration?.startLine ?? 0));
    const window = isWhole ? 0 : Math.floor(offset / (declaration ? MAX_WHOLE_LINES / 2 : WINDOW_LINES));
    const key = literal && !isWhole ? -1 - literal[0] : owner + 1 + window * 2 ** 20;
    if (!tallies.has(key)) {
      const place = key < 0 ? { declaration: undefined, literal } : { declaration, literal: undefined };
      const passage = { ...place, matched: [], text: 0, name: 0, isNamed: 0, phrase: 0 };
      tallies.set(key, { passage, counts: new Map(), length: 0 });
    }
    const tally = tallies.get(key)!;
    const { passage, counts } = tally;
    const text = whole.slice(0, MAX_LINE_LENGTH);
    inLine.length = 0;
    tally.length += text.trimStart().length;
    if (query.mayMatch.test(text)) visitTerms(text, visit);
    if (listed.frames.includes(line + 1)) passage.isNamed = Math.max(passage.isNamed, listed.mention);
    if (inLine.length === 0) return;
    const lower = text.toLowerCase();
    // Two words may have one hash.
    const present = inLine.filter((index) => lower.includes(query.terms[index]!.text.slice(0, 2)));
    if (present.length === 0) return;
    const share = facts.lineFlags[line]! & LineFlag.import ? 0.3 : 1;
    for (const index of present) counts.set(index, (counts.get(index) ?? 0) + share);
    for (const index of new Set(present)) relevance[line]! += share * worth[index]!;
    passage.matched.push(line);
    if (present.length > 1)
      passage.phrase = Math.max(
        passage.phrase,
        phraseIn(lower, query, (term) => worth[indexOf.get(term) ?? -1] ?? 0),
      );
    if (line !== declaration?.line) return;
    passage.name = fitOfName(stemsOf(declaration.name));
    passage.isNamed = Math.max(passage.isNamed, listed.declares?.get(declaration.name) ?? 0);
  });
  const passages = [...tallies.values()].flatMap(({ passage, counts, length }) => {
    for (const [index, count] of counts) passage.text += worth[index]! * saturated(count, length / USUAL_LENGTH);
    passage.matched.sort((a, b) => relevance[b]! - relevance[a]!);
    return passage.matched.length > 0 ? passage : [];
  });
  return { passages, relevance };
}

/** For each line, the index of the declaration that it belongs to, or -1. A comment belongs to what it documents. */
function ownersOf({ declarations, lineCount, lineFlags }: Facts): Int32Array {
  const owners = new Int32Array(lineCount).fill(-1);
  let wholeUntil = -1;
  declarations.forEach(({ kind, startLine, endLine }, index) => {
    if (startLine <= wholeUntil) return;
    let first = startLine;
    while (lineFlags[first - 1] === LineFlag.comment) first--;
    owners.fill(index, first, endLine + 1);
    if (isCallable(kind) && endLine - startLine <= MAX_WHOLE_LINES) wholeUntil = endLine;
  });
  return owners;
}

function phraseIn(line: string, { pairs }: Query, worthOf: (term: number) => number): number {
  const terms = (line.match(/[a-z_]\w*/g) ?? []).map(termOf);
  let [best, length, sum] = [0, 0, 0];
  terms.forEach((term, index) => {
    if (index === 0 || !pairs.has(pairOf(terms[index - 1]!, term))) [length, sum] = [0, 0];
    length++;
    sum += worthOf(term);
    if (length >= MIN_PHRASE_WORDS) best = Math.max(best, sum);
  });
  return best;
}
