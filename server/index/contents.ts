import { basename, join } from "node:path";
import { withSlashes } from "../../protocol/files.ts";
import type { Lines } from "../../protocol/lines.ts";
import { UNREADABLE } from "../files/source-file.ts";
import { statOf } from "../files/stamp.ts";
import { TimeSlice } from "../files/time-slice.ts";
import type { FileTree } from "../files/watch/file-tree.ts";
import { Graph } from "../graph/graph.ts";
import { Backlog } from "./backlog.ts";
import { Holders } from "./holders.ts";
import { BufferRecords } from "./records/buffers.ts";
import type { Job } from "./records/reader.ts";
import type { FileRecord } from "./records/record.ts";
import { isTransientFailure, type RecordStore } from "./records/store.ts";

const PARSE_RETRIES: number = 2;

/** The current record of each file of a work tree, an unsaved buffer's or else the disk's, and the graph that they make. */
export class Contents {
  readonly graph: Graph;
  /** By relative path, as are all the maps here. */
  readonly records: Map<string, FileRecord> = new Map();
  /** The buffers that the records were made from. */
  readonly overlaid: Map<string, Lines> = new Map();
  readonly holders: Holders = new Holders(this.records, this.overlaid);
  readonly buffers: BufferRecords;
  readonly backlog: Backlog;
  /** Grows whenever a record changes, and whenever the graph does. */
  version: number = 0;
  graphVersion: number = 0;
  /** Is told of every file that may have changed, even if only in its mode. */
  onSuspect: ((file: string) => void) | undefined;
  /** The files whose reading may have failed by chance, and at how many more updates each is tried. */
  private readonly retries: Map<string, number> = new Map();

  constructor(
    private readonly root: string,
    private readonly tree: FileTree,
    private readonly store: RecordStore,
    private readonly onProgress: () => void,
  ) {
    this.graph = new Graph(basename(root));
    this.buffers = new BufferRecords(root, store.reader);
    this.backlog = new Backlog(root, store);
  }

  /** How many files wait to be read. */
  get pending(): number {
    return this.backlog.size;
  }

  relative(path: string): string {
    return withSlashes(path.slice(this.root.length + 1));
  }

  /** With its outline and words, which a buffer's record lacks until they are asked for. */
  async wholeRecord(file: string): Promise<FileRecord | undefined> {
    const lines = this.overlaid.get(file);
    return lines ? this.buffers.whole(file, lines) : this.records.get(file);
  }

  /** Takes in the buffers and the versions that are known, and queues the rest. All paths are absolute. */
  async update(suspects: Set<string>, buffers: ReadonlyMap<string, Lines>): Promise<void> {
    for (const path of buffers.keys()) suspects.add(path);
    for (const file of [...this.overlaid.keys(), ...this.retries.keys()]) suspects.add(join(this.root, file));
    const slice = new TimeSlice();
    const jobs: Job[] = [];
    for (const path of suspects) {
      if (slice.isOver) await slice.next();
      const file = this.relative(path);
      this.onSuspect?.(file);
      const lines = buffers.get(path);
      if (lines && this.tree.admits(path)) await this.takeBuffer(file, lines);
      else jobs.push(...this.checkDisk(path, file));
    }
    this.store.read(jobs);
    this.onProgress();
  }

  private async takeBuffer(file: string, lines: Lines): Promise<void> {
    if (this.overlaid.get(file) === lines && !this.retries.has(file)) return;
    this.backlog.drop(file);
    this.set(file, await this.buffers.next(file, lines));
    this.overlaid.set(file, lines);
  }

  private checkDisk(path: string, file: string): Job[] {
    const stats = this.tree.has(path) ? statOf(path) : undefined;
    if (stats && this.backlog.isWaiting(file)) return [];
    const known = stats && this.store.find(this.root, file, stats);
    if (stats && !known) {
      const take = (record: FileRecord): void => this.set(file, record);
      return [this.backlog.add({ file, size: stats.size, isNew: !this.records.has(file) }, take, this.onProgress)];
    }
    this.backlog.drop(file);
    if (known !== this.records.get(file)) this.set(file, known);
    return [];
  }

  private set(file: string, record: FileRecord | undefined): void {
    const before = this.records.get(file);
    if (record?.summary) this.graph.setFile(file, record.summary);
    else if (before?.summary) this.graph.removeFile(file);
    if (record?.manifest !== undefined) this.graph.setManifest(file, record.manifest);
    else if (before?.manifest !== undefined) this.graph.removeManifest(file);
    if (record) this.records.set(file, record);
    else this.records.delete(file);
    if (!record) this.buffers.forget(file);
    this.overlaid.delete(file);
    this.holders.noteChange(file);
    this.version++;
    if ([before, record].some((each) => each?.summary || each?.manifest)) this.graphVersion++;
    const retries = record ? this.retriesAfter(file, record, before) : 0;
    if (retries > 0) this.retries.set(file, retries);
    else this.retries.delete(file);
  }

  /** A worker may have died of this very file, so that is not tried for ever. */
  private retriesAfter(file: string, record: FileRecord, before: FileRecord | undefined): number {
    if (!isTransientFailure(record)) return 0;
    if (record.skipped?.startsWith(UNREADABLE)) return Infinity;
    return before && isTransientFailure(before)
      ? Math.min(PARSE_RETRIES, (this.retries.get(file) ?? 0) - 1)
      : PARSE_RETRIES;
  }
}
