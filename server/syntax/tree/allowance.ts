// How long one parse may take.
import { isMainThread } from "node:worker_threads";

/** Some ten times what a parse needs. */
const BASE_MS = 1500;
const MS_PER_CHARACTER = 0.0015;
/** A worker keeps nobody waiting, and the processor time that it is charged includes that of the other threads. */
const PATIENCE: number = isMainThread ? 1 : 6;
/** Most parses end sooner than this, and never pay for asking the system about processor time. */
const UNMETERED_MS = 50;

/** Trees take some 50 bytes a character, and WebAssembly never gives memory back. */
export const MAX_PARSED_CHARACTERS = 5_000_000;

/** The grammar gave up on a text. The message completes "Read by keywords and indentation, because …". */
export class ParseAbandoned extends Error {}

export interface Allowance {
  isSpent(): boolean;
  /** Throws `ParseAbandoned` once the allowance is spent. */
  check(): void;
}

/** Time spent waiting for a busy processor does not count: both the clock and the processor time must run out. */
export function allowanceFor(characters: number): Allowance {
  const allowed = (BASE_MS + characters * MS_PER_CHARACTER) * PATIENCE;
  let usedBefore: NodeJS.CpuUsage | undefined;
  let nextLook = performance.now() + UNMETERED_MS;
  const isSpent = (): boolean => {
    if (performance.now() < nextLook) return false;
    usedBefore ??= process.cpuUsage();
    const { user, system } = process.cpuUsage(usedBefore);
    const left = allowed - (user + system) / 1000;
    if (left > 0) nextLook = performance.now() + left;
    return left <= 0;
  };
  const check = (): void => {
    if (isSpent()) throw new ParseAbandoned(`parsing took over ${(allowed / 1000).toFixed(1)} s`);
  };
  return { isSpent, check };
}
