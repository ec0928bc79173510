import { randomBytes } from "node:crypto";
import { UserError } from "../../../protocol/errors.ts";
import type { Owner } from "./services.ts";
import { Session } from "./session.ts";

/** The sessions of one client. */
export class Sessions {
  readonly #open = new Map<string, Session>();
  readonly #owner: Owner;

  constructor(owner: Owner) {
    this.#owner = owner;
  }

  get all(): Session[] {
    return [...this.#open.values()];
  }

  open(description: string): Session {
    const most = this.#owner.settings.limits.max_sessions;
    if (this.#open.size >= most) {
      throw new UserError(
        `The limit of ${most} sessions (limits.max_sessions) is reached. Close one of: ${this.#ids()}.`,
      );
    }
    const session = new Session(randomBytes(4).toString("hex"), description, this.#owner);
    this.#open.set(session.id, session);
    return session;
  }

  get(id: string): Session {
    const session = this.#open.get(id);
    if (session) return session;
    const advice = this.#open.size > 0 ? `Open ones: ${this.#ids()}.` : "Call open_session.";
    throw new UserError(`Unknown session "${id.slice(0, 80)}": it was closed, or the daemon restarted. ${advice}`);
  }

  async close(id: string): Promise<void> {
    const session = this.#open.get(id);
    this.#open.delete(id);
    await session?.close();
  }

  async dispose(): Promise<void> {
    await Promise.all(this.all.map(({ id }) => this.close(id)));
  }

  #ids(): string {
    return [...this.#open.keys()].join(", ");
  }
}
