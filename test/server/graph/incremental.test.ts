import fc from "fast-check";
import { expect, test } from "vitest";
import { Graph } from "../../../server/graph/graph.ts";
import { isManifest } from "../../../server/graph/manifests.ts";
import { graphFrom, projectNames, put, readProject } from "../../support/marked-project.ts";
import { summariseFile } from "../../support/summarise.ts";

const RUNS = Number(process.env.GRAPH_RUNS ?? 4);

/** Everything that can be asked. Edges to symbols come first, while files may still be unresolved. */
function everything(graph) {
  const symbols = graph.files().flatMap((path) => graph.symbolsIn(path));
  return JSON.stringify(
    {
      incoming: symbols.map(({ id, name }) => [graph.edgesTo(id), graph.unresolvedNamed(name)]),
      symbols: symbols.map((symbol) => [symbol, graph.reachedThrough(symbol.id), graph.members(symbol.id)]),
      files: graph
        .files()
        .map((path) => [graph.edgesIn(path), graph.edgesTo(path), graph.packagesOf(path), graph.users().get(path)]),
      names: [...graph.names()].sort(),
      counts: [...graph.counts()],
    },
    null,
    1,
  );
}

const pick = (list, at) => list[at % list.length];
const editLines = (text, edit) => edit(text.split("\n")).join("\n");

/** Each gives the files that change, with null for one that goes. */
const CHANGES = {
  deleteLine: ({ path, text, a }) => ({ [path]: editLines(text, (lines) => lines.toSpliced(a % lines.length, 1)) }),
  moveLine: ({ path, text, a, b }) => ({
    [path]: editLines(text, (lines) =>
      lines.toSpliced(a % lines.length, 1).toSpliced(b % lines.length, 0, pick(lines, a)),
    ),
  }),
  borrowLine: ({ path, text, other, a, b }) => ({
    [path]: editLines(text, (lines) => lines.toSpliced(b % lines.length, 0, pick(other.split("\n"), a))),
  }),
  swapWord: ({ path, text, a, b }) => {
    const words = [...text.matchAll(/\b[A-Z]\w+|\w+(?=\()/g)];
    const word = pick(words, a);
    return word
      ? { [path]: text.slice(0, word.index) + pick(words, b)[0] + text.slice(word.index + word[0].length) }
      : {};
  },
  remove: ({ path }) => ({ [path]: null }),
  restore: ({ path, original }) => (original === undefined ? {} : { [path]: original }),
  copy: ({ path, text, a }) => ({
    [pick(
      [`copy/${path}`, path.replace(/\.\w+$/, "2$&"), path.replace(/\.\w+$/, "/index$&"), path.replace(/\.ts$/, ".js")],
      a,
    )]: text,
  }),
};

const step = fc.record({
  change: fc.constantFrom(...Object.keys(CHANGES)),
  file: fc.nat(99),
  a: fc.nat(999),
  b: fc.nat(999),
  ask: fc.nat(3),
});

test.each(projectNames)(
  "after any changes to the %s project, the graph equals one built from scratch",
  async (name) => {
    const { files: originals } = readProject(name);
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.array(step, { minLength: 6, maxLength: 12 })), async (steps) => {
        const files = { ...originals };
        const graph = await graphFrom(files);
        graph.settle();
        for (const { change, file, a, b, ask } of steps) {
          const path = pick([...new Set([...Object.keys(originals), ...Object.keys(files)])], file);
          const changed = CHANGES[change]({
            path,
            text: files[path] ?? "",
            original: originals[path],
            other: pick(Object.values(originals), b),
            a,
            b,
          });
          for (const [target, text] of Object.entries(changed)) {
            if (text === null) delete files[target];
            else files[target] = text;
            if (text !== null) await put(graph, target, text);
            else {
              graph.removeManifest(target);
              graph.removeFile(target);
            }
          }
          if (ask === 0) graph.edgesIn(path);
          else
            expect(everything(graph)).toBe(
              everything(await graphFrom(Object.fromEntries(Object.entries(files).reverse()))),
            );
        }
      }),
      { seed: 5, numRuns: RUNS, endOnFailure: true },
    );
  },
  600_000,
);

test("a first question resolves only the files that could matter, and misses nothing", async () => {
  const summaries = [];
  const manifests = [];
  for (const name of projectNames) {
    for (const [path, text] of Object.entries(readProject(name).files)) {
      if (isManifest(path)) manifests.push([`${name}/${path}`, text]);
      else summaries.push([`${name}/${path}`, await summariseFile(`${name}/${path}`, text.split("\n"))]);
    }
  }
  const unresolved = () => {
    const graph = new Graph();
    for (const [path, text] of manifests) graph.setManifest(path, text);
    for (const [path, summary] of summaries) graph.setFile(path, summary);
    return graph;
  };
  const settled = unresolved();
  settled.settle();
  for (const { id } of settled.files().flatMap((path) => settled.symbolsIn(path)))
    expect(unresolved().edgesTo(id), id).toEqual(settled.edgesTo(id));
  const graph = unresolved();
  expect(graph.edgesTo("typescript/store.ts#parse").map(({ from }) => from)).toContain("typescript/main.ts#run");
  expect(graph.resolvedFiles).toBeLessThan(8);
});

test("work follows the files that changed, not those that use them", async () => {
  const hub = (extra) => `${extra}\nexport function shared() {}\nexport function rare(): number { return 1; }`;
  const graph = await graphFrom({ "hub.ts": hub(""), "rare.ts": 'import { rare } from "./hub"; rare();' });
  const user = (body) =>
    summariseFile("user.ts", [`import { shared } from "./hub"; export function use() { ${body} }`]);
  const [calling, idle] = [await user("shared();"), await user("")];
  for (let at = 0; at < 10_000; at++) graph.setFile(`user${at}.ts`, calling);
  const work = async (change) => {
    graph.settle();
    const before = graph.resolvedFiles;
    await change();
    graph.settle();
    return graph.resolvedFiles - before;
  };
  expect(await work(() => [0, 1, 2, 3, 4, 5, 6, 7].map((at) => graph.setFile(`user${at}.ts`, idle)))).toBe(8);
  expect(await work(() => put(graph, "hub.ts", hub("export class Added extends Error { x = { a: 1 } }")))).toBe(1);
  expect(await work(() => put(graph, "hub.ts", hub("").replace("rare", "renamed")))).toBe(2);
  expect(await work(() => put(graph, "new.ts", "export function shared() {}"))).toBe(1);
  expect(await work(() => put(graph, "package.json", '{"name": "app"}'))).toBe(0);
  expect(graph.edgesTo("hub.ts#shared").filter(({ kind }) => kind === "calls")).toHaveLength(9_992);
});
