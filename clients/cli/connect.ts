import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Channel, dial } from "../../protocol/channel.ts";
import { checkStateDirectory, daemonAddress } from "../../protocol/config/state-directory.ts";
import { UserError } from "../../protocol/errors.ts";
import {
  type ClientFlags,
  environmentThatMatters,
  type Greeting,
  type GreetingAnswer,
  type Installation,
  type Launcher,
  ownInstallation,
  type Role,
  type Welcome,
} from "../../protocol/greeting.ts";
import { installedBuild, isNewerBuild, packagePath } from "../../protocol/package.ts";
// Not loaded on demand: an upgrade removes the chunks of the build that is running.
import { DaemonStarter } from "./daemon-starter.ts";

const PATIENCE_MS: number = 30_000;
/** For one that only joins, as `status` does, and so is not waiting for a daemon to load. */
const JOINING_PATIENCE_MS: number = 10_000;
const RETRY_MS: number = 10;

export interface Caller {
  role: Role;
  flags: ClientFlags;
  kept?: Record<string, unknown>;
  /** The newest build that this client has met, which it starts in preference to its own. */
  newestKnown?: Launcher | undefined;
}

export interface DaemonConnection {
  channel: Channel;
  welcome: Welcome;
}

export class FrozenDaemon extends UserError {}

/** Read once: the directory may be deleted while a relay runs. */
const cwd: string = currentDirectory();

/** Joins the daemon that is running, whatever its build. Nothing if there is none. */
export function joinDaemon(caller: Caller): Promise<DaemonConnection | undefined> {
  return greet(caller, undefined);
}

/** Joins the daemon, after starting one or replacing an older one if need be. */
export async function connectDaemon(caller: Caller): Promise<DaemonConnection> {
  const starter = new DaemonStarter(caller.flags.config);
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
    const launcher = newestLauncher(caller.newestKnown);
    const connection = await greet(caller, launcher);
    if (connection) return connection;
    if (!launcher)
      throw new UserError(`${packagePath()} or ${process.execPath} is gone. Restart this editor or agent.`);
    starter.ensureStarting(launcher);
  }
  throw new UserError(`No daemon answered at ${daemonAddress()} within ${PATIENCE_MS / 1000} s.`);
}

async function greet(
  { role, flags, kept }: Caller,
  launcher: Launcher | undefined,
): Promise<DaemonConnection | undefined> {
  checkStateDirectory();
  const socket = await dial(daemonAddress());
  if (!socket) return undefined;
  const channel = new Channel(socket);
  const environment = environmentThatMatters();
  channel.send({ role, pid: process.pid, cwd, flags, environment, launcher, kept } satisfies Greeting);

  let isSilent = false;
  const timer = setTimeout(
    () => {
      isSilent = true;
      socket.destroy();
    },
    launcher ? PATIENCE_MS : JOINING_PATIENCE_MS,
  );
  const line = await channel.nextLine();
  clearTimeout(timer);
  const answer = line === undefined ? undefined : (JSON.parse(line) as GreetingAnswer);
  if (answer?.answer === "welcome") return { channel, welcome: answer };
  channel.close();
  if (isSilent)
    throw new FrozenDaemon(`The daemon at ${daemonAddress()} does not answer. End it with \`wavescope stop\`.`);
  if (answer?.answer === "refused") throw new UserError(answer.error);
  return undefined;
}

/** Builds are read from disk each time, so that what is announced is what would be started. */
function newestLauncher(known: Launcher | undefined): Launcher | undefined {
  const [own, other] = [ownInstallation(), known].map((installation) => installation && asInstalled(installation));
  return own && other && isNewerBuild(other.build, own.build) ? other : (own ?? other);
}

function asInstalled({ node, script }: Installation): Launcher | undefined {
  try {
    return existsSync(node) ? { node, script, build: installedBuild(dirname(script)) } : undefined;
  } catch {
    return undefined;
  }
}

function currentDirectory(): string {
  try {
    return process.cwd();
  } catch {
    return homedir();
  }
}
