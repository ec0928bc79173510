import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../protocol/package.ts";
import type { TaskInput, TaskName, TaskRequest, TaskResult } from "../answers/tasks.ts";
import { resultOf, type TaskReply } from "./reply.ts";
import { THREAD_LIMITS } from "./tuning.ts";

/** A worker holds its grammars, so an idle one is worth ending. */
const IDLE_MS: number = 5000;
const MAX_WORKERS: number = 6;

interface TaskOptions {
  /** Aborting drops a waiting task, and ends the worker of a running one. */
  signal?: AbortSignal | undefined;
  /** Someone waits for it, so it goes before background work. */
  urgent?: boolean;
}

interface Job {
  request: TaskRequest;
  settle(reply: TaskReply | Error): void;
}

interface Slot {
  worker: Worker;
  job?: Job | undefined;
  idleTimer?: NodeJS.Timeout;
}

/** Threads that start when there is work and end when there is none. A worker that dies fails its own task only. */
export class WorkerPool {
  readonly size: number = Math.min(availableParallelism(), MAX_WORKERS);
  private readonly slots: Set<Slot> = new Set();
  private waiting: Job[] = [];

  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions = {},
  ): Promise<TaskResult<Name>> {
    const { signal, urgent } = options;
    signal?.throwIfAborted();
    const reply = await new Promise<TaskReply | Error>((resolve) => {
      const abort = (): void => this.cancel(job, signal?.reason);
      const job: Job = {
        request: { name, input },
        settle(outcome: TaskReply | Error): void {
          signal?.removeEventListener("abort", abort);
          resolve(outcome);
        },
      };
      signal?.addEventListener("abort", abort);
      if (urgent) this.waiting.unshift(job);
      else this.waiting.push(job);
      this.dispatch();
    });
    return resultOf(reply) as TaskResult<Name>;
  }

  endIdle(): void {
    for (const slot of this.slots) if (!slot.job) this.end(slot, new Error("The worker was idle."));
  }

  dispose(): void {
    const reason = new Error("The daemon is stopping.");
    for (const job of this.waiting.splice(0)) job.settle(reason);
    for (const slot of this.slots) this.end(slot, reason);
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const slot = [...this.slots].find(({ job }) => !job) ?? (this.slots.size < this.size ? this.start() : undefined);
      if (!slot) return;
      clearTimeout(slot.idleTimer);
      slot.job = this.waiting.shift()!;
      slot.worker.ref();
      slot.worker.postMessage(slot.job.request);
    }
  }

  private start(): Slot {
    const slot: Slot = { worker: new Worker(packagePath("dist", "worker.js"), { resourceLimits: THREAD_LIMITS }) };
    slot.worker.on("message", (reply: TaskReply) => {
      slot.job?.settle(reply);
      slot.job = undefined;
      slot.worker.unref();
      slot.idleTimer = setTimeout(() => this.end(slot, new Error("The worker was idle.")), IDLE_MS).unref();
      this.dispatch();
    });
    slot.worker.on("error", (error: Error) => this.end(slot, error));
    slot.worker.on("exit", () => this.end(slot, new Error("A worker thread ended before its task did.")));
    this.slots.add(slot);
    return slot;
  }

  private cancel(job: Job, reason: unknown): void {
    const error = reason instanceof Error ? reason : new Error("The task was cancelled.");
    this.waiting = this.waiting.filter((other) => other !== job);
    job.settle(error);
    for (const slot of this.slots) if (slot.job === job) this.end(slot, error);
  }

  private end(slot: Slot, reason: Error): void {
    if (!this.slots.delete(slot)) return;
    clearTimeout(slot.idleTimer);
    slot.job?.settle(reason);
    void slot.worker.terminate();
    this.dispatch();
  }
}
