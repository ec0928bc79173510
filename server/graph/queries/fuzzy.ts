/** How well a name fits a query, the best first. */
export const Fit = { exact: 0, anyCase: 1, prefix: 2, humps: 3, inside: 4, subsequence: 5, typo: 6 } as const;

const WORD: RegExp = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu;
const MIN_LOOSE_QUERY_LENGTH: number = 3;

export function holdsQuery(fit: number): boolean {
  return fit <= Fit.prefix || fit === Fit.inside;
}

/** Gives a name's `Fit`, or nothing if it does not fit at all. */
export function nameMatcher(query: string): (name: string) => number | undefined {
  const lower = query.toLowerCase();
  const letters = lower.replace(/[\s_-]/g, "") || lower;
  const typos = lower.length < 4 ? 0 : lower.length < 8 ? 1 : 2;
  return (name) => {
    if (name === query) return Fit.exact;
    const candidate = name.toLowerCase();
    if (candidate === lower) return Fit.anyCase;
    if (candidate.startsWith(lower)) return Fit.prefix;
    const span = subsequenceSpan(letters, candidate);
    if (span !== undefined) {
      if (fitsHumps(letters, name.match(WORD) ?? [])) return Fit.humps;
      if (candidate.includes(lower)) return Fit.inside;
      // Letters strewn over a long name match by chance.
      if (letters.length >= MIN_LOOSE_QUERY_LENGTH && span <= 3 * letters.length) return Fit.subsequence;
    }
    return typos > 0 && withinEdits(lower, candidate, typos) ? Fit.typo : undefined;
  };
}

function subsequenceSpan(letters: string, name: string): number | undefined {
  const first = name.indexOf(letters[0]!);
  let last = first;
  for (let index = 1; index < letters.length && last >= 0; index++) last = name.indexOf(letters[index]!, last + 1);
  return last < 0 ? undefined : last - first + 1;
}

/** Whether the letters are the beginnings of some of the words, in order: `gubi` or `userid` for `getUserById`. */
function fitsHumps(letters: string, words: readonly string[]): boolean {
  const reached = new Set([0]);
  for (const word of words.map((each) => each.toLowerCase())) {
    for (const start of [...reached]) {
      for (let size = 0; size < word.length && word[size] === letters[start + size]; size++) {
        reached.add(start + size + 1);
      }
    }
  }
  return reached.has(letters.length);
}

/** An edit adds, drops or changes a letter, or swaps two neighbours. */
export function withinEdits(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length || same === b.length) return true;
  if (edits === 0) return false;
  const rest = (fromA: number, fromB: number): boolean =>
    withinEdits(a.slice(same + fromA), b.slice(same + fromB), edits - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (swapped && rest(2, 2));
}
