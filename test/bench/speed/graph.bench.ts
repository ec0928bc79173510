// The symbol graph beside codegraph 1.6.1, each on its own copy of a project and through its own MCP server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startAgent } from "../../support/agent.ts";
import { median, printTable, timed } from "../measure.ts";
import { coldStart, PROJECTS, peakMb, peerProgram, withDescendants, withProject } from "./graph-support.ts";

const [COLD_RUNS, WARM_RUNS, EDITS] = [5, 9, 9];
/** Long enough for either side to finish what the previous edit started. */
const PAUSE_MS = 1000;

const wavescope = {
  async cold(scratch) {
    rmSync(`${scratch.state}/cache`, { recursive: true, force: true });
    return coldStart(scratch);
  },
  connect: (scratch) => scratch.agent(),
  callers: (agent, symbol) => agent.text("find_callers", { symbol, limit: 100 }),
};

const codegraph = {
  async cold({ root, env, path }) {
    rmSync(path(".codegraph"), { recursive: true, force: true });
    const start = performance.now();
    const child = spawn(peerProgram(), ["init", "--yes"], { cwd: root, env, stdio: "ignore" });
    let mb = 0;
    const sampler = setInterval(() => {
      mb = Math.max(
        mb,
        withDescendants(child.pid).reduce((sum, pid) => sum + peakMb(pid), 0),
      );
    }, 100);
    const [code] = await once(child, "exit");
    clearInterval(sampler);
    if (code !== 0) throw new Error(`codegraph init exited with ${code}`);
    return { ms: performance.now() - start, mb };
  },
  connect: async (scratch) =>
    scratch.own(await startAgent([peerProgram(), "serve", "--mcp"], { cwd: scratch.root, env: scratch.env })),
  callers: (agent, symbol) => agent.text("codegraph_callers", { symbol, limit: 100 }),
};

async function repeat(times, measure) {
  const results = [];
  for (let run = 0; run < times; run++) results.push(await measure(run));
  return results;
}

/** From no process, with the index on disk, to a first list of callers. */
async function warmStart(side, scratch, { symbol }) {
  const start = performance.now();
  const agent = await side.connect(scratch);
  const answer = await side.callers(agent, symbol);
  const ms = performance.now() - start;
  if (!/\.(py|js)/.test(answer)) throw new Error(`No caller in: ${answer}`);
  await agent.close();
  await scratch.run(["stop"]);
  return ms;
}

async function editsToAnswers(side, scratch, { file, symbol, caller }) {
  const agent = await side.connect(scratch);
  const original = readFileSync(scratch.path(file), "utf8");
  await side.callers(agent, symbol);
  return repeat(EDITS, async (run) => {
    await sleep(PAUSE_MS);
    const name = `added_caller_${run}`;
    return timed(async () => {
      scratch.write(file, original + caller(name));
      for (let tries = 0; !(await side.callers(agent, symbol)).includes(name); tries++) {
        if (tries > 3000) throw new Error(`${name} never appeared`);
        await sleep(10);
      }
    });
  });
}

/** The sides take turns, so that a slow minute of the machine costs both. Gives each side's results. */
async function inTurns(times, sides, measure) {
  const results = sides.map(() => []);
  for (let run = 0; run < times; run++)
    for (const [index, [side, scratch]] of sides.entries()) results[index].push(await measure(side, scratch));
  return results;
}

async function measure(sides, project) {
  const colds = await inTurns(COLD_RUNS, sides, (side, scratch) => side.cold(scratch));
  const warms = await inTurns(WARM_RUNS, sides, (side, scratch) => warmStart(side, scratch, project));
  const edits = await inTurns(1, sides, (side, scratch) => editsToAnswers(side, scratch, project));
  return sides.map((_, side) => ({
    "cold start to a complete graph, ms": median(colds[side].map(({ ms }) => ms)),
    "its peak memory, MB": median(colds[side].map(({ mb }) => mb)),
    "warm start to the first callers, ms": median(warms[side]),
    "write to changed callers, ms": median(edits[side].flat()),
  }));
}

const TARGETS = [3, 2, 1, 20];
peerProgram();
for (const [name, project] of Object.entries(PROJECTS)) {
  const [ours, theirs] = await withProject(project.folders(), (first) =>
    withProject(project.folders(), (second) =>
      measure(
        [
          [wavescope, first],
          [codegraph, second],
        ],
        project,
      ),
    ),
  );
  const rows = Object.keys(ours).map((row, index) => ({
    median: row,
    wavescope: ours[row],
    codegraph: theirs[row],
    "times better": theirs[row] / ours[row],
    target: TARGETS[index],
  }));
  printTable(`The graph of ${name}`, rows);
}
