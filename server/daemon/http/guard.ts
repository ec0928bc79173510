// Every local user and every web page can reach loopback, so being local proves nothing.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { tokenPath } from "../../../protocol/config/state-directory.ts";
import { messageOf, UserError } from "../../../protocol/errors.ts";
import { RpcError } from "../../../protocol/json-rpc.ts";

/** Any port, so that a tunnel or a local proxy works. */
const LOOPBACK_HOST: RegExp = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const MIN_TOKEN_LENGTH: number = 32;
const MAX_BODY_MB: number = 4;

export class Refusal extends UserError {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
    readonly code: number = RpcError.invalidRequest,
  ) {
    super(message);
  }
}

/** A page that has rebound its own name to loopback still sends that name. */
export function checkSource({ host = "", origin }: IncomingHttpHeaders): void {
  const addressed = LOOPBACK_HOST.exec(host);
  if (!addressed) throw new Refusal(403, "The Host header must name 127.0.0.1 or localhost.");
  if (origin === undefined) return;
  const page = LOOPBACK_HOST.exec(origin.replace(/^http:\/\//, ""));
  if (!page || page[1] !== addressed[1]) throw new Refusal(403, "Requests from another Origin are not accepted.");
}

export function checkToken({ authorization = "" }: IncomingHttpHeaders, token: string): void {
  const given = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  if (given !== undefined && timingSafeEqual(digest(given), digest(token))) return;
  throw new Refusal(
    401,
    `The token is ${given === undefined ? "missing" : "wrong"}. Send "Authorization: Bearer TOKEN"; \`wavescope status\` names its file.`,
    { "WWW-Authenticate": 'Bearer realm="wavescope"' },
  );
}

/** The excess is read and dropped: a client that is hung up on while it writes never sees the refusal. */
export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let room = MAX_BODY_MB * 2 ** 20;
  try {
    for await (const chunk of request as AsyncIterable<Buffer>) {
      room -= chunk.length;
      if (room >= 0) chunks.push(chunk);
    }
    if (room >= 0) return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch (error) {
    throw new Refusal(400, `The body is not JSON: ${messageOf(error)}`, {}, RpcError.parse);
  }
  throw new Refusal(413, `The body is over the limit of ${MAX_BODY_MB} MB.`);
}

/** The token lasts, so that clients' configurations do. One that others could read, or a short one, is replaced. */
export function ownToken(): string {
  const path = tokenPath();
  const stats = statSync(path, { throwIfNoEntry: false });
  const isPrivate = stats !== undefined && (process.platform === "win32" || (stats.mode & 0o077) === 0);
  const kept = isPrivate ? readFileSync(path, "utf8").trim() : "";
  if (kept.length >= MIN_TOKEN_LENGTH) return kept;
  const token = randomBytes(32).toString("base64url");
  rmSync(path, { force: true });
  writeFileSync(path, `${token}\n`, { mode: 0o600, flag: "wx" });
  return token;
}
