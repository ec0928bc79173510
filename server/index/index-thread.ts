import { Worker } from "node:worker_threads";
import { messageOf } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { packagePath } from "../../protocol/package.ts";
import { resultOf, type TaskReply } from "../workers/reply.ts";
import { THREAD_LIMITS } from "../workers/tuning.ts";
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
  settle(reply: TaskReply | Error): void;
}

const USUAL_WAIT_MS: number = 20_000;
/** A thread that is this late with an answer is stuck, and is replaced. */
const GRACE_MS: number = 120_000;
const LONGEST_CLOSE_MS: number = 10_000;

/** The daemon's end of one index. If the thread dies, only the questions under way fail. */
export class IndexThread {
  readonly ended: Promise<void>;
  private readonly worker: Worker;
  private readonly waiters: Map<number, Waiter> = new Map();
  private sentBuffers: ReadonlyMap<string, Lines> = new Map();
  private lastId: number = 0;
  private cause: string = "it was closed";

  constructor(
    options: IndexOptions,
    private readonly listener: IndexListener,
  ) {
    this.worker = new Worker(packagePath("dist", "indexer.js"), { workerData: options, resourceLimits: THREAD_LIMITS });
    this.worker.on("message", (message: FromIndex) => this.receive(message));
    this.worker.on("error", (error: Error) => {
      this.cause = messageOf(error);
      listener.log(`The index failed: ${error.stack}`);
    });
    this.ended = new Promise((resolve) => this.worker.once("exit", resolve)).then(() => {
      const error = new Error(`The index of ${options.root} ended (${this.cause}); asking again starts a new one`);
      for (const waiter of this.waiters.values()) waiter.settle(error);
    });
  }

  get isBusy(): boolean {
    return this.waiters.size > 0;
  }

  /** Sends only what changed. Messages keep their order, so the next question sees it. */
  setBuffers(buffers: ReadonlyMap<string, Lines>): void {
    for (const path of new Set([...this.sentBuffers.keys(), ...buffers.keys()])) {
      const lines = buffers.get(path);
      if (lines !== this.sentBuffers.get(path)) this.send({ type: "buffer", path, lines });
    }
    this.sentBuffers = buffers;
  }

  async ask<Input, Result>(question: Question<Input, Result>, input: Input, options: AskOptions): Promise<Result> {
    const { waitMs = USUAL_WAIT_MS, signal } = options;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const watchdog = Number.isFinite(waitMs) ? setTimeout(() => this.endAsStuck(), waitMs + GRACE_MS) : undefined;
    const cancel = (): void => {
      this.send({ type: "cancel", id });
      this.waiters.get(id)?.settle(new Error("The question was cancelled."));
    };
    signal?.addEventListener("abort", cancel);
    const reply = await new Promise<TaskReply | Error>((settle) => {
      this.waiters.set(id, { ...options, settle });
      this.send({ type: "ask", id, name: question.name, input, waitMs });
    });
    this.waiters.delete(id);
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", cancel);
    return resultOf(reply) as Result;
  }

  /** Lets it write its cache first. */
  async close(): Promise<void> {
    this.send({ type: "close" });
    const timer = setTimeout(() => this.worker.terminate(), LONGEST_CLOSE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  private endAsStuck(): void {
    this.cause = "it stopped answering";
    this.listener.log("The index stopped answering, and is replaced");
    void this.worker.terminate();
  }

  private send(message: ToIndex): void {
    this.worker.postMessage(message);
  }

  private receive(message: FromIndex): void {
    if (message.type === "reply") {
      const waiter = this.waiters.get(message.id);
      for (const caveat of message.caveats) waiter?.onCaveat?.(caveat);
      waiter?.settle(message.reply);
    } else if (message.type === "log") this.listener.log(message.message);
    else if (message.type === "closed") void this.worker.terminate();
    else {
      this.listener.progress(message.progress);
      for (const { onProgress } of this.waiters.values()) onProgress?.(message.progress);
    }
  }
}
