// The process of one analysis session; its argument is the limits, as JSON. Python gets a thread of its own, so that
// this one always hears the daemon: a byte on standard input asks to interrupt a run, and its end means that the
// daemon is gone.
import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { Limits } from "../messages.ts";
import { SIGINT, SIGNAL_BYTE, TURN_BYTE } from "./interrupts.ts";

/** So deep that Python's own check ends a runaway recursion first, which it survives. Unused stack costs nothing. */
const STACK_MB = 256;

/** An ordinary exit would wait for the other thread, which may be blocked for ever. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

const limits = JSON.parse(process.argv[2]!) as Limits;
const flags: Uint8Array = new Uint8Array(new SharedArrayBuffer(2));
new Worker(new URL("./session-thread.js", import.meta.url), {
  workerData: { limits, flags },
  resourceLimits: { stackSizeMb: STACK_MB, maxOldGenerationSizeMb: limits.session_memory_mb },
})
  .on("error", (error) => writeSync(2, `${error}\n`))
  .on("exit", die);

process.stdin.on("close", die).on("data", (turns: Buffer) => {
  Atomics.store(flags, TURN_BYTE, turns.at(-1)!);
  Atomics.store(flags, SIGNAL_BYTE, SIGINT);
});
