import { isAbsolute } from "node:path";
import picomatch from "picomatch";
import { tokenPath } from "../../protocol/config/state-directory.ts";
import { expandHome, realPath, withSlashes } from "../../protocol/files.ts";

export const USUAL_SECRETS: readonly string[] = [
  ...[".env*", "*.env", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials"],
  ...["*.pem", "*.key", "*.ppk", "*.p12", "*.pfx", "*.jks", "*.keystore", "id_{rsa,dsa,ecdsa,ed25519}*"],
  ...[".ssh/", ".gnupg/", ".aws/credentials"],
];

/** The user's patterns can lift the usual ones, but not the one for our own token. */
export function denyListWith(configured: readonly string[]): string[] {
  return [...USUAL_SECRETS, ...configured, tokenPath()];
}

/** The last pattern that matches a path decides, and one that starts with `!` allows it. */
export function denyMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = patterns.map((pattern) => ({
    denies: !pattern.startsWith("!"),
    expression: expressionOf(globsOf(pattern.replace(/^!/, ""))),
  }));
  return (path: string): boolean => {
    const slashed = withSlashes(path);
    return rules.findLast(({ expression }) => expression?.test(slashed))?.denies ?? false;
  };
}

/**
 * A pattern that is not absolute matches the end of a path. It also covers what a matching folder holds, unless its
 * last part mixes `*` with a name: a project may well lie in `.environments`, which `.env*` does not mean.
 */
function globsOf(pattern: string): string[] {
  const path = withSlashes(expandHome(pattern));
  const bare = path.replace(/^\.\//, "").replace(/(?<=.)\/$/, "");
  if (bare === "") return [];
  const places = isAbsolute(bare) ? [bare, withSlashes(realPath(bare))] : [`**/${bare}`];
  // `[...slug]` is glob syntax, and also the name of a real folder. `(admin)` is only ever a name.
  const readings = new Set(places.flatMap((place) => [escaped(place, /[()|\\]/g), escaped(place, /[()|\\[\]{}]/g)]));
  const lastPart = path.slice(path.lastIndexOf("/") + 1);
  const coversFolder = lastPart === "*" || !lastPart.includes("*");
  return [...readings].flatMap((glob) => (coversFolder ? [glob, `${glob}/**`] : [glob]));
}

/** Case is ignored, as most file systems of macOS and Windows do, and a name may hold a line break. */
function expressionOf(globs: string[]): RegExp | undefined {
  if (globs.length === 0) return undefined;
  return new RegExp(globs.map((glob) => picomatch.makeRe(glob, { dot: true }).source).join("|"), "is");
}

function escaped(glob: string, characters: RegExp): string {
  return glob.replace(characters, "\\$&");
}
