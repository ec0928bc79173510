// One MCP server and one agent for each HTTP client. A client that vanishes says nothing, so silence ends its session.

import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isAbsolute } from "node:path";
import { finished } from "node:stream";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { timerDelay } from "../../../protocol/clock.ts";
import { UserError } from "../../../protocol/errors.ts";
import { createMcpServer } from "../../mcp/server.ts";
import { admit } from "../admission.ts";
import type { Daemon } from "../daemon.ts";
import { Refusal, readJsonBody } from "./guard.ts";
import type { HttpOwner } from "./switch.ts";

const MAX_SESSIONS: number = 100;

interface Session {
  transport: StreamableHTTPServerTransport;
  /** Requests under way, a client's open event stream among them. */
  openRequests: number;
  expiry?: NodeJS.Timeout;
}

export class HttpSessions {
  /** The least recently used first. */
  private readonly sessions: Map<string, Session> = new Map();

  constructor(private readonly daemon: Daemon) {}

  async handle(
    request: IncomingMessage,
    response: ServerResponse,
    query: URLSearchParams,
    owner: HttpOwner,
  ): Promise<void> {
    const body = request.method === "POST" ? await readJsonBody(request) : undefined;
    const id = request.headers["mcp-session-id"];
    const session = id === undefined ? this.prepare(query, owner) : this.find(String(id));
    session.openRequests++;
    clearTimeout(session.expiry);
    finished(response, () => this.release(session));
    await session.transport.handleRequest(request, response, body);
  }

  close(): void {
    for (const { transport } of [...this.sessions.values()]) void transport.close();
  }

  private find(id: string): Session {
    const session = this.sessions.get(id);
    if (!session) throw new Refusal(404, "The session has ended. Send initialize again, without Mcp-Session-Id.");
    this.sessions.delete(id);
    this.sessions.set(id, session);
    return session;
  }

  /** Nothing is kept for a request that turns out not to be `initialize`. */
  private prepare(query: URLSearchParams, { cwd, flags, environment }: HttpOwner): Session {
    const asked = query.get("root") ?? undefined;
    if (asked !== undefined && !isAbsolute(asked)) throw new UserError(`The root ${asked} must be an absolute path.`);
    const own = { config: flags.config, root: asked ?? flags.root, toolsets: query.get("toolsets") ?? undefined };
    const { root, settings, tools } = admit({ cwd, flags: own, environment }, this.daemon.live.settings);
    this.makeRoom();
    const onsessioninitialized = (id: string): Promise<void> => {
      const closed = new Promise<void>((resolve) => {
        session.transport.onclose = (): void => {
          clearTimeout(session.expiry);
          this.sessions.delete(id);
          resolve();
        };
      });
      this.sessions.set(id, session);
      const agent = this.daemon.addAgent({ root, isRootChosen: Boolean(own.root), cwd, settings, environment }, closed);
      return createMcpServer(agent, tools, this.daemon.build.version).connect(session.transport);
    };
    const options = { sessionIdGenerator: randomUUID, onsessioninitialized };
    const session: Session = { transport: new StreamableHTTPServerTransport(options), openRequests: 0 };
    return session;
  }

  private release(session: Session): void {
    if (--session.openRequests > 0 || !this.sessions.has(session.transport.sessionId ?? "")) return;
    const idleMs = timerDelay(this.daemon.live.settings.http.session_idle_sec * 1000);
    session.expiry = setTimeout(() => void session.transport.close(), idleMs);
  }

  private makeRoom(): void {
    if (this.sessions.size < MAX_SESSIONS) return;
    const idle = [...this.sessions.values()].find(({ openRequests }) => openRequests === 0);
    if (!idle) throw new Refusal(503, `${MAX_SESSIONS} clients are connected, which is the limit. Close one.`);
    void idle.transport.close();
  }
}
