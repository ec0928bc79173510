import { basename, join } from "node:path";
import { withSlashes } from "../../protocol/files.ts";
import type { Lines } from "../../protocol/lines.ts";
import { LARGEST_SOURCE_BYTES, readSourceBytes, TOO_LARGE, UNREADABLE } from "../files/source-file.ts";
import { sameStamp, statOf, trustedStamp } from "../files/stamp.ts";
import { TimeSlice } from "../files/time-slice.ts";
import type { FileTree } from "../files/watch/file-tree.ts";
import { Graph } from "../graph/graph.ts";
import type { WorkerPool } from "../workers/pool.ts";
import { readAll, type SizedJob } from "./records/reader.ts";
import { digestOf, isGraphInput, type Reading, UNPARSED } from "./records/record.ts";

interface Job extends SizedJob {
  readonly lines?: Lines | undefined;
}

const PARSE_RETRIES: number = 2;

/** Keeps a graph fed with each file's current text: an unsaved buffer's, or else the disk's. */
export class Contents {
  readonly graph: Graph;
  /** By relative path, as are all the maps here. */
  readonly readings: Map<string, Reading> = new Map();
  /** The buffers that the graph was made from. */
  readonly overlaid: Map<string, Lines> = new Map();
  /** Files that are waiting to be read, and how many of those are new. */
  pending: number = 0;
  private pendingNew: number = 0;
  /** Running totals of the files parsed, and of the changes that the cache would want. */
  parsed: number = 0;
  diskChanges: number = 0;
  /** The files whose reading may have failed by chance, and at how many more updates each is tried. */
  private readonly retries: Map<string, number> = new Map();

  constructor(
    private readonly root: string,
    private readonly tree: FileTree,
    private readonly pool: WorkerPool,
    private readonly onProgress: () => void,
  ) {
    this.graph = new Graph(basename(root));
  }

  get total(): number {
    return this.readings.size + this.pendingNew;
  }

  relative(path: string): string {
    return withSlashes(path.slice(this.root.length + 1));
  }

  /** `suspects` and the keys of `buffers` are absolute. What `cached` holds of an unchanged file is not read again. */
  async update(
    suspects: Set<string>,
    buffers: ReadonlyMap<string, Lines>,
    cached?: Map<string, Reading>,
  ): Promise<void> {
    for (const path of buffers.keys()) if (isGraphInput(basename(path))) suspects.add(path);
    for (const file of [...this.overlaid.keys(), ...this.retries.keys()]) suspects.add(join(this.root, file));
    const slice = new TimeSlice();
    const jobs: Job[] = [];
    for (const path of suspects) {
      if (slice.isOver) await slice.next();
      const file = this.relative(path);
      const lines = buffers.get(path);
      const job = lines && this.tree.admits(path) ? this.checkBuffer(file, lines) : this.checkDisk(path, file, cached);
      if (job) jobs.push(job);
    }
    this.pending = jobs.length;
    this.pendingNew = jobs.filter(({ file }) => !this.readings.has(file)).length;
    if (jobs.length > 0) this.onProgress();
    await readAll(this.root, jobs, this.pool, (job, reading) => this.take(job, reading));
  }

  /** Never a buffer's, nor one that a parse short of time made. */
  cacheable(): Map<string, Reading> {
    return new Map([...this.readings].filter(([, { digest, summary }]) => digest !== undefined && !summary?.note));
  }

  private checkBuffer(file: string, lines: Lines): Job | undefined {
    if (this.overlaid.get(file) === lines && !this.retries.has(file)) return undefined;
    const text = lines.map((line) => `${line}\n`).join("");
    return { file, text, lines, size: text.length };
  }

  private checkDisk(path: string, file: string, cached: Map<string, Reading> | undefined): Job | undefined {
    const stats = this.tree.has(path) ? statOf(path) : undefined;
    if (!stats) return this.remove(file);
    const current = this.readings.get(file);
    if (stats.size > LARGEST_SOURCE_BYTES) {
      if (current?.digest !== undefined) this.diskChanges++;
      return void this.set(file, { skipped: TOO_LARGE });
    }
    const known = current ?? cached?.get(file);
    const stamp = trustedStamp(stats);
    const job = { file, size: stats.size };
    if (known?.digest === undefined) return job;
    if (!sameStamp(known.stamp, stamp)) {
      const bytes = readSourceBytes(path);
      if (typeof bytes === "string" || digestOf(bytes) !== known.digest) return job;
      if (stamp !== known.stamp) this.diskChanges++;
    }
    if (!current) this.set(file, known);
    if (stamp !== known.stamp) this.readings.set(file, { ...known, stamp });
    return undefined;
  }

  private take({ file, lines }: Job, reading: Reading): void {
    this.pending--;
    if (!this.readings.has(file)) this.pendingNew--;
    this.parsed++;
    if (reading.digest !== undefined) this.diskChanges++;
    this.set(file, reading);
    if (lines) this.overlaid.set(file, lines);
    this.onProgress();
  }

  private set(file: string, reading: Reading): void {
    const { summary, manifest } = reading;
    const before = this.readings.get(file);
    if (summary) this.graph.setFile(file, summary);
    else if (before?.summary) this.graph.removeFile(file);
    if (manifest !== undefined) this.graph.setManifest(file, manifest);
    else if (before?.manifest !== undefined) this.graph.removeManifest(file);
    this.readings.set(file, reading);
    this.overlaid.delete(file);
    const retries = this.retriesAfter(file, reading, before);
    if (retries > 0) this.retries.set(file, retries);
    else this.retries.delete(file);
  }

  /** A worker may have died of this very file, so that is not tried for ever. */
  private retriesAfter(file: string, { skipped }: Reading, before: Reading | undefined): number {
    if (skipped?.startsWith(UNREADABLE)) return Infinity;
    if (!skipped?.startsWith(UNPARSED)) return 0;
    return before?.skipped?.startsWith(UNPARSED) ? (this.retries.get(file) ?? 0) - 1 : PARSE_RETRIES;
  }

  private remove(file: string): undefined {
    if (!this.readings.has(file)) return;
    this.set(file, {});
    this.readings.delete(file);
    this.diskChanges++;
  }
}
