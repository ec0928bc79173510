// Large trees with no cache: how soon a symbol is found, what a killed daemon keeps, and a search beside ripgrep.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { killDaemon } from "../../support/processes.ts";
import { debianCorpus } from "../corpus.ts";
import { median, printTable, timed } from "../measure.ts";
import { filesIn, rustc } from "../real-code.ts";
import { coldStart, completeGraph, withProject } from "./graph-support.ts";

const SYMBOLS = ["MatchVisitor.check_match", "LoweringContext.lower_expr_mut", "MirBorrowckCtxt"];
const QUESTIONS = [
  "where are unused imports reported",
  "how is a closure's capture mode inferred",
  "check that a match is exhaustive",
  "incremental cache file format version",
  "parse a raw string literal",
];
const RUNS = 5;

const sources = ["compiler", "library", "src"].flatMap((folder) => filesIn(join(rustc(), folder), ".rs"));
const copiesOf = (files) => Object.fromEntries(files.map((file) => [relative(rustc(), file), file]));
const TREES = {
  "rustc's compiler/": { compiler: join(rustc(), "compiler") },
  "20,000 files of rustc": copiesOf(sources.slice(0, 20_000)),
};

async function withNoCache(scratch, work) {
  rmSync(join(scratch.state, "cache"), { recursive: true, force: true });
  const start = performance.now();
  const agent = await scratch.agent();
  await work(agent);
  return { agent, ms: performance.now() - start };
}

async function firstSymbol(scratch, symbol) {
  const { agent, ms } = await withNoCache(scratch, async (agent) => {
    const reply = await agent.text("zoom", { path: "compiler", symbol });
    assert.match(reply, new RegExp(`(fn|struct) ${symbol.split(".").at(-1)}\\b`));
  });
  await agent.close();
  await killDaemon(scratch);
  return ms;
}

/** Prose with code and a backtrace in it, as a bug report has: the longest explanations of rustc's errors. */
function reports() {
  const texts = filesIn(join(rustc(), "compiler/rustc_error_codes/src/error_codes"), ".md").map((file) =>
    readFileSync(file, "utf8"),
  );
  const longest = texts.sort((a, b) => b.length - a.length).slice(0, 2 * RUNS);
  return Array.from({ length: RUNS }, (_, at) => (longest[at] + longest[at + RUNS]).slice(0, 5000));
}

async function searches(scratch, agent) {
  const program = join(debianCorpus("ripgrep"), "usr/bin/rg");
  const grep = () => promisify(execFile)(program, ["-n", "exhaustive", "."], { cwd: scratch.root });
  const times = { grep: [], question: [], report: [] };
  for (let round = 0; round < 4; round++)
    for (const [at, report] of reports().entries()) {
      times.grep.push(await timed(grep));
      times.question.push(await timed(() => agent.text("zoom", { query: QUESTIONS[at] })));
      times.report.push(await timed(() => agent.text("zoom", { query: report })));
    }
  const [grepMs, question, report] = Object.values(times).map(median);
  return {
    "rg, ms": grepMs,
    "question, ms": question,
    "question / rg": question / grepMs,
    "report / rg": report / grepMs,
  };
}

const [starts, found] = [[], []];
for (const [tree, folders] of Object.entries(TREES)) {
  await withProject(folders, async (scratch) => {
    const full = await coldStart(scratch);
    const firsts = [];
    for (const symbol of SYMBOLS) firsts.push(await firstSymbol(scratch, symbol));
    const half = await withNoCache(scratch, (agent) => {
      void agent.raw("get_freshness").catch(() => {});
      return sleep(full.ms / 2);
    });
    await killDaemon(scratch);
    const { agent } = half;
    const { parsed } = await completeGraph(agent);
    starts.push({
      ...{ tree, files: full.files, "full index, s": full.ms / 1000, "peak MB": full.mb },
      ...{ "slowest first symbol, s": Math.max(...firsts) / 1000, ratio: Math.max(...firsts) / full.ms },
      "parsed after a kill halfway": parsed,
    });
    found.push({ tree, ...(await searches(scratch, agent)) });
  });
}
printTable("From no daemon and no cache", starts);
printTable("zoom with a query on a warm index, beside rg for one word, in medians", found);
