let latest: number = 0;

/** The time in milliseconds, comparable between processes, and never the same twice within one. */
export function timestamp(): number {
  latest = Math.max(Date.now(), latest + 0.001);
  return latest;
}
