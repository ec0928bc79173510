import { timerDelay } from "../../../protocol/clock.ts";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import type { Outcome } from "../messages.ts";
import { SessionProcess } from "./process.ts";
import { HostServices, type Owner, type RunContext } from "./services.ts";

interface RunReply {
  result: unknown;
  output: string;
  error: string | null;
  duration_ms: number;
  warnings?: string[];
}

interface HistoryEntry {
  code: string;
  error: string | null;
  duration_ms: number;
}

/** How long an interrupted run has to stop before its process is killed, and how often it is asked meanwhile. */
const GRACE_MS = 3000;
const REMINDER_MS = 250;
const KEPT_RUNS = 1000;
const KEPT_CODE_CHARS = 20_000;
const VARIABLES_GONE = "The session's variables are gone; it can be used again.";

/** A Python namespace and its history. Its process is replaced if that ends. */
export class Session {
  readonly createdAt = new Date();
  readonly history: HistoryEntry[] = [];
  readonly #owner: Owner;
  readonly #services: HostServices;
  readonly #closing = new AbortController();
  #process: SessionProcess;
  #run: RunContext = {
    signal: this.#closing.signal,
    toolNames: [],
    callTool: async () => {},
    findSources: async () => ({ sources: [], caveats: [] }),
  };
  #queue: Promise<unknown> = Promise.resolve();
  #turn = 0;

  /** Python starts in the background, while the agent writes its first code. */
  constructor(
    readonly id: string,
    readonly description: string,
    owner: Owner,
  ) {
    this.#owner = owner;
    this.#services = new HostServices(owner);
    this.#process = this.#start();
  }

  run(code: string, context: RunContext): Promise<RunReply> {
    return this.#inTurn(async () => {
      const notes = this.#process.hasEnded ? [`The session's process had ended. ${VARIABLES_GONE}`] : [];
      await this.#started();
      context.signal.throwIfAborted();
      const start = performance.now();
      const { result, output, error, warnings } = await this.#execute(code, context);
      const duration_ms = Math.round(performance.now() - start);
      if (this.history.push({ code: code.slice(0, KEPT_CODE_CHARS), error, duration_ms }) > KEPT_RUNS)
        this.history.shift();
      this.#owner.log.debug(`Session ${this.id} ran:\n${code}\n${JSON.stringify({ result, output, error })}`);
      notes.push(...warnings);
      return { result, output, error, duration_ms, ...(notes.length > 0 && { warnings: notes }) };
    });
  }

  reset(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#started();
      // Dropping the variables runs the user's `__del__` and `finally` blocks, which may never end.
      const limit = setTimeout(() => this.#process.kill(), GRACE_MS);
      await this.#process.command({ command: "reset" }).catch(() => this.#replaceProcess());
      clearTimeout(limit);
      await this.#services.closeAll();
    });
  }

  async close(): Promise<void> {
    this.#closing.abort(new UserError(`Session ${this.id} was closed.`));
    await this.#process.kill();
    await this.#services.closeAll();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #start(): SessionProcess {
    return new SessionProcess(this.#owner.settings.limits, (...call) => this.#services.serve(...call, this.#run));
  }

  async #replaceProcess(): Promise<void> {
    await this.#services.closeAll();
    this.#closing.signal.throwIfAborted();
    this.#process = this.#start();
  }

  async #started(): Promise<void> {
    if (this.#process.hasEnded) await this.#replaceProcess();
    await this.#process.ready.catch((error) => {
      this.#closing.signal.throwIfAborted();
      throw new UserError(`Python could not start: ${messageOf(error)}. Check limits.session_memory_mb.`);
    });
  }

  async #execute(code: string, context: RunContext): Promise<Outcome> {
    const turn = (this.#turn++ % 255) + 1;
    const watch = this.#watch(turn, context.signal);
    this.#run = { ...context, signal: watch.signal };
    try {
      const outcome = (await this.#process.command({ command: "run", code, turn }))!;
      if (!outcome.interrupted) return outcome;
      return { ...outcome, error: `${outcome.error}\n${watch.signal.reason}. Its variables are kept.`.trimStart() };
    } catch (ending) {
      const cause = watch.signal.aborted
        ? `${watch.signal.reason}, but did not stop, so its process was killed`
        : `RuntimeError: the session's process ended: ${messageOf(ending)}`;
      watch.end();
      await this.#replaceProcess();
      return { result: null, output: "", error: `${cause}. ${VARIABLES_GONE}`, interrupted: false, warnings: [] };
    } finally {
      watch.end();
    }
  }

  /** Interrupts the run when its time is up or its caller cancels, and kills the process if that does not help. */
  #watch(turn: number, cancelled: AbortSignal): { signal: AbortSignal; end(): void } {
    const seconds = this.#owner.settings.limits.run_timeout_sec;
    const [child, stopping] = [this.#process, new AbortController()];
    const timers: NodeJS.Timeout[] = [];
    const stop = (reason: string): void => {
      if (stopping.signal.aborted) return;
      stopping.abort(reason);
      child.interrupt(turn);
      timers.push(
        setInterval(() => child.interrupt(turn), REMINDER_MS),
        setTimeout(() => child.kill(), GRACE_MS),
      );
    };
    const timeOut = (): void => stop(`TimeoutError: the run timed out after ${seconds} s (limits.run_timeout_sec)`);
    const cancel = (): void => stop("KeyboardInterrupt: the run was cancelled");
    timers.push(setTimeout(timeOut, timerDelay(1000 * seconds)));
    for (const signal of [cancelled, this.#closing.signal]) signal.addEventListener("abort", cancel);
    return {
      signal: stopping.signal,
      end: () => {
        // A converter may still be running for a process that has ended.
        stopping.abort();
        for (const timer of timers) clearTimeout(timer);
        for (const signal of [cancelled, this.#closing.signal]) signal.removeEventListener("abort", cancel);
      },
    };
  }
}
