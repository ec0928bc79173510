// The daemon's way to the symbol graphs: `live.service(indexesOf).ask(root, question, input)`. See question.ts.

import { join } from "node:path";
import { stateDirectory } from "../../protocol/config/state-directory.ts";
import { UserError } from "../../protocol/errors.ts";
import { installedBuild } from "../../protocol/package.ts";
import { canBeWorkspace } from "../../protocol/workspace.ts";
import { statOf } from "../files/stamp.ts";
import type { LiveState } from "../live/live-state.ts";
import { type AskOptions, IndexThread } from "./index-thread.ts";
import type { Question } from "./question.ts";
import type { IndexOptions, Progress } from "./workspace-index.ts";

/** Short work is not reported. Whatever is reported ends with `done` equal to `total`. */
type ProgressListener = (root: string, progress: Progress) => void;

interface OpenGraph {
  readonly thread: IndexThread;
  readonly idleTimer: NodeJS.Timeout;
  progress?: Progress;
}

const IDLE_MS: number = 10 * 60_000;
/** Each holds a thread, and one of the user's 128 inotify instances. */
const MAX_GRAPHS: number = 8;

export function indexesOf(live: LiveState): Indexes {
  return new Indexes(live);
}

export class Indexes {
  /** The least recently asked first. */
  private readonly open: Map<string, OpenGraph> = new Map();
  private readonly listeners: Set<ProgressListener> = new Set();
  private readonly build: string = installedBuild().hash;

  constructor(
    private readonly live: LiveState,
    private readonly idleMs: number = IDLE_MS,
  ) {}

  /** Starts the index of `root`, a real path, if need be. The answer reflects the disk and the buffers as they are now. */
  async ask<Input, Result>(
    root: string,
    question: Question<Input, Result>,
    input: Input,
    options: AskOptions = {},
  ): Promise<Result> {
    const graph = this.open.get(root) ?? this.start(root);
    this.open.delete(root);
    this.open.set(root, graph);
    graph.idleTimer.refresh();
    graph.thread.setBuffers(this.live.unsavedBelow(root));
    return graph.thread.ask(question, input, options);
  }

  /** The workspaces whose graphs are in memory. */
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

  private start(root: string): OpenGraph {
    requireWorkspace(root);
    const spare = this.open.size >= MAX_GRAPHS ? this.roots.find((other) => this.isAtRest(other)) : undefined;
    if (spare !== undefined) void this.close(spare);
    const report = (progress: Progress): void => {
      graph.progress = progress;
      for (const listener of this.listeners) listener(root, progress);
    };
    const log = (message: string): void => this.live.log.info(`Graph of ${root}: ${message}`);
    const closeIfIdle = (): unknown => (this.isAtRest(root) ? this.close(root) : graph.idleTimer.refresh());
    const graph: OpenGraph = {
      thread: new IndexThread(this.optionsFor(root), { progress: report, log }),
      idleTimer: setTimeout(closeIfIdle, this.idleMs).unref(),
    };
    void graph.thread.ended.then(() => {
      clearTimeout(graph.idleTimer);
      if (this.open.get(root) === graph) this.open.delete(root);
      const { done = 0, total = 0 } = graph.progress ?? {};
      if (done < total) report({ done: total, total });
    });
    return graph;
  }

  private isAtRest(root: string): boolean {
    const graph = this.open.get(root);
    return !graph?.thread.isBusy && graph?.progress?.done === graph?.progress?.total;
  }

  private async close(root: string): Promise<void> {
    const graph = this.open.get(root);
    this.open.delete(root);
    clearTimeout(graph?.idleTimer);
    await graph?.thread.close();
  }

  private optionsFor(root: string): IndexOptions {
    const { workspace, daemon } = this.live.settings;
    const cache = {
      directory: join(stateDirectory(), "cache"),
      maxBytes: daemon.cache_max_mb * 2 ** 20,
      build: this.build,
    };
    return { root, deny: this.live.denyList, maxFiles: workspace.graph_max_files, cache };
  }
}

function requireWorkspace(root: string): void {
  const stats = statOf(root);
  if (!stats?.isDirectory()) {
    throw new UserError(`${root} ${stats ? "is not a directory" : "does not exist"}. Give a project's folder.`);
  }
  if (!canBeWorkspace(root)) throw new UserError(`${root} holds too much to be a workspace. Give a project's folder.`);
}
