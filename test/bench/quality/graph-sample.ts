// Prints 50 seeded edges of a real corpus beside their source, to be read and judged:
//   node test/run.mjs test/bench/quality/graph-sample.ts python|go|rust|java SEED
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { cached, debianCorpus } from "../corpus.ts";
import { filesUnder, graphOf, linesOf } from "./graph-corpus.ts";

const SAMPLE = 50;
const onlyFolderIn = (folder) => join(folder, readdirSync(folder)[0]);

const CORPORA = {
  python: () => join(debianCorpus("python3-django"), "usr/lib/python3/dist-packages"),
  go: () => join(debianCorpus("golang-golang-x-tools-dev"), "usr/share/gocode/src/golang.org/x/tools"),
  rust: () => onlyFolderIn(join(debianCorpus("librust-tokio-dev"), "usr/share/cargo/registry")),
  java: () =>
    cached("jdk-compiler", (work) => {
      const sources = debianCorpus("openjdk-17-source");
      const archive = filesUnder(sources).find((path) => path.endsWith("src.zip"));
      execFileSync("unzip", ["-q", join(sources, archive), "jdk.compiler/*", "-d", work]);
      return join(work, "jdk.compiler");
    }),
};

const [language, seed = "1"] = process.argv.slice(2);
const root = CORPORA[language]();
const graph = await graphOf(root, (path) => !path.includes("testdata/"));
const edges = graph
  .files()
  .filter((path) => graph.languageOf(path) === language)
  .flatMap((path) => graph.edgesIn(path));
const calls = edges.filter(({ kind }) => kind === "calls");
const tally = (list) =>
  ["static", "typed", "inferred", "unresolved"]
    .map((how) => `${how} ${list.filter(({ resolution }) => resolution === how).length}`)
    .join(", ");
console.log(`${graph.files().length} files. Edges: ${tally(edges)}. Calls: ${tally(calls)}.`);

// Calls are the hardest to get right, so they are four fifths of the sample.
const draw = (list, count) =>
  fc.sample(
    fc.noBias(
      fc.shuffledSubarray(
        list.filter(({ to }) => to),
        { minLength: count, maxLength: count },
      ),
    ),
    { seed: Number(seed), numRuns: 1 },
  )[0];
const sample = [
  ...draw(calls, SAMPLE * 0.8),
  ...draw(
    edges.filter(({ kind }) => kind !== "calls"),
    SAMPLE * 0.2,
  ),
];
for (const [index, { from, to, kind, resolution, file, line }] of sample.entries()) {
  const lines = linesOf(root, file);
  const name = to.replace(/~\d+$/, "").split(/[#.]/).at(-1);
  const receiver = new RegExp(`(\\w+)(?:\\.|::)${name.replace(/\W/g, "\\$&")}\\b`).exec(lines[line - 1])?.[1];
  const introduces = new RegExp(
    `\\b${receiver}\\b(?:(?:, \\w+)* ?:?= |: | \\*?[\\w.]*[A-Z])|[\\w>] ${receiver}[,;)]|import.*\\b${receiver}\\b`,
  );
  const origin =
    receiver && !/^(?:self|this)$/.test(receiver) && lines.slice(0, line - 1).findLast((text) => introduces.test(text));
  console.log(`${index + 1}. ${from}:${line}  ${lines[line - 1].trim().slice(0, 140)}`);
  if (origin) console.log(`     where ${origin.trim().slice(0, 120)}`);
  console.log(`     ${kind} ${resolution} ${to.replace(file, "")}  ${graph.symbol(to)?.signature.slice(0, 110) ?? ""}`);
}
