import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Channel } from "../../protocol/channel.ts";
import { failure, isRecord, isRequest, parseMessage, RpcError } from "../../protocol/json-rpc.ts";

const MAX_RUNNING_REQUESTS: number = 64;
const MAX_WAITING_CHARACTERS: number = 2 ** 20;

/**
 * MCP over a relay's connection. The SDK's stdio transport would not notice it closing, and has no back pressure:
 * here no request starts while the client leaves its answers unread, and once many wait, no more are read.
 */
export class ChannelTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  private readonly running: Set<unknown> = new Set();
  private waiting: { request: JSONRPCMessage; id: unknown; size: number }[] = [];
  private waitingCharacters: number = 0;

  constructor(private readonly channel: Channel) {}

  async start(): Promise<void> {
    this.channel.onDrain(() => this.advance());
    this.channel.listen((line) => {
      this.receive(line);
      this.advance();
    });
    void this.channel.closed.then(() => {
      this.waiting = [];
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.channel.send(message);
    if (!("method" in message) && this.running.delete(message.id)) this.advance();
  }

  async close(): Promise<void> {
    this.channel.close();
  }

  private receive(line: string): void {
    const parsed = parseMessage(line);
    if ("refusal" in parsed) {
      this.channel.send(parsed.refusal);
      return;
    }
    const { message } = parsed;
    // The SDK drops what its schema rejects without a word, and the client would wait for ever.
    const checked = JSONRPCMessageSchema.safeParse(message).data;
    if (!isRequest(message)) {
      if (message.method === "notifications/cancelled" && isRecord(message.params)) this.drop(message.params.requestId);
      if (checked) this.onmessage?.(checked);
    } else if (checked) {
      this.waiting.push({ request: checked, id: message.id, size: line.length });
      this.waitingCharacters += line.length;
    } else {
      const reason = `The request ${message.method} is not valid MCP: its params must be an object, with an object for _meta.`;
      this.channel.send(failure(message.id, RpcError.invalidRequest, reason));
    }
  }

  /** A cancelled request is never answered. */
  private drop(cancelled: unknown): void {
    if (this.running.delete(cancelled)) return;
    const index = this.waiting.findIndex(({ id }) => id === cancelled);
    if (index >= 0) this.waitingCharacters -= this.waiting.splice(index, 1)[0]!.size;
  }

  private advance(): void {
    while (this.waiting.length > 0 && this.running.size < MAX_RUNNING_REQUESTS && !this.channel.isCongested) {
      const { request, id, size } = this.waiting.shift()!;
      this.waitingCharacters -= size;
      this.running.add(id);
      this.onmessage?.(request);
    }
    this.channel.holdInput(this.waitingCharacters > MAX_WAITING_CHARACTERS);
  }
}
