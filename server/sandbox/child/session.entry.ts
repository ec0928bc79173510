// The process of one analysis session. Its only argument is the limits, as JSON.
import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../../protocol/errors.ts";
import type { Limits, Outcome } from "../messages.ts";
import { Engine } from "./engine.ts";
import { die, TURN_BYTE } from "./interrupts.ts";
import { nextCommand, send } from "./pipe.ts";
import { startPython } from "./python.ts";

async function serve(limits: Limits): Promise<never> {
  const flags = new Uint8Array(new SharedArrayBuffer(2));
  const watchdog = new Worker(new URL("./session-watchdog.js", import.meta.url), { workerData: flags });
  watchdog.on("error", fail);
  let turn = -1;
  const engine = new Engine(limits, () => Atomics.load(flags, TURN_BYTE) === turn);
  const python = await startPython(engine, limits, flags);
  send({ done: null });
  for (;;) {
    const command = nextCommand();
    if (command.command === "reset") {
      turn = -1;
      python.reset();
      send({ done: null });
      continue;
    }
    turn = command.turn;
    // Turns come round again, so an earlier one's mark must not stay.
    if (Atomics.load(flags, TURN_BYTE) !== turn) Atomics.store(flags, TURN_BYTE, 0);
    const outcome = JSON.parse(python.run(command.code)) as Omit<Outcome, "warnings">;
    send({ done: { ...outcome, warnings: engine.takeWarnings() } });
  }
}

function fail(error: unknown): void {
  try {
    writeSync(2, `${messageOf(error)}\n`);
  } finally {
    die();
  }
}

serve(JSON.parse(process.argv[2]!) as Limits).catch(fail);
