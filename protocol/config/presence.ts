// Which of our processes are alive. Each editor's relay keeps a file named after its pid, so that a new daemon knows
// whom to wait for. The daemon records its own, so that `stop` can end one that no longer answers.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { tryStat } from "../files.ts";
import { runDirectory } from "./state-directory.ts";

const presenceDirectory = (): string => join(runDirectory(), "editors");
const presenceFile = (pid: number): string => join(presenceDirectory(), String(pid));
const daemonFile = (): string => join(runDirectory(), "daemon.pid");

export function recordDaemon(): void {
  try {
    writeFileSync(daemonFile(), String(process.pid));
  } catch {
    // A daemon works without it, and a full disk must not keep it from starting.
  }
}

export function forgetDaemon(): void {
  rmSync(daemonFile(), { force: true });
}

/** It means something only while the socket takes connections: a killed daemon leaves its record behind. */
export function recordedDaemon(): number | undefined {
  try {
    return Number(readFileSync(daemonFile(), "utf8")) || undefined;
  } catch {
    return undefined;
  }
}

export function announcePresence(): void {
  try {
    mkdirSync(presenceDirectory(), { recursive: true, mode: 0o700 });
    writeFileSync(presenceFile(process.pid), "");
  } catch {
    // On a full disk the editor still works; only a restarted daemon would not wait for it.
  }
}

export function withdrawPresence(pid: number): void {
  rmSync(presenceFile(pid), { force: true });
}

/** The pids of the editors' relays that are alive. Files left by dead ones are removed. */
export function presentEditors(): number[] {
  try {
    return readdirSync(presenceDirectory()).map(Number).filter(isStillPresent);
  } catch {
    return [];
  }
}

export function isStillPresent(pid: number): boolean {
  const written = tryStat(presenceFile(pid))?.mtimeMs ?? 0;
  const bootedAt = Date.now() - uptime() * 1000;
  if (written > bootedAt && isRunning(pid)) return true;
  withdrawPresence(pid);
  return false;
}

/** Whether a process of this user has that pid. One that has ended and was not reaped does not count. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
