// Finds signals by something less than their paths.

const MAX_NEAR_PATHS = 5;
/** The share of letter pairs below which a name is no misspelling of another. */
const MIN_LIKENESS = 0.3;

/** Best first. Near misses are given only if nothing else matches. */
export function searchPaths(text: string, paths: string[]): { paths: string[]; isNear: boolean } {
  const wanted = text
    .replaceAll("\\", "")
    .trim()
    .replace(/\[-?\d+:-?\d+\]$/, "");
  const tests = /[*?]/.test(wanted) ? globTests(wanted) : wordTests(wanted);
  const ranked = paths
    .map((path) => ({ path, rank: tests.findIndex((test) => test.test(path)), depth: path.split(".").length }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.depth - b.depth);
  if (ranked.length > 0) return { paths: ranked.map(({ path }) => path), isNear: false };
  const letters = wanted.replace(/[*?]/g, "");
  const likeName = likeness(lastName(letters));
  const likePart = (path: string): boolean =>
    [lastName(path), ...lastName(path).split("_")].some((part) => likeName(part) >= MIN_LIKENESS);
  return { paths: nearestPaths(letters, paths.filter(likePart)), isNear: true };
}

function literal(text: string): string {
  return text.replace(/[^\w]/g, "\\$&");
}

/** The name itself, in any case, as a word of a name, as part of one, and then anywhere in the path. */
function wordTests(text: string): RegExp[] {
  const words = text.split(/\s+/).map(literal);
  const phrase = words.join("[_.]?");
  return [
    new RegExp(`(^|\\.)${phrase}$`),
    new RegExp(`(^|\\.)${phrase}$`, "i"),
    new RegExp(`(^|[._])${phrase}([_[][^.]*)?$`, "i"),
    new RegExp(`${phrase}[^.]*$`, "i"),
    new RegExp(`^${words.map((word) => `(?=.*${word})`).join("")}`, "i"),
  ];
}

/** From the top, then from any scope, and then in any case. `*` stays within a level, and `**` does not. */
function globTests(glob: string): RegExp[] {
  const wildcards: Record<string, string> = { "**.": "(.*\\.)?", "**": ".*", "*": "[^.]*", "?": "[^.]" };
  const pattern = glob.replace(/\*\*\.?|[^\w]/g, (part) => wildcards[part] ?? literal(part));
  return [new RegExp(`^${pattern}$`), new RegExp(`\\.${pattern}$`), new RegExp(`(^|\\.)${pattern}$`, "i")];
}

function lastName(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** Ranks by shared letter pairs, in the last name above all: the scope is as often wrong as the spelling. */
export function nearestPaths(wanted: string, paths: Iterable<string>): string[] {
  const [likePath, likeName] = [likeness(wanted), likeness(lastName(wanted))];
  return Array.from(paths, (path) => ({ path, score: 2 * likeName(lastName(path)) + likePath(path) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_NEAR_PATHS)
    .map(({ path }) => path);
}

function likeness(wanted: string): (text: string) => number {
  const pairsOf = (text: string): number[] => {
    const padded = ` ${text.toLowerCase()} `;
    const pairs: number[] = [];
    for (let at = 1; at < padded.length; at++) pairs.push((padded.charCodeAt(at - 1) << 16) | padded.charCodeAt(at));
    return pairs;
  };
  const wantedPairs = new Set(pairsOf(wanted));
  return (text) => {
    const pairs = pairsOf(text);
    return new Set(pairs.filter((pair) => wantedPairs.has(pair))).size / Math.max(pairs.length, wanted.length + 1);
  };
}
