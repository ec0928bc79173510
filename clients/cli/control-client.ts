import type { ControlRequests } from "../../protocol/control.ts";
import { UserError } from "../../protocol/errors.ts";
import type { RpcMessage } from "../../protocol/json-rpc.ts";
import { joinDaemon } from "./connect.ts";

/** Asks the running daemon one thing. Nothing if none is running. */
export async function askDaemon<Method extends keyof ControlRequests>(
  method: Method,
  params: ControlRequests[Method]["params"],
): Promise<ControlRequests[Method]["result"] | undefined> {
  const connection = await joinDaemon({ role: "control", flags: {} });
  if (!connection) return undefined;
  connection.channel.send({ jsonrpc: "2.0", id: 1, method, params });
  const line = await connection.channel.nextLine();
  connection.channel.close();
  if (line === undefined) return undefined;
  const { result, error } = JSON.parse(line) as RpcMessage;
  if (error) throw new UserError(error.message);
  return result as ControlRequests[Method]["result"];
}
