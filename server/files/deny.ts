import { isAbsolute } from "node:path";
import { tokenPath } from "../../protocol/config/state-directory.ts";
import { expandHome, realPath, withSlashes } from "../../protocol/files.ts";
import { globExpression } from "../text/glob.ts";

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
    globs: globsOf(pattern.replace(/^!/, "")),
  }));
  // A glob's expression is slow to make and to run, and few paths have the letters that any of them needs.
  const mayMatch = new RegExp(rules.flatMap(({ globs }) => globs.map(textRequiredBy)).join("|"), "i");
  let made: { denies: boolean; expression: RegExp | undefined }[] | undefined;
  return (path: string): boolean => {
    if (!mayMatch.test(path)) return false;
    made ??= rules.map(({ denies, globs }) => ({ denies, expression: expressionOf(globs) }));
    const slashed = withSlashes(path);
    return made.findLast(({ expression }) => expression?.test(slashed))?.denies ?? false;
  };
}

/** As an expression, the longest plain text that a glob has before its first choice, or a `***` that blurs the rest. */
function textRequiredBy(glob: string): string {
  const texts = glob.split(/[[{(!]|\*{3}/)[0]!.split(/[^\w.-]|(?<=^|\/)\.+(?=\/|$)/);
  return texts.reduce((longest, text) => (text.length > longest.length ? text : longest)).replaceAll(".", "\\.");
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
  return new RegExp(globs.map((glob) => globExpression(glob).source).join("|"), "is");
}

function escaped(glob: string, characters: RegExp): string {
  return glob.replace(characters, "\\$&");
}
