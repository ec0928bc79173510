import type { Channel } from "../../protocol/channel.ts";
import type { ControlRequests, DaemonStatus } from "../../protocol/control.ts";
import { messageOf } from "../../protocol/errors.ts";
import { failure, isRequest, parseMessage, RpcError } from "../../protocol/json-rpc.ts";
import type { Daemon } from "./daemon.ts";

type Handlers = {
  [Method in keyof ControlRequests]: (
    params: ControlRequests[Method]["params"],
  ) => ControlRequests[Method]["result"] | Promise<ControlRequests[Method]["result"]>;
};

/** Answers the command line. Such a connection does not keep the daemon alive. */
export function serveControl(daemon: Daemon, channel: Channel): void {
  const handlers: Handlers = {
    status: () => statusOf(daemon),
    stop({ purge }) {
      setImmediate(() => void daemon.leave({ reason: purge ? "purge" : "stop" }));
      return { pid: process.pid };
    },
  };
  channel.listen(async (line) => {
    const parsed = parseMessage(line);
    if ("refusal" in parsed) return channel.send(parsed.refusal);
    if (!isRequest(parsed.message)) return;
    const { id, method, params } = parsed.message;
    if (!Object.hasOwn(handlers, method))
      return channel.send(failure(id, RpcError.methodNotFound, `Unknown request ${method}.`));
    try {
      channel.send({ jsonrpc: "2.0", id, result: await handlers[method as keyof Handlers]((params ?? {}) as never) });
    } catch (error) {
      channel.send(failure(id, RpcError.internal, messageOf(error)));
    }
  });
}

function statusOf({ live, agents, build, log }: Daemon): DaemonStatus {
  const editors = live.editors.all.map(({ name, pid, root, documents, barrier }) => ({
    name,
    pid,
    root: root ?? null,
    openFiles: documents.length,
    synced: barrier.synced,
  }));
  const agentRows = [...agents].map(({ name, root }) => ({ name, root: root ?? null }));
  return {
    pid: process.pid,
    version: build.version,
    uptimeSec: Math.round(process.uptime()),
    memoryMb: Math.round(process.memoryUsage.rss() / 2 ** 20),
    editors,
    agents: agentRows,
    workspaces: [...new Set([...editors, ...agentRows].flatMap(({ root }) => root ?? []))],
    logPath: log.path,
  };
}
