// Real projects in scratch repositories, the peer, and peak memory (from /proc, so on Linux only).
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "../../support/scratch.ts";
import { cached, debianCorpus, npmCorpus } from "../corpus.ts";

export const PROJECTS = {
  Django: {
    folders: () => ({ django: join(debianCorpus("python3-django"), "usr/lib/python3/dist-packages/django") }),
    file: "django/utils/text.py",
    symbol: "get_text_list",
    caller: (name) => `\n\ndef ${name}():\n    return get_text_list([])\n`,
  },
  "three.js": {
    folders: () =>
      Object.fromEntries(["src", "examples"].map((name) => [name, join(npmCorpus("three@0.188.0"), name)])),
    file: "src/math/MathUtils.js",
    symbol: "euclideanModulo",
    caller: (name) => `\nexport function ${name}() { return euclideanModulo(1, 2); }\n`,
  },
};

const PEER_ENVIRONMENT = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
  CODEGRAPH_MCP_TOOLS: "callers",
};

/** The peer's own launcher, without the npm shim that would add a Node process to its time and memory. */
export function peerProgram() {
  const installed = cached("codegraph@1.6.1", (work, run) => {
    run("npm", "install", "--prefix", "peer", "--ignore-scripts", "@colbymchenry/codegraph@1.6.1");
    return join(work, "peer");
  });
  return join(installed, `node_modules/@colbymchenry/codegraph-${process.platform}-${process.arch}/bin/codegraph`);
}

/** Runs `work` on a scratch user whose project is a repository with copies of `folders`, by their new names. */
export async function withProject(folders, work) {
  const scratch = createScratch({}, { env: PEER_ENVIRONMENT });
  try {
    for (const [name, source] of Object.entries(folders)) cpSync(source, scratch.path(name), { recursive: true });
    commitAll(scratch);
    return await work(scratch);
  } finally {
    await scratch.close();
  }
}

export function commitAll({ root, env }) {
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"];
  for (const command of ["init --quiet", "add --all", "commit --quiet --allow-empty --message=corpus"])
    execFileSync("git", [...identity, ...command.split(" ")], { cwd: root, env, stdio: "ignore" });
}

/** From no daemon and no cache to every edge resolved. Memory is the peak of daemon and relay together. */
export async function coldStart(scratch) {
  const start = performance.now();
  const agent = await scratch.agent();
  const { files } = await completeGraph(agent);
  const ms = performance.now() - start;
  const mb = peakMb((await scratch.status()).pid) + peakMb(agent.pid);
  await agent.close();
  await scratch.run(["stop"]);
  return { ms, mb, files };
}

export async function completeGraph(agent) {
  const { results, freshness } = await agent.call("get_freshness");
  return freshness.status === "fresh" ? results[0] : completeGraph(agent);
}

export function peakMb(pid) {
  return Number(/VmHWM:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1024;
}

export function withDescendants(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readProc(`${pid}/task/${task}/children`).split(" "),
    );
    return [pid, ...children.filter(Boolean).flatMap(withDescendants)];
  } catch {
    return [];
  }
}

function readProc(path) {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
