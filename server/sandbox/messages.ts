// What passes between the daemon and a session's process.
import type { Settings } from "../../protocol/config/settings.ts";

export type Limits = Settings["limits"];

/** The child's descriptor for frames. Interrupts go to its standard input, which another thread reads. */
export const FRAME_FD = 3;

/** `turn` tells a run from its neighbours, so that an interrupt which comes late stops no other. It fits a byte. */
export type Command = { command: "run"; code: string; turn: number } | { command: "reset" };

export interface Outcome {
  result: unknown;
  output: string;
  error: string | null;
  interrupted: boolean;
  warnings: string[];
}

export type FileMode = "r" | "w" | "a" | "x";

/** What the child may ask of the daemon. The bytes of `write` and of `read`'s answer travel as the frame's payload. */
export interface HostCalls {
  openFile(request: { path: string; mode: FileMode }): number;
  openDump(request: { path: string }): { handle: number; version: string };
  /** Drops the VCD that a dump was converted to. */
  releaseDump(request: { path: string }): void;
  read(request: { handle: number; length: number }): Uint8Array;
  write(request: { handle: number }): void;
  close(request: { handle: number }): void;
  callTool(request: { name: string; arguments: object }): unknown;
  /** `signals` and `scopes` pass through to the index. */
  findSources(request: { path: string; scopes: object[]; signals: object[] }): { sources: unknown; caveats: string[] };
  listTools(request: object): string[];
}

/** The name of the Python exception to raise. */
export type ErrorType =
  | "ValueError"
  | "MemoryError"
  | "OSError"
  | "FileNotFoundError"
  | "FileExistsError"
  | "PermissionError"
  | "AttributeError"
  | "RuntimeError"
  | "Interrupted";

export type Answer = { value?: unknown } | { error: string; type: ErrorType };

/** `done` ends a command, and the start-up too. */
export type ChildMessage = { done: Outcome | null } | { call: keyof HostCalls; request: object };

export class SessionError extends Error {
  constructor(
    readonly type: ErrorType,
    message: string,
  ) {
    super(message);
  }
}

/** A frame is the lengths of its JSON and of its payload, as 32-bit numbers, and then those two. */
export const FRAME_HEAD_BYTES = 8;
export const NO_BYTES: Uint8Array = new Uint8Array(0);

/** All of a frame but its payload, which need not be copied. */
export function frameStart(message: Command | Answer | ChildMessage, payload: Uint8Array): Buffer {
  const json = Buffer.from(JSON.stringify(message));
  const head = Buffer.alloc(FRAME_HEAD_BYTES);
  head.writeUInt32LE(json.length, 0);
  head.writeUInt32LE(payload.length, 4);
  return Buffer.concat([head, json]);
}

export function frameLengths(head: Buffer): { json: number; payload: number } {
  return { json: head.readUInt32LE(0), payload: head.readUInt32LE(4) };
}
