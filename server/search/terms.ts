// From a word of code or of a question to the terms under which it is found.
import { stemmer } from "stemmer";

/** Terms are known by a hash, of which a file's words keep this many bits. */
const TERM_BITS: number = 24;
const PART: RegExp = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;
const ONE_PART: RegExp = /^[A-Z]?[a-z]+$/;
const MIN_STEMMED_LENGTH: number = 4;
/** How the words end that the stemmer may change. It is slow to find that it has nothing to do. */
const SUFFIX: RegExp = /(?:[seyi]|ed|ing|[aul]l|[eo]r|ic|nt|ion|ou|ism)$/i;

export const HASH_START: number = 0x811c9dc5 | 0;

export function mixHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function termOfHash(hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> (32 - TERM_BITS);
}

/** `text` is in lower case. */
export function termOf(text: string): number {
  let hash = HASH_START;
  for (let index = 0; index < text.length; index++) hash = mixHash(hash, text.charCodeAt(index));
  return termOfHash(hash);
}

export function partsOf(word: string): string[] {
  return (word.match(PART) ?? []).filter(({ length }) => length > 1);
}

/** The stems of an identifier's parts: `sign` and `cooki` for `signedCookies`. */
export function stemsOf(word: string): string[] {
  return partsOf(word).map(stemOf);
}

function stemOf(part: string): string {
  return part.length >= MIN_STEMMED_LENGTH && SUFFIX.test(part) ? stemmer(part) : part.toLowerCase();
}

/** The term of the word itself, and those of its stems. */
export function termsOfWord(word: string): number[] {
  const terms = [termOf(word.toLowerCase())];
  const parts = ONE_PART.test(word) ? [word] : partsOf(word);
  for (let at = 0; at < parts.length; at++) {
    const term = termOf(stemOf(parts[at]!));
    if (!terms.includes(term)) terms.push(term);
  }
  return terms;
}
