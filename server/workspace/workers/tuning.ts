// V8's defaults suit one long-lived thread. These suit several that each work for a few seconds.
import { setFlagsFromString } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";

/** What is made for one file dies with it, so a large nursery only adds to the peak. */
export const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };

interface Flag {
  readonly name: string;
  readonly usual: number;
  readonly thrifty: number;
}

/** Left to itself, a heap that one huge file has filled grows fourfold before it is next collected. */
const HEAP_FLAG: Flag = { name: "heap-growing-percent", usual: 0, thrifty: 30 };

/**
 * Each worker optimises the same functions anew, many of them barely warm: a third of a build's processor time.
 * Versions after Node 20 have a cheaper middle tier instead.
 */
const OPTIMISER_FLAGS: readonly Flag[] = [
  { name: "interrupt-budget", usual: 67_584, thrifty: 540_000 },
  { name: "max-inlined-bytecode-size", usual: 460, thrifty: 30 },
];

const FLAGS: readonly Flag[] = [HEAP_FLAG, ...(process.version.startsWith("v20.") ? OPTIMISER_FLAGS : [])];

export async function withThriftyEngine<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const { name, thrifty } of FLAGS) setFlagsFromString(`--${name}=${thrifty}`);
  try {
    return await work();
  } finally {
    for (const { name, usual } of FLAGS) setFlagsFromString(`--${name}=${usual}`);
  }
}
