// How well a file's or a declaration's name fits a query. Names abbreviate and run words together, as text seldom does.
import type { Query } from "./query.ts";
import { termOf } from "./terms.ts";

/** What `conn` counts for `connection`, and `urldispatcher` for `dispatch`. */
const LOOSE_FIT: number = 0.7;
/** A name that fits so many of the query's weightiest terms fits it fully. */
const FULL_TERMS: number = 4;

/** Gives the fit of a name by its stems, from 0 to about 1. `worth` is that of each of the query's terms. */
export function nameScorer({ terms }: Query, worth: readonly number[]): (stems: readonly string[]) => number {
  const indexOf = new Map(terms.map(({ term }, index) => [term, index]));
  const inTitle = terms.flatMap(({ text, titleWord }, index) => (text && titleWord ? { text, titleWord, index } : []));
  const full = worth
    .toSorted((a, b) => b - a)
    .slice(0, FULL_TERMS)
    .reduce((sum, each) => sum + each, 0);
  const fits = new Map<string, readonly (readonly [term: number, fit: number])[]>();
  const fitsOf = (stem: string): (readonly [number, number])[] => {
    const exact = indexOf.get(termOf(stem));
    if (exact !== undefined) return [[exact, 1]];
    const loose = inTitle.filter(
      ({ text, titleWord }) =>
        (stem.length >= 3 && titleWord.startsWith(stem)) ||
        (text.length >= 3 &&
          stem.length > text.length + 1 &&
          (stem.startsWith(text) || (text.length > 3 && stem.endsWith(text)))),
    );
    return loose.map(({ index }) => [index, LOOSE_FIT]);
  };
  return (stems) => {
    let found: Map<number, number> | undefined;
    let fitting = 0;
    for (const stem of stems) {
      if (!fits.has(stem)) fits.set(stem, fitsOf(stem));
      for (const [term, fit] of fits.get(stem)!) {
        found ??= new Map();
        found.set(term, Math.max(found.get(term) ?? 0, fit));
      }
      if (fits.get(stem)!.length > 0) fitting++;
    }
    if (!found) return 0;
    const covered = [...found].reduce((sum, [term, fit]) => sum + fit * worth[term]!, 0);
    return Math.sqrt(Math.min(1, covered / full)) * (fitting / stems.length);
  };
}
