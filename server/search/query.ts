// What a question or a bug report asks for.
import type { Role } from "../syntax/role.ts";
import { words } from "../syntax/words.ts";
import { stemsOf, termOf } from "./terms.ts";
import { visitTerms } from "./words.ts";

export interface QueryTerm {
  readonly term: number;
  /** In lower case. Empty for letters of other scripts. */
  readonly text: string;
  readonly weight: number;
  /** The word that it comes from, if that is in the first line. */
  readonly titleWord: string | undefined;
}

/** A file or module that the text names, as a traceback does. */
export interface Mention {
  /** Its folders and then its name, with no extension. */
  readonly parts: readonly string[];
  readonly line: number | undefined;
  readonly weight: number;
}

export interface Query {
  /** In order of `term`. */
  readonly terms: readonly QueryTerm[];
  /** Passes over most lines that hold no term, much sooner than splitting them would. */
  readonly mayMatch: RegExp;
  /** The words that may be a declaration's name, and how much each counts. */
  readonly names: ReadonlyMap<string, number>;
  readonly mentions: readonly Mention[];
  /** Each pair of neighbouring words, by `pairOf`. */
  readonly pairs: ReadonlySet<number>;
  /** The kinds of file that usually count less, and that this text asks for. */
  readonly wanted: ReadonlySet<Role | "prose">;
  /** A question or a name, as opposed to a report. */
  readonly isShort: boolean;
}

const TITLE_WEIGHT: number = 3;
const MAX_TITLE_LENGTH: number = 200;
const MAX_FILTERED_TERMS: number = 60;
const MAX_SHORT_WORDS: number = 16;
/** A word is found as it stands and by its stems, and should not count twice. */
const WHOLE_WORD_WEIGHT: number = 0.3;
const JOINED_WEIGHT: number = 0.7;
const PLAIN_NAME_WEIGHT: number = 0.25;

const STOP_WORDS: ReadonlySet<string> = words(`
  a about after also am an and any are as at be because been before being but by can could did do does doing done don each
  for from had has have here how i if in into is it its just like may me might more my no not of on only or other our out
  should since so some still such than that the their them then there these they this those to too up us very via was we
  were what when where whether which while who why will with would you your`);
const WORD: RegExp = /[A-Za-z_]\w*/g;
const CODE_LIKE: RegExp = /_|[a-z][A-Z]|[A-Z]{2}[a-z]/;
const PATH: RegExp =
  /(?<![\w./\\-])([\w./\\@~-]*[\w-]\.[a-zA-Z]\w{0,5})(?![\w.]*\w)(?:(?:", line |:|\(| on line )(\d+))?/g;
const MODULE: RegExp = /(?<![\w./\\-])\w+(?:(?:\.|::|\\)\w+)+/g;
const ASKS_FOR: readonly (readonly [Role | "prose", RegExp])[] = [
  [
    "test",
    /\b(?:tests?|specs?) (?:for|of|that|which|covering|cases?)\b|\b(?:tested|unit tests?|fixtures?)\b|\btest_|\btests?\W*$/i,
  ],
  ["example", /\b(?:examples?|samples?|demos?|benchmarks?)\b/i],
  ["generated", /\b(?:generated|vendored|migrations?)\b/i],
  ["prose", /\b(?:docs?|documentation|documented|readme|changelog|guide|manual)\b/i],
];

export function pairOf(first: number, second: number): number {
  return Math.imul(first, 0x9e3779b1) ^ second;
}

export function readQuery(given: string, titleWeight: number = TITLE_WEIGHT): Query {
  // The address of a page says little, unless it is that of a file.
  const text = given.trim().replace(/https?:\/\/\S+/g, (url) => /\/blob\/[^/]+(\/[^#\s]+)/.exec(url)?.[1] ?? "");
  const found = [...text.matchAll(WORD)];
  const isShort = found.length <= MAX_SHORT_WORDS;
  const titleEnd = isShort ? text.length : Math.min(MAX_TITLE_LENGTH, `${text}\n`.search(/[\r\n]/));
  const tally = new Map<number, { text: string; title: number; body: number; titleWord: string | undefined }>();
  const add = (term: number, text: string, share: number, at: number, word: string): void => {
    const entry = tally.get(term) ?? { text, title: 0, body: 0, titleWord: undefined };
    if (at < titleEnd)
      Object.assign(entry, { title: Math.max(entry.title, share), titleWord: entry.titleWord ?? word });
    else entry.body += share;
    tally.set(term, entry);
  };
  const names = new Map<string, number>();
  const telling = found.filter(([word]) => !STOP_WORDS.has(word.toLowerCase()));
  for (const [place, { 0: word, index }] of (telling.length > 0 ? telling : found).entries()) {
    const lower = word.toLowerCase();
    const stems = stemsOf(word);
    if (!stems.includes(lower)) add(termOf(lower), lower, stems.length === 1 ? WHOLE_WORD_WEIGHT : 1, index, lower);
    for (const stem of stems) if (!STOP_WORDS.has(stem)) add(termOf(stem), stem, stems.length ** -0.5, index, lower);
    const next = telling[place + 1];
    // `form data` is `formdata` in a name.
    if (index < titleEnd && next?.index === index + word.length + 1 && stems.length === 1) {
      const [joined] = stemsOf((word + next[0]).toLowerCase());
      if (joined && joined.length > lower.length) add(termOf(joined), joined, JOINED_WEIGHT, index, "");
    }
    const weight = nameWeight(text, word, index, found.length === 1) * (index < titleEnd ? 1 : titleWeight ** -0.5);
    names.set(word, Math.max(names.get(word) ?? 0, weight));
  }
  for (const { 0: run, index } of text.matchAll(/\P{ASCII}+/gu))
    visitTerms(run, (term) => add(term, "", 1, index, run));

  const terms = Array.from(tally, ([term, { text, title, body, titleWord }]) => {
    const weight = title * titleWeight + (body > 1 ? 1 + Math.log(body) : body);
    return { term, text, weight, titleWord: titleWord || undefined };
  });
  const wholes = found.map(([word]) => termOf(word.toLowerCase()));
  return {
    terms: terms.sort((a, b) => a.term - b.term),
    mayMatch: new RegExp(
      terms.length > MAX_FILTERED_TERMS ? "" : terms.map(({ text }) => startOf(text)).join("|"),
      "i",
    ),
    names,
    mentions: mentionsIn(text),
    pairs: new Set(wholes.slice(1).map((term, index) => pairOf(wholes[index]!, term))),
    wanted: new Set(ASKS_FOR.flatMap(([role, pattern]) => (isShort && pattern.test(text) ? role : []))),
    isShort,
  };
}

/** What every word that has this stem holds: the stemmer may have rewritten its last letters. */
function startOf(stem: string): string {
  return stem.slice(0, Math.max(3, stem.length - 2));
}

/** A word is surely a name if it is spelt or used like one. */
function nameWeight(text: string, word: string, index: number, isAlone: boolean): number {
  const [before, after] = [
    text.slice(Math.max(0, index - 2), index),
    text.slice(index + word.length, index + word.length + 2),
  ];
  const isUsed = /`$|\S[.#]$|::$|->$/.test(before) || /^(?:[(`]|\.\w|::)/.test(after);
  const isCapitalised = /^[A-Z][a-z]/.test(word) && /[a-z,] $/.test(before);
  return isAlone || CODE_LIKE.test(word) ? 1 : isUsed || isCapitalised ? 0.7 : PLAIN_NAME_WEIGHT;
}

function mentionsIn(text: string): Mention[] {
  const paths = [...text.matchAll(PATH)];
  const frames = paths.filter(([, , line]) => line !== undefined);
  // The frame nearest to the fault is the last in Python's tracebacks, and the first in all others.
  if (frames.some(([whole]) => whole.includes('", line '))) frames.reverse();
  const files = paths.map((match) => {
    const depth = frames.indexOf(match);
    const parts = match[1]!.replace(/\.\w+$/, "").split(/[/\\]/);
    return {
      parts,
      line: depth < 0 ? undefined : Number(match[2]),
      weight: depth < 0 ? 1 : 0.4 + 0.6 / (1 + depth / 2),
    };
  });
  const modules = [...new Set(text.match(MODULE))].flatMap((dotted) => {
    const parts = dotted.split(/\.|::|\\/);
    return parts.slice(1, 8).map((_, last) => ({ parts: parts.slice(0, last + 2), line: undefined, weight: 0.5 }));
  });
  return [...files, ...modules];
}
