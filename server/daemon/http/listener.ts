import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf, UserError } from "../../../protocol/errors.ts";
import { failure, RpcError } from "../../../protocol/json-rpc.ts";
import { indexesOf } from "../../index/indexes.ts";
import { graphStamp } from "../../index/queries/counts.ts";
import type { Daemon } from "../daemon.ts";
import { checkSource, checkToken, ownToken, Refusal } from "./guard.ts";
import { HttpSessions } from "./sessions.ts";
import type { HttpOwner } from "./switch.ts";

const HOST = "127.0.0.1";
/** A health check does not wait for an index. */
const STAMP_WAIT_MS: number = 50;

/** Streamable HTTP on one loopback port. */
export class HttpListener {
  private readonly server: Server = createServer((request, response) => void this.answer(request, response));
  private readonly token: string = ownToken();
  private readonly sessions: HttpSessions;

  constructor(
    private readonly daemon: Daemon,
    public owner: HttpOwner,
  ) {
    this.sessions = new HttpSessions(daemon);
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  get url(): string {
    return `http://${HOST}:${this.port}/mcp`;
  }

  async listen(port: number): Promise<void> {
    try {
      await once(this.server.listen(port, HOST), "listening");
    } catch (error) {
      const cause =
        codeOf(error) === "EADDRINUSE" ? "is in use by another program" : `is not free (${messageOf(error)})`;
      throw new UserError(`Port ${port} ${cause}. Choose another with --port or the http.port setting.`);
    }
    this.daemon.log.info(`Serving ${this.url}`);
    void this.graphStamp();
  }

  close(): void {
    this.sessions.close();
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Also starts the index of the owner's workspace. */
  private async graphStamp(): Promise<object> {
    const { root } = this.owner;
    const unknown = { graphSha: null, generatedAt: null };
    if (root === undefined) return unknown;
    const stamp = this.daemon.live.service(indexesOf).ask(root, graphStamp, undefined, { waitMs: STAMP_WAIT_MS });
    // The cause may name a path, and this answer needs no token.
    return stamp.catch(() => unknown);
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      await this.route(request, response);
    } catch (error) {
      const { status, code, message, headers } = this.refusalFor(error);
      if (response.headersSent) response.destroy();
      else sendJson(response, status, failure(null, code, message), headers);
    }
  }

  private refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    if (error instanceof UserError) return new Refusal(400, error.message);
    this.daemon.log.error("An HTTP request failed", error);
    return new Refusal(500, messageOf(error), {}, RpcError.internal);
  }

  private async route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkSource(request.headers);
    const [, path, query] = /^(.*?)\/?(?:\?(.*))?$/.exec(request.url ?? "")!;
    if (path === "/mcp/ping") {
      if (request.method !== "GET" && request.method !== "HEAD")
        throw new Refusal(405, "Use GET.", { Allow: "GET, HEAD" });
      return sendJson(response, 200, { status: "ok", ...(await this.graphStamp()) });
    }
    if (path !== "/mcp") throw new Refusal(404, "WaveScope answers at /mcp and /mcp/ping.");
    checkToken(request.headers, this.token);
    await this.sessions.handle(request, response, new URLSearchParams(query), this.owner);
  }
}

function sendJson(response: ServerResponse, status: number, body: object, headers: Record<string, string> = {}): void {
  response.writeHead(status, { "Content-Type": "application/json", "Cache-Control": "no-store", ...headers });
  response.end(`${JSON.stringify(body)}\n`);
}
