import type { PyBuffer } from "pyodide/ffi";
import { UserError } from "../../../protocol/errors.ts";
import { OutOfMemory } from "../../waveform/columns.ts";
import { type Answer, type Limits, SessionError } from "../messages.ts";
import { createOperations, type Operations, type PatternCallback } from "./operations.ts";

const MAX_WARNINGS = 10;

/** The other end of runtime/bridge.py. Calls are JSON, in which `{$bytes: id}` stands for an array of bytes. */
export class Engine {
  readonly #operations: Operations;
  readonly #isInterrupted: () => boolean;
  readonly #warnings = new Set<string>();
  readonly #inTransit = new Map<number, Uint8Array>();
  #lastId = 0;

  constructor(limits: Limits, isInterrupted: () => boolean) {
    this.#isInterrupted = isInterrupted;
    this.#operations = createOperations({
      maxSampleBytes: limits.session_memory_mb * 2 ** 20,
      warn: (message) => void this.#warnings.add(message),
      checkpoint() {
        if (isInterrupted()) throw new SessionError("Interrupted", "");
      },
    });
  }

  forPython(): object {
    return {
      isInterrupted: this.#isInterrupted,
      call: (name: string, json: string, callback: PatternCallback): string => this.#call(name, json, callback),
      put: (source: PyBuffer): number => withBytes(source, (bytes) => this.#put(bytes.slice())),
      take: (id: number, target: PyBuffer): void => withBytes(target, (bytes) => bytes.set(this.#take(id))),
    };
  }

  /** Ends a run. Bytes that a failed call left behind go too. */
  takeWarnings(): string[] {
    const warnings = [...this.#warnings].slice(0, MAX_WARNINGS);
    this.#warnings.clear();
    this.#inTransit.clear();
    return warnings;
  }

  #call(name: string, json: string, callback: PatternCallback): string {
    const args: unknown = JSON.parse(json, (_, value) => (value?.$bytes ? this.#take(value.$bytes) : value));
    let answer: Answer;
    try {
      answer = { value: this.#operations[name]!(args as never, callback) };
    } catch (error) {
      answer = answerTo(error);
    }
    return JSON.stringify(answer, (_, value) => {
      if (!ArrayBuffer.isView(value)) return value;
      const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
      return { $bytes: this.#put(bytes), length: bytes.length };
    });
  }

  #put(bytes: Uint8Array): number {
    this.#inTransit.set(++this.#lastId, bytes);
    return this.#lastId;
  }

  #take(id: number): Uint8Array {
    const bytes = this.#inTransit.get(id)!;
    this.#inTransit.delete(id);
    return bytes;
  }
}

/** Any other error is a fault of ours, or an interrupt on its way back to Python. */
function answerTo(error: unknown): Answer {
  if (error instanceof SessionError) return { error: error.message, type: error.type };
  if (error instanceof OutOfMemory) return { error: error.message, type: "MemoryError" };
  if (error instanceof UserError) return { error: error.message, type: "ValueError" };
  throw error;
}

function withBytes<T>(buffer: PyBuffer, use: (bytes: Uint8Array) => T): T {
  const view = buffer.getBuffer("u8");
  try {
    return use(view.data as Uint8Array);
  } finally {
    view.release();
  }
}
