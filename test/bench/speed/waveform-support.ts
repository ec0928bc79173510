import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";

const TICKS_PER_CYCLE = 10;

/** Peak memory in MB of the daemon and of its one session, on Linux. */
export async function peakOfSession(scratch) {
  const peakOf = (pid) => Math.round(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024);
  const { pid } = await scratch.status();
  const child = execFileSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).trim();
  return process.platform === "linux" && { "session MB": peakOf(child), "daemon MB": peakOf(pid) };
}

/** Simulating for longer would take minutes, so the changes of a dump of traffic.v are repeated at later times. */
export function repeatDump(from, to, times, cycles) {
  const [header, ...moments] = readFileSync(from, "latin1").split("\n#");
  const file = openSync(to, "w");
  writeSync(file, header);
  for (let round = 0; round < times; round++) {
    const shifted = (time) => Number(time) + round * cycles * TICKS_PER_CYCLE;
    writeSync(file, moments.map((moment) => `\n#${moment.replace(/^\d+/, shifted)}`).join(""), null, "latin1");
  }
  closeSync(file);
}
