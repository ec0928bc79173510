// Turns HTTP on and off. Everything else in this folder is loaded only once it is on.
import { homedir } from "node:os";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import { environmentThatMatters, type Greeting } from "../../../protocol/greeting.ts";
import type { Daemon } from "../daemon.ts";
import type { HttpListener } from "./listener.ts";

/** Whoever turned HTTP on. Its clients get this one's settings and, unless they name another, its workspace. */
export interface HttpOwner extends Pick<Greeting, "cwd" | "flags" | "environment"> {
  root: string | undefined;
}

export class HttpSwitch {
  /** Why the `http.enabled` setting could not be obeyed, if so. */
  readonly failure: Promise<string | undefined>;
  private readonly listeners: Set<HttpListener> = new Set();
  /** The owner of the listener that the settings ask for, while no `serve` has it. */
  private readonly bySettings: HttpOwner;

  constructor(
    private readonly daemon: Daemon,
    config: string | undefined,
  ) {
    this.bySettings = { cwd: homedir(), flags: { config }, environment: environmentThatMatters(), root: undefined };
    this.failure = this.obeySettings();
  }

  get urls(): string[] {
    return [...this.listeners].map(({ url }) => url);
  }

  /** Serves until `until` resolves, and gives the address. */
  async serve(port: number, owner: HttpOwner, until: Promise<void>): Promise<string> {
    await this.failure;
    const running = [...this.listeners].find((listener) => listener.port === port);
    if (!running) return this.open(port, owner, until);
    if (running.owner !== this.bySettings) {
      const { root, cwd } = running.owner;
      throw new UserError(
        `Port ${port} is in use by \`wavescope serve\` in ${root ?? cwd}. Choose another with --port.`,
      );
    }
    running.owner = owner;
    void until.then(() => {
      running.owner = this.bySettings;
    });
    return running.url;
  }

  private async obeySettings(): Promise<string | undefined> {
    const { enabled, port } = this.daemon.live.settings.http;
    try {
      // An HTTP client cannot start a daemon, so this one does not exit when idle.
      if (enabled) await this.open(port, this.bySettings, new Promise(() => {}));
      return undefined;
    } catch (error) {
      this.daemon.log.error(`HTTP is off: ${messageOf(error)}`);
      return messageOf(error);
    }
  }

  private async open(port: number, owner: HttpOwner, until: Promise<void>): Promise<string> {
    const { HttpListener } = await import("./listener.ts");
    const listener = new HttpListener(this.daemon, owner);
    await listener.listen(port);
    this.listeners.add(listener);
    this.daemon.lifetime.holdUntil(until);
    void until.then(() => {
      this.listeners.delete(listener);
      listener.close();
    });
    return listener.url;
  }
}
