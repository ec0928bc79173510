// How commands talk to the daemon: JSON-RPC on a `control` connection, or on an `mcp` one to call a tool.
import type { Channel } from "../../protocol/channel.ts";
import { type ControlRequests, PROGRESS_METHOD } from "../../protocol/control.ts";
import { UserError } from "../../protocol/errors.ts";
import { type ClientFlags, LEAVING_METHOD, type Leaving } from "../../protocol/greeting.ts";
import { notification, type RpcMessage } from "../../protocol/json-rpc.ts";
import { installedBuild } from "../../protocol/package.ts";
import { connectDaemon, type DaemonConnection, joinDaemon } from "./connect.ts";
import { warn } from "./terminal.ts";

type Method = keyof ControlRequests;
type Params<Name extends Method> = ControlRequests[Name]["params"];
type Result<Name extends Method> = ControlRequests[Name]["result"];
export type OnProgress = (done: number, total: number) => void;

const MCP_REVISION = "2025-11-25";

class DaemonGone extends UserError {}

/** One request at a time. */
export class DaemonClient {
  private readonly channel: Channel;
  private lastId: number = 0;

  constructor({ channel, welcome }: DaemonConnection) {
    this.channel = channel;
    for (const warning of welcome.warnings) warn(warning);
  }

  ask<Name extends Method>(method: Name, params: Params<Name>, onProgress?: OnProgress): Promise<Result<Name>> {
    return this.request(method, params, onProgress) as Promise<Result<Name>>;
  }

  /** The text of a tool's reply. Its failure throws. */
  async callTool(name: string, args: object, onProgress?: OnProgress): Promise<string> {
    if (this.lastId === 0) await this.initialize();
    const params = { name, arguments: args, ...(onProgress && { _meta: { progressToken: name } }) };
    const reply = (await this.request("tools/call", params, onProgress)) as {
      content: [{ text: string }];
      isError?: true;
    };
    if (reply.isError) throw new UserError(reply.content[0].text);
    return reply.content[0].text;
  }

  /** Resolves when the daemon ends: with its reason, or with nothing if it crashed. */
  async leaving(): Promise<Leaving | undefined> {
    for (let message = await this.next(); message; message = await this.next()) {
      if (message.method === LEAVING_METHOD) return message.params as Leaving;
    }
    return undefined;
  }

  close(): void {
    this.channel.close();
  }

  private async initialize(): Promise<void> {
    const clientInfo = { name: "command line", version: installedBuild().version };
    await this.request("initialize", { protocolVersion: MCP_REVISION, capabilities: {}, clientInfo });
    this.channel.send(notification("notifications/initialized", {}));
  }

  private async request(method: string, params: object, onProgress?: OnProgress): Promise<unknown> {
    const id = ++this.lastId;
    this.channel.send({ jsonrpc: "2.0", id, method, params });
    for (let message = await this.next(); message; message = await this.next()) {
      if (message.method === PROGRESS_METHOD) {
        const { progress, total } = message.params as { progress: number; total: number };
        onProgress?.(progress, total);
      } else if (message.method === undefined && message.id === id) {
        if (message.error) throw new UserError(message.error.message);
        return message.result;
      }
    }
    throw new DaemonGone("The daemon ended before it answered. Try again; `wavescope status` names its log.");
  }

  private async next(): Promise<RpcMessage | undefined> {
    const line = await this.channel.nextLine();
    return line === undefined ? undefined : (JSON.parse(line) as RpcMessage);
  }
}

/** Starts a daemon if none is running. */
export async function withDaemon<T>(
  role: "control" | "mcp",
  { root, config }: ClientFlags,
  use: (daemon: DaemonClient) => Promise<T>,
): Promise<T> {
  const daemon = new DaemonClient(await connectDaemon({ role, flags: { root, config } }));
  return use(daemon).finally(() => daemon.close());
}

/** Asks the running daemon one thing. Nothing if none is running. */
export async function askDaemon<Name extends Method>(
  method: Name,
  params: Params<Name>,
): Promise<Result<Name> | undefined> {
  const connection = await joinDaemon({ role: "control", flags: {} });
  const daemon = connection && new DaemonClient(connection);
  try {
    return await daemon?.ask(method, params);
  } catch (error) {
    if (error instanceof DaemonGone) return undefined;
    throw error;
  } finally {
    daemon?.close();
  }
}
