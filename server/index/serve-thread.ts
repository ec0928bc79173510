// The thread of one workspace's index.
import { parentPort, workerData } from "node:worker_threads";
import { replyOf } from "../workers/reply.ts";
import type { FromIndex, ToIndex } from "./messages.ts";
import { ask, questionNamed } from "./question.ts";
import { type IndexOptions, type Progress, WorkspaceIndex } from "./workspace-index.ts";

const PROGRESS_EVERY_MS: number = 150;

const send = (message: FromIndex): void => parentPort?.postMessage(message);
const index: WorkspaceIndex = new WorkspaceIndex(
  workerData as IndexOptions,
  {
    progress: progressReporter(),
    log: (message) => send({ type: "log", message }),
  },
  endThread,
);
const unanswered: Map<number, AbortController> = new Map();

/** The daemon logs an uncaught error, and starts a new thread for the next question. */
function endThread(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

/** Work that ends within one interval, as an edit's does, goes unreported. */
function progressReporter(): (progress: Progress) => void {
  let since: number | undefined;
  let hasReported = false;
  return (progress) => {
    const isOver = progress.done === progress.total;
    since ??= performance.now();
    if (isOver ? hasReported : performance.now() - since >= PROGRESS_EVERY_MS) {
      send({ type: "progress", progress });
      [since, hasReported] = [performance.now(), true];
    }
    if (isOver) [since, hasReported] = [undefined, false];
  };
}

async function answer({ id, name, input, waitMs }: ToIndex & { type: "ask" }): Promise<void> {
  const controller = new AbortController();
  unanswered.set(id, controller);
  const caveats: string[] = [];
  const patience = { waitMs, signal: controller.signal, caveat: (sentence: string) => void caveats.push(sentence) };
  const reply = await replyOf(() => ask(index, questionNamed(name), input as never, patience));
  unanswered.delete(id);
  send({ type: "reply", id, reply, caveats });
}

parentPort?.on("message", (message: ToIndex) => {
  if (message.type === "ask") void answer(message);
  else if (message.type === "cancel") unanswered.get(message.id)?.abort();
  else if (message.type === "close") void index.close().finally(() => send({ type: "closed" }));
  else if (message.lines) index.buffers.set(message.path, message.lines);
  else index.buffers.delete(message.path);
});
