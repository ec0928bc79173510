// One workspace's live graph. It has a thread to itself, so nothing here can hold up the daemon's loop.
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { denyMatcher } from "../files/deny.ts";
import { Head } from "../files/git/head.ts";
import { commitsBetween } from "../files/git/history.ts";
import { FileTree } from "../files/watch/file-tree.ts";
import { isSourcePath } from "../syntax/detect.ts";
import { WorkerPool } from "../workers/pool.ts";
import { Contents } from "./contents.ts";
import { type CacheOptions, GraphCache } from "./records/cache.ts";
import { isGraphInput, type Reading } from "./records/record.ts";

export interface IndexOptions {
  readonly root: string;
  readonly deny: readonly string[];
  readonly maxFiles: number;
  readonly cache: CacheOptions;
}

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface Freshness {
  status: "fresh" | "slight" | "stale" | "very_stale";
  commitsBehind: number | null;
  /** The commit at which the graph last matched the work tree. */
  graphSha: string | null;
  headSha: string | null;
  indexing?: Progress;
}

export interface IndexListener {
  /** Is called once more when nothing is left, with `done` equal to `total`. */
  progress(progress: Progress): void;
  log(message: string): void;
}

/** These timers only do early what a question or the close would do anyway. */
const QUIET_MS: number = 500;
const SAVE_DELAY_MS: number = 60_000;
const RESOLVE_SLICE_MS: number = 5;

export class WorkspaceIndex {
  readonly tree: FileTree;
  readonly contents: Contents;
  readonly pool: WorkerPool = new WorkerPool();
  /** The editors' unsaved buffers by real path. Changes count from the next `catchUp`. */
  readonly buffers: Map<string, Lines> = new Map();
  /** When the graph last changed to match the work tree. */
  generatedAt: Date | undefined;
  graphSha: string | undefined;
  private readonly head: Head;
  private readonly cache: GraphCache;
  private running: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;
  private resolving: Promise<void> | undefined;
  private saving: Promise<void> = Promise.resolve();
  /** What the cache held, until the first pass is over. */
  private unchecked: ReadonlyMap<string, Reading> | undefined;
  private savedChanges: number = 0;
  private quietTimer: NodeJS.Timeout | undefined;
  private saveTimer: NodeJS.Timeout | undefined;

  constructor(
    readonly options: IndexOptions,
    private readonly listener: IndexListener,
    /** A pass failed half-way, so changes may be lost and this index must not be asked again. */
    private readonly onBroken: (error: unknown) => void,
  ) {
    const { root, deny, maxFiles, cache } = options;
    const onEvent = (): void => this.catchUpWhenQuiet();
    this.tree = new FileTree({
      root,
      maxSources: maxFiles,
      isSource: isSourcePath,
      isFollowed: isGraphInput,
      isDenied: denyMatcher(deny),
      onEvent,
    });
    this.contents = new Contents(root, this.tree, this.pool, () => listener.progress(this.progress));
    this.head = new Head(root);
    this.cache = new GraphCache(root, cache, listener.log);
  }

  /** Settles once the graph holds every write that finished before this call. Callers that wait together share a pass. */
  catchUp(): Promise<void> {
    this.queued ??= this.running.then(() => {
      const pass = this.pass();
      this.running = pass.catch((error) => this.onBroken(error));
      this.queued = undefined;
      return pass;
    });
    return this.queued;
  }

  /** Resolves all edges, in slices. A question about a few symbols need not wait: it resolves what it needs. */
  resolveAll(): Promise<void> {
    const resolve = async (): Promise<void> => {
      do await nextTurn();
      while (this.contents.pending === 0 && !this.contents.graph.settle(RESOLVE_SLICE_MS));
    };
    this.resolving ??= resolve().finally(() => {
      this.resolving = undefined;
    });
    return this.resolving;
  }

  /** `caughtUp` says whether the asker's `catchUp` had settled. */
  async freshness(caughtUp: boolean): Promise<Freshness> {
    const graphSha = this.graphSha ?? null;
    if (caughtUp) return { status: "fresh", commitsBehind: graphSha === null ? null : 0, graphSha, headSha: graphSha };
    const indexing = this.progress;
    const share = this.generatedAt || this.contents.pending > 0 ? this.contents.pending / (indexing.total || 1) : 1;
    const headSha = (await this.head.get()) ?? null;
    const behind = graphSha && headSha ? await commitsBetween(this.options.root, graphSha, headSha) : undefined;
    const status = share <= 0.05 ? "slight" : share <= 0.5 ? "stale" : "very_stale";
    return { status, commitsBehind: behind ?? null, graphSha, headSha, indexing };
  }

  /** What was read so far is kept, even of an unfinished build. */
  async close(): Promise<void> {
    clearTimeout(this.quietTimer);
    this.tree.close();
    await this.save();
    this.pool.dispose();
  }

  get progress(): Progress {
    const { total, pending } = this.contents;
    return { done: total - pending, total };
  }

  private async pass(): Promise<void> {
    const { contents, tree } = this;
    const isFirst = this.generatedAt === undefined;
    const before = { parsed: contents.parsed, changes: contents.diskChanges, polling: tree.pollingReason };
    const buffers = new Map(this.buffers);
    const [head, cached, suspects] = await Promise.all([
      this.head.get(),
      isFirst ? this.cache.load() : undefined,
      tree.refresh(),
    ]);
    this.graphSha ??= cached?.graphSha;
    this.unchecked = cached?.readings;
    await contents.update(suspects, buffers, cached?.readings);
    this.unchecked = undefined;
    this.graphSha = head;
    if (isFirst || contents.parsed > before.parsed || contents.diskChanges > before.changes)
      this.generatedAt = new Date();
    if (isFirst)
      this.listener.log(`Indexed ${contents.total} files, ${contents.total - contents.parsed} from the cache`);
    if (tree.pollingReason && (isFirst || !before.polling)) {
      this.listener.log(`Checking modification times for each question, since ${tree.pollingReason}`);
    }
    if (cached && !cached.isWhole) contents.diskChanges++;
    this.afterPass(isFirst);
  }

  private afterPass(isFirst: boolean): void {
    const report = (error: unknown): void => this.listener.log(`Resolving failed: ${messageOf(error)}`);
    this.resolveAll().catch(report);
    if (this.contents.diskChanges === this.savedChanges) return;
    this.saveTimer ??= setTimeout(() => void this.save(), isFirst ? 0 : SAVE_DELAY_MS).unref();
  }

  private catchUpWhenQuiet(): void {
    this.quietTimer ??= setTimeout(() => this.catchUp().catch(() => {}), QUIET_MS).unref();
    this.quietTimer.refresh();
  }

  private save(): Promise<void> {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    this.saving = this.saving.then(() => {
      if (this.contents.diskChanges === this.savedChanges) return;
      this.savedChanges = this.contents.diskChanges;
      const readings = new Map([...(this.unchecked ?? []), ...this.contents.cacheable()]);
      return this.cache.save({ readings, graphSha: this.graphSha });
    });
    return this.saving;
  }
}
