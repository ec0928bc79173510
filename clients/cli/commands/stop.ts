import { setTimeout as sleep } from "node:timers/promises";
import { isRunning, recordedDaemon } from "../../../protocol/config/presence.ts";
import { FrozenDaemon } from "../connect.ts";
import { askDaemon } from "../control-client.ts";
import { print } from "../terminal.ts";

const PATIENCE_MS: number = 10_000;

export async function stop(): Promise<void> {
  const pid = await stopDaemon({ purge: false }).catch(killIfFrozen);
  print(pid === undefined ? "No daemon is running." : `Stopped the daemon (pid ${pid}).`);
}

/** Gives the daemon's pid once it has gone, or nothing if none was running. */
export async function stopDaemon(options: { purge: boolean }): Promise<number | undefined> {
  const pid = (await askDaemon("stop", options))?.pid;
  // A daemon that has taken back its record has ended. If it ran in a container, its pid here is another process's.
  if (pid !== undefined && !(await hasEnded(pid)) && recordedDaemon() === pid) await kill(pid);
  return pid;
}

async function killIfFrozen(error: unknown): Promise<number> {
  const pid = error instanceof FrozenDaemon ? recordedDaemon() : undefined;
  if (pid === undefined || !isRunning(pid)) throw error;
  await kill(pid);
  return pid;
}

async function kill(pid: number): Promise<void> {
  process.kill(pid, "SIGKILL");
  await hasEnded(pid);
}

async function hasEnded(pid: number): Promise<boolean> {
  const deadline = performance.now() + PATIENCE_MS;
  while (isRunning(pid) && performance.now() < deadline) await sleep(10);
  return !isRunning(pid);
}
