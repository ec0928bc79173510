// Loading and matching through the `run` tool, against GTKWave's vcd2fst on the same dump. It needs iverilog, vcd2fst
// and 1.1 GB in the temporary folder.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { lacks } from "../../support/programs.ts";
import { createScratch } from "../../support/scratch.ts";
import { openSession, waveformFixture } from "../../support/session.ts";
import { median, printTable, timed } from "../measure.ts";
import { peakOfSession, repeatDump } from "./waveform-support.ts";

const CYCLES = 170_000;
const ROUNDS = 3;
const NAMES = `("valid", "ready", "done", "data", "addr")`;
const LOAD = `r.load_waveform(f"tb.lanes[3].u.{name}", clock="tb.clk")`;
const TOGETHER = `valid, ready, done, data, addr = [${LOAD} for name in ${NAMES}]\nlen(addr.value)`;
const ONE_BY_ONE = `[len(${LOAD}.value) for name in ${NAMES}][0]`;
const PATTERNS = {
  waveforms: "Pattern().wait(valid & ready).wait(done, channel='r')",
  functions: `Pattern().wait(lambda i, c: valid.value[i] and ready.value[i]).wait(lambda i, c: done.value[i], channel='r')`,
};

async function medianOf(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await timed(work));
  return median(times);
}

/** Times one way of loading in a session of its own, opening included. Each round starts with no variables. */
async function measureLoad(scratch, agent, file, code) {
  const session = await openSession(agent);
  const startMs = await timed(() => session.value("1"));
  const times = [];
  let samples;
  for (let round = 0; round < ROUNDS; round++) {
    await agent.call("reset_session", { sid: session.sid });
    const start = performance.now();
    samples = await session.value(`r = open_reader("${file}")\n${code}`);
    times.push(performance.now() - start);
  }
  const memory = await peakOfSession(scratch);
  const size = Math.round(statSync(scratch.path(file)).size / 1e6);
  return { session, startMs, row: { MB: size, samples, "first ms": times[0], ms: median(times), ...memory } };
}

async function measurePatterns(session) {
  // A pattern of functions alone has no cycles, so both kinds end with the same check on a waveform.
  const codeOf = (kind) => `m = ${PATTERNS[kind]}.require(done).timeout(256).match()`;
  const rows = [];
  for (const kind of Object.keys(PATTERNS)) {
    const ms = await medianOf(() => session.value(codeOf(kind)));
    const [instances, cycles] = await session.value("len(m), m.duration.value.sum()");
    rows.push({ conditions: kind, instances, cycles, ms });
  }
  if (rows[0].cycles !== rows[1].cycles) throw new Error("The two patterns disagree.");
  return rows.map((row) => ({ ...row, "times faster": rows[1].ms / row.ms }));
}

async function main(scratch) {
  const inProject = (program, ...args) => execFileSync(program, args, { cwd: scratch.root, stdio: "ignore" });
  inProject("iverilog", "-o", "traffic", waveformFixture("traffic.v"));
  inProject("vvp", "traffic", `+cycles=${CYCLES}`);
  repeatDump(scratch.path("traffic.vcd"), scratch.path("long.vcd"), 10, CYCLES);
  const baseline = await medianOf(() => inProject("vcd2fst", "traffic.vcd", "traffic.fst"));
  const agent = await scratch.agent();
  const loads = [];
  let patterns;
  for (const [how, file, code, size] of [
    ["five signals", "traffic.vcd", TOGETHER, 1],
    ["five, each used before the next is asked for", "traffic.vcd", ONE_BY_ONE, 1],
    ["five signals, ten times the dump", "long.vcd", TOGETHER, 10],
    ["five, each used first, ten times the dump", "long.vcd", ONE_BY_ONE, 10],
  ]) {
    const { session, startMs, row } = await measureLoad(scratch, agent, file, code);
    loads.push({ how, ...row, "times vcd2fst's speed": (baseline * size) / row.ms, "session start ms": startMs });
    patterns ??= await measurePatterns(session);
    await session.close();
  }
  printTable(`Loading waveforms (vcd2fst reads the first dump in ${Math.round(baseline)} ms)`, loads);
  printTable("Matching a pattern", patterns);
}

if (!lacks("iverilog", "vvp", "vcd2fst", "pgrep")) {
  const scratch = createScratch();
  await main(scratch).finally(() => scratch.close());
}
