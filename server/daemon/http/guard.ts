// Every local user and every web page can reach loopback, so being local proves nothing.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { UserError } from "../../../protocol/errors.ts";
import { tokenPath } from "../../../protocol/state-directory.ts";

/** Any port, so that a tunnel or a local proxy works. */
const LOOPBACK_HOST: RegExp = /^(?:127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const SHORTEST_TOKEN: number = 32;

export class Refusal extends UserError {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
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

/** The token lasts, so that clients' configurations do. One that others could read, or a short one, is replaced. */
export function ownToken(): string {
  const path = tokenPath();
  const stats = statSync(path, { throwIfNoEntry: false });
  const isPrivate = stats !== undefined && (process.platform === "win32" || (stats.mode & 0o077) === 0);
  const kept = isPrivate ? readFileSync(path, "utf8").trim() : "";
  if (kept.length >= SHORTEST_TOKEN) return kept;
  const token = randomBytes(32).toString("base64url");
  rmSync(path, { force: true });
  writeFileSync(path, `${token}\n`, { mode: 0o600, flag: "wx" });
  return token;
}
