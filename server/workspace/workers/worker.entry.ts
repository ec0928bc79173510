import { parentPort } from "node:worker_threads";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import { type TaskReply, type TaskRequest, tasks } from "./tasks.ts";

async function perform({ name, input }: TaskRequest): Promise<TaskReply> {
  try {
    return { result: await (tasks[name] as (input: unknown) => unknown)(input) };
  } catch (error) {
    return { error: messageOf(error), isUserError: error instanceof UserError };
  }
}

parentPort?.on("message", async (request: TaskRequest) => parentPort?.postMessage(await perform(request)));
