// Python's thread. It takes the daemon's commands one at a time.
import { workerData } from "node:worker_threads";
import type { Limits, Outcome } from "../messages.ts";
import { Engine } from "./engine.ts";
import { TURN_BYTE } from "./interrupts.ts";
import { nextCommand, send } from "./pipe.ts";
import { type PythonSession, startPython } from "./python.ts";

if (process.permission?.has("fs.write") !== false) throw new Error("Node's permission model does not bind this thread");

const { limits, flags } = workerData as { limits: Limits; flags: Uint8Array };
let turn: number | undefined;
const engine: Engine = new Engine(limits, () => Atomics.load(flags, TURN_BYTE) === turn);
const python: PythonSession = await startPython(engine.forPython(), limits, flags);
send({ done: null });

for (;;) {
  const command = nextCommand();
  turn = command.command === "run" ? command.turn : undefined;
  // Turns come round again, so an earlier one's mark must not stay.
  if (Atomics.load(flags, TURN_BYTE) !== turn) Atomics.store(flags, TURN_BYTE, 0);
  if (command.command === "run") {
    const outcome = JSON.parse(python.run(command.code)) as Omit<Outcome, "warnings">;
    send({ done: { ...outcome, warnings: engine.takeWarnings() } });
  } else {
    python.reset();
    send({ done: null });
  }
}
