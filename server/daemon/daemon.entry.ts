// Started by a relay. It claims the socket before it loads anything large, so that losing the race costs little.
import type { Socket } from "node:net";
import { parseArgs } from "node:util";
import { Channel } from "../../protocol/channel.ts";
import { messageOf } from "../../protocol/errors.ts";
import { installedBuild } from "../../protocol/package.ts";
import { prepareStateDirectory } from "../../protocol/state-directory.ts";
import { claimAddress } from "./claim.ts";

try {
  const { config } = parseArgs({ options: { config: { type: "string" } } }).values;
  const build = installedBuild();
  const early: Channel[] = [];
  let accept = (channel: Channel): void => void early.push(channel);
  prepareStateDirectory();
  const claim = await claimAddress((socket: Socket) => accept(new Channel(socket)));
  if (!claim) process.exit(0);

  const { Daemon } = await import("./daemon.ts");
  const daemon = new Daemon(claim, build, config);
  accept = (channel: Channel): void => void daemon.accept(channel);
  for (const channel of early.splice(0)) accept(channel);
} catch (error) {
  console.error(messageOf(error));
  process.exit(1);
}
