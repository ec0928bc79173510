// V8's defaults suit one long-lived thread. These suit several that each work for a few seconds.
import { setFlagsFromString } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";

/** What is made for one file dies with it, so a large nursery only adds to the peak. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

/** Node 20's flags, each with its default and the thrifty value. Later versions have a cheaper middle tier instead. */
const OPTIMISER_FLAGS: readonly { name: string; usual: number; thrifty: number }[] = process.version.startsWith("v20.")
  ? [
      { name: "interrupt-budget", usual: 67_584, thrifty: 540_000 },
      { name: "max-inlined-bytecode-size", usual: 460, thrifty: 30 },
    ]
  : [];

/** Each worker optimises the same functions anew, many of them barely warm: a third of a build's processor time. */
export async function withThriftyOptimiser<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const { name, thrifty } of OPTIMISER_FLAGS) setFlagsFromString(`--${name}=${thrifty}`);
  try {
    return await work();
  } finally {
    for (const { name, usual } of OPTIMISER_FLAGS) setFlagsFromString(`--${name}=${usual}`);
  }
}
