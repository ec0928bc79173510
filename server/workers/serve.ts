import { parentPort } from "node:worker_threads";
import { replyOf } from "./reply.ts";

/** By name. Inputs and results must survive structured cloning. */
export type Tasks = Record<string, (input: never) => unknown>;

export interface TaskRequest {
  readonly name: string;
  readonly input: unknown;
}

/** Makes this thread a pool's worker. */
export function serveTasks(tasks: Tasks): void {
  parentPort?.on("message", async ({ name, input }: TaskRequest) => {
    parentPort?.postMessage(await replyOf(() => tasks[name]!(input as never)));
  });
}
