// `diff` through the `run` tool, against GTKWave's vcd2fst reading both dumps. DIFF_MB lists the sizes of a dump, such as
// "100 1000"; the temporary folder needs room for two of the largest.
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, readFileSync, statSync } from "node:fs";
import { lacks } from "../../support/programs.ts";
import { createScratch } from "../../support/scratch.ts";
import { openSession, waveformFixture } from "../../support/session.ts";
import { printTable, timed } from "../measure.ts";
import { peakOfSession, repeatDump } from "./waveform-support.ts";

const SIZES = (process.env.DIFF_MB ?? "100 1000").split(" ").map(Number);
/** About 5 MB. */
const CYCLES = 8500;

async function measure(scratch, agent, megabytes) {
  const [seed, good, bad] = ["traffic.vcd", "good.vcd", "bad.vcd"].map(scratch.path);
  const rounds = Math.max(1, Math.round((megabytes * 1e6) / statSync(seed).size));
  repeatDump(seed, good, rounds, CYCLES);
  copyFileSync(good, bad);
  // They differ only at the very end, so that every change is compared.
  const [, code] = readFileSync(seed, "latin1").match(/\$var \w+ 1 (\S+) clk /);
  const end = 20 * rounds * CYCLES;
  appendFileSync(good, `\n#${end}\n0${code}\n`);
  appendFileSync(bad, `\n#${end}\n1${code}\n`);
  const session = await openSession(agent);
  await session.value("1");
  let found;
  const ms = await timed(async () => {
    found = await session.value(`open_reader("good.vcd").diff("bad.vcd")[0]["time"]`);
  });
  if (found !== end) throw new Error(`The first difference is at ${end}, not ${found}.`);
  const memory = await peakOfSession(scratch);
  await session.close();
  const size = statSync(good).size / 1e6;
  return { "MB each": Math.round(size), ms, "ms per MB": ms / size, ...memory };
}

async function main(scratch) {
  const inProject = (program, ...args) => execFileSync(program, args, { cwd: scratch.root, stdio: "ignore" });
  inProject("iverilog", "-o", "traffic", waveformFixture("traffic.v"));
  inProject("vvp", "traffic", `+cycles=${CYCLES}`);
  const agent = await scratch.agent();
  const rows = [await measure(scratch, agent, SIZES[0])];
  const baseline = await timed(() => ["good.vcd", "bad.vcd"].map((file) => inProject("vcd2fst", file, "out.fst")));
  rows[0]["times vcd2fst's time for both"] = rows[0].ms / baseline;
  for (const size of SIZES.slice(1)) rows.push(await measure(scratch, agent, size));
  printTable("Comparing two dumps", rows);
}

if (!lacks("iverilog", "vvp", "vcd2fst", "pgrep")) {
  const scratch = createScratch();
  await main(scratch).finally(() => scratch.close());
}
