// The records of one repository, for all its work trees. A version of a file is read once, whichever of them has it.
import type { Stats } from "node:fs";
import { join } from "node:path";
import { readTextBytes, UNREADABLE } from "../../files/source-file.ts";
import { statOf, trustedStamp } from "../../files/stamp.ts";
import { type CacheEntry, type CacheOptions, RecordCache } from "./cache.ts";
import type { Read } from "./read-files.ts";
import { type Job, Reader } from "./reader.ts";
import { digestOf, type FileRecord, UNPARSED } from "./record.ts";

interface Version {
  readonly record: FileRecord;
  /** Of the files on disk that are known to hold it, the latest first. */
  stamps: string[];
}

/** A work tree, which says of each file whether it still has one by that name. None while it does not know yet. */
export type Owner = (file: string) => boolean | undefined;

const MAX_STAMPS: number = 16;
const SAVE_DELAY_MS: number = 1000;
/** The cache only grows, until it holds this many entries for each that is of use. */
const MAX_WASTE: number = 2;

export class RecordStore {
  readonly reader: Reader = new Reader();
  readonly owners: Set<Owner> = new Set();
  /** Settles once the cache has been read. */
  readonly loaded: Promise<void>;
  /** How many times a file on disk has been parsed. */
  parsed: number = 0;
  /** Whether the cache held nothing that would spare the workers. False until it has been read. */
  wasEmpty: boolean = false;
  /** The commit at which a work tree last had all its records. */
  graphSha: string | undefined;
  /** By file, the latest first. */
  private readonly versions: Map<string, Version[]> = new Map();
  /** By file: the job that reads it, and those that wait to see whether its result is theirs too. */
  private readonly reading: Map<string, { leader: Job; followers: Job[] }> = new Map();
  private readonly cache: RecordCache;
  private unsaved: CacheEntry[] = [];
  private savedEntries: number = 0;
  private mustRewrite: boolean = false;
  private saving: Promise<void> = Promise.resolve();
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(root: string, options: CacheOptions, log: (message: string) => void) {
    this.cache = new RecordCache(root, options, log);
    this.loaded = this.load();
  }

  /** The record of a file as it is on disk now, if that version is known. */
  find(root: string, file: string, stats: Stats | undefined): FileRecord | undefined {
    const versions = this.versions.get(file);
    if (!versions) return undefined;
    const stamp = trustedStamp(stats);
    const stamped = stamp === undefined ? undefined : this.stamped(file, stamp);
    if (stamped || versions.every(({ record }) => !record.digest)) return stamped;
    const bytes = readTextBytes(join(root, file));
    const digest = typeof bytes === "string" ? undefined : digestOf(bytes);
    const record = digest && versions.find((version) => version.record.digest === digest)?.record;
    if (record && stamp) this.save({ file, stamps: [stamp], digest });
    return record || undefined;
  }

  stamped(file: string, stamp: string): FileRecord | undefined {
    return this.versions.get(file)?.find(({ stamps }) => stamps.includes(stamp))?.record;
  }

  /** Reads files on disk. */
  read(jobs: readonly Job[]): void {
    this.reader.add(this.leadersAmong(jobs));
  }

  /** As `read`, of the first files of many. */
  readAhead(jobs: readonly Job[]): void {
    this.reader.addFirstOfMany(this.leadersAmong(jobs.filter(({ file }) => !this.versions.has(file))));
  }

  private leadersAmong(jobs: readonly Job[]): Job[] {
    return jobs.flatMap((job) => {
      const under = this.reading.get(job.file);
      under?.followers.push(job);
      if (under) return [];
      const leader: Job = Object.assign(job, { done: this.leading(job.file, job.done) });
      this.reading.set(job.file, { leader, followers: [] });
      return leader;
    });
  }

  /** Starts the workers, if neither the cache nor another work tree has records that would spare their work. */
  async warmUp(): Promise<void> {
    if (this.cache.exists) await this.loaded;
    if (this.versions.size === 0) this.reader.warmUp();
  }

  /** Lets these files jump the queue. */
  hurry(files: Iterable<string>): void {
    const leaders = [...files].flatMap((file) => this.reading.get(file)?.leader ?? []);
    this.reader.add(leaders, true);
  }

  /** What was read so far is kept, even of an unfinished build. */
  async close(): Promise<void> {
    this.reader.close();
    await this.flush();
  }

  noteCommit(graphSha: string | undefined): void {
    if (graphSha === this.graphSha) return;
    this.graphSha = graphSha;
    this.saveTimer ??= setTimeout(() => void this.flush(), SAVE_DELAY_MS).unref();
  }

  private leading(file: string, done: Job["done"]): Job["done"] {
    return (read: Read): void => {
      const { record, stamp } = read;
      const { followers } = this.reading.get(file)!;
      this.reading.delete(file);
      if (record.outline) this.parsed++;
      if (!isTransientFailure(record) && (stamp || record.digest))
        this.save({ file, stamps: stamp ? [stamp] : [], record });
      done(read);
      const others = followers.filter((job) => {
        const same = this.find(job.root, file, statOf(join(job.root, file)));
        if (same) job.done({ record: same });
        return !same;
      });
      this.read(others);
    };
  }

  private async load(): Promise<void> {
    const { entries, graphSha, isWhole } = await this.cache.load();
    for (const entry of entries) this.keep(entry, Infinity);
    this.wasEmpty = entries.length === 0;
    this.graphSha = graphSha;
    this.savedEntries = entries.length;
    this.mustRewrite = !isWhole;
  }

  /** Besides each work tree's version, one more stays: switching back to a branch then parses nothing. */
  private keep(
    { file, stamps, record, digest = record?.digest }: CacheEntry,
    most: number = this.owners.size + 1,
  ): void {
    const versions = this.versions.get(file) ?? [];
    const known = digest === undefined ? undefined : versions.find((version) => version.record.digest === digest);
    const version = known ?? (record && { record, stamps: [] });
    if (!version) return;
    version.stamps = [...stamps, ...version.stamps].slice(0, MAX_STAMPS);
    this.versions.set(file, [version, ...versions.filter((other) => other !== version)].slice(0, most));
  }

  private save(entry: CacheEntry): void {
    this.keep(entry);
    // What a parse short of time made may come out better in the next daemon.
    if (!entry.record?.outline?.note) this.unsaved.push(entry);
    this.saveTimer ??= setTimeout(() => void this.flush(), SAVE_DELAY_MS).unref();
  }

  private flush(): Promise<void> {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    this.saving = this.saving.then(async () => {
      await this.loaded;
      this.forgetGoneFiles();
      const isWasteful =
        this.savedEntries + this.unsaved.length > MAX_WASTE * (this.versions.size + 50) * (this.owners.size || 1);
      const rewrites = this.mustRewrite || isWasteful;
      const entries = rewrites ? this.entries() : this.unsaved;
      this.unsaved = [];
      this.savedEntries = entries.length + (rewrites ? 0 : this.savedEntries);
      this.mustRewrite = !(await this.cache.write(entries, this.graphSha, rewrites));
    });
    return this.saving;
  }

  private forgetGoneFiles(): void {
    const owners = [...this.owners];
    for (const file of this.versions.keys()) {
      if (owners.length > 0 && owners.every((has) => has(file) === false)) this.versions.delete(file);
    }
  }

  private entries(): CacheEntry[] {
    return [...this.versions].flatMap(([file, versions]) =>
      versions
        .slice(0, this.owners.size || 1)
        .flatMap((version) => (version.record.outline?.note ? [] : { file, ...version }))
        .reverse(),
    );
  }
}

/** Such a failure may pass without any change to the file. */
export function isTransientFailure({ skipped }: FileRecord): boolean {
  return skipped?.startsWith(UNREADABLE) === true || skipped?.startsWith(UNPARSED) === true;
}
