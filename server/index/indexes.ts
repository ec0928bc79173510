// The daemon's way to the indexes: `live.service(indexesOf).ask(root, question, input)`. See question.ts.

import { join } from "node:path";
import type { Settings } from "../../protocol/config/settings.ts";
import { stateDirectory } from "../../protocol/config/state-directory.ts";
import { UserError } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { installedBuild } from "../../protocol/package.ts";
import { canBeWorkspace } from "../../protocol/workspace.ts";
import type { Log } from "../files/log.ts";
import { statOf } from "../files/stamp.ts";
import { fileLimitSetting } from "./file-limit.ts";
import { type AskOptions, IndexThread } from "./index-thread.ts";
import type { Question } from "./question.ts";
import { cacheKeyOf } from "./records/cache.ts";
import type { IndexOptions, Progress } from "./workspace-index.ts";

/** What the indexes need of the live state. */
interface Live {
  readonly settings: Pick<Settings, "workspace" | "daemon">;
  readonly denyList: readonly string[];
  readonly log: Log;
  unsavedBelow(directory: string): Map<string, Lines>;
}

/** Short work is not reported. Whatever is reported ends with `done` equal to `total`. */
type ProgressListener = (root: string, progress: Progress) => void;

export interface IndexAskOptions extends AskOptions {
  /** A scan may be of any folder, even one that is too large to be a workspace. */
  readonly isScan?: boolean;
}

interface OpenIndex {
  readonly thread: IndexThread;
  readonly repository: string;
  readonly idleTimer: NodeJS.Timeout;
  progress?: Progress;
}

const IDLE_MS: number = 10 * 60_000;
/** Each may hold a thread, and one of the user's 128 inotify instances. */
const MAX_INDEXES: number = 8;

export function indexesOf(live: Live): Indexes {
  return new Indexes(live);
}

export class Indexes {
  /** The least recently asked first. */
  private readonly open: Map<string, OpenIndex> = new Map();
  private readonly listeners: Set<ProgressListener> = new Set();
  private readonly build: string = installedBuild().hash;

  constructor(
    private readonly live: Live,
    private readonly idleMs: number = IDLE_MS,
  ) {}

  /** Starts the index of `root`, a real path, if need be. The answer reflects the disk and the buffers as they are now. */
  async ask<Input, Result>(
    root: string,
    question: Question<Input, Result>,
    input: Input,
    options: IndexAskOptions = {},
  ): Promise<Result> {
    requireFolder(root, options.isScan === true);
    const index = this.open.get(root) ?? this.start(root);
    this.open.delete(root);
    this.open.set(root, index);
    index.idleTimer.refresh();
    index.thread.setBuffers(root, this.live.unsavedBelow(root));
    return index.thread.ask(root, question, input, options);
  }

  /** The folders whose indexes are in memory. */
  get roots(): string[] {
    return [...this.open.keys()];
  }

  /** Gives the function that stops the listening. */
  onProgress(listener: ProgressListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  async dispose(): Promise<void> {
    await Promise.all(this.roots.map((root) => this.close(root)));
  }

  private start(root: string): OpenIndex {
    const spare = this.open.size >= MAX_INDEXES ? this.roots.find((other) => this.isAtRest(other)) : undefined;
    if (spare !== undefined) void this.close(spare);
    const report = (progress: Progress): void => {
      index.progress = progress;
      for (const listener of this.listeners) listener(root, progress);
    };
    const log = (message: string): void => this.live.log.info(`Index of ${root}: ${message}`);
    const closeIfIdle = (): unknown => (this.isAtRest(root) ? this.close(root) : index.idleTimer.refresh());
    const repository = cacheKeyOf(root);
    const sibling = [...this.open.values()].find((other) => other.repository === repository);
    const thread = sibling?.thread ?? new IndexThread(log);
    thread.open(this.optionsFor(root), { progress: report, log });
    const index: OpenIndex = { thread, repository, idleTimer: setTimeout(closeIfIdle, this.idleMs).unref() };
    void index.thread.ended.then(() => {
      clearTimeout(index.idleTimer);
      if (this.open.get(root) === index) this.open.delete(root);
      const { done = 0, total = 0 } = index.progress ?? {};
      if (done < total) report({ done: total, total });
    });
    return index;
  }

  private isAtRest(root: string): boolean {
    const index = this.open.get(root);
    return !index?.thread.isBusy(root) && index?.progress?.done === index?.progress?.total;
  }

  private async close(root: string): Promise<void> {
    const index = this.open.get(root);
    this.open.delete(root);
    clearTimeout(index?.idleTimer);
    await index?.thread.close(root);
  }

  private optionsFor(root: string): IndexOptions {
    const { workspace, daemon } = this.live.settings;
    const cache = {
      directory: join(stateDirectory(), "cache"),
      maxBytes: daemon.cache_max_mb * 2 ** 20,
      build: this.build,
    };
    return {
      root,
      deny: this.live.denyList,
      maxFiles: workspace[fileLimitSetting(root)],
      cache,
    };
  }
}

function requireFolder(root: string, isScan: boolean): void {
  const stats = statOf(root);
  if (!stats?.isDirectory()) {
    throw new UserError(
      `${root} ${stats ? "is not a directory" : "does not exist: the folder is gone, or never was there"}. Give a project's folder.`,
    );
  }
  if (!isScan && !canBeWorkspace(root))
    throw new UserError(`${root} holds too much to be a workspace. Give a project's folder.`);
}
