import { parentPort } from "node:worker_threads";
import { replyOf } from "../workers/reply.ts";
import { type TaskRequest, tasks } from "./tasks.ts";

parentPort?.on("message", async ({ name, input }: TaskRequest) => {
  parentPort?.postMessage(await replyOf(() => (tasks[name] as (input: unknown) => unknown)(input)));
});
