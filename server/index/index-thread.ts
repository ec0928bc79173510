import type { Worker } from "node:worker_threads";
import { messageOf } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { lineDeltaOf } from "../text/line-delta.ts";
import { resultOf, type TaskReply } from "../workers/reply.ts";
import { startThread } from "../workers/start-thread.ts";
import type { FromIndex, ToIndex } from "./messages.ts";
import type { Question } from "./question.ts";
import type { IndexListener, IndexOptions, Progress } from "./workspace-index.ts";

export interface AskOptions {
  /** How long to wait for indexing before answering from what exists. May be infinite. */
  readonly waitMs?: number | undefined;
  /** Gives up the question. Indexing goes on. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Is given each sentence on what the answer may lack, before the answer or its error. */
  readonly onCaveat?: ((sentence: string) => void) | undefined;
}

interface Waiter extends AskOptions {
  readonly root: string;
  settle(reply: TaskReply | Error): void;
}

interface Hosted {
  readonly listener: IndexListener;
  sentBuffers: ReadonlyMap<string, Lines>;
}

const USUAL_WAIT_MS: number = 20_000;
/** A thread that is this late with an answer is stuck, and is replaced. The next one starts from the cache. */
const GRACE_MS: number = 60_000;
const MAX_CLOSE_MS: number = 10_000;

/** The daemon's end of one repository's thread. If the thread dies, only the questions under way fail. */
export class IndexThread {
  readonly ended: Promise<void>;
  private readonly worker: Worker = startThread("indexer");
  private readonly hosted: Map<string, Hosted> = new Map();
  private readonly waiters: Map<number, Waiter> = new Map();
  /** Only the thread's reply disarms one, so that askers who give up cannot keep a stuck thread alive. */
  private readonly watchdogs: Map<number, NodeJS.Timeout> = new Map();
  private lastId: number = 0;
  private cause: string = "it was closed";

  constructor(private readonly log: (message: string) => void) {
    this.worker.on("message", (message: FromIndex) => this.receive(message));
    this.worker.on("error", (error: Error) => {
      this.cause = messageOf(error);
      log(`The index failed: ${error.stack}`);
    });
    this.ended = new Promise((resolve) => this.worker.once("exit", resolve)).then(() => {
      for (const watchdog of this.watchdogs.values()) clearTimeout(watchdog);
      for (const { root, settle } of this.waiters.values()) {
        settle(new Error(`The index of ${root} ended (${this.cause}); asking again starts a new one`));
      }
    });
  }

  isBusy(root: string): boolean {
    return [...this.waiters.values()].some((waiter) => waiter.root === root);
  }

  open(options: IndexOptions, listener: IndexListener): void {
    this.hosted.set(options.root, { listener, sentBuffers: new Map() });
    this.send({ type: "open", options });
  }

  /** Sends only what changed. Messages keep their order, so the next question sees it. */
  setBuffers(root: string, buffers: ReadonlyMap<string, Lines>): void {
    const hosted = this.hosted.get(root)!;
    for (const path of new Set([...hosted.sentBuffers.keys(), ...buffers.keys()])) {
      const [sent, lines] = [hosted.sentBuffers.get(path), buffers.get(path)];
      if (lines !== sent) this.send({ type: "buffer", root, path, delta: lines && lineDeltaOf(lines, sent) });
    }
    hosted.sentBuffers = buffers;
  }

  async ask<Input, Result>(
    root: string,
    { name }: Question<Input, Result>,
    input: Input,
    options: AskOptions,
  ): Promise<Result> {
    const { waitMs = USUAL_WAIT_MS, signal } = options;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    if (Number.isFinite(waitMs)) {
      const watchdog = setTimeout(() => this.endAsStuck(), waitMs + GRACE_MS);
      this.watchdogs.set(id, watchdog);
    }
    const cancel = (): void => {
      this.send({ type: "cancel", id });
      this.waiters.get(id)?.settle(new Error("The question was cancelled."));
    };
    signal?.addEventListener("abort", cancel);
    const reply = await new Promise<TaskReply | Error>((settle) => {
      this.waiters.set(id, { ...options, root, settle });
      this.send({ type: "ask", root, id, name, input, waitMs });
    });
    this.waiters.delete(id);
    signal?.removeEventListener("abort", cancel);
    return resultOf(reply) as Result;
  }

  /** The thread ends with its last index, once it has written the cache. */
  async close(root: string): Promise<void> {
    this.hosted.delete(root);
    this.send({ type: "close", root });
    if (this.hosted.size > 0) return;
    const timer = setTimeout(() => this.worker.terminate(), MAX_CLOSE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  private endAsStuck(): void {
    this.cause = "it stopped answering";
    this.log("The index stopped answering, and is replaced");
    void this.worker.terminate();
  }

  private send(message: ToIndex): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromIndex): void {
    if (message.type === "reply") {
      clearTimeout(this.watchdogs.get(message.id));
      this.watchdogs.delete(message.id);
      const waiter = this.waiters.get(message.id);
      for (const caveat of message.caveats) waiter?.onCaveat?.(caveat);
      waiter?.settle(message.reply);
    } else if (message.type === "log") this.hosted.get(message.root)?.listener.log(message.message);
    else if (message.type === "closed") void this.worker.terminate();
    else {
      this.hosted.get(message.root)?.listener.progress(message.progress);
      for (const { root, onProgress } of this.waiters.values())
        if (root === message.root) onProgress?.(message.progress);
    }
  }
}
