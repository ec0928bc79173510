// How right the zoom tools are on real code; docs/quality.md has the method.
// LANGUAGES=go,rust picks languages, FILES=50 samples that many files of each, MISSES=20 prints that many misses.
import { copyFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { createScratch } from "../../support/scratch.ts";
import { median, printTable } from "../measure.ts";
import { CORPORA, filesOf } from "./zoom/corpora.ts";
import { measureFunctions, rankCorrelation, Share, scorePositions, scoreView } from "./zoom/scores.ts";
import { linesOf, truthsOf } from "./zoom/truth.ts";

const { LANGUAGES = Object.keys(CORPORA).join(), FILES = Infinity, MISSES = 0 } = process.env;
const TARGETS = { onTarget: 0.97, medium: 0.97, mediumAt50000: 0.97, coarse: 0.95, longest: 0.95 };
const MAX_SIZE = 0.38;
const MIN_CORRELATION = 0.88;
/** The width of the default medium band, so that the views of a file cover each line once. */
const STRIDE = 301;
/** What may stand only at the top of a file. */
const FILE_HEADER = /^<\?php|^(package|import) [\w.*`]+( as \w+)?;?$|(?<=^@)file:/;
const HUGE_LINES = 50_000;

function spread(items, count) {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, at) => items[Math.floor(at * step)]);
}

function centresOf({ lines }) {
  const count = Math.ceil(lines.length / STRIDE);
  return Array.from({ length: count }, (_, at) => Math.min(at * STRIDE + (STRIDE >> 1), lines.length - 1));
}

function load(language, folder) {
  const corpus = CORPORA[language];
  const sources = filesOf(corpus);
  const truths = truthsOf(language, corpus.judge, sources);
  return spread([...sources.keys()], +FILES).map((at) => {
    const source = sources[at];
    const path = corpus.extension ? join(folder, basename(source) + corpus.extension) : source;
    if (path !== source) copyFileSync(source, path);
    return { source, path, lines: linesOf(source), truth: truths[at] };
  });
}

/** The files end to end, repeated if need be. */
function joined(files, folder) {
  const path = join(folder, `joined${extname(files[0].path)}`);
  const huge = { source: path, path, lines: [], truth: { declarations: [] } };
  for (let at = 0; huge.lines.length < HUGE_LINES; at++) {
    const { lines, truth } = files[at % files.length];
    huge.truth.declarations.push(
      ...truth.declarations.map((known) => ({ ...known, line: known.line + huge.lines.length })),
    );
    huge.lines.push(...lines.map((text) => (at > 0 ? text.replace(FILE_HEADER, "") : text)));
  }
  writeFileSync(path, huge.lines.join("\n"));
  return huge;
}

async function measure(ask, language, folder) {
  const files = load(language, folder);
  const shares = Object.fromEntries(Object.keys(TARGETS).map((name) => [name, new Share()]));
  const sizes = [];
  const functions = [];
  for (const file of files) {
    await scorePositions(ask, file, shares);
    for (const center of centresOf(file)) await scoreView(ask, file, center, shares);
    if (file.lines.length > 600)
      sizes.push(await scoreView(ask, file, file.lines.length >> 1, { medium: new Share() }));
    functions.push(...(await measureFunctions(file)));
  }
  const huge = joined(files, folder);
  for (const center of centresOf(huge)) await scoreView(ask, huge, center, { medium: shares.mediumAt50000 });
  return { language, files: files.length, shares, sizes, functions };
}

function printMisses({ language, shares }) {
  for (const [name, { misses, total }] of Object.entries(shares)) {
    if (misses.length === 0) continue;
    console.log(`\n${language}, ${name}: ${misses.length} of ${total} missed\n${spread(misses, +MISSES).join("\n")}`);
  }
}

function marked(text, holds) {
  if (!holds) process.exitCode = 1;
  return holds ? text : `${text} ✗`;
}

function viewRow({ language, files, shares, sizes }) {
  const percentages = Object.entries(shares).map(([name, { value, total }]) => [
    name,
    total > 0 ? marked(`${(100 * value).toFixed(1)}% of ${total}`, value >= TARGETS[name]) : "",
  ]);
  const size =
    sizes.length > 0 ? marked(`${median(sizes).toFixed(2)} of ${sizes.length}`, median(sizes) <= MAX_SIZE) : "";
  return { language, files, ...Object.fromEntries(percentages), size };
}

function entropyRow({ language, functions }) {
  const [entropy, lineCount] = ["bits", "lines"].map((key) => rankCorrelation(functions, key, "complexity"));
  return {
    language,
    functions: functions.length,
    entropy: marked(entropy.toFixed(3), entropy >= MIN_CORRELATION),
    lineCount,
  };
}

const scratch = createScratch();
const results = [];
try {
  const agent = await scratch.agent();
  for (const language of LANGUAGES.split(",")) {
    if (!CORPORA[language])
      throw new Error(`No corpus for ${language}. There are: ${Object.keys(CORPORA).join(", ")}.`);
    results.push(await measure(agent.text, language, scratch.root));
    if (+MISSES > 0) printMisses(results.at(-1));
  }
} finally {
  await scratch.close();
}
printTable("Positions and bands (✗: target missed)", results.map(viewRow));
const sizes = results.flatMap((result) => result.sizes);
if (sizes.length > 0) console.log(`\nMedian size over all ${sizes.length} long files: ${median(sizes).toFixed(2)}`);
const judged = results.filter(({ functions }) => functions.length > 0);
if (judged.length > 0) printTable("Rank correlation with cyclomatic complexity", judged.map(entropyRow));
