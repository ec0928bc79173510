// The cost of ten times the callers, subclasses or re-exports, and that of resolving rustc's compiler/ beside parsing it.
// RUSTC names that folder, which else comes from Debian's rust-src. RUSTC=none leaves it out.
import { join } from "node:path";
import { Graph } from "../../../server/graph/graph.ts";
import { callersOf } from "../../../server/graph/queries/reach.ts";
import { createScratch } from "../../support/scratch.ts";
import { summariseFile } from "../../support/summarise.ts";
import { median, printTable, timed } from "../measure.ts";
import { graphOf } from "../quality/graph-corpus.ts";
import { rustc } from "../real-code.ts";
import { completeGraph } from "./graph-support.ts";

const MAX_RATIO = 15;
/** The first few also pay for compiling the resolver, which would count against whichever size goes first. */
const RUNS = 15;
const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));

const SHAPES = {
  "callers in one file": {
    most: 8000,
    files: (count) => ({
      "a.py": ["def target(): pass", ...range(count, (at) => `def f${at}(): target()`)].join("\n"),
    }),
    questions: (count) => [["find_callers", "a.py#target", count]],
  },
  subclasses: {
    most: 8000,
    files: (count) => ({
      "a.ts": [
        "class Base { run() {} close() {} }\nclass Other { close() {} }\nfunction use(base: Base) { base.run(); base.close(); }",
        ...range(count, (at) => `class C${at} extends Base { run() { this.close(); } }`),
      ].join("\n"),
    }),
    questions: (count) => [
      ["find_callers", "a.ts#C7.run", 1],
      ["find_callers", "a.ts#Base.close", count + 1],
      ["get_impact", "a.ts#Base.close", count + 1],
    ],
  },
  "modules behind export *": {
    most: 2000,
    files: (count) =>
      Object.fromEntries([
        ["lib/index.ts", range(count, (at) => `export * from "./m${at}";`).join("\n")],
        ...range(count, (at) => [`lib/m${at}.ts`, `export function f${at}() {}`]),
        ...range(count, (at) => [`app/u${at}.ts`, `import { f${at} } from "../lib";\nf${at}();`]),
      ]),
    questions: (count) => [["find_callers", `lib/m${count - 1}.ts#f${count - 1}`, 1]],
  },
};

/** Milliseconds for the index of a project that is new to a running daemon, and for its answers. */
async function measure({ files, questions }, count) {
  const scratch = createScratch({ "warm/a.py": "", "warm/a.ts": "" });
  try {
    for (const [path, text] of Object.entries(files(count))) scratch.write(`measured/${path}`, text);
    await completeGraph(await scratch.agent({ cwd: "warm" }));
    const agent = await scratch.agent({ cwd: "measured" });
    return await timed(async () => {
      await completeGraph(agent);
      for (const [tool, symbol, expected] of questions(count)) {
        const reply = await agent.call(tool, { symbol });
        if (reply.total !== expected)
          throw new Error(
            `${tool} of ${symbol} should give ${expected} results: ${JSON.stringify(reply).slice(0, 600)}`,
          );
      }
    });
  } finally {
    await scratch.close();
  }
}

/** The same in this process, where no fixed cost of starting can hide the growth. Processor time, without parsing. */
async function resolving({ files, questions }, count) {
  const summaries = await Promise.all(
    Object.entries(files(count)).map(async ([path, text]) => [path, await summariseFile(path, text.split("\n"))]),
  );
  return median(
    range(RUNS, () => {
      const start = cpuMs();
      const graph = new Graph();
      for (const [path, summary] of summaries) graph.setFile(path, { ...summary });
      graph.settle();
      for (const [, symbol] of questions(count)) callersOf(graph, symbol, 2);
      return cpuMs() - start;
    }),
  );
}

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const rows = [];
for (const [shape, project] of Object.entries(SHAPES)) {
  for (const [what, run] of [
    ["index and answers", measure],
    ["resolving and callers", resolving],
  ]) {
    const [all, tenth] = [await run(project, project.most), await run(project, project.most / 10)];
    rows.push({
      shape,
      count: project.most,
      what,
      "a tenth, ms": tenth,
      "all, ms": all,
      ratio: all / tenth,
      most: MAX_RATIO,
    });
    if (all > MAX_RATIO * tenth) process.exitCode = 1;
  }
}
printTable("Ten times as many", rows);

if (process.env.RUSTC !== "none") {
  const compiler = process.env.RUSTC ?? join(rustc(), "compiler");
  const start = cpuMs();
  const graph = await graphOf(compiler);
  const parsed = cpuMs();
  graph.settle();
  const [parsing, linking] = [(parsed - start) / 1000, (cpuMs() - parsed) / 1000];
  printTable("rustc's compiler/, in seconds of processor time", [
    { files: graph.files().length, parsing, resolving: linking, ratio: linking / parsing, most: 1 },
  ]);
  if (linking > parsing) process.exitCode = 1;
}
