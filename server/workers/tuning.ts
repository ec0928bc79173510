// V8's defaults suit one long-lived thread. These suit several that each parse for a few seconds.
import { setFlagsFromString } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";
import { IS_NODE_20, USUAL_GROWTH } from "./start-flags.ts";

/** What is made for one file dies with it, so a large nursery only adds to the peak. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

type Flag = readonly [thrifty: string, usual: string];

const PARSING_FLAGS: readonly Flag[] = [
  // One huge file would teach the collector that such objects last, and let the heap grow fourfold.
  ["--heap-growing-percent=30", USUAL_GROWTH],
  ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
  // Many of the functions that a worker would optimise are barely warm.
  ...(IS_NODE_20 ? [["--interrupt-budget=540000", "--interrupt-budget=67584"] as const] : []),
];

let isTunedForParsing: boolean = false;

export function tuneForParsing(isParsing: boolean): void {
  if (isParsing === isTunedForParsing) return;
  isTunedForParsing = isParsing;
  for (const [thrifty, usual] of PARSING_FLAGS) setFlagsFromString(isParsing ? thrifty : usual);
}
