// The files of a work tree that wait for their records, and the wait for those that a question needs.
import { join } from "node:path";
import { decode } from "../../protocol/encoding.ts";
import { readTextBytes } from "../files/source-file.ts";
import { TimeSlice } from "../files/time-slice.ts";
import { isCode } from "../syntax/detect.ts";
import { costOf, type Job } from "./records/reader.ts";
import type { FileRecord } from "./records/record.ts";
import type { RecordStore } from "./records/store.ts";

/** Which files a question must have. With neither set, that is all of them. */
export interface FileNeed {
  readonly files?: (file: string) => boolean;
  /** Those that hold any of these. */
  readonly words?: readonly string[];
}

interface Entry {
  readonly job: Job;
  readonly isNew: boolean;
  readonly isCode: boolean;
  /** The words that it was searched for in vain. */
  searched?: ReadonlySet<string>;
  readonly over: Promise<void>;
  end(): void;
}

/** About a second of parsing. A complete answer is worth that wait. */
const LITTLE_LEFT_BYTES: number = 2_000_000;

export class Backlog {
  /** How many of the files have no earlier record, and how many are code. */
  newFiles: number = 0;
  codeFiles: number = 0;
  private readonly entries: Map<string, Entry> = new Map();
  private cost: number = 0;

  constructor(
    private readonly root: string,
    private readonly store: RecordStore,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  has(file: string): boolean {
    return this.entries.has(file);
  }

  files(): Iterable<string> {
    return this.entries.keys();
  }

  /** Whether the file will be read as it is now, or later. */
  isWaiting(file: string): boolean {
    const job = this.entries.get(file)?.job;
    return job !== undefined && !job.isStarted;
  }

  /** Gives the job for the store. A file that changed while it was read gets both records, in order. */
  add(
    { file, size, isNew }: { file: string; size: number; isNew: boolean },
    take: (record: FileRecord) => void,
    onProgress: () => void,
  ): Job {
    const job: Job = {
      root: this.root,
      file,
      size,
      isStarted: false,
      done: ({ record }) => {
        if (this.entries.has(file)) take(record);
        if (this.entries.get(file) === entry) this.drop(file);
        entry.end();
        onProgress();
      },
    };
    let end = (): void => {};
    const over = new Promise<void>((resolve) => {
      end = resolve;
    });
    const entry: Entry = { job, isNew, isCode: isCode(file), over, end };
    this.count(this.entries.get(file), -1);
    this.count(entry, 1);
    this.entries.set(file, entry);
    return job;
  }

  drop(file: string): void {
    const entry = this.entries.get(file);
    this.entries.delete(file);
    this.count(entry, -1);
    entry?.end();
  }

  /** Settles once the files have their records. They are read before all others. */
  async until({ files, words }: FileNeed, signal: AbortSignal): Promise<void> {
    let needed = [...this.entries.values()];
    if ((files || words) && this.cost > LITTLE_LEFT_BYTES) {
      const named = needed.filter(({ job }) => files?.(job.file));
      this.hurry(named);
      needed = [...named, ...(words ? await this.holding(needed, words, signal) : [])];
    }
    await Promise.all(needed.map(({ over }) => over));
  }

  /** Searching the bytes takes a fiftieth of the time that parsing them does. */
  private async holding(entries: readonly Entry[], words: readonly string[], signal: AbortSignal): Promise<Entry[]> {
    const slice = new TimeSlice(signal);
    const searched = new Set(words);
    const found: Entry[] = [];
    for (const entry of entries) {
      if (slice.isOver) await slice.next();
      if (this.entries.get(entry.job.file) !== entry || words.every((word) => entry.searched?.has(word))) continue;
      const bytes = readTextBytes(join(this.root, entry.job.file));
      const text = typeof bytes === "string" ? "" : decode(bytes);
      if (words.some((word) => text.includes(word))) found.push(entry);
      else entry.searched = searched;
    }
    this.hurry(found);
    return found;
  }

  private hurry(entries: readonly Entry[]): void {
    this.store.hurry(entries.map(({ job }) => job.file));
  }

  private count(entry: Entry | undefined, sign: number): void {
    if (!entry) return;
    this.cost += sign * costOf([entry.job]);
    if (entry.isNew) this.newFiles += sign;
    if (entry.isCode) this.codeFiles += sign;
  }
}
