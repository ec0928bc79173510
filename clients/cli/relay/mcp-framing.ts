import { isRecord, isRequestId, type RequestId, type RpcMessage } from "../../../protocol/json-rpc.ts";
import type { Overflow } from "../../../protocol/line-splitter.ts";

const MAX_ENVELOPE_BYTES: number = 2 ** 16;
const MAX_KEPT_STRING_BYTES: number = 1024;
const [QUOTE, BACKSLASH, BRACE, CLOSING_BRACE, BRACKET, CLOSING_BRACKET] = Buffer.from('"\\{}[]');

/** Finds the ids in a message that is too large to hold, wherever they stand, by dropping all that is nested. */
export class OversizedMessage implements Overflow {
  private readonly kept: number[] = [];
  private depth: number = 0;
  /** The members of a batch lie one level deeper. */
  private keptDepth: number = 1;
  private stringLength: number | undefined;
  private isEscaped: boolean = false;

  constructor(private readonly onEnd: (ids: RequestId[]) => void) {}

  push(chunk: Buffer): void {
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index]!;
      const isKept = this.stringLength === undefined ? this.readSyntax(byte) : this.readString(byte);
      if (isKept && this.kept.length < MAX_ENVELOPE_BYTES) this.kept.push(byte);
    }
  }

  end(): void {
    let messages: unknown[] = [];
    try {
      messages = [JSON.parse(Buffer.from(this.kept).toString())].flat();
    } catch {
      // It was not JSON, so it has no id.
    }
    this.onEnd(messages.flatMap((one) => (isRecord(one) && "method" in one && isRequestId(one.id) ? one.id : [])));
  }

  private readSyntax(byte: number): boolean {
    if (byte === QUOTE) this.stringLength = 0;
    if (byte === BRACKET && this.depth === 0) this.keptDepth = 2;
    if (byte === BRACE || byte === BRACKET) return this.depth++ <= this.keptDepth;
    if (byte === CLOSING_BRACE || byte === CLOSING_BRACKET) this.depth--;
    return byte > 32 && this.depth <= this.keptDepth;
  }

  private readString(byte: number): boolean {
    const isLast = byte === QUOTE && !this.isEscaped;
    this.isEscaped = byte === BACKSLASH && !this.isEscaped;
    this.stringLength = isLast ? undefined : this.stringLength! + 1;
    return this.depth <= this.keptDepth && (this.stringLength ?? 0) < MAX_KEPT_STRING_BYTES;
  }
}

/** Gathers the answers to each batch of requests, which go back as one array. */
export class Batches {
  private readonly open: Set<{ awaited: Set<unknown>; answers: RpcMessage[] }> = new Set();

  constructor(private readonly write: (answers: RpcMessage | RpcMessage[]) => void) {}

  /** `refusals` answer the members that are no valid message. */
  expect(ids: RequestId[], refusals: RpcMessage[]): void {
    if (ids.length > 0) this.open.add({ awaited: new Set(ids), answers: refusals });
    else if (refusals.length > 0) this.write(refusals);
  }

  send(message: RpcMessage): void {
    if (message.method !== undefined || !this.settle(message.id, message)) this.write(message);
  }

  /** Whether a batch was waiting for this request. One that was cancelled has no answer. */
  settle(id: unknown, answer?: RpcMessage): boolean {
    for (const batch of this.open) {
      if (!batch.awaited.delete(id)) continue;
      if (answer) batch.answers.push(answer);
      if (batch.awaited.size > 0) return true;
      this.open.delete(batch);
      if (batch.answers.length > 0) this.write(batch.answers);
      return true;
    }
    return false;
  }
}
