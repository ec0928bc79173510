import { type ChildProcess, spawn } from "node:child_process";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { packagePath } from "../../../protocol/package.ts";
import {
  type Answer,
  type ChildMessage,
  type Command,
  FRAME_FD,
  FRAME_HEAD_BYTES,
  frameLengths,
  frameStart,
  type HostCalls,
  type Limits,
  NO_BYTES,
  type Outcome,
} from "../messages.ts";

export type Serve = (call: keyof HostCalls, request: object, payload: Uint8Array) => Promise<Answer>;

const WASM_PAGES_PER_MB = 16;
const MAX_WASM_MB = 4096;
const MAX_FRAME_BYTES = 16 << 20;
const KEPT_STDERR_CHARS = 4000;

/** The daemon's end of a session's process. It takes one command at a time. */
export class SessionProcess {
  /** Settles when Python has started. */
  readonly ready: Promise<unknown>;
  readonly exited: Promise<void>;
  readonly #child: ChildProcess;
  readonly #pipe: Duplex;
  readonly #serve: Serve;
  #waiting: { resolve(outcome: Outcome | null): void; reject(error: Error): void } | undefined;
  #ending: Error | undefined;
  #stderr = "";

  constructor(limits: Limits, serve: Serve) {
    this.#serve = serve;
    const dist = packagePath("dist");
    this.#child = spawn(
      process.execPath,
      [...nodeFlags(dist, limits), join(dist, "session.js"), JSON.stringify(limits)],
      {
        cwd: dist,
        env: {},
        stdio: ["pipe", "ignore", "pipe", "pipe"],
        windowsHide: true,
      },
    );
    this.ready = this.#nextOutcome();
    this.ready.catch(() => {});
    this.exited = new Promise((resolve) => {
      const end = (cause: string): void => {
        this.#ending = new Error(cause);
        this.#waiting?.reject(this.#ending);
        resolve();
      };
      this.#child.on("error", (error) => end(error.message));
      this.#child.on("close", (code, signal) => end(causeIn(this.#stderr) ?? `it ended with ${signal ?? code}`));
    });
    // A process that could not be spawned has no pipes.
    this.#pipe = this.#child.stdio?.[FRAME_FD] as Duplex;
    this.#child.stdin?.on("error", () => {});
    this.#child.stderr?.on("data", (text) => {
      this.#stderr = (this.#stderr + text).slice(0, KEPT_STDERR_CHARS);
    });
    if (this.#pipe) this.#listen().catch(() => this.kill());
  }

  get hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  /** Rejects with the cause if the process ends first. */
  command(command: Command): Promise<Outcome | null> {
    if (this.#ending) return Promise.reject(this.#ending);
    this.#send(command);
    return this.#nextOutcome();
  }

  interrupt(turn: number): void {
    this.#child.stdin?.write(Uint8Array.of(turn));
  }

  kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    this.#pipe?.destroy();
    return this.exited;
  }

  #nextOutcome(): Promise<Outcome | null> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  /** The child sends one frame and then waits, so a chunk never holds the start of the next. */
  async #listen(): Promise<void> {
    let frame: Buffer = Buffer.alloc(0);
    for await (const chunk of this.#pipe as AsyncIterable<Buffer>) {
      frame = Buffer.concat([frame, chunk]);
      if (frame.length < FRAME_HEAD_BYTES) continue;
      const { json, payload } = frameLengths(frame);
      if (json + payload > MAX_FRAME_BYTES) {
        this.#stderr = `it sent more than ${MAX_FRAME_BYTES >> 20} MB at once`;
        throw new Error(this.#stderr);
      }
      if (frame.length < FRAME_HEAD_BYTES + json + payload) continue;
      const message = JSON.parse(frame.toString("utf8", FRAME_HEAD_BYTES, FRAME_HEAD_BYTES + json)) as ChildMessage;
      if ("done" in message) this.#waiting?.resolve(message.done);
      else this.#answer(await this.#serve(message.call, message.request, frame.subarray(FRAME_HEAD_BYTES + json)));
      frame = Buffer.alloc(0);
    }
  }

  #answer(answer: Answer): void {
    if ("value" in answer && answer.value instanceof Uint8Array) this.#send({}, answer.value);
    else this.#send(answer);
  }

  #send(message: Command | Answer, payload: Uint8Array = NO_BYTES): void {
    this.#pipe.cork();
    this.#pipe.write(frameStart(message, payload));
    if (payload.length > 0) this.#pipe.write(payload);
    this.#pipe.uncork();
  }
}

function nodeFlags(dist: string, { session_memory_mb: memory }: Limits): string[] {
  return [
    process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
    `--allow-fs-read=${join(dist, "*")}`,
    "--allow-worker",
    "--disallow-code-generation-from-strings",
    "--no-warnings",
    `--wasm-max-mem-pages=${Math.min(memory, MAX_WASM_MB) * WASM_PAGES_PER_MB}`,
  ];
}

function causeIn(stderr: string): string | undefined {
  if (/call stack size/i.test(stderr)) return "recursion went too deep for its stack";
  if (/out of memory|memory limit/i.test(stderr)) return "it ran out of memory";
  const lines = stderr.trim().split("\n");
  return (lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.at(-1))?.slice(0, 300) || undefined;
}
