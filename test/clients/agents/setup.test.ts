import { existsSync, linkSync, readFileSync, realpathSync, renameSync, statSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { readConfigFile, writeConfigFile } from "../../../clients/agents/config-file.ts";
import { agentIds, inspectEntries } from "../../../clients/agents/setup.ts";
import { packagePath } from "../../../protocol/package.ts";
import { actions, scratchMachine } from "./support.ts";

const everything = { agents: agentIds(), editors: ["nvim", "helix"], instructions: true };
const stale = '{"mcpServers": {"wavescope": {"command": "/gone/wavescope"}}}';
const PLUGIN = "home/.local/share/nvim/site/pack/wavescope/start/wavescope";

describe("choosing files", () => {
  it("configures the clients that are installed, and no other", async () => {
    const machine = scratchMachine({ "home/.gemini/oauth": "", "home/.config/helix/config.toml": "" });
    machine.link(process.execPath, "bin/claude");
    const outcomes = await machine.setUp({ agents: undefined, editors: undefined });
    expect(actions(outcomes)).toEqual(["claude added", "gemini added", "helix added"]);
  });

  it("also writes a client's other file, and prefers the spelling that exists", async () => {
    const existing = [
      "home/.codeium/windsurf/mcp_config.json",
      "home/.cline/mcp.json",
      "home/.config/opencode/opencode.jsonc",
    ];
    const machine = scratchMachine(Object.fromEntries(existing.map((name) => [name, "{}"])));
    await machine.setUp({ agents: ["windsurf", "cline", "opencode"] });
    for (const name of existing) expect(machine.read(name)).toContain('"wavescope"');
    expect(existsSync(machine.path("home/.config/opencode/opencode.json"))).toBe(false);
  });

  it("follows the clients' own variables, also when they are unset later", async () => {
    const machine = scratchMachine();
    const original = machine.snapshot();
    const variables = ["CLAUDE_CONFIG_DIR", "CLINE_DIR", "GEMINI_CLI_HOME", "CODEX_HOME", "XDG_CONFIG_HOME"];
    for (const name of variables) vi.stubEnv(name, machine.path(name));
    const outcomes = await machine.setUp({ agents: ["claude", "cline", "gemini", "codex", "kilo"], scope: "user" });
    expect(outcomes.map(({ target }) => target.path.slice(machine.root.length + 1))).toEqual([
      "CLAUDE_CONFIG_DIR/.claude.json",
      "CLINE_DIR/data/settings/cline_mcp_settings.json",
      "GEMINI_CLI_HOME/.gemini/settings.json",
      "CODEX_HOME/config.toml",
      "XDG_CONFIG_HOME/kilo/kilo.jsonc",
    ]);
    for (const name of variables) vi.stubEnv(name, undefined);
    await machine.uninstall();
    expect(machine.snapshot()).toEqual(original);
  });

  it("writes the user's files outside a workspace", async () => {
    const machine = scratchMachine();
    const [{ target }] = await machine.setUp({ agents: ["claude"], workspace: undefined });
    expect(target.path).toBe(machine.path("home/.claude.json"));
  });

  it("names this machine's paths only when wavescope is not on PATH for good", async () => {
    const machine = scratchMachine({}, { onPath: false });
    machine.link(packagePath("dist", "wavescope.js"), "repo/node_modules/.bin/wavescope");
    vi.stubEnv("PATH", machine.path("repo/node_modules/.bin"));
    await machine.setUp({ agents: ["claude"] });
    expect(JSON.parse(machine.read("repo/.mcp.json")).mcpServers.wavescope).toEqual({
      command: process.execPath,
      args: [packagePath("dist", "wavescope.js"), "mcp"],
    });
  });

  it("reports and repairs an outdated entry, and removes Roo Code's", async () => {
    const machine = scratchMachine({ "repo/.mcp.json": stale, "repo/.roo/mcp.json": stale });
    expect(actions(inspectEntries(machine.path("repo")))).toEqual(["claude repaired", "roo removed"]);
    expect(machine.read("repo/.mcp.json")).toBe(stale);
    await machine.setUp({ agents: undefined });
    expect(actions(inspectEntries(machine.path("repo")))).toEqual(["claude unchanged"]);
    expect(machine.read("repo/.roo/mcp.json")).toBe('{"mcpServers": {}}');
  });

  it("leaves an entry that starts wavescope-mcp as it is", async () => {
    const machine = scratchMachine({ "repo/.mcp.json": '{"mcpServers": {"wavescope": {"command": "wavescope-mcp"}}}' });
    machine.link(process.execPath, "bin/wavescope-mcp");
    expect(actions(await machine.setUp({ agents: ["claude"] }))).toEqual(["claude unchanged"]);
  });

  it("leaves an entry for npx alone once the project has its own copy", async () => {
    const entry = '{"mcpServers": {"wavescope": {"command": "npx", "args": ["wavescope-mcp"]}}}';
    const machine = scratchMachine({ "repo/.mcp.json": entry });
    expect(actions(await machine.setUp({ agents: ["claude"], dryRun: true }))).toEqual(["claude repaired"]);
    machine.write({ "repo/node_modules/.bin/wavescope": "" });
    expect(actions(await machine.setUp({ agents: ["claude"] }))).toEqual(["claude unchanged"]);
  });

  it("takes the user's additions along to another scope", async () => {
    const entry = '[mcp_servers.wavescope]\ncommand = "old"\nargs = ["mcp", "--toolsets", "core"]\n';
    const machine = scratchMachine({ "home/.codex/config.toml": `${entry}[mcp_servers.wavescope.env]\nA = "1"\n` });
    expect(actions(await machine.setUp({ agents: ["codex"], scope: "project" }))).toEqual([
      "codex added",
      "codex removed",
    ]);
    expect(machine.read("repo/.codex/config.toml")).toBe(`${entry.replace("old", "wavescope")}env = { A = "1" }\n`);
  });

  it("creates the user's own files private", async () => {
    const machine = scratchMachine();
    await machine.setUp({ agents: ["claude"], scope: "user" });
    expect(statSync(machine.path("home/.claude.json")).mode & 0o777).toBe(0o600);
  });

  it("writes nothing in a dry run", async () => {
    const machine = scratchMachine();
    const original = machine.snapshot();
    expect(await machine.setUp({ ...everything, dryRun: true })).toHaveLength(13);
    expect(machine.snapshot()).toEqual(original);
    expect(existsSync(machine.path("state"))).toBe(false);
  });
});

describe("uninstall", () => {
  it("takes this repository's entries, then all others, and leaves no trace", async () => {
    const machine = scratchMachine({ "other/.git/HEAD": "" });
    const original = machine.snapshot();
    await machine.setUp(everything);
    await machine.setUp({ agents: ["cursor"], workspace: machine.path("other") });
    expect(actions(await machine.uninstall({ global: false }))).toEqual(
      ["claude", "cursor", "copilot", "instructions"].map((owner) => `${owner} removed`),
    );
    expect(await machine.uninstall()).toHaveLength(10);
    expect(machine.snapshot()).toEqual(original);
    expect(existsSync(machine.path("state/setup.json"))).toBe(false);
  });

  it("keeps a created file or folder that the user has filled", async () => {
    const machine = scratchMachine();
    await machine.setUp({ agents: ["claude", "cursor"] });
    machine.write({ "repo/.mcp.json": `// mine\n${machine.read("repo/.mcp.json")}`, "repo/.cursor/rules": "mine" });
    await machine.uninstall();
    expect(machine.read("repo/.mcp.json")).toBe("// mine\n{}\n");
    expect(machine.read("repo/.cursor/rules")).toBe("mine");
  });

  it("does not leave a link dangling when a created file was moved behind it", async () => {
    const machine = scratchMachine();
    await machine.setUp({ agents: ["claude"] });
    renameSync(machine.path("repo/.mcp.json"), machine.path("home/moved.json"));
    machine.link("../home/moved.json", "repo/.mcp.json");
    await machine.uninstall();
    expect(existsSync(machine.path("repo/.mcp.json"))).toBe(true);
  });

  it("handles two clients that share a file through a dangling link", async () => {
    const machine = scratchMachine();
    machine.link(".cursor/mcp.json", "repo/.mcp.json");
    const original = machine.snapshot();
    expect(actions(await machine.setUp({ agents: ["claude", "cursor"] }))).toEqual([
      "claude added",
      "cursor unchanged",
    ]);
    await machine.uninstall();
    expect(machine.snapshot()).toEqual(original);
  });

  it("reports a file that broke since, ignores others, and finishes once it is mended", async () => {
    const machine = scratchMachine({ "repo/.cursor/mcp.json": "{" });
    await machine.setUp({ agents: ["claude"] });
    const good = machine.read("repo/.mcp.json");
    machine.write({ "repo/.mcp.json": `${good}}` });
    expect(actions(await machine.uninstall())).toEqual(["claude failed"]);
    machine.write({ "repo/.mcp.json": good });
    await machine.uninstall();
    expect(existsSync(machine.path("repo/.mcp.json"))).toBe(false);
  });
});

describe("the record", () => {
  it("is still understood in format 1", async () => {
    const helix =
      '[language-server.wavescope]\ncommand = "w"\n\n[[language]]\nname = "c"\nlanguage-servers = ["clangd", "wavescope"]\n';
    const machine = scratchMachine({
      "other/.cursor/mcp.json": stale,
      "home/.gemini/settings.json": stale,
      "home/.config/helix/languages.toml": `# mine\n\n${helix}`,
    });
    const record = readFileSync(packagePath("test/fixtures/setup/record-format-1.json"), "utf8");
    machine.write({ "state/setup.json": record.replaceAll("/MACHINE", machine.root) });
    await machine.uninstall();
    expect(existsSync(machine.path("other/.cursor"))).toBe(false);
    expect(machine.read("home/.gemini/settings.json")).toBe("{ }");
    expect(machine.read("home/.config/helix/languages.toml")).toBe("# mine\n");
  });

  it.each([
    ['{"format": 2}', "newer WaveScope"],
    ['{"format": 1, "fil', "Mend or delete it"],
  ])("is never overwritten when it reads %s", async (content, advice) => {
    const machine = scratchMachine({ "state/setup.json": content });
    await expect(machine.setUp({ agents: ["claude"] })).rejects.toThrow(advice);
    expect(machine.read("state/setup.json")).toBe(content);
  });

  it("is not blocked by the lock of a dead process", async () => {
    const machine = scratchMachine({ "state/run/setup.lock": "2147483646" });
    expect(actions(await machine.setUp({ agents: ["claude"] }))).toEqual(["claude added"]);
  });
});

describe("files that cannot be replaced safely", () => {
  it("are refused one by one", async () => {
    const machine = scratchMachine({
      "repo/.mcp.json/inside": "",
      "repo/.vscode/mcp.json": "{}",
      [`${PLUGIN}/mine`]: "",
    });
    machine.link("mcp.json", "repo/.cursor/mcp.json");
    linkSync(machine.path("repo/.vscode/mcp.json"), machine.path("home/twin"));
    const outcomes = await machine.setUp({ agents: ["claude", "cursor", "copilot", "codex"], editors: ["nvim"] });
    expect(outcomes.map(({ action, problem }) => problem ?? action)).toEqual(
      ["not a regular file", "back to itself", "hard link", "added", "something else"].map((part) =>
        expect.stringContaining(part),
      ),
    );
  });

  it("include one that its client wrote meanwhile", () => {
    const machine = scratchMachine({ "repo/.mcp.json": "{}" });
    const file = readConfigFile(machine.path("repo/.mcp.json"));
    machine.write({ "repo/.mcp.json": '{"newer": 1}' });
    const newer = machine.snapshot();
    expect(() => writeConfigFile(file, "{ }")).toThrow("another program changed it");
    expect(machine.snapshot()).toEqual(newer);
  });
});

it("points an old installation's plugin link at this one", async () => {
  const machine = scratchMachine();
  machine.link("/gone/wavescope/clients/nvim", PLUGIN);
  expect(actions(await machine.setUp({ editors: undefined }))).toEqual(["nvim repaired"]);
  expect(realpathSync(machine.path(PLUGIN))).toBe(packagePath("clients", "nvim"));
});

describe("the block in AGENTS.md", () => {
  it.each(["# Rules\n", "# Rules\r\n\r\nBe brief.", ""])("is added to %j once, and removed", async (text) => {
    const machine = scratchMachine({ "repo/AGENTS.md": text });
    await machine.setUp({ instructions: true });
    expect(actions(await machine.setUp({ instructions: true }))).toEqual(["instructions unchanged"]);
    expect(machine.read("repo/AGENTS.md")).toContain("via WaveScope");
    await machine.uninstall();
    expect(machine.read("repo/AGENTS.md")).toBe(text);
  });

  it("is refreshed in place", async () => {
    const machine = scratchMachine({
      "repo/AGENTS.md": "a\n\n<!-- wavescope:begin -->\nold\n<!-- wavescope:end -->\n\nb\n",
    });
    await machine.setUp();
    expect(machine.read("repo/AGENTS.md")).toMatch(/^a\n\n<!--.*\n## WaveScope[\s\S]*-->\n\nb\n$/);
  });

  it("is left alone when a marker is missing", async () => {
    const machine = scratchMachine({ "repo/AGENTS.md": "a\n<!-- wavescope:begin -->\nmine\n" });
    expect(await machine.setUp({ instructions: true })).toMatchObject([{ action: "failed", line: 2 }]);
  });
});
