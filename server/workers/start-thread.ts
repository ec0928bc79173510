import { type ResourceLimits, Worker } from "node:worker_threads";
import { packagePath } from "../../protocol/package.ts";

/** What is made for one file dies with it, so a large nursery only adds to the peak. */
const THREAD_LIMITS: ResourceLimits = { maxYoungGenerationSizeMb: 12 };
const SPARE_MS: number = 2000;

/** By name, the threads that were started ahead and that nobody has taken yet. */
const spares: Map<string, Worker> = new Map();

/** Gives a thread that runs `NAME.entry.ts`. */
export function startThread(name: string): Worker {
  const spare = spares.get(name);
  spares.delete(name);
  return spare ?? new Worker(packagePath("dist", "thread.cjs"), { workerData: name, resourceLimits: THREAD_LIMITS });
}

/** Keeps a new thread for a `startThread` that may come in a moment. If none does, the thread ends. */
export function keepSpare(name: string, worker: Worker): void {
  const end = (): void => {
    if (spares.get(name) !== worker) return;
    spares.delete(name);
    void worker.terminate();
  };
  spares.set(name, worker.on("error", end));
  setTimeout(end, SPARE_MS).unref();
}
