// What zooming on a function costs beside grep for its name plus a read of exactly its lines; docs/zoom.md has the method.
// LANGUAGES=python picks languages, FUNCTIONS=200 is the sample of each.
import { createScratch } from "../../support/scratch.ts";
import { median, percentile, printTable } from "../measure.ts";
import { CORPORA, filesOf } from "./zoom/corpora.ts";
import { linesOf, truthsOf } from "./zoom/truth.ts";

const { LANGUAGES = "python,typescript,javascript", FUNCTIONS = 300 } = process.env;
const TARGET = 1.25;
const SMALL_LINES = 5;

/** Evenly spread over the functions with a body that the judge knows. */
function sampleOf(language) {
  const corpus = CORPORA[language];
  const paths = filesOf(corpus);
  const all = truthsOf(language, corpus.judge, paths).flatMap(({ declarations }, at) =>
    declarations.filter(({ complexity }) => complexity).map((known) => ({ ...known, path: paths[at] })),
  );
  const step = Math.max(1, Math.floor(all.length / FUNCTIONS));
  return all.filter((_, at) => at % step === 0).slice(0, FUNCTIONS);
}

/** The characters of both calls and both replies: `grep -nw` in the one file, then its lines as `cat -n` numbers them. */
function baselineOf({ path, name, line, endLine }) {
  const lines = linesOf(path);
  const word = new RegExp(`(?<![\\w$])${name.replace(/[^\w]/g, "\\$&")}(?![\\w$])`);
  const grep = lines.flatMap((text, at) => (word.test(text) ? `${at + 1}:${text}` : []));
  const read = lines.slice(line, endLine + 1).map((text, at) => `${String(line + at + 1).padStart(6)}\t${text}`);
  const calls = [
    { pattern: name, path },
    { path, offset: line + 1, limit: read.length },
  ];
  return { calls: JSON.stringify(calls).length, replies: [...grep, ...read].join("\n").length };
}

async function measure(agent, known) {
  const { path, name, line, endLine } = known;
  // The line stands in for the qualified name that an agent would give where a file has namesakes.
  const call = { path, symbol: name, line: line + 1 };
  const { text, isError } = await agent.raw("zoom", call);
  if (isError) return undefined;
  const { calls, replies } = baselineOf(known);
  return {
    total: (JSON.stringify(call).length + text.length) / (calls + replies),
    replies: text.length / replies,
    isSmall: endLine - line < SMALL_LINES,
  };
}

function rowOf(functions, costs) {
  const [total, replies] = ["total", "replies"].map((key) => costs.map((cost) => cost[key]));
  const within = (ratios) =>
    `${((100 * ratios.filter((ratio) => ratio <= TARGET).length) / ratios.length).toFixed(1)}%`;
  return {
    functions,
    count: costs.length,
    median: median(total),
    p90: percentile(total, 0.9),
    [`within ${TARGET}`]: within(total),
    "replies alone: median": median(replies),
    "replies alone: within": within(replies),
  };
}

const scratch = createScratch();
const rows = [];
try {
  const agent = await scratch.agent();
  for (const language of LANGUAGES.split(",")) {
    const sample = sampleOf(language);
    const costs = [];
    for (const known of sample) costs.push(await measure(agent, known));
    const found = costs.filter(Boolean);
    rows.push({ ...rowOf(language, found), "not found": sample.length - found.length });
    rows.push(
      rowOf(
        `  of up to ${SMALL_LINES} lines`,
        found.filter(({ isSmall }) => isSmall),
      ),
    );
    if (median(found.map(({ total }) => total)) > TARGET) process.exitCode = 1;
  }
} finally {
  await scratch.close();
}
printTable("Tokens of a zoom on a function, as a multiple of grep plus a ranged read", rows);
