import fc from "fast-check";
import { expect, test } from "vitest";
import { graphFrom, projectNames, put, readProject } from "../../../support/marked-project.ts";

const RUNS = Number(process.env.GRAPH_RUNS ?? 4) * 10;
const cuts = fc.noBias(
  fc.array(fc.tuple(fc.nat(9_999), fc.nat(12), fc.nat(9_999), fc.nat(20)), { minLength: 1, maxLength: 4 }),
);

test.each(projectNames)(
  "half-typed %s gives edges that lie in the file and lead to symbols",
  async (name) => {
    const { files } = readProject(name);
    const graph = await graphFrom(files);
    const paths = graph.files();
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...paths), cuts, async (path, edits) => {
        let text = files[path];
        for (const [at, removed, from, copied] of edits) {
          const [start, source] = [at % (text.length + 1), from % (text.length + 1)];
          text = text.slice(0, start) + text.slice(source, source + copied) + text.slice(start + removed);
        }
        await put(graph, path, text);
        for (const { from, to, line } of graph.edgesIn(path)) {
          expect(line).toBeLessThanOrEqual(text.split("\n").length);
          for (const id of [from, to ?? path]) expect(graph.hasFile(id) || graph.symbol(id), id).toBeTruthy();
        }
        for (const { id } of graph.symbolsIn(path))
          expect([...graph.reachedThrough(id), ...graph.members(id)].map((other) => other.id)).not.toContain(id);
      }),
      { seed: 8, numRuns: RUNS, endOnFailure: true },
    );
  },
  600_000,
);
