// The thread of one repository: an index for each of its work trees that is asked about, over one store of records.
import { parentPort } from "node:worker_threads";
import { applyLineDelta } from "../text/line-delta.ts";
import { replyOf } from "../workers/reply.ts";
import type { FromIndex, ToIndex } from "./messages.ts";
import { ask, questionNamed } from "./question.ts";
import { RecordStore } from "./records/store.ts";
import { type IndexOptions, type Progress, WorkspaceIndex } from "./workspace-index.ts";

const PROGRESS_EVERY_MS: number = 150;

const send = (message: FromIndex): void => parentPort?.postMessage(message);
const indexes: Map<string, WorkspaceIndex> = new Map();
const unanswered: Map<number, AbortController> = new Map();
let store: RecordStore | undefined;

function open(options: IndexOptions): void {
  const { root, cache } = options;
  const log = (message: string): void => send({ type: "log", root, message });
  store ??= new RecordStore(root, cache, log);
  indexes.set(root, new WorkspaceIndex(options, store, { progress: progressReporter(root), log }, endThread));
}

function close(root: string): void {
  const index = indexes.get(root);
  indexes.delete(root);
  if (indexes.size > 0) index?.close();
  else void store?.close().finally(() => send({ type: "closed" }));
}

/** The daemon logs an uncaught error, and starts a new thread for the next question. */
function endThread(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

/** Work that ends within one interval, as an edit's does, goes unreported. */
function progressReporter(root: string): (progress: Progress) => void {
  let since: number | undefined;
  let hasReported = false;
  return (progress) => {
    const isOver = progress.done === progress.total;
    since ??= performance.now();
    if (isOver ? hasReported : performance.now() - since >= PROGRESS_EVERY_MS) {
      send({ type: "progress", root, progress });
      [since, hasReported] = [performance.now(), true];
    }
    if (isOver) [since, hasReported] = [undefined, false];
  };
}

async function answer(
  { root, id, name, input, waitMs }: ToIndex & { type: "ask" },
  loading: Promise<unknown>,
): Promise<void> {
  const index = indexes.get(root)!;
  const controller = new AbortController();
  unanswered.set(id, controller);
  const caveats: string[] = [];
  const waitOptions = { waitMs, signal: controller.signal, caveat: (sentence: string) => void caveats.push(sentence) };
  await loading;
  const reply = await replyOf(() => ask(index, questionNamed(name), input as never, waitOptions));
  unanswered.delete(id);
  send({ type: "reply", id, reply, caveats });
}

function setBuffer({ root, path, delta }: ToIndex & { type: "buffer" }): void {
  const { buffers } = indexes.get(root)!;
  if (delta) buffers.set(path, applyLineDelta(delta, buffers.get(path)));
  else buffers.delete(path);
}

/** `loadQuestions` is called when the first is asked. */
export function serveIndexes(loadQuestions: () => Promise<unknown>): void {
  let loading: Promise<unknown> | undefined;
  parentPort?.on("message", (message: ToIndex) => {
    if (message.type === "ask") {
      loading ??= loadQuestions();
      void answer(message, loading);
    } else if (message.type === "buffer") setBuffer(message);
    else if (message.type === "cancel") unanswered.get(message.id)?.abort();
    else if (message.type === "open") open(message.options);
    else close(message.root);
  });
}
