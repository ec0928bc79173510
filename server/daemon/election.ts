// Makes this process the only daemon, with no lock that a killed one could leave behind.
//
// A lock is a hard link to a socket that already listens, so a lock that refuses connections is dead for certain.
// Locks are numbered. Whoever finds the highest dead and is first to link the next number has won.

import { chmodSync, linkSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { dial } from "../../protocol/channel.ts";
import { forgetDaemon, recordDaemon } from "../../protocol/config/presence.ts";
import { daemonAddress, runDirectory, USES_NAMED_PIPE } from "../../protocol/config/state-directory.ts";
import { codeOf, messageOf, UserError } from "../../protocol/errors.ts";
import { tryStat } from "../../protocol/files.ts";

export interface DaemonLock {
  /** False once the socket was removed or taken over, when no new client can find this daemon. */
  holds(): boolean;
  /** Clients stop finding this daemon. No other can start until this process has ended. */
  withdraw(): void;
}

/** Nothing if another daemon is alive. */
export async function lockAddress(onConnection: (socket: Socket) => void): Promise<DaemonLock | undefined> {
  const server = createServer(onConnection);
  try {
    return await (USES_NAMED_PIPE ? lockPipe(server) : lockSocket(server));
  } catch (error) {
    throw new UserError(
      `Cannot listen at ${daemonAddress()}: ${messageOf(error)}. Set WAVESCOPE_HOME to a folder on a local disk.`,
    );
  }
}

async function lockSocket(server: Server): Promise<DaemonLock | undefined> {
  const own = join(runDirectory(), `${process.pid}.new`);
  rmSync(own, { force: true });
  await listen(server, own);
  chmodSync(own, 0o600);
  if (!(await winElection(own))) {
    server.close();
    return undefined;
  }
  const address = daemonAddress();
  recordDaemon();
  renameSync(own, address);
  // Read only now, since some file systems renumber a file that is renamed.
  const { ino } = statSync(address);
  const holds = (): boolean => tryStat(address)?.ino === ino;
  const withdraw = (): void => {
    if (!holds()) return;
    rmSync(address);
    forgetDaemon();
  };
  return { holds, withdraw };
}

/** A pipe's name ends with its process, so listening is lock enough. */
async function lockPipe(server: Server): Promise<DaemonLock | undefined> {
  try {
    await listen(server, daemonAddress());
    recordDaemon();
    return { holds: () => true, withdraw: forgetDaemon };
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return undefined;
    throw error;
  }
}

async function winElection(own: string): Promise<boolean> {
  const highest = Math.max(0, ...lockNumbers());
  const holder = await dial(lockPath(highest));
  holder?.destroy();
  if (holder) return false;
  try {
    linkSync(own, lockPath(highest + 1));
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
  // A slow starter can link a number that a later winner has already cleared away.
  const numbers = lockNumbers();
  if (Math.max(...numbers) > highest + 1) return false;
  for (const number of numbers) if (number <= highest) rmSync(lockPath(number), { force: true });
  return true;
}

function lockPath(number: number): string {
  return join(runDirectory(), `claim.${number}`);
}

function lockNumbers(): number[] {
  return readdirSync(runDirectory()).flatMap((name) => (/^claim\.\d+$/.test(name) ? Number(name.split(".")[1]) : []));
}

function listen(server: Server, address: string): Promise<void> {
  // The listener stays, so that a failed accept, as when descriptors run out, costs that connection only.
  return new Promise((resolve, reject) => server.on("error", reject).listen(address, resolve));
}
