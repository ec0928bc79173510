import { setTimeout as sleep } from "node:timers/promises";
import { isRunning } from "../../../protocol/presence.ts";
import { askDaemon } from "../control-client.ts";

const PATIENCE_MS: number = 10_000;

export async function stop(): Promise<void> {
  const pid = await stopDaemon({ purge: false });
  console.log(pid === undefined ? "No daemon is running." : `Stopped the daemon (pid ${pid}).`);
}

/** Gives the daemon's pid once it has gone, or nothing if none was running. */
export async function stopDaemon(options: { purge: boolean }): Promise<number | undefined> {
  const pid = (await askDaemon("stop", options))?.pid;
  const deadline = Date.now() + PATIENCE_MS;
  while (pid !== undefined && isRunning(pid)) {
    if (Date.now() > deadline) process.kill(pid, "SIGKILL");
    await sleep(10);
  }
  return pid;
}
