// Runs real agent clients against a scripted model, beside real Neovim and pyright, after `wavescope setup`.
// The clients call their makers if they can, so it runs only where there is no network but loopback:
//   unshare -n sh -c 'ip link set lo up && node test/run.mjs test/checks/agent-clis.ts NODE_MODULES [CLIENT...]'
// NODE_MODULES holds the clients, at the versions that .ci/run installs.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { packagePath } from "../../protocol/package.ts";
import { AGENT_CLIS } from "../support/agent-clis.ts";
import { startNeovim } from "../support/neovim.ts";
import { findProgram } from "../support/programs.ts";
import { BUILT_COMMAND, createScratch } from "../support/scratch.ts";
import { startScriptedModel } from "../support/scripted-model.ts";

const PRICES = "def discount(price):\n    rate = 10\n    return price - rate\n";
const COUNT = "def count() -> int:\n    return 1\n";

const [modules, ...chosen] = process.argv.slice(2);
assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Run this in a network namespace that has only loopback.");
for (const name of chosen.length > 0 ? chosen : Object.keys(AGENT_CLIS)) await check(name, AGENT_CLIS[name]);

/** What the model does, each step with what it must learn by it and what must hold afterwards. */
function scriptFor(cli, scratch, neovim) {
  const [prices, count] = [scratch.path("prices.py"), scratch.path("count.py")];
  const diskIsUnchanged = () => assert.equal(readFileSync(prices, "utf8"), PRICES);
  const buffer = (file) => neovim().lua("return table.concat(vim.fn.getbufline(..., 1, '$'), '\\n')", file);
  const refusal = /prices\.py has unsaved edits.*edit_buffer.*Nothing was changed/;
  return [
    { step: cli.read(prices), learns: /in place of disk line 2:\n2\t {4}rate = typed_rate/ },
    { step: cli.edit(prices, "    return price - rate", "    return 0"), learns: refusal, holds: diskIsUnchanged },
    { step: cli.shell("sed -i s/rate/cut/ prices.py"), learns: refusal, holds: diskIsUnchanged },
    { step: cli.ours("zoom", { path: "prices.py", line: 2 }), learns: /prices\.py · unsaved at line 2/ },
    {
      step: cli.ours("edit_buffer", { file: "prices.py", old: "price - rate", new: "price * rate" }),
      learns: /applied\\?":true/,
      async holds() {
        assert.match(await buffer(prices), /rate = typed_rate\n {4}return price \* rate/);
        diskIsUnchanged();
      },
    },
    { step: cli.read(count) },
    {
      step: cli.edit(count, "    return 1", '    return "one"'),
      learns: /WaveScope: .*new error.*\n.*not assignable/,
      holds: async () => assert.match(await buffer(count), /return "one"/),
    },
  ];
}

async function check(name, cli) {
  const scratch = createScratch({ "prices.py": PRICES, "count.py": COUNT });
  let [neovim, model, failure] = [];
  try {
    const script = scriptFor(cli, scratch, () => neovim);
    const afterStep = async (turn) => script[turn - 1]?.holds?.();
    model = await startScriptedModel(
      script.map(({ step }) => step),
      (turn) => afterStep(turn).catch((error) => (failure ??= error)),
    );
    const program = resolve(modules, cli.program);
    await setUp(name, cli, scratch, model.url, program);
    neovim = await startEditing(scratch);

    const running = promisify(execFile)(program, cli.args, { cwd: scratch.root, env: scratch.env, timeout: 300_000 });
    running.child.stdin.end();
    const { stdout, stderr } = await running;
    const { requests } = model;
    assert.equal(requests.length, script.length + 1, `${name} did not finish the script:\n${stdout}${stderr}`);
    assert.match(requests[0], /WaveScope: .*prices\.py[\s\S]*selected[^\n]*\n {4}rate = typed_rate/);
    script.forEach(({ step, learns }, turn) => {
      const [before, after] = [turn, turn + 1].map((at) => requests[at].split(learns).length);
      const said = `${name} did not tell the model ${learns} after ${JSON.stringify(step)}`;
      assert.ok(!learns || after > before, `${said}, but:\n${addedLines(requests[turn], requests[turn + 1])}`);
    });
    if (failure) throw failure;
    const { version } = JSON.parse(readFileSync(join(modules, cli.package, "package.json"), "utf8"));
    console.log(
      `${cli.package} ${version} saw the selection, unsaved lines and a new error, and kept off unsaved work.`,
    );
  } finally {
    model?.close();
    await scratch.close();
  }
}

/** A user with `wavescope` on PATH and the state in its usual place, since clients strip WAVESCOPE_HOME. */
async function setUp(name, cli, scratch, url, program) {
  const bin = join(scratch.top, "bin");
  mkdirSync(bin);
  const programs = { node: process.execPath, wavescope: BUILT_COMMAND[1], nvim: findProgram("nvim") };
  for (const [link, target] of Object.entries(programs)) symlinkSync(target, join(bin, link));
  delete scratch.env.WAVESCOPE_HOME;
  Object.assign(scratch.env, { PATH: `${bin}:/usr/bin:/bin` }, cli.environment(url));
  for (const [file, text] of Object.entries(cli.settings(url))) scratch.write(join(scratch.home, file), text);
  const git = (...args) => execFileSync("git", args, { cwd: scratch.root, env: scratch.env, encoding: "utf8" });
  git("init", "--quiet", "--initial-branch=main");

  const { code, stdout, stderr } = await scratch.run(["setup", "--agents", name, "--editors", "nvim", "--allow-reads"]);
  assert.equal(code, 0, stderr);
  assert.doesNotMatch(git("status", "--short", "--untracked-files=all"), /settings|hooks|plugins/);
  if (!cli.trust) return;
  assert.match(stdout, cli.trustNote);
  await cli.trust(scratch, program);
}

/** Neovim with `count.py` open and clean, and a line of `prices.py` changed, unsaved and selected. */
async function startEditing(scratch) {
  const neovim = scratch.own(startNeovim(["count.py"], { cwd: scratch.root, env: scratch.env, startup: [] }));
  await neovim.attached();
  await neovim.lua(
    `vim.lsp.config("pyright", { cmd = { "node", ..., "--stdio" }, filetypes = { "python" }, root_markers = { ".git" } })
    vim.lsp.enable("pyright")`,
    packagePath("node_modules", "pyright", "langserver.index.js"),
  );
  await neovim.command("edit prices.py");
  await neovim.attached();
  await neovim.keys("jf1Ctyped_rate<Esc>V");
  await neovim.lua(
    `assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end, 50), "pyright is silent")`,
  );
  return neovim;
}

function addedLines(before, after) {
  const known = new Set(before.split("\n"));
  return after
    .split("\n")
    .filter((line) => !known.has(line))
    .join("\n");
}
