// The graph's calls in Python, Go, Java, Rust and C, against compilers and running tests.
// TRUTH names a folder that truth/build.sh has filled, PROJECTS picks among its projects, and MISSES=20 lists so many.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createScratch } from "../../support/scratch.ts";
import { cached } from "../corpus.ts";
import { printTable } from "../measure.ts";
import { completeGraph } from "../speed/graph-support.ts";
import { isNamed, judgeCalls, judgeEdges, judgeTests, questioner } from "./truth/score.ts";

const MIN_PRECISION = 0.999;
const MAX_WITHOUT_CALLERS = 0.005;

const folder =
  process.env.TRUTH ??
  cached("call-truth", (work, run) => {
    run("bash", resolve("test/bench/quality/truth/build.sh"), "built");
    return join(work, "built");
  });
const names =
  process.env.PROJECTS?.split(",") ?? readdirSync(join(folder, "truth")).map((file) => basename(file, ".json"));

const having = (items, verdict) => items.filter((item) => item.verdict === verdict);
const percent = (part, whole, digits = 1) => (whole ? `${((100 * part) / whole).toFixed(digits)}%` : "");
const targets = (calls) => new Set(calls.map(({ toFile, toLine }) => `${toFile}:${toLine}`)).size;

async function score(name) {
  const truth = JSON.parse(readFileSync(join(folder, "truth", `${name}.json`), "utf8"));
  const scratch = createScratch();
  try {
    cpSync(join(folder, "trees", name), scratch.root, { recursive: true });
    const agent = await scratch.agent();
    await completeGraph(agent);
    const graph = questioner(agent);
    const { results } = await graph.ask("list_edges", { kind: "calls" });
    return {
      edges: await judgeEdges(graph, truth, results),
      calls: await judgeCalls(graph, truth, results),
      tests: await judgeTests(graph, truth),
    };
  } finally {
    await scratch.close();
  }
}

for (const name of names) {
  const { edges, calls, tests } = await score(name);
  const [right, wrong] = [having(edges, "right"), having(edges, "wrong")];
  const [named, unnamed] = [calls.filter(isNamed), calls.filter((call) => !isNamed(call))];
  const [silent, bare] = [having(named, "silence"), calls.filter(({ claimsNone }) => claimsNone)];
  const judged = right.length + wrong.length;
  const row = {
    project: name,
    "judged edges": judged,
    precision: percent(right.length, judged, 2),
    "named calls": named.length,
    proved: percent(having(named, "found").length, named.length),
    possible: having(named, "possible").length,
    silent: silent.length,
    "to no symbol": having(named, "no symbol").length,
    "unnamed calls proved": unnamed.length
      ? `${percent(having(unnamed, "found").length, unnamed.length)} of ${unnamed.length}`
      : "",
    'bare "no callers"': `${targets(bare)} of ${targets(calls)}`,
    "a right test in ten": tests.length
      ? `${percent(tests.filter(({ isHit }) => isHit).length, tests.length)} of ${tests.length}`
      : "",
    'bare "no tests"': tests.length ? tests.filter(({ claimsNone }) => claimsNone).length : "",
  };
  for (const [title, misses] of Object.entries({ wrong, silent, bare, "no symbol": having(named, "no symbol") })) {
    for (const { file, line, to, symbol, name: callee } of misses.slice(0, Number(process.env.MISSES ?? 0)))
      console.log(`${name}, ${title}: ${file}:${line} ${to ?? symbol ?? callee}`);
  }
  // A project takes minutes, so each is shown as it ends.
  printTable(name, [row]);
  const holds =
    right.length >= MIN_PRECISION * judged &&
    silent.length === 0 &&
    targets(bare) <= MAX_WITHOUT_CALLERS * targets(calls);
  if (!holds) process.exitCode = 1;
}
