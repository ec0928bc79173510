// The child's end of the pipe. It blocks, so that Python can call the daemon like any function.
import { readSync, writeSync } from "node:fs";
import {
  type Answer,
  type ChildMessage,
  type Command,
  FRAME_FD,
  FRAME_HEAD_BYTES,
  frameLengths,
  frameStart,
  type HostCalls,
  NO_BYTES,
  SessionError,
} from "../messages.ts";

let inbox: Buffer = Buffer.alloc(FRAME_HEAD_BYTES);

export function send(message: ChildMessage, payload: Uint8Array = NO_BYTES): void {
  for (const bytes of [frameStart(message, payload), payload]) {
    for (let sent = 0; sent < bytes.length; ) sent += writeSync(FRAME_FD, bytes, sent);
  }
}

export function nextCommand(): Command {
  return receive().message as Command;
}

/** Bytes in the answer are valid until the next call. */
export function askHost<Name extends keyof HostCalls>(
  call: Name,
  request: Parameters<HostCalls[Name]>[0],
  bytes?: Uint8Array,
): ReturnType<HostCalls[Name]> {
  send({ call, request }, bytes);
  const { message, payload } = receive();
  const answer = message as Answer;
  if ("error" in answer) throw new SessionError(answer.type, answer.error);
  return (call === "read" ? payload : answer.value) as ReturnType<HostCalls[Name]>;
}

function receive(): { message: unknown; payload: Uint8Array } {
  const { json, payload } = frameLengths(readExactly(FRAME_HEAD_BYTES));
  const body = readExactly(json + payload);
  return { message: JSON.parse(body.toString("utf8", 0, json)), payload: body.subarray(json) };
}

function readExactly(length: number): Buffer {
  if (length > inbox.length) inbox = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length; ) {
    const count = readSync(FRAME_FD, inbox, filled, length - filled, null);
    if (count === 0) throw new Error("the daemon closed the pipe");
    filled += count;
  }
  return inbox.subarray(0, length);
}
