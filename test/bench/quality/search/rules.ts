// What each ranking rule adds, and what wavelets over each line's relevance would. This needs an index in this process.
import { corpusOf } from "../../../../server/index/queries/corpus.ts";
import { RecordStore } from "../../../../server/index/records/store.ts";
import { WorkspaceIndex } from "../../../../server/index/workspace-index.ts";
import { readQuery } from "../../../../server/search/query.ts";
import { rank, WEIGHTS } from "../../../../server/search/rank.ts";
import { convolve } from "../../../../server/wavelet/ricker.ts";
import { printTable } from "../../measure.ts";
import { mean, ndcg } from "./cases.ts";

const [COARSE_SCALE, FINE_SCALE, KEPT_LINES, NEAR_LINES] = [16, 2, 6, 1];
const COARSE_WEIGHT = WEIGHTS.passage;

function coefficients(relevance, scale) {
  const output = new Float64Array(relevance.length);
  convolve(relevance, scale, 0, output);
  return output;
}
const highest = (values, lines = [...values.keys()]) => lines.toSorted((a, b) => values[b] - values[a]);

function withCoarsePeaks(files) {
  const peaks = files.map(({ relevance }) => coefficients(relevance, COARSE_SCALE).reduce((a, b) => Math.max(a, b), 0));
  const best = Math.max(...peaks) || 1;
  const bonus = ({ isLesser }, at) => ((COARSE_WEIGHT * peaks[at]) / best) * (isLesser ? WEIGHTS.lesserFiles : 1);
  return files.map((file, at) => ({ ...file, score: file.score + bonus(file, at) })).sort((a, b) => b.score - a.score);
}

async function rankings({ read, ...rest }, text) {
  const texts = new Map();
  const corpus = { ...rest, read: (file) => texts.get(file) ?? texts.set(file, read(file)).get(file) };
  const filesOf = async (weights, titleWeight) =>
    (await rank(corpus, readQuery(text, titleWeight), { ...WEIGHTS, ...weights })).files;
  const all = { "all rules": await filesOf({}) };
  for (const rule in WEIGHTS) all[`without ${rule}`] = await filesOf({ [rule]: rule === "lesserFiles" ? 1 : 0 });
  all["without the first line's weight"] = await filesOf({}, 1);
  all["with coarse peaks too"] = withCoarsePeaks(all["all rules"]);
  all["coarse peaks for passages"] = withCoarsePeaks(await filesOf({ passage: 0, furtherPassages: 0 }));
  return all;
}

/** In a file that the fix changed: whether each way picks the changed declaration, and keeps a changed line of it. */
function choicesIn({ relevance, passages, facts }, changed) {
  const holds = (one) => one !== undefined && changed.some((line) => line >= one.startLine && line <= one.endLine);
  const around = (line) => facts.declarations.findLast((one) => one.startLine <= line && line <= one.endLine);
  const right = passages.find(({ declaration }) => holds(declaration))?.declaration;
  const lines = right && [...relevance.keys()].slice(right.startLine, right.endLine + 1);
  const keeps = (values) =>
    lines?.length > 3 * KEPT_LINES
      ? highest(values, lines)
          .slice(0, KEPT_LINES)
          .some((line) => changed.some((other) => Math.abs(other - line) <= NEAR_LINES))
      : undefined;
  return {
    "declaration by passages": holds(passages[0]?.declaration),
    "declaration by the coarse peak": holds(around(highest(coefficients(relevance, COARSE_SCALE))[0])),
    "lines by relevance": keeps(relevance),
    "lines by fine peaks": keeps(coefficients(relevance, FINE_SCALE)),
  };
}

function openIndex(root) {
  const cache = { directory: "", maxBytes: 0, build: "" };
  const listener = { progress() {}, log() {} };
  const options = { root, deny: [], maxFiles: 100_000, cache };
  const index = new WorkspaceIndex(options, new RecordStore(root, cache, listener.log), listener, console.error);
  // Search needs no edges.
  index.resolveAll = async () => {};
  return index;
}

export function ruleTrials() {
  const [results, choices] = [[], []];
  let index;
  const close = () => Promise.all([index?.close(), index?.store.close()]);
  return {
    async add({ root, folder, query, files, changed }) {
      if (index?.options.root !== root) index = await close().then(() => openIndex(root));
      await index.catchUp();
      await index.contents.backlog.until({});
      const all = await rankings(await corpusOf(index, folder), query);
      for (const [rules, found] of Object.entries(all))
        results.push({ rules, files, isReport: changed !== undefined, found: found.map(({ file }) => file) });
      const fixed = all["all rules"].find(({ file }) => changed?.has(file));
      if (fixed) choices.push(choicesIn(fixed, changed.get(fixed.file)));
    },
    async finish() {
      await close();
      const rows = [...new Set(results.map(({ rules }) => rules))].map((rules) => {
        const score = (isReport, measure) =>
          mean(results.filter((one) => one.rules === rules && one.isReport === isReport).map(measure));
        const within = (count) =>
          score(true, (one) => one.found.slice(0, count).some((file) => one.files.includes(file)));
        const questions = score(false, ({ found, files }) => ndcg(found, files));
        return { rules, "questions, NDCG@10": questions, "reports, first": within(1), "reports, five": within(5) };
      });
      printTable("Each rule left out", rows);
      const ways = Object.keys(choices[0]).map((way) => {
        const tried = choices.map((choice) => choice[way]).filter((isRight) => isRight !== undefined);
        return { way, cases: tried.length, right: mean(tried) };
      });
      printTable("Within the file that a fix changed", ways);
    },
  };
}
