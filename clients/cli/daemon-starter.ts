import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync } from "node:fs";
import { parse } from "node:path";
import { crashLogPath, prepareStateDirectory, stateDirectory } from "../../protocol/config/state-directory.ts";
import { UserError } from "../../protocol/errors.ts";
import type { Launcher } from "../../protocol/greeting.ts";

/** A daemon that lost the race ends quietly. The winner gets this long to appear before another try. */
const PAUSE_MS: number = 100;
const MAX_DEATHS_BY_SIGNAL: number = 3;
const MAX_CRASH_LOG_BYTES: number = 2 ** 18;

/** Starts detached daemons, one at a time, and tells why if they cannot run. */
export class DaemonStarter {
  private mayStartAt: number = 0;
  private deathsBySignal: number = 0;
  private failure: string | undefined;

  constructor(private readonly config: string | undefined) {}

  ensureStarting({ node, script }: Launcher): void {
    if (this.failure !== undefined) throw new UserError(`The daemon could not start: ${this.failure}`);
    if (Date.now() < this.mayStartAt) return;
    this.mayStartAt = Number.POSITIVE_INFINITY;
    prepareStateDirectory();

    // A file and not a pipe, since the daemon outlives this process.
    const size = statSync(crashLogPath(), { throwIfNoEntry: false })?.size ?? 0;
    const start = size > MAX_CRASH_LOG_BYTES ? 0 : size;
    const stderr = openSync(crashLogPath(), start < size ? "w" : "a", 0o600);
    const child = spawn(node, [script, ...(this.config ? ["--config", this.config] : [])], {
      cwd: parse(script).root,
      // Without the last, Windows would run a repository's own git.exe.
      env: { ...process.env, WAVESCOPE_HOME: stateDirectory(), NoDefaultCurrentDirectoryInExePath: "1" },
      detached: true,
      windowsHide: true,
      stdio: ["ignore", "ignore", stderr],
    });
    closeSync(stderr);
    child.unref();
    child.on("error", (error: Error) => {
      this.failure = error.message;
    });
    child.on("exit", (code, signal) => {
      this.mayStartAt = Date.now() + PAUSE_MS;
      if (code === 0 || (signal && ++this.deathsBySignal < MAX_DEATHS_BY_SIGNAL)) return;
      this.failure = lastWords(start) || `it ended with ${signal ?? `code ${code}`}`;
    });
  }
}

function lastWords(offset: number): string {
  try {
    const lines = readFileSync(crashLogPath()).toString("utf8", offset).trim().split("\n");
    return [...new Set(lines)].join("\n").slice(-2000);
  } catch {
    return "";
  }
}
