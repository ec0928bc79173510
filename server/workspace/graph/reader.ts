import type { WorkerPool } from "../workers/pool.ts";
import { withThriftyOptimiser } from "../workers/tuning.ts";
import { failedReading, type Reading, type ReadingJob, readFiles } from "./reading.ts";

export interface SizedJob extends ReadingJob {
  readonly size: number;
}

/** Below this, starting a worker takes longer than parsing. Above it, the parser's memory is better left to one. */
const MOST_BYTES_IN_THREAD: number = 400_000;
const BATCH_BYTES: number = 200_000;
const BATCH_FILES: number = 100;

/** Reads the jobs' files, in the pool if that pays, and hands over each as it is done. */
export async function readAll<Job extends SizedJob>(
  root: string,
  jobs: readonly Job[],
  pool: WorkerPool,
  take: (job: Job, reading: Reading) => void,
): Promise<void> {
  const inPool = jobs.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES_IN_THREAD;
  const read = async (batch: Job[]): Promise<void> => {
    const input = { root, jobs: batch.map(({ file, text }) => ({ file, text })) };
    const readings = await (inPool ? pool.run("readFiles", input) : readFiles(input)).catch(failedReading);
    if (Array.isArray(readings)) for (const [index, job] of batch.entries()) take(job, readings[index]!);
    else if (batch.length === 1) take(batch[0]!, readings);
    // A file that ends its worker must not take the rest of its batch along.
    else await Promise.all(batch.map((job) => read([job])));
  };
  const readBatches = (): Promise<unknown> => Promise.all(batches(jobs).map(read));
  await (inPool ? withThriftyOptimiser(readBatches) : readBatches());
}

/** The largest first, so that the workers finish together. */
function batches<Job extends SizedJob>(jobs: readonly Job[]): Job[][] {
  const all: Job[][] = [];
  let bytes = Infinity;
  for (const job of [...jobs].sort((a, b) => b.size - a.size)) {
    if (bytes >= BATCH_BYTES || all.at(-1)!.length >= BATCH_FILES) {
      all.push([]);
      bytes = 0;
    }
    all.at(-1)!.push(job);
    bytes += job.size;
  }
  return all;
}
