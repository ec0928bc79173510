// The queue of files to be read, and the workers that read it.
import { messageOf } from "../../../protocol/errors.ts";
import { groupBy } from "../../graph/queries/answer.ts";
import { detectLanguage, isCode } from "../../syntax/detect.ts";
import { WorkerPool } from "../../workers/pool.ts";
import { tuneForParsing } from "../../workers/tuning.ts";
import type { tasks } from "../worker.entry.ts";
import type { FileToRead, Read } from "./read-files.ts";
import { UNPARSED } from "./record.ts";

export interface Job extends FileToRead {
  /** From then on, a write to the file may be missed. */
  isStarted?: boolean;
  done(read: Read): void;
}

/** Below this, starting a worker takes longer than parsing. Above it, the parser's memory is better left to one. */
const MAX_BYTES_IN_THREAD: number = 400_000;
/** Questions wait while this thread parses. What takes longer is left to a worker. */
const MAX_MS_IN_THREAD: number = 1000;
const MAX_BYTES_FOR_ONE: number = 2_000_000;
const BATCH_BYTES: number = 200_000;
const BATCH_FILES: number = 100;
/** Finding the words of a file that is no code is this much quicker than parsing. */
const WORDS_SPEED: number = 10;
/** Of files that are no code, in one burst, so that a folder of data cannot take all memory. */
const MAX_TEXT_MB: number = 512;

export class Reader {
  readonly pool: WorkerPool<typeof tasks> = new WorkerPool("worker");
  private queue: Job[][] = [];
  private feeding: Promise<unknown> | undefined;
  /** Lets `feed` look at the queue again. */
  private wake: () => void = () => {};
  private textBytes: number = 0;
  private expectsMore: boolean = false;
  private isClosed: boolean = false;

  get hasQueue(): boolean {
    return this.queue.length > 0;
  }

  /** With `first`, the jobs go before all that wait. They may be among those. */
  add(jobs: readonly Job[], first: boolean = false): void {
    const waiting = jobs.filter(({ isStarted }) => !isStarted);
    if (waiting.length > 0) {
      this.expectsMore = false;
      if (costOf(waiting) <= MAX_BYTES_IN_THREAD) void this.readHere(waiting);
      else this.enqueue(waiting, first);
    }
    // The workers may have been warmed up in vain.
    if (!this.feeding) tuneForParsing(false);
  }

  /** However few they are, they go to the workers, which then stay for the rest. */
  addFirstOfMany(jobs: Job[]): void {
    if (jobs.length === 0) return;
    this.expectsMore = true;
    this.enqueue(jobs, false, (all) => cut(all, () => BATCH_BYTES));
  }

  warmUp(): void {
    if (this.isClosed) return;
    // Workers start under the flags that they work under, or their bytecode would not fit.
    tuneForParsing(true);
    this.pool.warmUp();
  }

  close(): void {
    this.isClosed = true;
    this.queue = [];
    this.pool.dispose();
    tuneForParsing(false);
  }

  private async readHere(jobs: readonly Job[]): Promise<void> {
    for (const job of jobs) job.isStarted = true;
    // A start from the cache parses nothing, and should not wait for the parser to load.
    const { readWithin } = await import("./read-files.ts");
    const reads = await readWithin(MAX_MS_IN_THREAD, jobs).catch(() => []);
    for (const [index, read] of reads.entries()) jobs[index]!.done(read);
    const rest = jobs.slice(reads.length);
    for (const job of rest) job.isStarted = false;
    if (rest.length > 0) this.enqueue(rest, true, (all) => [all.slice(0, 1), all.slice(1)]);
  }

  private enqueue(jobs: Job[], first: boolean, split = (all: Job[]): Job[][] => batches(all, this.pool.size)): void {
    if (this.isClosed) return;
    this.queue = first ? [...split(jobs), ...this.queue] : [...this.queue, ...split(jobs)];
    this.wake();
    this.feeding ??= this.feed();
  }

  /** Two batches for each worker are under way, so that none idles while this thread takes in the last. */
  private async feed(): Promise<void> {
    let running = 0;
    while (this.queue.length > 0 || running > 0) {
      // Once only text is left, the graph's thread resolves, and needs a worker's core and memory.
      const isOnlyText = this.queue.length > 0 && this.queue.every(([job]) => job && !isCode(job.file));
      if (this.queue.length > 0) tuneForParsing(!isOnlyText);
      const most = isOnlyText ? Math.max(1, this.pool.size - 1) : this.pool.size + 1;
      if (isOnlyText && running >= most) this.pool.endIdle();
      const batch = running < most ? this.queue.shift() : undefined;
      if (batch) {
        running++;
        void this.readInPool(this.takeUnstarted(batch)).finally(() => {
          running--;
          this.wake();
        });
      } else
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
    }
    tuneForParsing(false);
    this.feeding = undefined;
    this.textBytes = 0;
    // Resolving comes next, and needs memory of its own.
    if (!this.expectsMore) this.pool.endIdle();
  }

  /** The jobs of a batch that are still to be read. */
  private takeUnstarted(batch: readonly Job[]): Job[] {
    const jobs = batch.filter(({ isStarted }) => !isStarted);
    for (const job of jobs) job.isStarted = true;
    if (this.textBytes <= MAX_TEXT_MB * 2 ** 20) return jobs;
    const skipped = `beyond the first ${MAX_TEXT_MB} MB of text that is no code`;
    for (const job of jobs) if (!isCode(job.file)) job.done({ record: { skipped } });
    return jobs.filter(({ file }) => isCode(file));
  }

  private async readInPool(jobs: readonly Job[]): Promise<void> {
    if (jobs.length === 0) return;
    const input = jobs.map(({ root, file, size, text }) => ({ root, file, size, text }));
    const reads = await this.pool.run("readFiles", input).catch(messageOf);
    if (this.isClosed) return;
    if (typeof reads !== "string") {
      for (const [index, read] of reads.entries()) {
        if (read.record.words && !read.record.summary) this.textBytes += jobs[index]!.size;
        jobs[index]!.done(read);
      }
    } else if (jobs.length === 1) jobs[0]!.done({ record: { skipped: `${UNPARSED} (${reads})` } });
    // A file that ends its worker must not take the rest of its batch along.
    else await Promise.all(jobs.map((job) => this.readInPool([job])));
  }
}

/**
 * A lesser language goes to one worker whole, since each worker pays anew to load and optimise its grammar and rules.
 * So do the huge files, since a worker's memory grows to fit the largest that it meets. The rest come largest first,
 * so that the workers finish together. What is no code comes last, when the graph's thread is busy resolving,
 * and in few batches, since the worker then waits long for each next one.
 */
function batches(jobs: readonly Job[], workers: number): Job[][] {
  const code = jobs.filter(({ file }) => isCode(file));
  const mostForOne = Math.min(costOf(code) / (2 * workers), MAX_BYTES_FOR_ONE);
  const languages = [...groupBy(code, ({ file }) => detectLanguage(file).id).values()];
  const lesser = languages.filter((own) => costOf(own) <= mostForOne).sort((a, b) => costOf(b) - costOf(a));
  const shared = languages.filter((own) => costOf(own) > mostForOne).flat();
  shared.sort((a, b) => b.size - a.size);
  const others = jobs.filter(({ file }) => !isCode(file));
  return [
    ...lesser,
    ...cut(shared, ({ size }) => (size > BATCH_BYTES ? mostForOne : BATCH_BYTES)),
    ...cut(others, () => BATCH_BYTES * WORDS_SPEED, BATCH_FILES * WORDS_SPEED),
  ];
}

function cut(jobs: readonly Job[], roomFor: (job: Job) => number, mostFiles: number = BATCH_FILES): Job[][] {
  const all: Job[][] = [];
  let bytes = Infinity;
  for (const job of jobs) {
    if (bytes >= roomFor(job) || all.at(-1)!.length >= mostFiles) {
      all.push([]);
      bytes = 0;
    }
    all.at(-1)!.push(job);
    bytes += job.size;
  }
  return all;
}

/** In bytes of code to be parsed. */
export function costOf(jobs: Iterable<FileToRead>): number {
  let cost = 0;
  for (const { file, size } of jobs) cost += isCode(file) ? size : size / WORDS_SPEED;
  return cost;
}
