// Whole jobs, done by a model once with WaveScope and once with ripgrep, git and ranged reads. README.md has the method.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const JOBS = JSON.parse(readFileSync(here("jobs.json"), "utf8"));
const [folder, command, ...words] = process.argv.slice(2);
const work = resolve(folder);
const log = join(work, "calls.jsonl");
const env = { ...process.env, WAVESCOPE_HOME: join(work, "state"), GIT_PAGER: "cat" };

function run(job, program, args) {
  const options = {
    cwd: join(work, job),
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "pipe"],
  };
  const { stdout, stderr } = spawnSync(program, args, options);
  return stdout + stderr;
}
const wavescope = (job, ...args) => run(job, process.execPath, [here("../../../dist/wavescope.js"), ...args]);

/** Agents' shell tools cut what a command prints at about this length. */
const MAX_OUTPUT = 30_000;

function record(job, side, call, output) {
  const reply = output.slice(0, MAX_OUTPUT);
  appendFileSync(log, `${JSON.stringify({ job, side, call, reply })}\n`);
  process.stdout.write(reply);
}

const COMMANDS = {
  /** A checkout for each job of a round, with no later history, and an index of it. */
  prepare(round, clones) {
    for (const { id, repository, revision, reverted } of JOBS.filter((job) => job.round === Number(round))) {
      const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];
      const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: join(work, id), stdio: "pipe" });
      mkdirSync(join(work, id), { recursive: true });
      git("clone", "--quiet", "--shared", "--no-checkout", "--no-tags", resolve(clones, repository.split("/")[1]), ".");
      git("checkout", "--quiet", "-B", "job", revision);
      git("remote", "remove", "origin");
      for (const branch of String(git("branch")).match(/(?<=^ {2}).+/gm) ?? []) git("branch", "-D", branch);
      if (reverted) git("checkout", "HEAD~1", "--", reverted);
      if (reverted) git("commit", "--quiet", "--amend", "--no-edit");
      wavescope(id, "call", "zoom", '{"query": "main"}');
    }
  },
  tool: (job, name, json = "{}") => record(job, "wavescope", `${name} ${json}`, wavescope(job, "call", name, json)),
  shell: (job, line) => record(job, "grep", line, run(job, "bash", ["-c", line])),
  read(job, file, first, last) {
    const path = join(work, job, file);
    const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
    const rows = lines.map((text, at) => `${at + 1}\t${text}\n`).slice(first - 1, Number(last));
    record(job, "grep", `read ${file} ${first} ${last}`, rows.join("") || "No such file or lines.\n");
  },
  report(round) {
    const calls = readFileSync(log, "utf8").trim().split("\n").map(JSON.parse);
    const jobs = JOBS.filter((job) => job.round === Number(round));
    const kinds = [...new Set(jobs.map(({ kind }) => kind))];
    const groups = [
      ...jobs.map((job) => [job.id, [job]]),
      ...kinds.map((kind) => [kind, jobs.filter((job) => job.kind === kind)]),
      ["all", jobs],
    ];
    const rows = groups.map(([name, own]) => {
      const [ours, theirs] = ["wavescope", "grep"].map((side) => {
        const made = calls.filter((each) => each.side === side && own.some(({ id }) => id === each.job));
        return [made.length, made.reduce((sum, { call, reply }) => sum + call.length + reply.length, 0)];
      });
      const compared = (at) => `${ours[at]} / ${theirs[at]} = ${(ours[at] / theirs[at]).toFixed(2)}`;
      return [name, { calls: compared(0), characters: compared(1) }];
    });
    console.table(Object.fromEntries(rows));
  },
  stop: () => wavescope(".", "stop"),
};
COMMANDS[command](...words);
