import type { ClientFlags } from "../../../protocol/greeting.ts";
import { failure, isRecord, type RequestId, RpcError, type RpcMessage } from "../../../protocol/json-rpc.ts";
import { LineSplitter } from "../../../protocol/line-splitter.ts";
import { type Dialect, Relay } from "./relay.ts";

const MAX_MESSAGE_MB: number = 16;

export function relayMcp(flags: ClientFlags): Promise<void> {
  let initialized: RpcMessage | undefined;
  const dialect: Dialect = {
    role: "mcp",
    write: (message) => void process.stdout.write(`${JSON.stringify(message)}\n`),
    observe(message) {
      const { method, params } = message;
      if (method === "notifications/initialized") initialized = message;
      if (method === "notifications/cancelled" && isRecord(params)) relay.forget(params.requestId as RequestId);
      return true;
    },
    restoration: () => (initialized ? [initialized] : []),
    mayRepeat: ({ method, params }, { repeatableTools }) =>
      method !== "tools/call" || (isRecord(params) && repeatableTools.includes(params.name as string)),
  };
  const relay: Relay = new Relay(dialect, flags);
  const lines = new LineSplitter(
    MAX_MESSAGE_MB * 2 ** 20,
    (line) => relay.fromClient(line),
    () =>
      dialect.write(failure(null, RpcError.invalidRequest, `The message is over the limit of ${MAX_MESSAGE_MB} MB.`)),
  );
  return relay.start({ push: (chunk) => lines.push(chunk), end: () => lines.finishLine() });
}
