import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, it } from "vitest";
import { isRunning } from "../../protocol/config/presence.ts";
import { snapshotOf } from "../clients/agents/support.ts";
import { startAgent } from "../support/agent.ts";
import { startNeovim } from "../support/neovim.ts";
import { findProgram, lacks } from "../support/programs.ts";
import { BUILT_COMMAND } from "../support/scratch.ts";
import { scratchForTest } from "../support/scratch-for-test.ts";
import { startTerminal } from "../support/terminal.ts";

const FILES = { "greet.py": "def greet(name):\n    return name\n\n\ndef main():\n    greet('you')\n" };

/** A user whose PATH holds only `node` and the given programs. */
function userWith(programs, files = {}) {
  const scratch = scratchForTest({ ...FILES, ...files });
  const bin = join(scratch.top, "bin");
  mkdirSync(bin);
  const places = { node: process.execPath, wavescope: BUILT_COMMAND[1] };
  for (const name of ["node", ...programs]) symlinkSync(places[name] ?? findProgram(name), join(bin, name));
  scratch.env.PATH = bin;
  return scratch;
}

it.each([
  ["on PATH", ["wavescope"], /^(?![\s\S]*not on PATH)/],
  ["not on PATH", [], /not on PATH.*Do not commit/],
])("writes entries that start a working server, with wavescope %s", async (_, programs, note) => {
  const scratch = userWith(programs);
  const { code, stdout } = await scratch.run(["setup", "--agents", "all"]);
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^Index +1 file, \d+ symbols, \d+ edges?$/m),
  });
  expect(stdout).toMatch(note);
  const { configured, hooks, problems } = await scratch.status();
  expect([configured.length, hooks.length, problems]).toEqual([10, 4, []]);
  for (const { path } of configured) {
    const values = (path.endsWith(".toml") ? parseToml : parseJson)(readFileSync(path, "utf8"));
    const { command, args = [] } = (values.mcpServers ?? values.servers ?? values.mcp ?? values.mcp_servers).wavescope;
    const agent = await startAgent([command, args].flat(), { cwd: scratch.root, env: scratch.env });
    expect(await agent.text("zoom", { path: "greet.py" })).toContain("def greet");
    await agent.close();
  }
});

it("names a broken file with its line, configures the others, and exits with 1", async () => {
  const scratch = userWith([], { ".mcp.json": '{\n  "mcpServers": {\n' });
  expect(await scratch.run(["setup", "--agents", "claude,cursor"])).toEqual({
    code: 1,
    stdout: expect.stringMatching(/^Cursor +added to .cursor\/mcp.json$/m),
    stderr: expect.stringMatching(/Claude Code: .mcp.json:3: not valid JSON/),
  });
});

it("shows a dry run's changes without the lines around them, and starts nothing", async () => {
  const scratch = userWith(["wavescope"], {
    ".mcp.json": '{\n  "mcpServers": {\n    "a": {\n      "key": "hidden"\n    }\n  }\n}\n',
  });
  const before = snapshotOf(scratch.top);
  const { stdout } = await scratch.run(["setup", "--agents", "claude", "--dry-run"]);
  expect(stdout).toMatch(/would add to .mcp.json[\s\S]*\+ +"command": "wavescope"/);
  expect(stdout).not.toContain("hidden");
  expect(snapshotOf(scratch.top)).toEqual(before);
});

it("reports an outdated entry and broken settings in status, with no daemon", async () => {
  const scratch = userWith([], {
    ".mcp.json": '{"mcpServers": {"wavescope": {"command": "/gone"}}}',
    "../home/.config/wavescope/config.toml": "[http]\nport = true\n",
  });
  const { code, stdout } = await scratch.run(["status"]);
  expect(stdout).toMatch(
    /not running[\s\S]*config.toml:2: http.port must be[\s\S]*\.mcp.json is outdated. Run `wavescope setup`/,
  );
  expect([code, existsSync(scratch.state)]).toEqual([0, false]);
});

it("loses no entry when set-ups run at once, and leaves no trace after --purge", async () => {
  const repositories = ["a", "b", "c"];
  const scratch = userWith([], Object.fromEntries(repositories.map((name) => [`${name}/x.py`, "x = 1\n"])));
  delete scratch.env.WAVESCOPE_HOME;
  const before = snapshotOf(scratch.top);
  const everything = ["setup", "--agents", "all", "--editors", "all", "--instructions"];
  const runs = await Promise.all(repositories.map((cwd) => scratch.run(everything, { cwd })));
  expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual(repositories.map(() => [0, ""]));
  const processes = [(await scratch.agent()).pid, (await scratch.editor()).pid, (await scratch.status()).pid];
  expect((await scratch.run(["uninstall", "--purge"])).code).toBe(0);
  await expect.poll(() => processes.filter(isRunning)).toEqual([]);
  expect(snapshotOf(scratch.top)).toEqual(before);
});

it("purges the relays that wait after a stop", async () => {
  const scratch = userWith([]);
  const { pid } = await scratch.agent();
  await scratch.run(["stop"]);
  await scratch.run(["uninstall", "--purge"]);
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(existsSync(scratch.state)).toBe(false);
});

it("purges only its own files from a WAVESCOPE_HOME that holds others", async () => {
  const mine = ["cache/mine.txt", "mine.txt", "run/mine.txt"];
  const scratch = userWith([], {
    "x.py": "x = 1\n",
    ...Object.fromEntries(mine.map((file) => [`../state/${file}`, "mine"])),
  });
  await scratch.run(["setup"]);
  await scratch.run(["uninstall", "--purge"]);
  expect(readdirSync(scratch.state, { recursive: true }).sort()).toEqual(["cache", "run", ...mine].sort());
});

describe.skipIf(lacks("nvim", "hx", "tmux"))("real editors, with wavescope not on PATH", () => {
  async function setUpEditors(files) {
    const scratch = userWith(["nvim", "hx", "tmux", "env"], files);
    expect((await scratch.run(["setup", "--editors", "nvim,helix"])).code).toBe(0);
    return scratch;
  }
  const seenByAgent = async (scratch) => {
    const agent = await scratch.agent();
    await expect.poll(() => agent.text("zoom", { path: "greet.py", line: 1 })).toContain("def typed_greet");
    return (await agent.call("get_editor_state")).editors[0].name;
  };

  it("Neovim loads the plugin, and an agent sees what is typed", async () => {
    const scratch = await setUpEditors();
    const neovim = scratch.own(startNeovim(["greet.py"], { cwd: scratch.root, env: scratch.env, startup: [] }));
    await neovim.attached();
    await neovim.keys("wityped_<Esc>");
    expect(await seenByAgent(scratch)).toMatch(/neovim/i);
  });

  it("Helix starts it, and an agent sees what is typed", async () => {
    const scratch = await setUpEditors();
    const terminal = scratch.own(
      startTerminal([findProgram("hx"), "greet.py"], { cwd: scratch.root, env: scratch.env }),
    );
    await terminal.waitFor("def greet");
    terminal.type("4lityped_");
    expect(await seenByAgent(scratch)).toMatch(/helix/i);
  });

  it("Helix keeps its default servers, and the user's own", async () => {
    const own =
      '[[language]]\nname = "go"\nlanguage-servers = ["gopls"]\n\n[[language]]\nname = "rust"\nauto-format = false\n';
    const scratch = userWith(["hx"], { "../home/.config/helix/languages.toml": own });
    const serversOf = (language) => {
      const health = execFileSync("hx", ["--health", language], { env: scratch.env, encoding: "utf8" });
      return [...health.split("Configured debug")[0].matchAll(/[✓✘]\S* ([\w-]+):/g)].map(([, name]) => name);
    };
    const languages = ["go", "rust", "python", "typescript", "c"];
    const before = languages.map(serversOf);
    await scratch.run(["setup"]);
    expect(before.slice(0, 2)).toEqual([["gopls"], ["rust-analyzer"]]);
    expect(languages.map(serversOf)).toEqual(before.map((servers) => [...servers, "wavescope"]));
  });
});
