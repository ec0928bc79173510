let latest: number = 0;

/** The time in milliseconds, comparable between processes, and never the same twice within one. */
export function timestamp(): number {
  latest = Math.max(Date.now(), latest + 0.001);
  return latest;
}

/** A delay for `setTimeout`, which would fire at once if given more than 32 bits hold. */
export function timerDelay(ms: number): number {
  return Math.min(ms, 2 ** 31 - 1);
}
