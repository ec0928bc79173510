// A thread that stays free while Python is busy. Each byte on standard input asks it to interrupt a run, and the
// end of that input means that the daemon is gone.
import { readSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { die, SIGINT, SIGNAL_BYTE, TURN_BYTE } from "./interrupts.ts";

const flags = workerData as Uint8Array;
const turn: Uint8Array = new Uint8Array(1);
try {
  while (readSync(0, turn) > 0) {
    Atomics.store(flags, TURN_BYTE, turn[0]!);
    Atomics.store(flags, SIGNAL_BYTE, SIGINT);
  }
} finally {
  die();
}
