// Each editor's relay keeps a file named after its pid, so that a new daemon knows whom to wait for.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { runDirectory } from "./state-directory.ts";

const presenceDirectory = (): string => join(runDirectory(), "editors");
const presenceFile = (pid: number): string => join(presenceDirectory(), String(pid));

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
  const written = statSync(presenceFile(pid), { throwIfNoEntry: false })?.mtimeMs ?? 0;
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
