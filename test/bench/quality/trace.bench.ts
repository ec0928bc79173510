// The size of trace's replies beside `rg -nw` and get_call_graph; docs/trace.md has the method.
// CLONES=folder,folder measures those instead of the packages below. NAMES=60 is the sample of each.
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { createScratch } from "../../support/scratch.ts";
import { debianCorpus, npmCorpus } from "../corpus.ts";
import { median, printTable } from "../measure.ts";
import { completeGraph } from "../speed/graph-support.ts";

const { CLONES, NAMES = 60 } = process.env;
const MIN_OCCURRENCES = 5;
const TARGETS = { in: 1, out: 1 / 3 };
const PAGE = 500;

const folders = CLONES?.split(",") ?? [
  join(npmCorpus("mobx@6.15.0"), "src"),
  join(debianCorpus("python3-jinja2"), "usr/lib/python3/dist-packages/jinja2"),
  join(debianCorpus("golang-github-yuin-goldmark-dev"), "usr/share/gocode/src/github.com/yuin/goldmark"),
];

/** The ids of the source that is called, in an order that spreads them over the project. */
async function symbolsOf(agent) {
  await completeGraph(agent);
  const ids = new Set();
  for (let offset = 0; offset !== undefined; ) {
    const reply = await agent.call("list_edges", { kind: "calls", limit: PAGE, offset });
    for (const { to } of reply.results) if (to && !/test|spec/i.test(to.split("#")[0])) ids.add(to);
    offset = reply.nextOffset;
  }
  const all = [...ids].sort();
  return all.map((_, at) => all[(at * 7919) % all.length]);
}

async function measure(agent, cwd) {
  const [inwards, outwards, seen] = [[], [], new Set()];
  for (const id of await symbolsOf(agent)) {
    if (inwards.length >= NAMES) break;
    const name = /[#.](\w+)(?:~\d+)?$/.exec(id)?.[1];
    if (!name || seen.has(name)) continue;
    seen.add(name);
    const grep = String(
      spawnSync("rg", ["-nw", name], { cwd, stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 28 }).stdout,
    );
    if (grep.split("\n").length - 1 < MIN_OCCURRENCES) continue;
    inwards.push({ ours: (await agent.text("trace", { symbol: name })).length, theirs: grep.length });
    const graph = await agent.text("get_call_graph", { symbol: id, depth: 2 });
    if (JSON.parse(graph).total === 0) continue;
    outwards.push((await agent.text("trace", { symbol: id, direction: "out", depth: 2 })).length / graph.length);
  }
  return { inwards, outwards };
}

function rowOf(project, { inwards, outwards }) {
  return {
    project,
    names: inwards.length,
    "trace, median characters": median(inwards.map(({ ours }) => ours)),
    "rg -nw": median(inwards.map(({ theirs }) => theirs)),
    "median ratio": median(inwards.map(({ ours, theirs }) => ours / theirs)),
    trees: outwards.length,
    "out to get_call_graph: median": median(outwards),
    largest: Math.max(...outwards),
  };
}

const scratch = createScratch();
const measured = [];
try {
  for (const cwd of folders) measured.push(await measure(await scratch.agent({ cwd, args: ["--root", cwd] }), cwd));
} finally {
  await scratch.close();
}
const all = rowOf("all", {
  inwards: measured.flatMap(({ inwards }) => inwards),
  outwards: measured.flatMap(({ outwards }) => outwards),
});
printTable("The size of a trace", [...measured.map((each, at) => rowOf(basename(folders[at]), each)), all]);
if (all["median ratio"] > TARGETS.in || all["out to get_call_graph: median"] > TARGETS.out) process.exitCode = 1;
