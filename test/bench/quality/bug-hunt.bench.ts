// Plants a bug in a seeded assignment of an open design, simulates it with iverilog, and hunts it in three calls:
// open_session, a run of diff, and a run of source. SEED and BUGS (for each design) change the sample.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lacks } from "../../support/programs.ts";
import { createScratch } from "../../support/scratch.ts";
import { openSession } from "../../support/session.ts";
import { printTable } from "../measure.ts";
import { CLONES, DESIGNS, seeded, simulate } from "./hardware/designs.ts";

const [SEED, BUGS] = [Number(process.env.SEED ?? 1), Number(process.env.BUGS ?? 5)];
const MAX_TRIES = 40 * BUGS;
const ASSIGNMENT = /^(\s*(?:assign\s+|wire\s+(?:\[.*?\]\s*)?)?(\w+)(?:\[.*?\])?\s*<?=\s*)(.*;)/;
const SWAPS = [
  [" + ", " - "],
  [" - ", " + "],
  [" && ", " || "],
  [" || ", " && "],
  [" & ", " | "],
  [" | ", " & "],
  [" ^ ", " | "],
  [" == ", " != "],
  [" << ", " >> "],
];

/** Every change of one operator on the right of an assignment. */
function mutationsOf(root, files) {
  return files.flatMap((file) =>
    readFileSync(join(root, file), "utf8")
      .split("\n")
      .flatMap((text, index) => {
        const [, left, target, right] = ASSIGNMENT.exec(text) ?? [];
        const swaps = SWAPS.filter(([operator]) => right?.includes(operator));
        return swaps.map((swap) => ({ file, line: index + 1, target, text: left + right.replace(...swap) }));
      }),
  );
}

const valuesOf = (path) => readFileSync(path, "latin1").replace(/^.*?\$enddefinitions/s, "");

async function hunt(agent, { file, line }) {
  const session = await openSession(agent);
  const first = await session.value(`bad = open_reader("bad.vcd")
found = open_reader("good.vcd").diff(bad)
first = [each["signal"] for each in found if each["time"] == found[0]["time"]]
first`);
  const sources = await session.value(
    `[[f"{each['file']}:{each['line']}" for each in source["drivers"]] for source in bad.source(first).values()]`,
  );
  await session.close();
  const rank = sources.findIndex((drivers) => drivers.includes(`${file}:${line}`));
  return {
    "first to differ": first[0],
    "at once": first.length,
    rank: rank + 1 || "missed",
    drivers: sources[rank]?.length,
  };
}

async function huntIn(name, scratch) {
  const { root } = scratch;
  const files = DESIGNS[name].sources(join(CLONES, name));
  for (const file of files) cpSync(join(CLONES, name, file), scratch.path(file));
  if (!simulate(name, root, "good.vcd")) throw new Error(`${name} does not simulate.`);
  const [agent, random, mutations] = [await scratch.agent(), seeded(SEED * 7919), mutationsOf(root, files)];
  const rows = [];
  for (let tries = 0; rows.length < BUGS && tries < MAX_TRIES && mutations.length > 0; tries++) {
    const [bug] = mutations.splice(random(mutations.length), 1);
    const original = readFileSync(scratch.path(bug.file), "utf8");
    scratch.write(
      bug.file,
      original
        .split("\n")
        .with(bug.line - 1, bug.text)
        .join("\n"),
    );
    // A change that leaves no trace in this simulation is no bug of it.
    const shows =
      simulate(name, root, "bad.vcd") && valuesOf(scratch.path("bad.vcd")) !== valuesOf(scratch.path("good.vcd"));
    if (shows) rows.push({ design: name, bug: `${bug.file}:${bug.line} ${bug.target}`, ...(await hunt(agent, bug)) });
    scratch.write(bug.file, original);
  }
  return rows;
}

if (CLONES && !lacks("iverilog", "vvp")) {
  const rows = [];
  for (const name of Object.keys(DESIGNS)) {
    const scratch = createScratch({}, { env: { WAVESCOPE_LIMITS_RESULT_PREVIEW_ITEMS: "500" } });
    rows.push(...(await huntIn(name, scratch).finally(() => scratch.close())));
  }
  printTable("Planted bugs. The rank is that of the first signal whose drivers include the planted line", rows);
  const count = (test) => `${rows.filter(({ rank }) => test(rank)).length} of ${rows.length}`;
  console.log(
    `\nFrom the first signal: ${count((rank) => rank === 1)}. From any of the first time: ${count((rank) => rank !== "missed")}.`,
  );
}
