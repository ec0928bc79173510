import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { keepSpare, startThread } from "../../../server/workers/start-thread.ts";

function owned(worker) {
  onTestFinished(() => worker.terminate());
  return worker;
}

test("a spare thread is given out once", () => {
  const spare = owned(startThread("worker"));
  keepSpare("worker", spare);
  expect([owned(startThread("worker")) === spare, owned(startThread("worker")) === spare]).toEqual([true, false]);
});

test.each([
  ["nobody takes", () => startThread("worker")],
  ["fails", () => new Worker("throw new Error('broken')", { eval: true })],
])("a spare thread that %s ends, and is not given out", async (_, start) => {
  const spare = owned(start());
  keepSpare("worker", spare);
  await new Promise((resolve) => spare.once("exit", resolve));
  expect(owned(startThread("worker"))).not.toBe(spare);
});
