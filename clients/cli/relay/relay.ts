import type { ClientFlags, Role, Welcome } from "../../../protocol/greeting.ts";
import {
  failure,
  isRequest,
  parseMessage,
  type RequestId,
  RpcError,
  type RpcMessage,
} from "../../../protocol/json-rpc.ts";
import { DaemonLink, type LinkListener } from "./link.ts";

/** A request that has seen this many daemons die may be what kills them. */
const MAX_SENDS: number = 3;
const REPLAYED_HANDSHAKE_ID: string = "$/wavescope/handshake";
/** How long answers are waited for after the client has closed its end, as a shell pipe does at once. */
const DRAIN_MS: number = 5000;
const MAX_UNREAD_BYTES: number = 2 ** 20;

/** What differs between relaying LSP and relaying MCP. */
export interface Dialect {
  role: Role;
  write(message: RpcMessage): void;
  /** Sees each request and notification of the client. False means that it has dealt with it. */
  observe(message: RpcMessage): boolean;
  /** Sees each notification of the daemon. */
  observeDaemon?(message: RpcMessage): void;
  /** What follows the handshake, to bring a new daemon to where the last one was. */
  restoration(): RpcMessage[];
  mayRepeat(request: RpcMessage, welcome: Welcome): boolean;
  /** The daemon has gone, with whatever it had under way. */
  abandoned?(): void;
  tellUser?(text: string): void;
}

/** Passes messages between a client on stdio and the daemon, and sees to it that every request gets an answer. */
export class Relay implements LinkListener {
  /** What daemons have asked this relay to keep for their successors. */
  readonly kept: Record<string, unknown> = {};
  private readonly link: DaemonLink;
  private readonly pending: Map<RequestId, { request: RpcMessage; sends: number }> = new Map();
  /** The daemon's ids by the client's. A late answer to a dead daemon must not pass for one to its successor. */
  private readonly askedOfClient: Map<RequestId, RequestId> = new Map();
  private lastIdForClient: number = 0;
  private handshake: (RpcMessage & { id: RequestId }) | undefined;
  private welcome: Welcome | undefined;
  private exitCode: number | undefined;

  constructor(
    private readonly dialect: Dialect,
    { root, config, toolsets }: ClientFlags,
  ) {
    this.link = new DaemonLink({ role: dialect.role, flags: { root, config, toolsets }, kept: this.kept }, this);
  }

  get isConnected(): boolean {
    return this.link.isUp;
  }

  /** Connects, and only then reads stdin, so that the client's first messages keep their order. */
  async start(input: { push(chunk: Buffer): void; end?(): void }): Promise<void> {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => process.exit(0));
    process.stdout.on("error", () => process.exit(0));
    process.stderr.on("error", () => {});
    await this.link.open();
    process.stdout.on("drain", () => this.regulate());
    process.stdin.on("data", (chunk: Buffer) => {
      input.push(chunk);
      this.regulate();
    });
    process.stdin.on("error", () => process.exit(0));
    process.stdin.on("end", () => {
      input.end?.();
      this.finish(0);
    });
  }

  fromClient(text: string): void {
    const parsed = parseMessage(text);
    if ("refusal" in parsed) this.dialect.write(parsed.refusal);
    else this.take(parsed.message);
  }

  take(message: RpcMessage): void {
    if (message.method === undefined) this.passAnswer(message);
    else if (this.dialect.observe(message)) this.pass(message);
  }

  /** Ends the process once every request has its answer. */
  finish(exitCode: number): void {
    this.exitCode ??= exitCode;
    setTimeout(() => process.exit(this.exitCode), DRAIN_MS);
    this.exitIfDrained();
  }

  /** For a request that the client has cancelled and expects no answer to. */
  forget(id: RequestId): void {
    this.pending.delete(id);
  }

  failPending(code: number, reason: string): void {
    for (const id of [...this.pending.keys()]) this.received(failure(id, code, reason));
  }

  connected(welcome: Welcome): void {
    this.welcome = welcome;
    const { handshake } = this;
    if (handshake) {
      const isUnanswered = this.pending.get(handshake.id)?.request === handshake;
      this.link.send(isUnanswered ? handshake : { ...handshake, id: REPLAYED_HANDSHAKE_ID });
      for (const message of this.dialect.restoration()) this.link.send(message);
    }
    for (const entry of this.pending.values()) {
      entry.sends++;
      if (entry.request !== handshake) this.link.send(entry.request);
    }
  }

  received(message: RpcMessage): void {
    if (isRequest(message)) {
      this.askedOfClient.set(++this.lastIdForClient, message.id);
      this.dialect.write({ ...message, id: this.lastIdForClient });
    } else if (message.method !== undefined) {
      this.dialect.observeDaemon?.(message);
      this.dialect.write(message);
    } else if (message.id !== REPLAYED_HANDSHAKE_ID) {
      if (message.id != null) this.pending.delete(message.id);
      this.dialect.write(message);
      this.exitIfDrained();
    }
    this.regulate();
  }

  /** Back pressure: neither side is read faster than the other takes what it says. */
  regulate(): void {
    const { channel } = this.link;
    channel?.holdInput(process.stdout.writableLength > MAX_UNREAD_BYTES);
    // An editor must never be held up by a daemon that is busy, and the mirror must see all its edits.
    if (this.dialect.role === "lsp") return;
    if (channel?.isCongested) process.stdin.pause();
    else if (process.stdin.isPaused()) process.stdin.resume();
  }

  disconnected(reason: string | undefined): void {
    this.regulate();
    this.askedOfClient.clear();
    this.dialect.abandoned?.();
    if (reason !== undefined) this.failPending(RpcError.internal, reason);
    for (const [id, { request, sends }] of [...this.pending]) {
      const obstacle = sends === 0 ? undefined : this.obstacleToRepeating(request, sends);
      if (obstacle) this.received(failure(id, RpcError.internal, obstacle));
    }
    if (this.pending.size > 0) this.link.wake(true);
  }

  tellUser(text: string): void {
    console.error(`wavescope: ${text}`);
    this.dialect.tellUser?.(text);
  }

  private obstacleToRepeating(request: RpcMessage, sends: number): string | undefined {
    if (sends >= MAX_SENDS)
      return `The WaveScope daemon ended ${sends} times during this request. \`wavescope status\` names its log.`;
    if (this.welcome && this.dialect.mayRepeat(request, this.welcome)) return undefined;
    return "The WaveScope daemon ended during this request, which may or may not have taken effect. Check, then ask again.";
  }

  private pass(message: RpcMessage): void {
    if (isRequest(message)) {
      this.pending.set(message.id, { request: message, sends: this.link.isUp ? 1 : 0 });
      if (message.method === "initialize") this.handshake = message;
    }
    if (this.link.isUp) this.link.send(message);
    else this.link.wake(isRequest(message));
  }

  private passAnswer(answer: RpcMessage): void {
    const id = answer.id == null ? undefined : this.askedOfClient.get(answer.id);
    if (id === undefined) return;
    this.askedOfClient.delete(answer.id!);
    this.link.send({ ...answer, id });
  }

  private exitIfDrained(): void {
    if (this.exitCode !== undefined && this.pending.size === 0)
      process.stdout.write("", () => process.exit(this.exitCode));
  }
}
