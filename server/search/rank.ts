// From a query to hits, the best first. A file's score is a weighted sum of what each rule says of it.
import type { Lines } from "../../protocol/lines.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Corpus } from "./corpus.ts";
import { type Passage, type Passages, passagesOf } from "./passages.ts";
import type { Query } from "./query.ts";
import { type Listed, shortlist } from "./shortlist.ts";

export const WEIGHTS = {
  /** BM25 of the whole file. */
  text: 1,
  fileName: 1.1,
  folderName: 0.8,
  /** It declares a name that the query holds. */
  definition: 0.75,
  /** The query names it, as a traceback does. */
  mention: 0.9,
  /** BM25 of its best passage, and of the next few. */
  passage: 0.6,
  furtherPassages: 0.5,
  declarationName: 0.45,
  phrase: 0.25,
  /** What is left of the score of tests, examples, prose and generated code, unless the query asks for them. */
  lesserFiles: 0.45,
};
export type Weights = typeof WEIGHTS;

export interface RankedFile extends Passages {
  readonly file: string;
  readonly lines: Lines;
  readonly facts: Facts;
  /** What each rule says, from 0 to about 1. */
  readonly rules: Omit<Weights, "lesserFiles">;
  readonly isLesser: boolean;
  readonly score: number;
  /** With a score of their own, of which the best is 1. */
  readonly passages: (Passage & { score: number })[];
}

export interface Ranking {
  readonly files: RankedFile[];
  /** How many files match at all. */
  readonly total: number;
  /** The words of the query's first line that no file has, and whether too little of it is left without them. */
  readonly absent: string[];
  readonly lacksMostWords: boolean;
}

/** So many files are read, unless they hold more terms than this. */
const MAX_READ: number = 30;
const MIN_READ: number = 12;
const MAX_READ_TERMS: number = 40_000;
const FURTHER_PASSAGES: number = 4;

export async function rank(corpus: Corpus, query: Query, weights: Weights = WEIGHTS): Promise<Ranking> {
  const list = shortlist(corpus, query);
  const isLesser = ({ source: { role } }: Listed): boolean => role !== "source" && !query.wanted.has(role);
  const scoreOf = (listed: Listed, rules: Partial<Weights>): number => {
    let sum = 0;
    for (const rule in weights) sum += weights[rule as keyof Weights] * (rules[rule as keyof Weights] ?? 0);
    return isLesser(listed) ? sum * weights.lesserFiles : sum;
  };
  const likeliest = list.files
    .map((listed) => ({ listed, score: scoreOf(listed, listed) }))
    .sort((a, b) => b.score - a.score);
  const read: (Passages & { listed: Listed; lines: Lines; facts: Facts })[] = [];
  let terms = 0;
  for (const { listed } of likeliest.slice(0, MAX_READ)) {
    if (read.length >= MIN_READ && terms > MAX_READ_TERMS) break;
    terms += listed.source.words.length;
    const { lines, facts } = await corpus.read(listed.source.file);
    const found = passagesOf(lines, facts, listed, query, list);
    if (found.passages.length > 0 || listed.fileName > 0 || listed.mention > 0)
      read.push({ listed, lines, facts, ...found });
  }

  const full = read.filter(({ listed }) => !isLesser(listed));
  const most = (key: "text" | "phrase"): number =>
    (full.length > 0 ? full : read)
      .flatMap(({ passages }) => passages)
      .reduce((best, passage) => Math.max(best, passage[key]), 0);
  const bestText = most("text") || 1;
  const bestPhrase = Math.max(most("phrase"), bestText);
  const files = read.map(({ listed, lines, facts, relevance, passages: found }): RankedFile => {
    const texts = found.map(({ text }) => Math.min(1.2, text / bestText)).sort((a, b) => b - a);
    const phraseOf = ({ phrase }: Passage): number => Math.min(1, phrase / bestPhrase);
    const { text, fileName, folderName, definition, mention } = listed;
    const rules = {
      ...{ text, fileName, folderName, definition, mention },
      passage: texts[0] ?? 0,
      furtherPassages: texts.slice(1, 1 + FURTHER_PASSAGES).reduce((sum, each) => sum + each, 0) / FURTHER_PASSAGES,
      declarationName: found.reduce((best, { name }) => Math.max(best, name), 0),
      phrase: found.reduce((best, passage) => Math.max(best, phraseOf(passage)), 0),
    };
    const scored = found.map((passage) => ({
      ...passage,
      score:
        (passage.text / bestText + 0.5 * passage.name + passage.isNamed + 0.5 * phraseOf(passage)) *
        shareByLength(passage),
    }));
    return {
      ...{ file: listed.source.file, lines, facts, relevance, rules },
      isLesser: isLesser(listed),
      score: scoreOf(listed, rules),
      passages: distinct(scored.sort((a, b) => b.score - a.score)),
    };
  });
  return {
    files: files.sort((a, b) => b.score - a.score),
    total: list.files.length,
    ...absentWords(query, list.fileCounts),
  };
}

/** BM25 favours what is short, but a declaration of a line or two is seldom the answer unless it is named. */
function shareByLength({ declaration, literal, isNamed }: Passage): number {
  if (!declaration) return literal ? 1 : 0.75;
  return isNamed > 0.5 ? 1 : Math.min(1, 0.7 + 0.1 * Math.log(1 + declaration.endLine - declaration.startLine));
}

/** Of a long declaration, which is scored a window at a time, the best window stands for all. */
function distinct(passages: RankedFile["passages"]): RankedFile["passages"] {
  const seen = new Set<unknown>();
  const best = passages[0]?.score || 1;
  return passages
    .filter(({ declaration }) => !declaration || (!seen.has(declaration) && seen.add(declaration)))
    .map((passage) => ({ ...passage, score: passage.score / best }));
}

function absentWords(
  { terms, isShort }: Query,
  fileCounts: readonly number[],
): Pick<Ranking, "absent" | "lacksMostWords"> {
  const shares = new Map<string, { found: number; all: number }>();
  terms.forEach(({ titleWord, weight }, index) => {
    if (titleWord === undefined) return;
    const { found, all } = shares.get(titleWord) ?? { found: 0, all: 0 };
    shares.set(titleWord, { found: found + (fileCounts[index] ? weight : 0), all: all + weight });
  });
  const absent = [...shares].flatMap(([word, { found, all }]) => (found <= all / 2 ? word : []));
  return { absent: isShort ? absent : [], lacksMostWords: isShort && absent.length > shares.size / 2 };
}
