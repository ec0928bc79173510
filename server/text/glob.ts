import picomatch from "picomatch";

export function globMatcher(globs: readonly string[], basename: boolean = false): (path: string) => boolean {
  const matches = picomatch(globs.map(withoutLongRuns), { dot: true, basename });
  return (path: string): boolean => matches(path);
}

export function globExpression(glob: string): RegExp {
  return picomatch.makeRe(withoutLongRuns(glob), { dot: true });
}

/** The library shortens a run of four backslashes, and never returns from a glob that ends in one. */
function withoutLongRuns(glob: string): string {
  return glob.replace(/\\\\(?=\\)/g, "[$&]");
}
