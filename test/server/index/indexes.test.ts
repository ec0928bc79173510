import { readdirSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { settingsSchema } from "../../../protocol/config/settings.ts";
import { Indexes } from "../../../server/index/indexes.ts";
import { graphCounts } from "../../../server/index/queries/counts.ts";
import { LiveState } from "../../../server/live/live-state.ts";
import { callersAt, symbolsLike } from "../../../server/lsp/features/graph-questions.ts";
import { callerSource, LIB } from "../../support/live-index.ts";
import { scratchFolder } from "../../support/repository.ts";

function openGraphs(idleMs) {
  const graphs = new Indexes(new LiveState(settingsSchema.parse({}), { info() {} }), idleMs);
  onTestFinished(() => graphs.dispose());
  return graphs;
}

function inotifyWatches() {
  const infoOf = (descriptor) => {
    try {
      return readFileSync(`/proc/self/fdinfo/${descriptor}`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc/self/fdinfo").flatMap((descriptor) => infoOf(descriptor).match(/^inotify/gm) ?? []).length;
}

it("answers what editors, zoom and setup ask", async () => {
  const { root } = scratchFolder({ ...LIB, "use.ts": callerSource("caller") });
  const graphs = openGraphs();
  expect(await graphs.ask(root, graphCounts, undefined)).toMatchObject({
    files: 2,
    symbols: 2,
    edges: 3,
    graphSha: null,
  });
  expect(await graphs.ask(root, symbolsLike, { query: "targ", limit: 5 })).toMatchObject([{ id: "lib.ts#target" }]);
  expect(await graphs.ask(root, callersAt, { file: "lib.ts", line: 1, name: "target" })).toMatchObject({
    total: 1,
    first: [{ id: "use.ts#caller", file: "use.ts", line: 3 }],
  });
});

it.runIf(process.platform === "linux")(
  "closes an idle graph with its watches, and opens it again when asked",
  async () => {
    const project = scratchFolder({ ...LIB, "a/b/c.ts": "" });
    const graphs = openGraphs(100);
    await graphs.ask(project.root, graphCounts, undefined);
    expect(inotifyWatches()).toBe(3);
    await expect.poll(() => [graphs.roots, inotifyWatches()]).toEqual([[], 0]);
    project.write({ "use.ts": callerSource("caller") });
    expect((await graphs.ask(project.root, symbolsLike, { query: "caller", limit: 1 }))[0].file).toBe("use.ts");
  },
);

it("keeps at most eight graphs, and survives a cancelled question", async () => {
  const graphs = openGraphs();
  const roots = Array.from({ length: 9 }, () => scratchFolder().root);
  for (const root of roots) await graphs.ask(root, graphCounts, undefined);
  expect(graphs.roots).toEqual(roots.slice(1));
  const controller = new AbortController();
  const cancelled = graphs.ask(roots[1], graphCounts, undefined, { signal: controller.signal });
  controller.abort();
  await expect(cancelled).rejects.toThrow("cancelled");
  expect((await graphs.ask(roots[1], graphCounts, undefined)).files).toBe(0);
});

it("replaces a thread that stays silent on a cancelled question, and keeps one that answers it", async () => {
  const { root } = scratchFolder(LIB);
  const graphs = openGraphs();
  await graphs.ask(root, graphCounts, undefined);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const askAndCancel = () => {
    const asking = new AbortController();
    const asked = graphs.ask(root, graphCounts, undefined, { signal: asking.signal });
    asking.abort();
    return expect(asked).rejects.toThrow("cancelled");
  };
  await askAndCancel();
  await graphs.ask(root, graphCounts, undefined);
  await graphs.ask(root, graphCounts, undefined);
  expect(vi.getTimerCount()).toBe(0);

  // The loop does not turn between these two lines, so no reply can arrive.
  await askAndCancel();
  vi.runOnlyPendingTimers();
  vi.useRealTimers();
  await expect.poll(() => graphs.roots).toEqual([]);
});
