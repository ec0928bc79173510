import type { Channel } from "../../../protocol/channel.ts";
import { crashLogPath, stateDirectory } from "../../../protocol/config/state-directory.ts";
import { messageOf } from "../../../protocol/errors.ts";
import { KEEP_METHOD, type Keep, LEAVING_METHOD, type Leaving, type Welcome } from "../../../protocol/greeting.ts";
import type { RpcMessage } from "../../../protocol/json-rpc.ts";
import { type Caller, connectDaemon, type DaemonConnection, joinDaemon } from "../connect.ts";

/** A daemon that ends sooner than this after it was reached counts as crashing again. */
const STEADY_AFTER_MS: number = 10_000;
const CRASHES_BEFORE_BACKOFF: number = 3;
const FIRST_BACKOFF_MS: number = 100;
const MAX_BACKOFF_MS: number = 60_000;
/** A client that waits for an answer is not made to sit out a long backoff. */
const MAX_WAIT_FOR_A_REQUEST_MS: number = 1000;
/** While it may not start one, a relay still looks for a daemon that another client has started. */
const LOOK_MS: number = 200;

export interface LinkListener {
  connected(welcome: Welcome): void;
  received(message: RpcMessage): void;
  /** With a reason if no daemon is coming soon. */
  disconnected(reason: string | undefined): void;
  tellUser(text: string): void;
  /** The daemon has caught up with what was sent to it. */
  regulate(): void;
}

/** A relay's line to the daemon, which comes back by itself after a crash or an upgrade. */
export class DaemonLink {
  private connection: DaemonConnection | undefined;
  private crashes: number = 0;
  private mayStartAt: number = 0;
  private isStopped: boolean = false;
  private warnings: string[] = [];
  private interruptPause: (() => void) | undefined;

  constructor(
    private readonly caller: Caller & Required<Pick<Caller, "kept">>,
    private readonly listener: LinkListener,
  ) {}

  get isUp(): boolean {
    return this.connection !== undefined;
  }

  get channel(): Channel | undefined {
    return this.connection?.channel;
  }

  /** The first connection. A failure here is the caller's to report. */
  async open(): Promise<void> {
    this.adopt(await connectDaemon(this.caller));
  }

  send(message: RpcMessage): void {
    this.connection?.channel.send(message);
  }

  /** The client has spoken while the link is down. */
  wake(awaitsAnswer: boolean): void {
    if (this.isStopped) this.mayStartAt = 0;
    if (awaitsAnswer) this.mayStartAt = Math.min(this.mayStartAt, Date.now() + MAX_WAIT_FOR_A_REQUEST_MS);
    if (this.isStopped) this.interruptPause?.();
    this.isStopped = false;
  }

  private adopt(connection: DaemonConnection): void {
    const connectedAt = Date.now();
    let notice: Leaving | undefined;
    this.connection = connection;
    this.isStopped = false;
    this.caller.newestKnown = connection.welcome.launcher;
    this.warn(connection.welcome.warnings);
    this.listener.connected(connection.welcome);
    connection.channel.onDrain(() => this.listener.regulate());
    connection.channel.listen((line) => {
      const message = JSON.parse(line) as RpcMessage;
      if (message.method === LEAVING_METHOD) notice = message.params as Leaving;
      else if (message.method === KEEP_METHOD) this.keep(message.params as Keep);
      else this.listener.received(message);
    });
    void connection.channel.closed.then(() => {
      this.connection = undefined;
      if (Date.now() - connectedAt > STEADY_AFTER_MS) this.crashes = 0;
      this.lost(notice);
      return this.reconnect();
    });
  }

  /** A later daemon may have been started with other shared settings than the first. */
  private warn(warnings: string[]): void {
    for (const warning of warnings) if (!this.warnings.includes(warning)) console.error(`wavescope: ${warning}`);
    this.warnings = warnings;
  }

  private keep({ key, value }: Keep): void {
    if (value === undefined) delete this.caller.kept[key];
    else this.caller.kept[key] = value;
  }

  private lost(notice: Leaving | undefined): void {
    if (notice?.reason === "purge") process.exit(0);
    this.caller.newestKnown = notice?.successor ?? this.caller.newestKnown;
    this.isStopped = notice?.reason === "stop";
    this.mayStartAt = this.isStopped ? Number.POSITIVE_INFINITY : 0;
    if (!notice) {
      this.backOff(`The daemon keeps crashing. See ${crashLogPath()}, and the log that \`wavescope status\` names.`);
    } else if (notice.reason === "replaced" && !notice.successor) {
      this.backOff(
        `The daemon keeps being replaced. If machines share ${stateDirectory()}, set WAVESCOPE_HOME to a local folder.`,
      );
    }
    this.listener.disconnected(
      this.isStopped ? "The WaveScope daemon was stopped. The next request starts it again." : undefined,
    );
  }

  private backOff(complaint: string): void {
    const excess = ++this.crashes - CRASHES_BEFORE_BACKOFF;
    if (excess < 0) return;
    this.mayStartAt = Date.now() + Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** excess);
    if (excess === 0) this.listener.tellUser(`${complaint} WaveScope keeps trying, less and less often.`);
  }

  private async reconnect(): Promise<void> {
    for (;;) {
      const mayStart = Date.now() >= this.mayStartAt;
      try {
        const connection = await (mayStart ? connectDaemon(this.caller) : joinDaemon(this.caller));
        if (connection) return this.adopt(connection);
      } catch (error) {
        // It may be the newer build that cannot start.
        this.caller.newestKnown = undefined;
        if (mayStart) this.backOff(messageOf(error));
        this.listener.disconnected(messageOf(error));
      }
      await new Promise<void>((resolve) => {
        this.interruptPause = resolve;
        setTimeout(resolve, LOOK_MS);
      });
    }
  }
}
