// Locks the socket before it loads anything large, so that losing the race costs little.
import type { Socket } from "node:net";
import { Channel } from "../../protocol/channel.ts";
import { prepareStateDirectory } from "../../protocol/config/state-directory.ts";
import { installedBuild } from "../../protocol/package.ts";
import { runBundle } from "../workers/run-bundle.ts";
import { startThread } from "../workers/start-thread.ts";
import { dismissStarter } from "./detach.ts";
import { lockAddress } from "./election.ts";
import type * as Server from "./server.entry.ts";

export async function startDaemon(config: string | undefined): Promise<void> {
  const build = installedBuild();
  const early: Channel[] = [];
  let accept = (channel: Channel): void => void early.push(channel);
  prepareStateDirectory();
  const lock = await lockAddress((socket: Socket) => accept(new Channel(socket)));
  if (!lock) process.exit(0);

  // Whoever started the daemon may be waiting with a question, and the other cores are idle.
  const indexer = startThread("indexer");
  const { Daemon, keepSpare } = runBundle("server") as typeof Server;
  keepSpare("indexer", indexer);
  const daemon = new Daemon(lock, build, config);
  await dismissStarter();
  accept = (channel: Channel): void => void daemon.accept(channel);
  for (const channel of early.splice(0)) accept(channel);
}
