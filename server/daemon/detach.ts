// Some clients end all their descendants when they exit. So the process that a relay starts only starts the daemon,
// and leaves as soon as that is ready: from then on the daemon is nobody's child.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startFlags } from "../workers/start-flags.ts";

export const DETACHED_FLAG = "detached";

/** Ends as the daemon does if that fails to start, which is how the relay learns of it. */
export async function startDetached(): Promise<never> {
  const daemon = spawn(process.execPath, [...startFlags(), ...process.argv.slice(1), `--${DETACHED_FLAG}`], {
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  daemon.on("message", () => process.exit(0));
  const [code, signal] = (await once(daemon, "exit")) as [number | null, string | null];
  if (signal) process.kill(process.pid, signal);
  process.exit(code ?? 1);
}

/** In the daemon: tells its starter to leave, and waits until it has. */
export async function dismissStarter(): Promise<void> {
  if (!process.connected) return;
  const gone = new Promise((resolve) => process.once("disconnect", resolve));
  process.send?.("ready", () => {});
  await gone;
}
