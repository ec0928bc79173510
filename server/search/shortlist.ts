// What can be said of every file without reading it: BM25 over its words, its path, and what the query names in it.
import type { Corpus, SearchedFile } from "./corpus.ts";
import { nameScorer } from "./names.ts";
import type { Mention, Query } from "./query.ts";

export interface Listed {
  readonly source: SearchedFile;
  /** From 0 to about 1. */
  readonly text: number;
  readonly fileName: number;
  readonly folderName: number;
  readonly definition: number;
  readonly mention: number;
  /** The names of the query that it declares, with their worth. */
  readonly declares: ReadonlyMap<string, number> | undefined;
  /** The lines (1-based) at which a traceback passes through it. */
  readonly frames: readonly number[];
}

export interface Shortlist {
  readonly files: Listed[];
  /** By the query's terms: in how many files each occurs, and its weight times its rarity. */
  readonly fileCounts: readonly number[];
  readonly worth: readonly number[];
  readonly fitOfName: (stems: readonly string[]) => number;
}

const SATURATION: number = 1.6;
const LENGTH_EFFECT: number = 0.6;
/** A name that more files declare says nothing. */
const MAX_DECLARING: number = 30;
const NO_FRAMES: readonly number[] = [];

export function saturated(count: number, relativeLength: number): number {
  return count / (count + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength));
}

export function shortlist(corpus: Corpus, query: Query): Shortlist {
  const { files } = corpus;
  const { postings, fileCounts } = postingsOf(files, query);
  const rarityOf = (count: number): number => Math.log(1 + (files.length - count + 0.5) / (count + 0.5));
  const worth = query.terms.map(({ weight }, index) => (fileCounts[index] ? weight * rarityOf(fileCounts[index]) : 0));
  const meanLength = files.reduce((sum, { words }) => sum + words.length, 0) / files.length;
  const texts = new Float64Array(files.length);
  for (let at = 0; at < postings.length; at += 3) {
    const file = postings[at]!;
    texts[file]! += worth[postings[at + 1]!]! * saturated(postings[at + 2]!, files[file]!.words.length / meanLength);
  }
  const best = texts.reduce((most, score) => Math.max(most, score), Number.MIN_VALUE);
  // The files that are named after a thing are few, even where its word is everywhere.
  const fitOfName = nameScorer(
    query,
    query.terms.map(({ weight }, index) => (fileCounts[index] ? weight + worth[index]! / 2 : 0)),
  );
  const declared = declaredNames(corpus, query);
  const mentioned = mentionedFiles(files, query.mentions);
  const listed = files.flatMap((source, index): Listed | [] => {
    const [fileName, mentions, declares] = [
      fitOfName(source.nameStems),
      mentioned.get(source),
      declared.get(source.file),
    ];
    if (texts[index] === 0 && fileName === 0 && !mentions) return [];
    return {
      source,
      text: texts[index]! / best,
      fileName,
      folderName: fitOfName(source.folderStems),
      definition: declares ? combined(declares.values()) : 0,
      mention: mentions ? Math.max(...mentions.map(({ weight }) => weight)) : 0,
      declares,
      frames: mentions?.flatMap(({ line }) => line ?? []) ?? NO_FRAMES,
    };
  });
  return { files: listed, fileCounts, worth, fitOfName };
}

/** For each occurrence: the file, the term and the count. Both lists are in order, so one pass finds them. */
function postingsOf(files: readonly SearchedFile[], query: Query): { postings: number[]; fileCounts: number[] } {
  const terms = Int32Array.from(query.terms, ({ term }) => term);
  const fileCounts = query.terms.map(() => 0);
  const postings: number[] = [];
  files.forEach(({ words }, file) => {
    for (let at = 0, term = 0; at < words.length && term < terms.length; ) {
      const order = (words[at]! >>> 8) - terms[term]!;
      if (order === 0) {
        postings.push(file, term, words[at]! & 0xff);
        fileCounts[term]!++;
      }
      if (order <= 0) at++;
      if (order >= 0) term++;
    }
  });
  return { postings, fileCounts };
}

/** Each further clue adds less, and all of them less than 1. */
function combined(clues: Iterable<number>): number {
  return 1 - [...clues].reduce((doubt, clue) => doubt * (1 - 0.8 * clue), 1);
}

function declaredNames(corpus: Corpus, { names }: Query): Map<string, Map<string, number>> {
  const byFile = new Map<string, Map<string, number>>();
  for (const [name, weight] of names) {
    const files = corpus.declaring(name);
    for (const file of files.length <= MAX_DECLARING ? files : []) {
      byFile.set(file, (byFile.get(file) ?? new Map()).set(name, weight / files.length ** 0.7));
    }
  }
  return byFile;
}

/** A path in a report is from another machine, so it means the files that share the longest end with it. */
function mentionedFiles(files: readonly SearchedFile[], mentions: readonly Mention[]): Map<SearchedFile, Mention[]> {
  const found = new Map<SearchedFile, Mention[]>();
  const byName = new Map(mentions.map(({ parts }) => [parts.at(-1)!, [] as SearchedFile[]]));
  if (byName.size > 0) for (const file of files) byName.get(file.parts.at(-1)!)?.push(file);
  for (const mention of mentions) {
    const shared = ({ parts }: SearchedFile): number => {
      let count = 1;
      while (count < parts.length && parts.at(-1 - count) === mention.parts.at(-1 - count)) count++;
      return count;
    };
    const namesakes = byName.get(mention.parts.at(-1)!)!;
    const longest = namesakes.reduce((most, file) => Math.max(most, shared(file)), 0);
    const meant = namesakes.filter((file) => shared(file) === longest);
    for (const file of meant) {
      // A like name in other folders is usually another project's file.
      const isSure = longest > 1 || mention.parts.length === 1 || file.parts.length === 1;
      const weight = (mention.weight * (isSure ? 1 : 0.3)) / meant.length;
      found.set(file, [...(found.get(file) ?? []), { ...mention, weight }]);
    }
  }
  return found;
}
