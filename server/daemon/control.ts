import type { Channel } from "../../protocol/channel.ts";
import { type Settings, settingsSchema } from "../../protocol/config/settings.ts";
import { type ControlRequests, type DaemonStatus, PROGRESS_METHOD, type ToolSummary } from "../../protocol/control.ts";
import { messageOf } from "../../protocol/errors.ts";
import type { Greeting } from "../../protocol/greeting.ts";
import { failure, isRequest, notification, parseMessage, RpcError } from "../../protocol/json-rpc.ts";
import { workspaceAround } from "../../protocol/workspace.ts";
import { answerHook } from "../answers/hook/hook.ts";
import { indexesOf } from "../index/indexes.ts";
import { Agent } from "../live/agent.ts";
import { inputSchemaOf } from "../mcp/listing.ts";
import type { Tool } from "../mcp/tool.ts";
import { allTools } from "../mcp/tools/all.ts";
import { admit } from "./admission.ts";
import type { Daemon } from "./daemon.ts";

type Handlers = {
  [Method in keyof ControlRequests]: (
    params: ControlRequests[Method]["params"],
  ) => ControlRequests[Method]["result"] | Promise<ControlRequests[Method]["result"]>;
};

const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

/** Answers the command line. `status`, `stop` and `hook` do not keep the daemon alive. */
export function serveControl(daemon: Daemon, channel: Channel, greeting: Greeting): void {
  const handlers: Handlers = {
    status: () => statusOf(daemon),
    stop({ purge }) {
      setImmediate(() => void daemon.leave({ reason: purge ? "purge" : "stop" }));
      return { pid: process.pid };
    },
    tools: () => allTools.map(summaryOf),
    async heatmap({ path, source = false }) {
      const { root, settings } = admit(greeting, daemon.live.settings);
      const stopped = new AbortController();
      const closed = channel.closed.then(() => stopped.abort());
      const { heatOf } = await import("../answers/heat/heat.ts");
      const agent = daemon.addAgent({ root, settings, cwd: greeting.cwd, environment: greeting.environment }, closed);
      const progress = (done: number, total: number): void =>
        channel.send(notification(PROGRESS_METHOD, { progress: done, total }));
      return heatOf({ agent, signal: stopped.signal, progress, caveats: new Set() }, path, source);
    },
    hook({ answerBy, ...event }) {
      // Only the daemon's own settings matter here, so a fault in the file does not take the guard away.
      const settings = { ...DEFAULT_SETTINGS, ...daemon.live.settings };
      const root = workspaceAround(event.cwd);
      const agent = new Agent(daemon.live, { root, cwd: event.cwd, settings, environment: greeting.environment });
      return answerHook({ agent, root, session: event.session, answerBy }, event).finally(() => agent.dispose());
    },
    async serve({ port }) {
      const { root, settings, warnings } = admit(greeting, daemon.live.settings);
      const url = await daemon.http.serve(port ?? settings.http.port, { ...greeting, root }, channel.closed);
      daemon.tellWhenLeaving(channel);
      return { url, root: root ?? null, warnings };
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

function summaryOf(tool: Tool): ToolSummary {
  const { name, description, effect, toolsets } = tool;
  const { properties, required = [] } = inputSchemaOf(tool);
  return {
    name,
    description,
    arguments: Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`)),
    needsLastingClient: effect === "state" || (toolsets.includes("session") && effect !== "read"),
  };
}

async function statusOf({ live, agents, build, log, http }: Daemon): Promise<DaemonStatus> {
  const httpFailure = await http.failure;
  const { workspace, daemon, http: httpSettings, log: logSettings } = live.settings;
  const editors = live.editors.all.map(({ name, pid, root, documents, barrier }) => ({
    name,
    pid,
    root: root ?? null,
    openFiles: documents.length,
    synced: barrier.synced,
  }));
  const agentRows = [...agents].map(({ name, root }) => ({ name, root: root ?? null }));
  const clientRoots = [...editors, ...agentRows].flatMap(({ root }) => root ?? []);
  return {
    pid: process.pid,
    version: build.version,
    uptimeSec: Math.round(process.uptime()),
    memoryMb: Math.round(process.memoryUsage.rss() / 2 ** 20),
    editors,
    agents: agentRows,
    workspaces: [...new Set([...clientRoots, ...live.service(indexesOf).roots])],
    logPath: log.path,
    http: http.urls,
    httpFailure,
    settings: { workspace, daemon, http: httpSettings, log: logSettings },
  };
}
