import { groupBy } from "../../graph/queries/answer.ts";
import { detectLanguage } from "../../syntax/detect.ts";
import type { WorkerPool } from "../../workers/pool.ts";
import { tunedForParsing } from "../../workers/tuning.ts";
import { failedReading, type Reading, type ReadingJob, readFiles } from "./record.ts";

export interface SizedJob extends ReadingJob {
  readonly size: number;
}

/** Below this, starting a worker takes longer than parsing. Above it, the parser's memory is better left to one. */
const MAX_BYTES_IN_THREAD: number = 400_000;
const MAX_BYTES_FOR_ONE: number = 2_000_000;
const BATCH_BYTES: number = 200_000;
const BATCH_FILES: number = 100;

/** Reads the jobs' files, in the pool if that pays, and hands over each as it is done. */
export async function readAll<Job extends SizedJob>(
  root: string,
  jobs: readonly Job[],
  pool: WorkerPool,
  take: (job: Job, reading: Reading) => void,
): Promise<void> {
  const inPool = bytesOf(jobs) > MAX_BYTES_IN_THREAD;
  const read = async (batch: Job[]): Promise<void> => {
    const input = { root, jobs: batch.map(({ file, text }) => ({ file, text })) };
    const readings = await (inPool ? pool.run("readFiles", input) : readFiles(input)).catch(failedReading);
    if (Array.isArray(readings)) for (const [index, job] of batch.entries()) take(job, readings[index]!);
    else if (batch.length === 1) take(batch[0]!, readings);
    // A file that ends its worker must not take the rest of its batch along.
    else await Promise.all(batch.map((job) => read([job])));
  };
  const readBatches = (): Promise<unknown> => Promise.all(batches(jobs, pool.size).map(read));
  await (inPool ? tunedForParsing(readBatches) : readBatches());
  // Resolving comes next, and needs memory of its own.
  if (inPool) pool.endIdle();
}

/**
 * A lesser language goes to one worker whole, since each worker pays anew to load and optimise its grammar and rules.
 * So do the huge files, since a worker's memory grows to fit the largest that it meets. The rest come largest first,
 * so that the workers finish together.
 */
function batches<Job extends SizedJob>(jobs: readonly Job[], workers: number): Job[][] {
  const mostForOne = Math.min(bytesOf(jobs) / (2 * workers), MAX_BYTES_FOR_ONE);
  const languages = [...groupBy(jobs, ({ file }) => detectLanguage(file).id).values()];
  const all = languages.filter((own) => bytesOf(own) <= mostForOne).sort((a, b) => bytesOf(b) - bytesOf(a));
  const shared = languages.filter((own) => bytesOf(own) > mostForOne).flat();
  let bytes = Infinity;
  for (const job of shared.sort((a, b) => b.size - a.size)) {
    const room = job.size > BATCH_BYTES ? mostForOne : BATCH_BYTES;
    if (bytes >= room || all.at(-1)!.length >= BATCH_FILES) {
      all.push([]);
      bytes = 0;
    }
    all.at(-1)!.push(job);
    bytes += job.size;
  }
  return all;
}

function bytesOf(jobs: readonly SizedJob[]): number {
  return jobs.reduce((sum, { size }) => sum + size, 0);
}
