import { connect, type Socket } from "node:net";
import { codeOf } from "./errors.ts";
import { LineSplitter } from "./line-splitter.ts";

const MAX_LINE_BYTES: number = 256 * 2 ** 20;
const MAX_UNSENT_BYTES: number = 2 ** 20;

/** One end of the daemon's socket, which carries a JSON value per line. Lines wait until they are asked for. */
export class Channel {
  readonly closed: Promise<void>;
  private readonly waiting: string[] = [];
  private listener: ((line: string) => void) | undefined;

  constructor(private readonly socket: Socket) {
    const receive = (line: string): void => (this.listener ? this.listener(line) : void this.waiting.push(line));
    const splitter = new LineSplitter(MAX_LINE_BYTES, receive, () => void socket.destroy());
    socket.on("data", (chunk: Buffer) => splitter.push(chunk));
    // Every error is followed by `close`, which is all that either end acts on.
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => (socket.destroyed ? resolve() : socket.once("close", () => resolve())));
  }

  /** The next line, or nothing if the channel closes first. */
  nextLine(): Promise<string | undefined> {
    if (this.waiting.length > 0) return Promise.resolve(this.waiting.shift());
    return new Promise((resolve) => {
      this.listener = (line: string): void => {
        this.listener = undefined;
        resolve(line);
      };
      void this.closed.then(() => resolve(undefined));
    });
  }

  listen(listener: (line: string) => void): void {
    this.listener = listener;
    for (const line of this.waiting.splice(0)) listener(line);
  }

  send(value: unknown): void {
    if (this.socket.writable) this.socket.write(`${JSON.stringify(value)}\n`);
  }

  /** The other end is not keeping up with what is sent. `onDrain` tells when it has caught up. */
  get isCongested(): boolean {
    return this.socket.writableLength > MAX_UNSENT_BYTES;
  }

  onDrain(listener: () => void): void {
    this.socket.on("drain", listener);
  }

  /** While input is held, what the other end sends backs up there. */
  holdInput(isHeld: boolean): void {
    if (isHeld) this.socket.pause();
    else this.socket.resume();
  }

  /** Closes once what was sent has left. */
  close(): void {
    this.socket.destroySoon();
  }
}

/** Connects to a socket or pipe. Nothing if nobody listens there. */
export function dial(address: string): Promise<Socket | undefined> {
  return new Promise((resolve, reject) => {
    const socket = connect(address, () => resolve(socket));
    socket.on("error", (error: Error) => {
      const isAbsent = ["ENOENT", "ECONNREFUSED", "ECONNRESET", "ENOTSOCK", "ENOTDIR"].includes(codeOf(error) ?? "");
      if (isAbsent) resolve(undefined);
      else reject(error);
    });
  });
}
