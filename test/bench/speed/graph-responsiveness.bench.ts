// What a cold build of the graph costs everyone else: one zoom call after another, idle and then during the build.
import { median, percentile, printTable, timed } from "../measure.ts";
import { completeGraph, PROJECTS, withProject } from "./graph-support.ts";

const IDLE_CALLS = 1000;

const rows = [];
for (const [name, { folders, file }] of Object.entries(PROJECTS)) {
  await withProject(folders(), async (scratch) => {
    const agent = await scratch.agent();
    const zoomWhile = async (goesOn) => {
      const times = [];
      while (goesOn(times.length)) times.push(await timed(() => agent.text("zoom", { path: file, line: 100 })));
      return times;
    };
    const idle = median(await zoomWhile((calls) => calls < IDLE_CALLS));
    let isBuilt = false;
    const build = async () => {
      await completeGraph(agent);
      isBuilt = true;
    };
    const [busy] = await Promise.all([zoomWhile(() => !isBuilt), build()]);
    const slow = percentile(busy, 0.99);
    const times = { "idle median, ms": idle, "99th percentile, ms": slow, "longest, ms": percentile(busy, 1) };
    rows.push({ project: name, calls: busy.length, ...times, ratio: slow / idle, most: 20 });
  });
}
printTable("A zoom call while indexing", rows);
