import { expect, test, vi } from "vitest";
import { callerSource, LIB, openIndex } from "../../support/live-index.ts";
import { scratchFolder } from "../../support/repository.ts";

const callers = Object.fromEntries(
  Array.from({ length: 400 }, (_, at) => [`use${at}.ts`, callerSource(`caller${at}`)]),
);

function openMany(options) {
  const project = scratchFolder({ ...LIB, ...callers });
  const live = openIndex(project.root, options);
  const readAhead = vi.spyOn(live.index.store, "readAhead");
  const ahead = () => readAhead.mock.calls.flatMap(([jobs]) => jobs.map(({ file }) => file));
  return { project, live, ahead };
}

test("files that are read during the first walk are parsed once, and denied ones never", async () => {
  const { live, ahead } = openMany({ deny: ["use1.ts"] });
  await live.index.store.loaded;
  expect(await live.files()).toHaveLength(400);
  expect(ahead()).toContain("use10.ts");
  expect(ahead()).not.toContain("use1.ts");
  expect(live.index.store.parsed).toBe(400);
});

test("a file that changes after it was read ahead gets its new record", async () => {
  const { project, live, ahead } = openMany();
  const { store, tree } = live.index;
  await store.loaded;
  const refresh = tree.refresh.bind(tree);
  vi.spyOn(tree, "refresh").mockImplementationOnce(async () => {
    const suspects = await refresh();
    await vi.waitUntil(() => store.parsed >= ahead().length, 20_000);
    project.write({ "use10.ts": callerSource("renamed") });
    return suspects;
  });
  await live.files();
  expect(ahead()).toContain("use10.ts");
  expect(live.index.contents.graph.symbolsIn("use10.ts").map(({ name }) => name)).toEqual(["renamed"]);
});
