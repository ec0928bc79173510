import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { isRunning } from "../../protocol/config/presence.ts";

/** The live processes that have a scratch user's state directory in their environment, as `{pid, command}`. */
export function processesOf({ state }) {
  return allProcesses()
    .filter(({ pid, environment }) => environment.includes(`WAVESCOPE_HOME=${state}`) && isRunning(pid))
    .map(({ pid, command }) => ({ pid, command }));
}

export const daemonsOf = (scratch) => processesOf(scratch).filter(({ command }) => command.includes("daemon.js"));

function allProcesses() {
  if (process.platform !== "linux") {
    const rows = execFileSync("ps", ["-xEww", "-o", "pid=,command="], { encoding: "utf8" }).trim().split("\n");
    return rows.map((row) => ({ pid: Number.parseInt(row, 10), command: row, environment: row }));
  }
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const [command, environment] = ["cmdline", "environ"].map((file) =>
          readFileSync(`/proc/${pid}/${file}`, "utf8"),
        );
        return [{ pid: Number(pid), command: command.replaceAll("\0", " "), environment }];
      } catch {
        return [];
      }
    });
}

/** Kills the scratch user's daemon, and returns when it is dead. */
export async function killDaemon(scratch) {
  const { pid } = await scratch.status();
  process.kill(pid, "SIGKILL");
  while (isRunning(pid)) await new Promise((resolve) => setTimeout(resolve, 5));
  return pid;
}

/** What a process uses, from Linux's /proc. */
export function usageOf(pid) {
  const read = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  const status = (name) => Number(read("status").match(new RegExp(`${name}:\\s*(\\d+)`))[1]);
  const [user, system] = read("stat").split(") ")[1].split(" ").slice(11, 13).map(Number);
  const descriptors = readdirSync(`/proc/${pid}/fd`);
  const watchesOf = (descriptor) => {
    try {
      return read(`fdinfo/${descriptor}`).match(/^inotify/gm)?.length ?? 0;
    } catch {
      return 0;
    }
  };
  return {
    cpuMs: (user + system) * 10,
    memoryMb: Math.round(status("VmRSS") / 1024),
    peakMb: Math.round(status("VmHWM") / 1024),
    threads: status("Threads"),
    descriptors: descriptors.length,
    watches: descriptors.reduce((sum, descriptor) => sum + watchesOf(descriptor), 0),
  };
}
