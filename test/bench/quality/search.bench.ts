// `npm run bench:quality search QUESTIONS CLONES [--rules]`: what `zoom` finds for questions and bug reports, beside
// plain BM25. QUESTIONS has a JSON object a line: repository, revision, folder, query, and the files that answer it.
// CLONES holds a clone of each repository, under its name. `--rules` also measures each rule by leaving it out.
import { median, printTable } from "../measure.ts";
import { casesOf, mean, ndcg } from "./search/cases.ts";
import { plainBm25 } from "./search/plain-bm25.ts";
import { ruleTrials } from "./search/rules.ts";

const [questionsFile, clones, option] = process.argv.slice(2);
if (!clones) {
  console.log("\nThe search benchmark is left out: it needs a file of questions and a folder of clones.");
  process.exit();
}

function hitsIn(reply) {
  return [...reply.matchAll(/^(?!calls: |called by: )(\S[^\t\n]*?):(\d+)-(\d+)/gm)].map(([, file, first, last]) => ({
    file,
    first,
    last,
  }));
}

const trials = option === "--rules" ? ruleTrials() : undefined;
const results = [];
for await (const each of casesOf(questionsFile, clones)) {
  const { agent, query, folder, changed } = each;
  const reply = await agent.text("zoom", { query, path: folder || undefined });
  if (reply.includes("Indexing is not done")) throw new Error(reply);
  const hits = hitsIn(reply);
  const holdsChange = ({ file, first, last }) => changed?.get(file)?.some((at) => at >= first - 1 && at < last);
  results.push({
    ...{ repository: each.repository, isAside: each.isAside, files: each.files, isReport: changed !== undefined },
    zoom: [...new Set(hits.map(({ file }) => file))],
    bm25: plainBm25(each.root, folder, query),
    hasChange: hits.some(holdsChange),
    characters: reply.length,
  });
  await trials?.add(each);
}

const groups = [
  ...[...new Set(results.map(({ repository }) => repository))].map((name) => [name, (one) => one.repository === name]),
  ["tuned on", ({ isAside }) => !isAside],
  ["kept aside", ({ isAside }) => isAside],
  ["all", () => true],
];
const table = (title, isReport, columns) =>
  printTable(
    title,
    groups.map(([repositories, isIn]) => {
      const own = results.filter((one) => one.isReport === isReport && isIn(one));
      const characters = median(own.map((one) => one.characters));
      return { repositories, cases: own.length, ...columns(own), "median characters": characters };
    }),
  );
const within = (own, side, count) =>
  mean(own.map((one) => one[side].slice(0, count).some((file) => one.files.includes(file))));

table("Questions: NDCG@10 over distinct files", false, (own) => ({
  zoom: mean(own.map(({ zoom, files }) => ndcg(zoom, files))),
  BM25: mean(own.map(({ bm25, files }) => ndcg(bm25, files))),
}));
table("Bug reports: how often a changed file is first, or among the first five", true, (own) => ({
  "zoom first": within(own, "zoom", 1),
  "BM25 first": within(own, "bm25", 1),
  ratio: within(own, "zoom", 1) / within(own, "bm25", 1),
  "zoom five": within(own, "zoom", 5),
  "BM25 five": within(own, "bm25", 5),
  "changed lines in a hit": mean(own.map(({ hasChange }) => hasChange)),
}));
await trials?.finish();
