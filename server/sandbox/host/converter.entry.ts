// Runs a converter for the daemon; the arguments are the program and the dump. The end of standard input means that the
// daemon is done with the output, or is gone; either way the converter is killed and its folder removed.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Conversion } from "./conversion.ts";

const KEPT_STDERR_CHARS = 500;
/** A converter may be a script around the real one, so it gets a process group, where there is such a thing. */
const HAS_GROUPS: boolean = process.platform !== "win32";

const [program, input] = process.argv.slice(2) as [string, string];
const folder: string = mkdtempSync(join(tmpdir(), "wavescope-dump-"));
const output: string = join(folder, "dump.vcd");
const converter = spawn(program, [input, "-o", output], {
  cwd: folder,
  stdio: ["ignore", "ignore", "pipe"],
  detached: HAS_GROUPS,
  windowsHide: true,
});

function report(conversion: Conversion): void {
  process.stdout.write(`${JSON.stringify(conversion)}\n`);
}

function leave(): void {
  try {
    if (converter.pid) process.kill(HAS_GROUPS ? -converter.pid : converter.pid, "SIGKILL");
  } catch {
    // It has ended.
  }
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.exit();
}

let said = "";
converter.stderr.on("data", (text) => {
  said = (said + text).slice(0, KEPT_STDERR_CHARS);
});
converter.on("error", (error) => report({ failure: error.message }));
converter.on("close", (code, signal) => {
  report(code === 0 ? { output } : { failure: said.trim() || `it ended with ${signal ?? `status ${code}`}` });
});
process.stdout.on("error", leave);
process.stdin.on("close", leave).resume();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, leave);
