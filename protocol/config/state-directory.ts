// Where the daemon lives. Agent clients strip most of the environment, so this may depend only on
// WAVESCOPE_HOME, the home directory and the user id.

import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, UserError } from "../errors.ts";
import { expandHome, tryStat } from "../files.ts";

/** Systems cut a socket's path silently at 104 or 108 bytes; this leaves room for a file name. */
const MAX_RUN_DIRECTORY_LENGTH: number = 80;

export const USES_NAMED_PIPE: boolean = process.platform === "win32";

/** Holds the cache, the log and the HTTP token. */
export function stateDirectory(): string {
  return resolve(expandHome(process.env.WAVESCOPE_HOME || "~/.local/state/wavescope"));
}

/** Holds the socket and the editors' presence files. */
export function runDirectory(): string {
  const usual = join(stateDirectory(), "run");
  if (USES_NAMED_PIPE || Buffer.byteLength(usual) <= MAX_RUN_DIRECTORY_LENGTH) return usual;
  return `/tmp/wavescope-${process.getuid?.()}-${shortHash(usual)}`;
}

export function daemonAddress(): string {
  if (USES_NAMED_PIPE) return `\\\\.\\pipe\\wavescope-${shortHash(stateDirectory().toLowerCase())}`;
  return join(runDirectory(), "daemon.sock");
}

/** Where a daemon's stderr goes: why it could not start, or the runtime's last words. */
export function crashLogPath(): string {
  return join(stateDirectory(), "crash.log");
}

export function defaultLogPath(): string {
  return join(stateDirectory(), "daemon.log");
}

export function tokenPath(): string {
  return join(stateDirectory(), "http-token");
}

/** Creates the directories, and refuses them unless they are this user's alone. */
export function prepareStateDirectory(): void {
  for (const directory of [stateDirectory(), runDirectory()]) {
    try {
      mkdirSync(directory, { recursive: true, mode: 0o700 });
    } catch (error) {
      checkStateDirectory();
      throw new UserError(`Cannot create ${directory}: ${messageOf(error)}. Set WAVESCOPE_HOME to a writable folder.`);
    }
    checkPrivate(directory);
  }
}

/** Refuses the directories that exist unless they are this user's alone: another user could pose as the daemon. */
export function checkStateDirectory(): void {
  checkPrivate(stateDirectory());
  checkPrivate(runDirectory());
}

function checkPrivate(directory: string): void {
  const user = process.getuid?.();
  const stats = tryStat(directory);
  if (user === undefined || stats === undefined) return;
  const refusal = `Refusing the state directory ${directory}`;
  if (stats.uid !== user) {
    throw new UserError(
      `${refusal}: it is owned by another user (uid ${stats.uid}, not ${user}). Set WAVESCOPE_HOME to a folder of your own.`,
    );
  }
  if (stats.mode & 0o022) {
    const mode = (stats.mode & 0o777).toString(8);
    throw new UserError(`${refusal}: it is writable by other users (mode ${mode}). Run: chmod 700 '${directory}'`);
  }
}

/** FNV-1a, since loading node:crypto would slow every relay's start. */
function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}
