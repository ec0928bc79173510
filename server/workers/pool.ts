import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { resultOf, type TaskReply } from "./reply.ts";
import type { TaskRequest, Tasks } from "./serve.ts";
import { startThread } from "./start-thread.ts";

/** A worker holds its grammars, so an idle one is worth ending. */
const IDLE_MS: number = 5000;
const MAX_PARALLEL: number = 6;
const MAX_THREADS: number = 12;
/** About what starting a thread and loading a grammar costs. */
const PATIENCE_MS: number = 200;

interface TaskOptions {
  /** Aborting drops a waiting task, and ends the worker of a running one. */
  readonly signal?: AbortSignal | undefined;
  /** Someone waits for it, so it goes before background work and does not wait long behind any. */
  readonly urgent?: boolean;
  /** The tasks of one owner go to a thread of their own, which may keep state for them. They must not rely on it. */
  readonly owner?: object | undefined;
  /** How long the owner's first thread stays afterwards. */
  readonly idleMs?: number;
}

interface Job extends TaskOptions {
  readonly request: TaskRequest;
  settle(reply: TaskReply | Error): void;
}

interface Thread {
  readonly worker: Worker;
  owner: object | undefined;
  job?: Job | undefined;
  busySince: number;
  idleTimer?: NodeJS.Timeout;
}

export class WorkerPool<Known extends Tasks> {
  readonly size: number = Math.min(availableParallelism(), MAX_PARALLEL);
  private readonly threads: Set<Thread> = new Set();
  private readonly released: WeakSet<object> = new WeakSet();
  private waiting: Job[] = [];
  private retry: NodeJS.Timeout | undefined;

  /** `script` is the name of an entry file that serves the tasks. */
  constructor(private readonly script: string) {}

  async run<Name extends keyof Known & string>(
    name: Name,
    input: Parameters<Known[Name]>[0],
    options: TaskOptions = {},
  ): Promise<Awaited<ReturnType<Known[Name]>>> {
    const { signal, urgent } = options;
    signal?.throwIfAborted();
    const reply = await new Promise<TaskReply | Error>((resolve) => {
      const abort = (): void => this.cancel(job, signal?.reason);
      const job: Job = {
        ...options,
        request: { name, input },
        settle(outcome: TaskReply | Error): void {
          signal?.removeEventListener("abort", abort);
          resolve(outcome);
        },
      };
      signal?.addEventListener("abort", abort);
      this.waiting.splice(urgent ? this.waiting.findLastIndex((other) => other.urgent) + 1 : Infinity, 0, job);
      this.dispatch();
    });
    return resultOf(reply) as Awaited<ReturnType<Known[Name]>>;
  }

  /** Starts the threads for work that is about to come. */
  warmUp(): void {
    while (this.threads.size < this.size) this.rest(this.start(), IDLE_MS);
  }

  /** The owner has left, so its threads have nothing more to keep. */
  release(owner: object): void {
    this.released.add(owner);
    for (const thread of this.threadsOf(owner)) if (!thread.job) this.end(thread, new Error("Its owner has left."));
  }

  endIdle(): void {
    for (const thread of this.threads) if (!thread.job) this.end(thread, new Error("The worker was idle."));
  }

  dispose(): void {
    const reason = new Error("The daemon is stopping.");
    for (const job of this.waiting.splice(0)) job.settle(reason);
    for (const thread of this.threads) this.end(thread, reason);
  }

  private dispatch(): void {
    this.waiting = this.waiting.filter((job) => {
      const thread = this.threadFor(job);
      if (!thread) return true;
      clearTimeout(thread.idleTimer);
      Object.assign(thread, { job, owner: job.owner, busySince: performance.now() });
      thread.worker.ref();
      thread.worker.postMessage(job.request);
      return false;
    });
    clearTimeout(this.retry);
    if (this.waiting[0]?.urgent) this.retry = setTimeout(() => this.dispatch(), PATIENCE_MS / 4).unref();
  }

  private threadFor({ owner, urgent }: Job): Thread | undefined {
    const own = this.threadsOf(owner);
    const idle = own.find(({ job }) => !job);
    if (idle) return idle;
    const areAllSlow = urgent && own.every(({ busySince }) => performance.now() - busySince > PATIENCE_MS);
    if (own.length >= (owner ? 1 : this.size) && !areAllSlow) return undefined;
    return this.threads.size < MAX_THREADS ? this.start() : [...this.threads].find(({ job }) => !job);
  }

  private threadsOf(owner: object | undefined): Thread[] {
    return [...this.threads].filter((thread) => thread.owner === owner);
  }

  private start(): Thread {
    const worker = startThread(this.script);
    const thread: Thread = { worker, owner: undefined, busySince: 0 };
    worker.on("message", (reply: TaskReply) => {
      const { owner } = thread;
      const keepsState = this.threadsOf(owner)[0] === thread && !(owner && this.released.has(owner));
      const idleMs = (keepsState && thread.job?.idleMs) || IDLE_MS;
      thread.job?.settle(reply);
      thread.job = undefined;
      this.rest(thread, idleMs);
      this.dispatch();
    });
    worker.on("error", (error: Error) => this.end(thread, error));
    worker.on("exit", () => this.end(thread, new Error("A worker thread ended before its task did.")));
    this.threads.add(thread);
    return thread;
  }

  private rest(thread: Thread, idleMs: number): void {
    thread.worker.unref();
    thread.idleTimer = setTimeout(() => this.end(thread, new Error("The worker was idle.")), idleMs).unref();
  }

  private cancel(job: Job, reason: unknown): void {
    const error = reason instanceof Error ? reason : new Error("The task was cancelled.");
    this.waiting = this.waiting.filter((other) => other !== job);
    job.settle(error);
    for (const thread of this.threads) if (thread.job === job) this.end(thread, error);
  }

  private end(thread: Thread, reason: Error): void {
    if (!this.threads.delete(thread)) return;
    clearTimeout(thread.idleTimer);
    thread.job?.settle(reason);
    void thread.worker.terminate();
    this.dispatch();
  }
}
