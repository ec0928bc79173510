// A scan of 5,000 real files: how many cores it uses, and what it costs other calls.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { usageOf } from "../../support/processes.ts";
import { createScratch } from "../../support/scratch.ts";
import { median, percentile, printTable, timed } from "../measure.ts";
import { django, threeJs } from "../real-code.ts";

const scratch = createScratch();
try {
  for (const copy of ["a", "b", "c", "d"]) {
    cpSync(django(), scratch.path(`${copy}/django`), { recursive: true, filter: (path) => !path.endsWith("/locale") });
    cpSync(join(threeJs(), "src"), scratch.path(`${copy}/three`), { recursive: true });
  }
  const agent = await scratch.agent();
  const { pid } = await scratch.status();
  const otherCall = () =>
    timed(() => agent.call("query_wavelet_context", { file: "a/django/db/models/base.py", center: 500 }));
  const start = async () => agent.call("stream_start", { directory: "." });
  const coresDuring = async (work) => {
    const before = usageOf(pid).cpuMs;
    const ms = await timed(work);
    return { ms, cores: (usageOf(pid).cpuMs - before) / ms };
  };

  const idle = [];
  for (let call = 0; call < 200; call++) idle.push(await otherCall());

  const busy = [];
  let last;
  const scan = async () => {
    const stream = await start();
    do {
      busy.push(await otherCall());
      await sleep(20);
      last = await agent.call("stream_poll", stream);
    } while (!last.complete);
  };
  const cold = await coresDuring(scan);
  const duringCold = busy.splice(0);
  const warm = await coresDuring(scan);
  assert.equal(last.progress.total, 5000);

  printTable("A scan of 5,000 files", [
    { phase: "first scan", ms: cold.ms, "cores in use": cold.cores },
    { phase: "again, nothing changed", ms: warm.ms, "cores in use": warm.cores },
  ]);
  const row = (when, times) => ({ when, "median ms": median(times), "99th percentile": percentile(times, 0.99) });
  printTable("Another call meanwhile", [row("idle", idle), row("during the first scan", duringCold)]);
  console.log(`\nThe daemon's memory peaked at ${usageOf(pid).peakMb} MB.`);
} finally {
  await scratch.close();
}
