// V8's defaults suit one long-lived thread. These suit several that each parse for a few seconds.
import { setFlagsFromString } from "node:v8";
import { IS_NODE_20, USUAL_BUDGET, USUAL_GROWTH } from "./start-flags.ts";

type Flag = readonly [thrifty: string, usual: string];

const PARSING_FLAGS: readonly Flag[] = [
  // One huge file would teach the collector that such objects last, and let the heap grow fourfold.
  ["--heap-growing-percent=30", USUAL_GROWTH],
  // A nursery that starts small is emptied many times before it has grown.
  ["--min-semi-space-size=4", "--min-semi-space-size=0"],
  ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
  // Many of the functions that a worker would optimise are barely warm.
  ...(IS_NODE_20 ? [["--interrupt-budget=540000", USUAL_BUDGET] as const] : []),
];

let isTunedForParsing: boolean = false;

export function tuneForParsing(isParsing: boolean): void {
  if (isParsing === isTunedForParsing) return;
  isTunedForParsing = isParsing;
  for (const [thrifty, usual] of PARSING_FLAGS) setFlagsFromString(isParsing ? thrifty : usual);
}
