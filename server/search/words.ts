// The words of a text. A word is a run of ASCII letters, digits and `_`, as for `git grep -w`. Other scripts have no
// such rule in common, so each pair of neighbouring letters in them is a term.
import { HASH_START, mixHash, termOf, termOfHash, termsOfWord } from "./terms.ts";

/** In order, one element for each term of a file: the term, above eight bits of how often it occurs. */
export type Words = Uint32Array;

const ASCII_WORD: RegExp = /\w+/g;
/** A longer run is data, such as a hash or an image. */
const MAX_WORD_LENGTH: number = 120;
/** A file with more is data too, and is not indexed. */
const MAX_TERMS: number = 200_000;
const MAX_COUNT: number = 255;
const REMEMBERED_BITS: number = 16;
const ROW_LENGTH: number = 8;
/** The cells of a row after its hash. The first counts in steps of `ONCE`, above the number of terms. */
const TIMES: number = 1;
const TERMS: number = 2;
const ONCE: number = 8;

/** By ASCII code. */
const IS_WORD: Uint8Array = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
const NO_LETTER: number = 1;
/** By code unit, filled as they are met: its lower case, or `NO_LETTER`. */
const letters: Uint16Array = new Uint16Array(0x10000);
/**
 * A row for each word that was met lately: its hash, how often the present text has had it, how many terms it has, and
 * those. Splitting and stemming cost far more than looking up, and most words recur. A `Map` of arrays would take ten
 * times the memory.
 */
const remembered: Int32Array = new Int32Array(ROW_LENGTH << REMEMBERED_BITS);
/** The rows whose count is yet to be passed on. A reading that a deadline ended leaves some behind. */
const counted: number[] = [];

type Visit = (term: number, times: number) => void;

/** Calls `visit` with the terms of a text, in no order. A term may come again, and its times then add up. */
export function visitTerms(text: string, visit: Visit): void {
  passOnAll(() => {});
  for (let index = 0; index < text.length; ) {
    let code = text.charCodeAt(index);
    if (code >= 128) {
      index = visitPairs(text, index, visit);
      continue;
    }
    const start = index++;
    if (!IS_WORD[code]) continue;
    let hash = mixHash(HASH_START, code);
    for (; index < text.length; index++) {
      code = text.charCodeAt(index);
      if (code >= 128 || !IS_WORD[code]) break;
      hash = mixHash(hash, code);
    }
    if (!isIndexed(text, start, index)) continue;
    const row = (Math.imul(hash, 0x9e3779b1) >>> (32 - REMEMBERED_BITS)) * ROW_LENGTH;
    if (remembered[row] !== hash && !remember(row, hash, text.slice(start, index), visit)) continue;
    if (remembered[row + TIMES]! < ONCE) counted.push(row);
    remembered[row + TIMES]! += ONCE;
  }
  passOnAll(visit);
}

/** Numbers are left out. */
function isIndexed(text: string, start: number, end: number): boolean {
  return text.charCodeAt(start) > 57 && end - start <= MAX_WORD_LENGTH;
}

/** False for a word with more terms than a row holds, which are visited at once. */
function remember(row: number, hash: number, word: string, visit: Visit): boolean {
  const terms = termsOfWord(word);
  if (terms.length > ROW_LENGTH - TERMS) {
    for (const term of terms) visit(term, 1);
    return false;
  }
  passOn(row, visit);
  remembered[row] = 0;
  remembered[row + TIMES] = terms.length;
  for (let at = 0; at < terms.length; at++) remembered[row + TERMS + at] = terms[at]!;
  remembered[row] = hash;
  return true;
}

function passOn(row: number, visit: Visit): void {
  const cell = remembered[row + TIMES]!;
  const count = cell % ONCE;
  remembered[row + TIMES] = count;
  for (let at = 0; at < count && cell >= ONCE; at++) visit(remembered[row + TERMS + at]!, (cell - count) / ONCE);
}

function passOnAll(visit: Visit): void {
  for (; counted.length > 0; counted.pop()) passOn(counted[counted.length - 1]!, visit);
}

/** Gives the index after the letters at `start`. */
function visitPairs(text: string, start: number, visit: Visit): number {
  let previous = letterAt(text, start);
  if (previous === NO_LETTER) return start + 1;
  let index = start + 1;
  for (let letter = letterAt(text, index); letter !== NO_LETTER; letter = letterAt(text, ++index)) {
    visit(termOfHash(mixHash(mixHash(HASH_START, previous), letter)), 1);
    previous = letter;
  }
  if (index === start + 1) visit(termOfHash(mixHash(HASH_START, previous)), 1);
  return index;
}

function letterAt(text: string, index: number): number {
  const code = index < text.length ? text.charCodeAt(index) : 0;
  if (code < 128) return NO_LETTER;
  letters[code] ||= /[\p{L}\p{M}]/u.test(text[index]!) ? text[index]!.toLowerCase().charCodeAt(0) : NO_LETTER;
  return letters[code]!;
}

/** Nothing for a text with more than `MAX_TERMS`. */
export function wordsOf(text: string): Words | undefined {
  // A hash table of the elements themselves. It is at most half full, and a text has under a term per character.
  const mask = 2 ** Math.ceil(Math.log2(2 * Math.min(text.length + 1, MAX_TERMS + 1))) - 1;
  const found: number[] = [];
  if (isTableInUse) table.fill(0);
  isTableInUse = true;
  visitTerms(text, (term, times) => {
    let slot = term & mask;
    while (table[slot] !== 0 && table[slot]! >>> 8 !== term) slot = (slot + 1) & mask;
    if (table[slot] === 0) {
      if (found.length > MAX_TERMS) return;
      found.push(slot);
    }
    table[slot] = (term << 8) | Math.min((table[slot]! & MAX_COUNT) + times, MAX_COUNT);
  });
  const words = new Uint32Array(found.length);
  for (let index = 0; index < found.length; index++) {
    words[index] = table[found[index]!]!;
    table[found[index]!] = 0;
  }
  isTableInUse = false;
  return found.length > MAX_TERMS ? undefined : words.sort();
}

const table: Uint32Array = new Uint32Array(2 ** Math.ceil(Math.log2(2 * (MAX_TERMS + 1))));
/** Stays set when a deadline ends a reading. Its terms would be missing from the next file's. */
let isTableInUse: boolean = false;

/** How often a term occurs, up to 255. */
export function countOf(words: Words, term: number): number {
  let low = 0;
  for (let high = words.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (words[middle]! >>> 8 < term) low = middle + 1;
    else high = middle;
  }
  return low < words.length && words[low]! >>> 8 === term ? words[low]! & MAX_COUNT : 0;
}

/** The terms that a file has if it holds `name` as a whole word. An operator has none. */
export function termsRequiredBy(name: string): number[] {
  const words = (name.match(ASCII_WORD) ?? []).filter((word) => isIndexed(word, 0, word.length));
  return words.map((word) => termOf(word.toLowerCase()));
}
