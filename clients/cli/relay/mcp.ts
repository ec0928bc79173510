import type { ClientFlags } from "../../../protocol/greeting.ts";
import {
  failure,
  isRecord,
  isRequest,
  parseBatch,
  type RequestId,
  RpcError,
  type RpcMessage,
} from "../../../protocol/json-rpc.ts";
import { LineSplitter } from "../../../protocol/line-splitter.ts";
import { Batches, OversizedMessage } from "./mcp-framing.ts";
import { type Dialect, Relay } from "./relay.ts";

const MAX_MESSAGE_MB: number = 16;
/** The revisions of MCP that have JSON-RPC's batches. */
const REVISIONS_WITH_BATCHES: readonly unknown[] = ["2024-10-07", "2024-11-05", "2025-03-26"];

export function relayMcp(flags: ClientFlags): Promise<void> {
  let initialized: RpcMessage | undefined;
  let takesBatches = false;
  const batches = new Batches((value) => void process.stdout.write(`${JSON.stringify(value)}\n`));
  const dialect: Dialect = {
    role: "mcp",
    write: (message) => batches.send(message),
    observe(message) {
      const { method, params } = message;
      if (method === "initialize" && isRecord(params))
        takesBatches = REVISIONS_WITH_BATCHES.includes(params.protocolVersion);
      if (method === "notifications/initialized") initialized = message;
      if (method === "notifications/cancelled" && isRecord(params)) {
        batches.settle(params.requestId);
        relay.forget(params.requestId as RequestId);
      }
      return true;
    },
    restoration: () => (initialized ? [initialized] : []),
    mayRepeat: ({ method, params }, { repeatableTools }) =>
      method !== "tools/call" || (isRecord(params) && repeatableTools.includes(params.name as string)),
  };
  const relay: Relay = new Relay(dialect, flags);

  function read(line: string): void {
    const batch = takesBatches ? parseBatch(line) : undefined;
    if (batch) {
      const ids = batch.messages.filter(isRequest).map(({ id }) => id);
      batches.expect(ids, batch.refusals);
      for (const message of batch.messages) relay.take(message);
    } else {
      relay.fromClient(line);
    }
  }
  function refuse(ids: RequestId[]): void {
    const reason = `The message is over the limit of ${MAX_MESSAGE_MB} MB.`;
    if (ids.length > 1) batches.expect(ids, []);
    for (const id of ids.length > 0 ? ids : [null]) dialect.write(failure(id, RpcError.invalidRequest, reason));
  }
  const lines = new LineSplitter(MAX_MESSAGE_MB * 2 ** 20, read, () => new OversizedMessage(refuse));
  return relay.start({ push: (chunk) => lines.push(chunk), end: () => lines.finishLine() });
}
