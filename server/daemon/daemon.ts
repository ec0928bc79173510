import { setTimeout as sleep } from "node:timers/promises";
import type { Channel } from "../../protocol/channel.ts";
import { presentEditors, withdrawPresence } from "../../protocol/config/presence.ts";
import { loadSettings } from "../../protocol/config/settings-loader.ts";
import { messageOf } from "../../protocol/errors.ts";
import {
  type Greeting,
  type GreetingAnswer,
  KEEP_METHOD,
  LEAVING_METHOD,
  type Leaving,
  ownInstallation,
} from "../../protocol/greeting.ts";
import { notification } from "../../protocol/json-rpc.ts";
import { type Build, installedBuild, isNewerBuild } from "../../protocol/package.ts";
import { FileLog } from "../files/log.ts";
import { Agent, type AgentOptions } from "../live/agent.ts";
import { LiveState } from "../live/live-state.ts";
import { ChannelTransport } from "../mcp/channel-transport.ts";
import { createMcpServer } from "../mcp/server.ts";
import { allTools } from "../mcp/tools/all.ts";
import { type Admission, admit, parseGreeting } from "./admission.ts";
import { serveControl } from "./control.ts";
import type { DaemonLock } from "./election.ts";
import { HttpSwitch } from "./http/switch.ts";
import { Lifetime } from "./lifetime.ts";

const SELF_CHECK_MS: number = 2000;
const MAX_FAREWELL_MS: number = 2000;

/** The one process that holds the live state: it admits clients, and decides when to end. */
export class Daemon {
  readonly live: LiveState;
  readonly log: FileLog;
  readonly lifetime: Lifetime;
  readonly agents: Set<Agent> = new Set();
  readonly http: HttpSwitch;
  private readonly relays: Set<Channel> = new Set();
  private isLeaving: boolean = false;

  constructor(
    private readonly lock: DaemonLock,
    readonly build: Build,
    config: string | undefined,
  ) {
    const { settings } = loadSettings(config, process.env);
    this.log = new FileLog(settings.log);
    this.live = new LiveState(settings, this.log, presentEditors());
    this.lifetime = new Lifetime(settings.daemon.idle_exit_sec * 1000, () => void this.leave({ reason: "idle" }));
    this.http = new HttpSwitch(this, config);
    // A fault that escapes its request must not cost every other client its state.
    process.on("uncaughtException", (error) => this.log.error("Uncaught", error));
    process.on("unhandledRejection", (error) => this.log.error("Unhandled", error));
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => void this.leave({ reason: "stop" }));
    setInterval(() => this.leaveIfOutdated(), SELF_CHECK_MS).unref();
    this.log.info(`Started version ${build.version} (${build.hash}) as pid ${process.pid}`);
  }

  async accept(channel: Channel): Promise<void> {
    const line = await channel.nextLine();
    if (line === undefined) return;
    const turnAway = (answer: GreetingAnswer): void => {
      channel.send(answer);
      channel.close();
    };
    try {
      const greeting = parseGreeting(line);
      this.leaveIfOutdated(greeting);
      if (this.isLeaving) turnAway({ answer: "leaving" });
      else this.welcome(channel, greeting);
    } catch (error) {
      turnAway({ answer: "refused", error: messageOf(error) });
    }
  }

  /** An MCP client's state, which lasts and keeps the daemon alive until `closed` resolves. */
  addAgent(options: AgentOptions, closed: Promise<void>): Agent {
    const agent = new Agent(this.live, options);
    this.agents.add(agent);
    this.lifetime.holdUntil(closed);
    void closed.then(() => {
      this.agents.delete(agent);
      return agent.dispose();
    });
    return agent;
  }

  tellWhenLeaving(channel: Channel): void {
    this.relays.add(channel);
    void channel.closed.then(() => this.relays.delete(channel));
  }

  async leave(notice: Leaving): Promise<void> {
    if (this.isLeaving) return;
    this.isLeaving = true;
    this.log.info(`Leaving (${notice.reason})`);
    const farewells = [...this.relays].map((channel) => {
      channel.send(notification(LEAVING_METHOD, notice));
      channel.close();
      return channel.closed;
    });
    const disposals = [...this.agents].map((agent) => agent.dispose());
    await Promise.race([Promise.all([...farewells, ...disposals, this.live.dispose()]), sleep(MAX_FAREWELL_MS)]);
    try {
      this.lock.withdraw();
    } finally {
      process.exit(0);
    }
  }

  private welcome(channel: Channel, greeting: Greeting): void {
    // `stop` and `status` must work whatever is wrong with the settings.
    const admission = greeting.role === "control" ? undefined : admit(greeting, this.live.settings);
    channel.send({
      answer: "welcome",
      pid: process.pid,
      launcher: { ...ownInstallation(), build: this.build },
      warnings: admission?.warnings ?? [],
      repeatableTools: allTools.filter(({ effect }) => effect === "read").map(({ name }) => name),
    } satisfies GreetingAnswer);
    if (!admission) {
      serveControl(this, channel, greeting);
      return;
    }
    this.tellWhenLeaving(channel);
    if (greeting.role === "mcp") this.serveAgent(channel, greeting, admission);
    else this.serveEditor(channel, greeting, admission);
  }

  private serveEditor(channel: Channel, greeting: Greeting, { root }: Admission): void {
    this.lifetime.holdUntil(channel.closed);
    // Loaded here, so that an agent's start does not wait for the LSP library. The channel holds what arrives meanwhile.
    import("../lsp/serve.ts")
      .then(({ serveEditor }) => serveEditor(this.live, { channel, greeting, root, version: this.build.version }))
      .catch((error: unknown) => {
        this.log.error("Could not serve an editor", error);
        channel.close();
      });
    void channel.closed.then(() => {
      // A killed relay cannot do this, and the next daemon would wait for whichever process has its pid by then.
      if (!this.isLeaving) withdrawPresence(greeting.pid);
    });
  }

  private serveAgent(
    channel: Channel,
    { cwd, flags, environment, kept }: Greeting,
    { root, settings, tools }: Admission,
  ): void {
    const keep = (key: string, value: unknown): void => channel.send(notification(KEEP_METHOD, { key, value }));
    const isRootChosen = Boolean(flags.root);
    const agent = this.addAgent({ root, isRootChosen, cwd, settings, environment, kept, keep }, channel.closed);
    void createMcpServer(agent, tools, this.build.version).connect(new ChannelTransport(channel));
  }

  /** Makes way for a newer build, for new files in place of ours, or for a daemon that clients can still find. */
  private leaveIfOutdated(greeting?: Greeting): void {
    const successor = greeting?.launcher;
    if (successor && isNewerBuild(successor.build, this.build)) void this.leave({ reason: "replaced", successor });
    else if (!this.lock.holds() || this.wasReinstalled()) void this.leave({ reason: "replaced" });
  }

  private wasReinstalled(): boolean {
    try {
      const { version, hash } = installedBuild();
      return version !== this.build.version || hash !== this.build.hash;
    } catch {
      // Half-way through an install there is nothing to start in our place.
      return false;
    }
  }
}
