// V8's defaults suit one long-lived thread. These suit several that each work for a few seconds.
import { setFlagsFromString } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";

/** What is made for one file dies with it, so a large nursery only adds to the peak. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

type Flag = readonly [thrifty: string, usual: string];

/** Later versions have a cheap middle tier, and need no help. */
const onNode20 = (flag: Flag): Flag[] => (process.version.startsWith("v20.") ? [flag] : []);

/** Optimised code comes sooner with less inlined into it. */
const LESS_INLINING: Flag[] = onNode20(["--max-inlined-bytecode-size=30", "--max-inlined-bytecode-size=460"]);

const THRIFTY_FLAGS = {
  resolving: LESS_INLINING,
  parsing: [
    // One huge file would teach the collector that such objects last, and let the heap grow fourfold.
    ["--heap-growing-percent=30", "--heap-growing-percent=0"],
    ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
    // Each worker optimises the same functions anew, many of them barely warm.
    ...onNode20(["--interrupt-budget=540000", "--interrupt-budget=67584"]),
    ...LESS_INLINING,
  ],
} as const satisfies Record<string, readonly Flag[]>;

export async function tunedFor<Result>(
  phase: keyof typeof THRIFTY_FLAGS,
  work: () => Promise<Result>,
): Promise<Result> {
  for (const [thrifty] of THRIFTY_FLAGS[phase]) setFlagsFromString(thrifty);
  try {
    return await work();
  } finally {
    for (const [, usual] of THRIFTY_FLAGS[phase]) setFlagsFromString(usual);
  }
}
