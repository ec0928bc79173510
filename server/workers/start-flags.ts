// The V8 flags that the daemon is started with, since changing one in mid-compilation aborts V8. See also tuning.ts.
import { availableParallelism } from "node:os";

export const IS_NODE_20: boolean = process.version.startsWith("v20.");

/** V8 would let garbage grow to four times what an index holds, for as long as questions keep coming. */
export const USUAL_GROWTH: string = "--heap-growing-percent=75";

/** Node 20 optimises a function after a third as much work, which for most of the resolver's does not pay. */
export const USUAL_BUDGET: string = "--interrupt-budget=200000";

const NODE_20_FLAGS: readonly string[] = [
  USUAL_BUDGET,
  // Every thread optimises the same functions anew, and with less inlined that takes half the time. Later versions
  // have a cheap middle tier.
  "--max-inlined-bytecode-size=30",
  // Copying a loop's body costs more to optimise than it saves, above all in a grammar's lexer.
  "--no-turbo-loop-peeling",
  "--no-wasm-loop-peeling",
  "--no-wasm-loop-unrolling",
  // Strings alone come in more than the four shapes that a site usually remembers.
  "--max-valid-polymorphic-map-count=12",
  // A small nursery is emptied in less time than it takes to wait for helpers on busy cores.
  "--no-parallel-scavenge",
];

const USUAL_HELPER_THREADS: number = 4;

export function startFlags(): string[] {
  const helpers = Math.max(1, Math.min(availableParallelism() - 1, USUAL_HELPER_THREADS));
  return [`--v8-pool-size=${helpers}`, USUAL_GROWTH, ...(IS_NODE_20 ? NODE_20_FLAGS : [])];
}
