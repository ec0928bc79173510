import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Channel } from "../../protocol/channel.ts";
import { failure, isRequest, parseMessage, RpcError } from "../../protocol/json-rpc.ts";

/** MCP over a relay's connection. The SDK's stdio transport would not notice it closing. */
export class ChannelTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  constructor(private readonly channel: Channel) {}

  async start(): Promise<void> {
    this.channel.listen((line) => this.receive(line));
    void this.channel.closed.then(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.channel.send(message);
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
    // The SDK drops what its schema rejects without a word, and the client would wait for ever.
    const checked = JSONRPCMessageSchema.safeParse(parsed.message);
    if (checked.success) {
      this.onmessage?.(checked.data);
    } else if (isRequest(parsed.message)) {
      const reason = `The request ${parsed.message.method} is not valid MCP: its params must be an object, with an object for _meta.`;
      this.channel.send(failure(parsed.message.id, RpcError.invalidRequest, reason));
    }
  }
}
