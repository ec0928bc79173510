// One work tree's records and graph, kept in step with its disk and its buffers.
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { canBeWorkspace } from "../../protocol/workspace.ts";
import { denyMatcher } from "../files/deny.ts";
import { Head } from "../files/git/head.ts";
import { commitsBetween } from "../files/git/history.ts";
import { FileTree } from "../files/watch/file-tree.ts";
import { isSourcePath } from "../syntax/detect.ts";
import { Contents } from "./contents.ts";
import type { CacheOptions } from "./records/cache.ts";
import { ReadAhead } from "./records/read-ahead.ts";
import type { RecordStore } from "./records/store.ts";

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

/** These timers only do early what a question would do anyway. */
const QUIET_MS: number = 500;
const RESOLVE_SLICE_MS: number = 5;

export class WorkspaceIndex {
  readonly tree: FileTree;
  readonly contents: Contents;
  /** The editors' unsaved buffers by real path. Changes count from the next `catchUp`. */
  readonly buffers: Map<string, Lines> = new Map();
  /** When the graph last changed to match the work tree. */
  generatedAt: Date | undefined;
  graphSha: string | undefined;
  readonly head: Head;
  private running: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;
  private resolving: Promise<void> | undefined;
  /** What the latest pass saw. None before the first has ended, and while one is under way. */
  private seen: { head: string | undefined } | undefined;
  /** Until the first walk has ended. */
  private ahead: ReadAhead | undefined;
  private hasLoggedPolling: boolean = false;
  private generatedVersion: number = -1;
  private quietTimer: NodeJS.Timeout | undefined;
  private resolveTimer: NodeJS.Timeout | undefined;
  private readonly hasFile = (file: string): boolean | undefined =>
    this.generatedAt && (this.contents.records.has(file) || this.contents.backlog.has(file));

  constructor(
    readonly options: IndexOptions,
    readonly store: RecordStore,
    private readonly listener: IndexListener,
    /** A pass failed half-way, so changes may be lost and this index must not be asked again. */
    private readonly onBroken: (error: unknown) => void,
  ) {
    const { root, deny, maxFiles } = options;
    this.ahead = new ReadAhead(root, store);
    this.tree = new FileTree({
      root,
      maxSources: maxFiles,
      isSource: isSourcePath,
      // The home directory is only ever scanned for its code.
      isFollowed: canBeWorkspace(root) ? () => true : isSourcePath,
      isDenied: denyMatcher(deny),
      onSource: (path) => this.ahead?.note(this.contents.relative(path)),
      onEvent: () => this.catchUpWhenQuiet(),
    });
    this.contents = new Contents(root, this.tree, store, () => this.onProgress());
    this.head = new Head(root);
    store.owners.add(this.hasFile);
  }

  get progress(): Progress {
    const { records, backlog } = this.contents;
    const total = records.size + backlog.newFiles;
    return { done: Math.max(0, total - backlog.size), total };
  }

  /**
   * Settles once every write that finished before this call has either its record or a place in the backlog. Callers
   * that wait together share a pass.
   */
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
      while (
        // Each file still to come would undo some of the work.
        this.contents.backlog.codeFiles === 0 &&
        !this.contents.graph.settle(RESOLVE_SLICE_MS)
      );
    };
    this.resolving ??= resolve().finally(() => {
      this.resolving = undefined;
    });
    return this.resolving;
  }

  /** `caughtUp` says whether the asker had all that it waited for. */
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

  close(): void {
    clearTimeout(this.quietTimer);
    clearTimeout(this.resolveTimer);
    this.tree.close();
    this.store.owners.delete(this.hasFile);
  }

  private async pass(): Promise<void> {
    const { contents, tree, store } = this;
    const buffers = new Map(this.buffers);
    const [head, suspects] = await Promise.all([this.head.get(), tree.refresh(), store.loaded]);
    this.ahead = undefined;
    if (!this.generatedAt) this.graphSha = store.graphSha;
    this.seen = undefined;
    await contents.update(suspects, buffers);
    this.seen = { head };
    if (tree.pollingReason && !this.hasLoggedPolling) {
      this.hasLoggedPolling = true;
      this.listener.log(`Checking modification times for each question, since ${tree.pollingReason}`);
    }
    this.onProgress();
  }

  private onProgress(): void {
    const { contents, seen } = this;
    this.listener.progress(this.progress);
    if (!seen || contents.backlog.codeFiles > 0) return;
    this.resolveSoon();
    if (contents.pending > 0) return;
    if (!this.generatedAt) this.listener.log(`Indexed ${contents.records.size} files, and parsed ${this.store.parsed}`);
    if (contents.graphVersion !== this.generatedVersion) this.generatedAt = new Date();
    this.generatedVersion = contents.graphVersion;
    this.graphSha = seen.head;
    this.store.noteCommit(seen.head);
  }

  /** While someone types, resolving the edited file in full would only delay the next answer. */
  private resolveSoon(): void {
    const report = (error: unknown): void => this.listener.log(`Resolving failed: ${messageOf(error)}`);
    const resolve = (): void => void this.resolveAll().catch(report);
    if (!this.generatedAt) resolve();
    else if (this.contents.graph.pending > 0) {
      this.resolveTimer ??= setTimeout(resolve, QUIET_MS).unref();
      this.resolveTimer.refresh();
    }
  }

  private catchUpWhenQuiet(): void {
    this.quietTimer ??= setTimeout(() => this.catchUp().catch(() => {}), QUIET_MS).unref();
    this.quietTimer.refresh();
  }
}
