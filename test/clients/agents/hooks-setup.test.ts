import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { parse } from "jsonc-parser";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { inspectEntries } from "../../../clients/agents/setup.ts";
import { packagePath } from "../../../protocol/package.ts";
import { readOnlyTools } from "../../../protocol/toolsets.ts";
import { actions, onlyAdds, scratchMachine } from "./support.ts";

const FOUR = ["claude", "codex", "gemini", "opencode"];
const LOCAL = "repo/.claude/settings.local.json";
const PLUGIN = "home/.config/opencode/plugins/wavescope.js";
const commandsOf = (text) =>
  Object.values(parse(text).hooks).flatMap((groups) =>
    groups.flatMap(({ hooks }) => hooks.map(({ command }) => command)),
  );

const theirs = (event) => `{
  // Mine
  "hooks": {
    "${event}": [
      { "matcher": "Edit", "hooks": [{ "type": "command", "command": "lint && wavescope hook claude" }] }
    ],
    "Stop": []
  }
}
`;

describe.each([
  ["claude", LOCAL, "PreToolUse"],
  ["codex", "home/.codex/hooks.json", "PreToolUse"],
  ["gemini", "home/.gemini/settings.json", "BeforeTool"],
])("the hooks of %s", (id, file, event) => {
  const choices = { agents: [id], hooks: true };

  it.each([
    ["no file", undefined],
    ["an empty object", "{ }"],
    ["other hooks", theirs(event)],
    ["other hooks, CRLF and a byte order mark", `\ufeff${theirs(event).replaceAll("\n", "\r\n")}`],
  ])("are added to %s once, and removed without a trace", async (_, text) => {
    const machine = scratchMachine(text ? { [file]: text } : {});
    const original = machine.snapshot();
    expect(actions(await machine.setUp(choices))).toEqual([`${id} added`, `${id} hooks added`]);
    const commands = commandsOf(machine.read(file).replace("\ufeff", ""));
    expect(commands.filter((command) => command === `wavescope hook ${id}`)).toHaveLength(3);
    if (text?.includes("Mine")) expect(onlyAdds(text, machine.read(file))).toBe(true);
    const first = machine.snapshot();
    for (let run = 2; run <= 3; run++) {
      expect(actions(await machine.setUp(choices))).toEqual([`${id} unchanged`, `${id} hooks unchanged`]);
      expect(machine.snapshot()).toEqual(first);
    }
    await machine.uninstall();
    expect(machine.snapshot()).toEqual(original);
  });

  it("are repaired after a move, where they are and with the user's timeout", async () => {
    const old = { type: "command", command: `/gone/node '/a b/dist/wavescope.js' hook ${id}`, timeout: 9 };
    const other = { hooks: [{ type: "command", command: "lint" }] };
    const hooks = { [event]: [{ matcher: "Old", hooks: [old] }, other, { hooks: [...other.hooks, old] }] };
    const machine = scratchMachine({ [file]: JSON.stringify({ hooks }) });
    expect(actions(inspectEntries(machine.path("repo")))).toEqual([`${id} hooks repaired`]);
    await machine.setUp(choices);
    expect(parse(machine.read(file)).hooks[event]).toEqual([
      { matcher: expect.stringMatching(/^\^\(/), hooks: [{ ...old, command: `wavescope hook ${id}` }] },
      other,
      other,
    ]);
  });

  it("go with --no-hooks, and the entry stays", async () => {
    const machine = scratchMachine();
    await machine.setUp({ ...choices, hooks: false });
    const without = machine.snapshot();
    await machine.setUp(choices);
    expect(actions(await machine.setUp({ ...choices, hooks: false }))).toEqual([
      `${id} unchanged`,
      `${id} hooks removed`,
    ]);
    expect(machine.snapshot()).toEqual(without);
  });

  it("are not written into a list of hooks that is something else", async () => {
    const machine = scratchMachine({ [file]: `{\n"hooks": {\n"${event}": "lint"}}` });
    expect((await machine.setUp(choices)).at(-1)).toMatchObject({ action: "failed", line: expect.any(Number) });
    expect(machine.read(file)).not.toContain("wavescope hook");
  });
});

it("keeps Claude Code's hooks out of commits, and moves them with the entry", async () => {
  const machine = scratchMachine({ "repo/.git/info/exclude": "*.log\n" });
  const original = machine.snapshot();
  await machine.setUp({ agents: ["claude"], hooks: true, allowReads: true });
  expect(machine.read("repo/.git/info/exclude")).toMatch(/^\*\.log\n[\s\S]*^\/\.claude\/settings\.local\.json$/m);
  await machine.setUp({ agents: ["claude"], hooks: true, scope: "user" });
  expect(Object.keys(parse(machine.read("home/.claude/settings.json")))).toEqual(["hooks", "permissions"]);
  expect([existsSync(machine.path("repo/.claude")), machine.read("repo/.git/info/exclude")]).toEqual([
    false,
    "*.log\n",
  ]);
  await machine.uninstall();
  expect(machine.snapshot()).toEqual(original);
});

it.each([{}, { "home/.gemini/settings.json": "{ }" }])(
  "restores a file whose first part left before its second, from %j",
  async (files) => {
    const machine = scratchMachine(files);
    const original = machine.snapshot();
    await machine.setUp({ agents: ["gemini"], hooks: true });
    await machine.setUp({ agents: ["gemini"], hooks: true, scope: "project" });
    expect(Object.keys(parse(machine.read("repo/.gemini/settings.json")))).toEqual(["mcpServers"]);
    await machine.uninstall();
    expect(machine.snapshot()).toEqual(original);
  },
);

it("leaves a plugin of opencode that only shares our name, and removes ours even without the record", async () => {
  const machine = scratchMachine({ [PLUGIN]: "// my wavescope plugin\n" });
  expect(actions(await machine.setUp({ agents: ["opencode"], hooks: true })).at(-1)).toBe("opencode hooks failed");
  await machine.uninstall();
  expect(machine.read(PLUGIN)).toBe("// my wavescope plugin\n");
  rmSync(machine.path(PLUGIN));
  await machine.setUp({ agents: ["opencode"], hooks: true });
  rmSync(machine.path("state/setup.json"));
  await machine.uninstall();
  expect(existsSync(machine.path(PLUGIN))).toBe(false);
});

it("upgrades a set-up made by version 0.1.0, which still uninstalls without a trace", async () => {
  const fixture = readFileSync(packagePath("test/fixtures/setup/made-by-0.1.0.json"), "utf8");
  const machine = scratchMachine(JSON.parse(fixture).before);
  const original = machine.snapshot();
  machine.write(JSON.parse(fixture.replaceAll("/MACHINE", machine.root)).after);
  expect(actions(await machine.setUp({ agents: undefined, hooks: true })).sort()).toEqual(
    FOUR.flatMap((id) => [`${id} hooks added`, `${id} unchanged`]),
  );
  await machine.uninstall();
  expect(machine.snapshot()).toEqual(original);
});

describe("--allow-reads", () => {
  const mine = '{\n  "permissions": {\n    "allow": ["Bash(ls)", "mcp__wavescope__zoom"]\n  }\n}\n';

  it("approves each read-only tool, and takes back only what it added", async () => {
    const machine = scratchMachine({ [LOCAL]: mine });
    const original = machine.snapshot();
    const agents = ["claude", "gemini", "cline"];
    await machine.setUp({ agents });
    expect(machine.read(LOCAL)).toBe(mine);
    await machine.setUp({ agents, allowReads: true });
    const first = machine.snapshot();
    expect(parse(machine.read(LOCAL)).permissions.allow).toEqual([
      "Bash(ls)",
      ...readOnlyTools().map((tool) => `mcp__wavescope__${tool}`),
    ]);
    expect(machine.read("home/.gemini/policies/wavescope.toml")).toContain("readOnlyHint = true");
    const cline = parse(machine.read("home/.cline/data/settings/cline_mcp_settings.json"));
    expect(cline.mcpServers.wavescope.autoApprove).toEqual(readOnlyTools());
    await machine.setUp({ agents });
    expect(machine.snapshot()).toEqual(first);
    await machine.uninstall();
    expect(machine.snapshot()).toEqual(original);
  });
});

it("writes --toolsets into the entries, in place of an earlier one, and keeps it later", async () => {
  const entry = { command: "wavescope", args: ["mcp", "--toolsets", "core", "--root", "/r"] };
  const machine = scratchMachine({ "repo/.mcp.json": JSON.stringify({ mcpServers: { wavescope: entry } }) });
  await machine.setUp({ agents: ["claude", "opencode"], toolsets: "agent" });
  expect(actions(await machine.setUp({ agents: ["claude"] }))).toEqual(["claude unchanged"]);
  expect(parse(machine.read("repo/.mcp.json")).mcpServers.wavescope.args.join(" ")).toBe(
    "mcp --root /r --toolsets agent",
  );
  expect(parse(machine.read("home/.config/opencode/opencode.json")).mcp.wavescope.command.join(" ")).toBe(
    "wavescope mcp --toolsets agent",
  );
});

it.each([
  [["config/config.json"], ["antigravity added"]],
  [
    ["antigravity-cli/settings.json", "oauth_creds.json"],
    ["gemini added", "antigravity added"],
  ],
])("tells Antigravity from Gemini CLI by %j", async (names, expected) => {
  const machine = scratchMachine(Object.fromEntries(names.map((name) => [`home/.gemini/${name}`, "{}"])));
  expect(actions(await machine.setUp({ agents: undefined }))).toEqual(expected);
});

describe("with Node in a folder whose name has a space", () => {
  function machineWithNodeIn(folder) {
    const machine = scratchMachine({}, { onPath: false });
    const { execPath } = process;
    machine.link(execPath, `${folder}/node`);
    process.execPath = machine.path(folder, "node");
    onTestFinished(() => void Object.assign(process, { execPath }));
    return machine;
  }

  it("Cline's entry starts through a shell that is given no quotes, and without one", async () => {
    const machine = machineWithNodeIn("Program Files");
    const [{ target }] = await machine.setUp({ agents: ["cline"] });
    const { command, args } = parse(readFileSync(target.path, "utf8")).mcpServers.wavescope;
    expect(execSync([command, ...args, "--help"].join(" "), { encoding: "utf8" })).toContain("speak MCP");
    expect(execFileSync(command, [...args, "--help"], { encoding: "utf8" })).toContain("speak MCP");
  });

  it("a hook's command starts, and is known again", async () => {
    const machine = machineWithNodeIn("it's $HOME; `x`");
    await machine.setUp({ agents: ["claude"], hooks: true });
    expect(execSync(`${commandsOf(machine.read(LOCAL))[0]} && echo started`, { input: "", encoding: "utf8" })).toBe(
      "started\n",
    );
    expect(actions(await machine.setUp({ agents: ["claude"], hooks: true })).at(-1)).toBe("claude hooks unchanged");
  });

  it("Windows gets names from PATH, or else quotes", async () => {
    const machine = machineWithNodeIn("Program Files");
    const { platform } = process;
    onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
    vi.resetModules();
    Object.defineProperty(process, "platform", { value: "win32" });
    const { shellCommand, unquotedShellCommand } = await import("../../../clients/agents/machine.ts");
    const script = packagePath("dist", "wavescope.js");
    expect(unquotedShellCommand()).toEqual([`"${process.execPath}"`, script]);
    machine.link(process.execPath, "bin/node.exe");
    expect([unquotedShellCommand(), shellCommand("hook")]).toEqual([["node", script], `node ${script} hook`]);
    machine.link(process.execPath, "bin/wavescope.cmd");
    expect(unquotedShellCommand()).toEqual(["wavescope"]);
  });
});
