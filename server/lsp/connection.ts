import {
  AbstractMessageReader,
  AbstractMessageWriter,
  type Connection,
  createConnection,
  createProtocolConnection,
  type DataCallback,
  type Disposable,
  type Message,
} from "vscode-languageserver";
// Only for its effect: it gives the library Node's timers.
import "vscode-languageserver/node";
import type { Channel } from "../../protocol/channel.ts";
import { parseMessage, type RpcMessage } from "../../protocol/json-rpc.ts";
import type { Log } from "../files/log.ts";

/**
 * An LSP connection over a relay's channel. The library's usual one would end the process with the editor, and log
 * to the connection that has just died. `observe` sees each message in order, just before it is handled.
 */
export function connectEditor(channel: Channel, log: Log, observe: (message: RpcMessage) => void): Connection {
  // After its first line, a complaint quotes the message, which may hold source text.
  const note = (message: string): void => log.warn(`LSP: ${message.split("\n", 1)[0]}`);
  const logger = { error: note, warn: note, info: note, log: note };
  const messageStrategy = {
    handleMessage(message: Message, next: (message: Message) => void | Promise<void>): void | Promise<void> {
      observe(message as RpcMessage);
      return next(message);
    },
  };
  return createConnection(
    () => createProtocolConnection(new ChannelReader(channel), new ChannelWriter(channel), logger, { messageStrategy }),
    { shutdownReceived: false, initialize: (): void => {}, exit: (): void => channel.close() },
  );
}

class ChannelReader extends AbstractMessageReader {
  constructor(private readonly channel: Channel) {
    super();
  }

  listen(callback: DataCallback): Disposable {
    this.channel.listen((line) => {
      const parsed = parseMessage(line);
      if ("refusal" in parsed) this.channel.send(parsed.refusal);
      else callback(parsed.message);
    });
    return { dispose: (): void => {} };
  }
}

class ChannelWriter extends AbstractMessageWriter {
  constructor(private readonly channel: Channel) {
    super();
  }

  async write(message: Message): Promise<void> {
    this.channel.send(message);
  }

  end(): void {
    this.channel.close();
  }
}
