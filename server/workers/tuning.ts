// V8's defaults suit one long-lived thread. These suit several that each parse for a few seconds.
import { setFlagsFromString } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";

/** What is made for one file dies with it, so a large nursery only adds to the peak. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

const IS_NODE_20: boolean = process.version.startsWith("v20.");

/**
 * Every thread optimises the same functions anew, and with less inlined that takes half the time. Later versions have a
 * cheap middle tier. Strings alone come in more than the four shapes that a site usually remembers. The daemon is
 * started with these, since changing one in mid-compilation aborts V8.
 */
export const OPTIMISER_FLAGS: readonly string[] = IS_NODE_20
  ? ["--max-inlined-bytecode-size=30", "--max-valid-polymorphic-map-count=12"]
  : [];

/** V8 would let garbage grow to four times what an index holds, for as long as questions keep coming. */
const USUAL_GROWTH: string = "--heap-growing-percent=75";

export function limitHeapGrowth(): void {
  setFlagsFromString(USUAL_GROWTH);
}

type Flag = readonly [thrifty: string, usual: string];

const PARSING_FLAGS: readonly Flag[] = [
  // One huge file would teach the collector that such objects last, and let the heap grow fourfold.
  ["--heap-growing-percent=30", USUAL_GROWTH],
  ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
  // Many of the functions that a worker would optimise are barely warm.
  ...(IS_NODE_20 ? [["--interrupt-budget=540000", "--interrupt-budget=67584"] as const] : []),
];

export async function tunedForParsing<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const [thrifty] of PARSING_FLAGS) setFlagsFromString(thrifty);
  try {
    return await work();
  } finally {
    for (const [, usual] of PARSING_FLAGS) setFlagsFromString(usual);
  }
}
