import { sep } from "node:path";
import picomatch from "picomatch";

/**
 * A pattern that is not absolute matches the end of a path. A plain name, without wildcards, also denies all that a
 * folder of that name holds; `.env*` does not, since a project may well lie in a folder `.environments`.
 */
export function denyMatcher(patterns: readonly string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.replace(/^[~.]\//, "").replace(/\/$/, "");
    const anchored = /^(\/|\*\*\/|[a-z]:)/i.test(bare) ? bare : `**/${bare}`;
    return pattern.endsWith("/") || !bare.includes("*") ? [anchored, `${anchored}/**`] : [anchored];
  });
  const matches = picomatch(globs, { dot: true, nocase: true });
  return (path: string): boolean => matches(path.replaceAll(sep, "/"));
}
