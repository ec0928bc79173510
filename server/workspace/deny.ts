import { basename, sep } from "node:path";
import picomatch from "picomatch";

/** A pattern without a slash matches a file's name in any folder; one with a slash, the end of its path. */
export function denyMatcher(patterns: readonly string[]): (path: string) => boolean {
  const options = { dot: true, nocase: true };
  const byName = picomatch(
    patterns.filter((pattern) => !pattern.includes("/")),
    options,
  );
  const byPath = picomatch(patterns.filter((pattern) => pattern.includes("/")).map(anchorAnywhere), options);
  return (path: string): boolean => byName(basename(path)) || byPath(path.replaceAll(sep, "/"));
}

function anchorAnywhere(pattern: string): string {
  const whole = pattern.endsWith("/") ? `${pattern}**` : pattern;
  return /^(\/|\*\*\/|[a-z]:)/i.test(whole) ? whole : `**/${whole.replace(/^(~|\.)\//, "")}`;
}
