import { chmodSync, readFileSync } from "node:fs";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, it } from "vitest";
import { actions, onlyAdds, scratchMachine } from "./support.ts";

const usual = { command: "wavescope", args: ["mcp"] };
const local = { type: "local", command: ["wavescope", "mcp"] };
const CLIENTS = [
  ["claude", "repo/.mcp.json", "home/.claude.json", "mcpServers", usual],
  ["cursor", "repo/.cursor/mcp.json", "home/.cursor/mcp.json", "mcpServers", usual],
  ["copilot", "repo/.vscode/mcp.json", "home/.config/Code/User/mcp.json", "servers", { type: "stdio", ...usual }],
  ["windsurf", "home/.config/devin/mcp_config.json", "repo/.devin/mcp_config.json", "mcpServers", usual],
  ["cline", "home/.cline/data/settings/cline_mcp_settings.json", undefined, "mcpServers", usual],
  ["gemini", "home/.gemini/settings.json", "repo/.gemini/settings.json", "mcpServers", usual],
  ["antigravity", "home/.gemini/config/mcp_config.json", "repo/.agents/mcp_config.json", "mcpServers", usual],
  ["codex", "home/.codex/config.toml", "repo/.codex/config.toml", "mcp_servers", usual],
  ["kilo", "home/.config/kilo/kilo.jsonc", "repo/.kilo/kilo.jsonc", "mcp", local],
  ["opencode", "home/.config/opencode/opencode.json", "repo/opencode.json", "mcp", local],
].map(([id, file, otherFile, key, entry]) => ({ id, file, otherFile, key, entry }));

const jsonSample = (key) => `// Shared with the team
{
  "theme": "Größe 🚀", /* "${key}": {} */
  "${key}": {
    "docs": {
      "command": "npx",
      "args": ["-y", "docs-server"], // pinned elsewhere
      "env": { "URL": "https://example.invalid/a//b" }
    } // the last one
    // "old": { "command": "old" }
  },
  "limit": 1.50
}
`;
const tomlSample = `# Größe 🚀
model = "large"   # the default
notes = """
[mcp_servers.wavescope]
"""

[mcp_servers.docs]
  command = 'npx'
  args = ["-y", "docs-server",] # pinned elsewhere

[projects."/home/me/a.b"]
  trust_level = "trusted"
# the end
`;

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const SAVED_AS = {
  plain: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a byte order mark": (text) => `\ufeff${text}`,
  tabs: (text) => text.replaceAll("  ", "\t"),
  "no final newline": (text) => text.trimEnd(),
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  "Latin-1": (text) => Buffer.from(text.replace("🚀", ""), "latin1"),
  empty: () => "",
  blank: () => "\n  \n",
};

function valuesIn(path) {
  const bytes = readFileSync(path);
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  const errors = [];
  const values = path.endsWith(".toml") ? parseToml(text) : parseJson(text, errors, { allowEmptyContent: true });
  expect(errors).toEqual([]);
  return JSON.parse(JSON.stringify(values ?? {}));
}

describe.each(CLIENTS)("$id", ({ id, file, otherFile, key, entry }) => {
  const sample = id === "codex" ? tomlSample : jsonSample(key);

  async function checkRoundTrip(machine) {
    const original = machine.snapshot();
    const [bytes, values] = [readFileSync(machine.path(file)), valuesIn(machine.path(file))];
    expect(actions(await machine.setUp({ agents: [id] }))).toEqual([`${id} added`]);
    expect(valuesIn(machine.path(file))).toEqual({ ...values, [key]: { ...values[key], wavescope: entry } });
    expect(onlyAdds(bytes, readFileSync(machine.path(file)))).toBe(true);
    const first = machine.snapshot();
    const modes = (snapshot) => Object.entries(snapshot).map(([name, content]) => [name, content.slice(0, 6)]);
    expect(modes(first)).toEqual(modes(original));
    for (let run = 2; run <= 3; run++) {
      expect(actions(await machine.setUp({ agents: [id] }))).toEqual([`${id} unchanged`]);
      expect(machine.snapshot()).toEqual(first);
    }
    expect(actions(await machine.uninstall())).toEqual([`${id} removed`]);
    expect(machine.snapshot()).toEqual(original);
  }

  it.each(Object.keys(SAVED_AS))("is set up and restored: %s", (form) =>
    checkRoundTrip(scratchMachine({ [file]: SAVED_AS[form](sample) })),
  );

  it("edits a private file through its symlink", () => {
    const machine = scratchMachine({ "dotfiles/config": sample });
    chmodSync(machine.path("dotfiles/config"), 0o600);
    machine.link(machine.path("dotfiles/config"), file);
    return checkRoundTrip(machine);
  });

  it("edits a read-only file only for a user who may write it, and keeps its mode", async () => {
    const machine = scratchMachine({ [file]: sample });
    chmodSync(machine.path(file), 0o444);
    if (process.getuid() === 0) {
      await checkRoundTrip(machine);
      for (const folder of ["", "state"]) chmodSync(machine.path(folder), 0o755);
      process.seteuid(65534);
    }
    try {
      const original = machine.snapshot();
      const [outcome] = await machine.setUp({ agents: [id], dryRun: true });
      expect(outcome).toMatchObject({ action: "failed", problem: expect.stringContaining("read-only") });
      expect(machine.snapshot()).toEqual(original);
    } finally {
      process.seteuid(process.getuid());
    }
  });

  it("creates the file and its folders, and leaves no trace of either", async () => {
    const machine = scratchMachine();
    const original = machine.snapshot();
    await machine.setUp({ agents: [id] });
    expect(valuesIn(machine.path(file))).toEqual({ [key]: { wavescope: entry } });
    await machine.uninstall();
    expect(machine.snapshot()).toEqual(original);
  });

  it("leaves a broken file alone, and names the line", async () => {
    const machine = scratchMachine({ [file]: sample.split("\n").with(1, "<<<<<<< HEAD").join("\n") });
    const original = machine.snapshot();
    expect(await machine.setUp({ agents: [id] })).toMatchObject([{ action: "failed", line: 2 }]);
    expect(machine.snapshot()).toEqual(original);
  });

  if (!otherFile) return;
  it("moves to the other scope, and stays there", async () => {
    const machine = scratchMachine({ [file]: sample });
    await machine.setUp({ agents: [id] });
    await machine.setUp({ agents: [id], scope: otherFile.startsWith("repo") ? "project" : "user" });
    expect(actions(await machine.setUp({ agents: [id] }))).toEqual([`${id} unchanged`]);
    expect(valuesIn(machine.path(otherFile))).toEqual({ [key]: { wavescope: entry } });
    expect(machine.read(file)).toBe(sample);
  });
});
