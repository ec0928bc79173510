// The symbol graph beside codegraph 1.6.1, each on its own copy of a project and through its own MCP server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startAgent } from "../../support/agent.ts";
import { median, printTable, timed } from "../measure.ts";
import { coldStart, PROJECTS, peakMb, peerProgram, withDescendants, withProject } from "./graph-support.ts";

const [COLD_RUNS, WARM_RUNS, EDITS] = [3, 5, 9];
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

function measure(side, project) {
  return withProject(project.folders(), async (scratch) => {
    const colds = await repeat(COLD_RUNS, () => side.cold(scratch));
    return {
      "cold start to a complete graph, ms": median(colds.map(({ ms }) => ms)),
      "its peak memory, MB": median(colds.map(({ mb }) => mb)),
      "warm start to the first callers, ms": median(await repeat(WARM_RUNS, () => warmStart(side, scratch, project))),
      "write to changed callers, ms": median(await editsToAnswers(side, scratch, project)),
    };
  });
}

const TARGETS = [3, 2, 1, 20];
peerProgram();
for (const [name, project] of Object.entries(PROJECTS)) {
  const [ours, theirs] = [await measure(wavescope, project), await measure(codegraph, project)];
  const rows = Object.keys(ours).map((row, index) => ({
    median: row,
    wavescope: ours[row],
    codegraph: theirs[row],
    "times better": theirs[row] / ours[row],
    target: TARGETS[index],
  }));
  printTable(`The graph of ${name}`, rows);
}
