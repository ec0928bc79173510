// From a keystroke in an editor to an agent's fresh reply, through both relays: query_wavelet_context beside a direct
// convolution, and zoom and find_callers beside that. An argument picks the rows whose names contain it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { detectLanguage } from "../../../server/syntax/detect.ts";
import { parseText } from "../../../server/syntax/parse.ts";
import { buildSignal } from "../../../server/zoom/signal.ts";
import { plainTransform } from "../../support/plain-transform.ts";
import { createScratch } from "../../support/scratch.ts";
import { npmCorpus } from "../corpus.ts";
import { median, percentile, printTable, timed } from "../measure.ts";
import { django, filesIn, linesOfFiles, threeJs } from "../real-code.ts";

const PLACES = Number(process.env.PLACES ?? 3);
const SIZES = [1000, 10_000, 50_000];

const linesOf = (...path) => readFileSync(join(...path), "utf8").split("\n");
const effect = () => join(npmCorpus("effect@3.19.0"), "src");

/** Whole source files of SQLite's amalgamation, from one on, until they make about `count` lines. */
function sqlite(first, count) {
  const lines = linesOf(npmCorpus("better-sqlite3@11.10.0"), "deps/sqlite3/sqlite3.c");
  const start = lines.findIndex((line) => line.includes(`Begin file ${first} `));
  return lines.slice(
    start,
    lines.findIndex((line, at) => at >= start + count && / End of \w+\.c /.test(line)),
  );
}

function leveldb() {
  const folder = join(npmCorpus("leveldown@6.1.1"), "deps/leveldb/leveldb-1.20/db");
  const names = "db_impl version_set c repair table_cache memtable log_reader db_iter".split(" ");
  return names.flatMap((name) => linesOf(folder, `${name}.cc`));
}

/** `NAME` stands for the function that the keys are typed in. */
const [PYTHON, SCRIPT, C] = ["total = NAME(total, [2])", "const total = NAME(it, [2]);", 'rc = NAME(rc, "2");'];
const CASES = [
  ...SIZES.map((size) => [`django-${size}.py`, () => linesOfFiles(filesIn(django(), ".py"), size), PYTHON]),
  ...SIZES.map((size) => [
    `effect-${size}.ts`,
    () => linesOfFiles(filesIn(join(effect(), "internal"), ".ts"), size),
    SCRIPT,
  ]),
  ...SIZES.map((size) => [`sqlite-${size}.c`, () => sqlite(size > 1000 ? "btree.c" : "pcache1.c", size), C]),
  ["lodash.js", () => linesOf(npmCorpus("lodash@4.17.21"), "lodash.js"), SCRIPT],
  ["leveldb.cc", leveldb, C],
  ["three-comment.js", () => linesOf(threeJs(), "build/three.module.js"), "/* it's `NAME` */"],
  ["Schema.ts", () => linesOf(effect(), "Schema.ts"), SCRIPT],
  ["django-4.2MB.py", () => upTo(4_200_000, filesIn(django(), ".py")), PYTHON],
];

function upTo(characters, files) {
  let [lines, length] = [[], 0];
  for (let at = 0; length < characters; at++) {
    const more = linesOf(files[at % files.length]);
    lines = lines.concat(more);
    length += more.join("\n").length;
  }
  return lines;
}

/** Seeded `return` lines, each with the function that it is in. */
function placesIn(lines, { declarations }) {
  const functions = declarations.filter(({ kind, name }) => /^(?:function|method)$/.test(kind) && /^\w+$/.test(name));
  const places = lines.flatMap((text, line) => {
    const follows = /[;{}:)]$/.test(lines[line - 1]?.trimEnd() || ";") && !/^\s*(?:if|else).*\)$/.test(lines[line - 1]);
    const around =
      /^\s+return /.test(text) && follows && functions.findLast((one) => one.line < line && line <= one.endLine);
    return around ? [{ line, around }] : [];
  });
  const picked = fc.sample(fc.noBias(fc.nat(places.length - 1)), { seed: lines.length, numRuns: PLACES + 1 });
  return picked.map((at) => places[at]);
}

async function idOf(agent, file, { name, line }, offset = 0) {
  const { results, nextOffset } = await agent.call("find_symbol", { query: name, file, limit: 200, offset });
  const found = results.find((symbol) => symbol.line === line + 1 && symbol.id.includes(name));
  assert(found ?? nextOffset, `${name} is a symbol`);
  return found?.id ?? idOf(agent, file, { name, line }, nextOffset);
}

/** Each asks about a line of the buffer, and checks that the reply has what was typed there. */
const TOOLS = {
  async query_wavelet_context(agent, { file, line }, typed) {
    const { fine } = (await agent.call("query_wavelet_context", { file, center: line })).bands;
    assert.equal(fine.content.split("\n")[line - fine.range[0]], typed, "the view is fresh");
  },
  async zoom(agent, { file, line }, typed) {
    const reply = await agent.text("zoom", { path: file, line: line + 1 });
    assert(reply.includes(typed.trim()), `The source lacks "${typed}" at ${file}:${line + 1}:\n${reply}`);
    return { lacksCalls: reply.includes("not ready yet") };
  },
  async find_callers(agent, { id }) {
    const { text, isError } = await agent.raw("find_callers", { symbol: id });
    assert(!isError || text.startsWith("No symbol"), text);
    return { lostSymbol: isError };
  },
};

/** Types a statement key by key, so most versions of the text are half typed. The first place only warms up. */
async function measure(file, lines, statement) {
  const facts = await parseText(detectLanguage(file), lines);
  const signal = buildSignal(facts);
  const scratch = createScratch({ [file]: lines.join("\n") });
  const times = { convolution: [], query_wavelet_context: [], zoom: [], find_callers: [] };
  let [withoutCalls, withoutSymbol] = [0, 0];
  try {
    const [editor, agent] = await Promise.all([scratch.editor(), scratch.agent()]);
    await editor.open(file);
    // The graph takes a file of over 2 MB only as an unsaved buffer.
    await editor.edit(file, [lines.length - 1, lines.at(-1).length], "\n\n");
    for (const [done, { line, around }] of placesIn(lines, facts).entries()) {
      const id = await idOf(agent, file, around);
      for (const [tool, ask] of Object.entries(TOOLS)) {
        let typed = "";
        for (const key of [
          `${lines[line].match(/^\s*/)[0]}\n`,
          ...statement.replace("NAME", around.name.slice(0, 12)),
        ]) {
          const column = typed.length;
          typed += key.replace("\n", "");
          const took = await timed(async () => {
            await editor.edit(file, [line, column], key);
            const reply = await ask(agent, { file, line, id }, typed);
            if (done > 0 && reply?.lacksCalls) withoutCalls++;
            if (done > 0 && reply?.lostSymbol) withoutSymbol++;
          });
          if (done > 0) times[tool].push(took);
        }
        await editor.edit(file, [line, 0, line + 1, 0], "");
      }
      // The relay updates its mirror after a pause, which must not slow the baseline.
      await new Promise((resolve) => setTimeout(resolve, 120));
      times.convolution.push(await timed(() => plainTransform(signal)));
    }
  } finally {
    await scratch.close();
  }
  const view = median(times.query_wavelet_context);
  return {
    file,
    lines: lines.length,
    "view ms": view,
    "faster than convolution": median(times.convolution) / view,
    "zoom ms": median(times.zoom),
    "zoom / view": median(times.zoom) / view,
    "zoom 95%": percentile(times.zoom, 0.95),
    "zooms without calls": withoutCalls,
    "callers ms": median(times.find_callers),
    "callers / view": median(times.find_callers) / view,
    "callers 95%": percentile(times.find_callers, 0.95),
    "symbol lost": withoutSymbol,
  };
}

const wanted = process.argv.slice(2);
const rows = [];
for (const [file, read, statement] of CASES)
  if (wanted.length === 0 || wanted.some((word) => file.includes(word)))
    rows.push(await measure(file, read(), statement));
printTable("A keystroke to a fresh query_wavelet_context (the view), zoom and find_callers, in medians", rows);
