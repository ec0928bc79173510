import type { Settings } from "../../../protocol/config/settings.ts";
import { codeOf, messageOf, UserError } from "../../../protocol/errors.ts";
import type { Environment } from "../../../protocol/greeting.ts";
import type { Log } from "../../files/log.ts";
import { type Answer, type ErrorType, type HostCalls, SessionError } from "../messages.ts";
import { Dumps } from "./dumps.ts";
import { type OpenFile, openAllowed } from "./files.ts";

/** The client that owns a session. */
export interface Owner {
  settings: Settings;
  environment: Environment;
  log: Log;
  /** The real path. It throws for one on the deny list. */
  resolve(path: string): string;
}

/** What a run may use while it lasts. */
export interface RunContext {
  signal: AbortSignal;
  toolNames: string[];
  callTool(name: string, args: object): Promise<unknown>;
  /** `dump` is a real path. */
  findSources(request: { dump: string }): Promise<ReturnType<HostCalls["findSources"]>>;
}

type Handlers = {
  [Name in keyof HostCalls]: (
    request: Parameters<HostCalls[Name]>[0],
    run: RunContext,
    payload: Uint8Array,
  ) => Promise<ReturnType<HostCalls[Name]>>;
};

const MAX_OPEN_FILES = 32;
const ERROR_TYPES: Record<string, ErrorType> = {
  ENOENT: "FileNotFoundError",
  EEXIST: "FileExistsError",
  EACCES: "PermissionError",
  EPERM: "PermissionError",
};

/** Does for a session's process what it may not do itself. */
export class HostServices {
  readonly #owner: Owner;
  readonly #dumps: Dumps;
  readonly #files = new Map<number, OpenFile>();
  #lastHandle = 0;
  #latest: Promise<unknown> = Promise.resolve();

  readonly #handlers: Handlers = {
    openFile: async ({ path, mode }) =>
      this.#keep(await openAllowed(this.#resolve(path), mode, this.#owner.settings.file_access)),
    openDump: async ({ path }, { signal }) => {
      const { file, version } = await this.#dumps.open(this.#resolve(path), signal);
      return { handle: await this.#keep(file), version };
    },
    releaseDump: ({ path }) => this.#dumps.release(this.#resolve(path)),
    read: ({ handle, length }) => this.#file(handle).read(length),
    write: async ({ handle }, _run, payload) => this.#file(handle).write?.(payload),
    close: async ({ handle }) => {
      const file = this.#files.get(handle);
      this.#files.delete(handle);
      await file?.close();
    },
    findSources: ({ path, ...request }, { findSources, signal }) =>
      unlessAborted(findSources({ ...request, dump: this.#resolve(path) }), signal),
    listTools: async (_request, { toolNames }) => toolNames,
    callTool: ({ name, arguments: args }, { toolNames, callTool, signal }) => {
      if (toolNames.includes(name)) return unlessAborted(callTool(name, args), signal);
      throw new SessionError("AttributeError", `code has no ${name}; its read-only tools are ${toolNames.join(", ")}`);
    },
  };

  constructor(owner: Owner) {
    this.#owner = owner;
    this.#dumps = new Dumps(owner.environment);
  }

  serve(call: keyof HostCalls, request: object, payload: Uint8Array, run: RunContext): Promise<Answer> {
    const answer = (async () => ({ value: await this.#handlers[call](request as never, run, payload) }))().catch(
      (error): Answer => ({ error: messageOf(error), type: run.signal.aborted ? "Interrupted" : typeOf(error) }),
    );
    this.#latest = answer;
    return answer;
  }

  /** Waits for the call under way, which may still open something. */
  async closeAll(): Promise<void> {
    await this.#latest;
    const files = [...this.#files.values()];
    this.#files.clear();
    await Promise.allSettled([...files.map((file) => file.close()), this.#dumps.releaseAll()]);
  }

  #resolve(path: string): string {
    try {
      return this.#owner.resolve(path);
    } catch (error) {
      throw new SessionError("PermissionError", messageOf(error));
    }
  }

  async #keep(file: OpenFile): Promise<number> {
    if (this.#files.size >= MAX_OPEN_FILES) {
      await file.close();
      throw new SessionError("OSError", `a session may have ${MAX_OPEN_FILES} files open; close some`);
    }
    this.#files.set(++this.#lastHandle, file);
    return this.#lastHandle;
  }

  #file(handle: number): OpenFile {
    const file = this.#files.get(handle);
    if (!file) throw new SessionError("ValueError", "the file is closed");
    return file;
  }
}

function typeOf(error: unknown): ErrorType {
  if (error instanceof SessionError) return error.type;
  if (error instanceof UserError) return "ValueError";
  const code = codeOf(error);
  return code === undefined ? "RuntimeError" : (ERROR_TYPES[code] ?? "OSError");
}

/** Stops waiting when `signal` fires. The work goes on, unless it heeds the signal itself. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
