// The agent clients: where each keeps its MCP servers, and in what shape.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { claudeApprovals, geminiApprovals } from "./edits/approvals.ts";
import type { Edit } from "./edits/edit.ts";
import { hookEntries } from "./edits/hook-entries.ts";
import { opencodePlugin } from "./edits/opencode-plugin.ts";
import type { EntryShape } from "./edits/server-entry.ts";
import { appConfig, fromEnvironment, home, vsCodeUser, xdgConfig } from "./machine.ts";
import { json } from "./syntax/json.ts";
import { toml } from "./syntax/toml.ts";

export type ConfigScope = "project" | "user";

export interface Files {
  /** Those that exist are written; if none does, the first is created. */
  current: string[];
  /** Read by other versions of the client. Written if `sign` exists, which by default is the file itself. */
  others?: { path: string; sign?: string }[];
}

/** Something in a file that is not meant to be committed. */
export interface Extra {
  part: "hooks" | "approvals";
  edit: Edit;
  user: string;
  /** Relative to the workspace, where the client has a personal file there. */
  project?: string;
}

export interface AgentClient {
  id: string;
  name: string;
  shape: EntryShape;
  defaultScope: ConfigScope;
  /** The client is installed if one of these programs is on PATH, or one of these paths exists. */
  programs: string[];
  traces: string[];
  /** Relative to the workspace. */
  project?: Files;
  user: Files;
  extras?: Extra[];
  /** It calls read-only tools without asking, so `--allow-reads` has nothing to do. */
  allowsReads?: true;
  /** The client has shut down: entries are removed, and none is written. */
  retired?: true;
}

const USUAL: EntryShape = { syntax: json, key: "mcpServers" };
const OPENCODE: EntryShape = { syntax: json, key: "mcp", type: "local", commandIsList: true };
const HOOK_TIMEOUT_SEC: number = 5;
/** What Antigravity keeps in the folder that it shares with Gemini CLI. */
const OF_ANTIGRAVITY: RegExp = /^(config|antigravity.*|GEMINI\.md)$/;

export function agentClients(): AgentClient[] {
  const claudeHome = fromEnvironment("CLAUDE_CONFIG_DIR");
  const claudeSettings = {
    user: join(claudeHome ?? home(".claude"), "settings.json"),
    project: ".claude/settings.local.json",
  };
  const clineHome = fromEnvironment("CLINE_DIR") ?? home(".cline");
  const clineData = fromEnvironment("CLINE_DATA_DIR") ?? join(clineHome, "data");
  const clineExtension = vsCodeUser("globalStorage", "saoudrizwan.claude-dev");
  const codexHome = fromEnvironment("CODEX_HOME") ?? home(".codex");
  const geminiHome = join(fromEnvironment("GEMINI_CLI_HOME") ?? home(), ".gemini");
  const windsurfHome = home(".codeium", "windsurf");
  return [
    {
      id: "claude",
      name: "Claude Code",
      shape: USUAL,
      defaultScope: "project",
      programs: ["claude"],
      traces: [claudeHome ?? home(".claude"), home(".claude.json")],
      project: { current: [".mcp.json"] },
      user: { current: [join(claudeHome ?? home(), ".claude.json")] },
      extras: [
        { part: "hooks", edit: hookEntries("claude", HOOK_TIMEOUT_SEC), ...claudeSettings },
        { part: "approvals", edit: claudeApprovals, ...claudeSettings },
      ],
    },
    {
      id: "cursor",
      name: "Cursor",
      shape: USUAL,
      defaultScope: "project",
      programs: ["cursor", "cursor-agent"],
      traces: [home(".cursor")],
      project: { current: [".cursor/mcp.json"] },
      user: { current: [home(".cursor", "mcp.json")] },
    },
    {
      id: "copilot",
      name: "Copilot",
      shape: { syntax: json, key: "servers", type: "stdio" },
      defaultScope: "project",
      programs: ["code", "code-insiders"],
      traces: [vsCodeUser(), home(".vscode"), home(".vscode-server")],
      project: { current: [".vscode/mcp.json"] },
      user: { current: [vsCodeUser("mcp.json")] },
    },
    {
      id: "windsurf",
      name: "Windsurf",
      shape: USUAL,
      defaultScope: "user",
      programs: ["windsurf", "devin"],
      traces: [appConfig("devin"), windsurfHome],
      project: { current: [".devin/mcp_config.json"] },
      user: {
        current: [appConfig("devin", "mcp_config.json")],
        others: [{ path: join(windsurfHome, "mcp_config.json"), sign: windsurfHome }],
      },
    },
    {
      id: "cline",
      name: "Cline",
      shape: { ...USUAL, throughShell: true, approvalsKey: "autoApprove" },
      defaultScope: "user",
      programs: ["cline"],
      traces: [clineHome, clineData, clineExtension],
      user: {
        current: [fromEnvironment("CLINE_MCP_SETTINGS_PATH") ?? join(clineData, "settings", "cline_mcp_settings.json")],
        others: [
          { path: join(clineHome, "mcp.json") },
          { path: join(clineExtension, "settings", "cline_mcp_settings.json") },
        ],
      },
    },
    {
      id: "gemini",
      name: "Gemini CLI",
      shape: USUAL,
      defaultScope: "user",
      programs: ["gemini"],
      traces: isOnlyAntigravitys(geminiHome) ? [] : [geminiHome],
      project: { current: [".gemini/settings.json"] },
      user: { current: [join(geminiHome, "settings.json")] },
      extras: [
        {
          part: "hooks",
          edit: hookEntries("gemini", HOOK_TIMEOUT_SEC * 1000),
          user: join(geminiHome, "settings.json"),
        },
        { part: "approvals", edit: geminiApprovals, user: join(geminiHome, "policies", "wavescope.toml") },
      ],
    },
    {
      id: "antigravity",
      name: "Antigravity",
      shape: USUAL,
      defaultScope: "user",
      programs: ["agy"],
      traces: [home(".gemini", "config"), home(".gemini", "antigravity-cli")],
      project: { current: [".agents/mcp_config.json"] },
      user: { current: [home(".gemini", "config", "mcp_config.json")] },
    },
    {
      id: "codex",
      name: "Codex CLI",
      shape: { syntax: toml, key: "mcp_servers" },
      defaultScope: "user",
      programs: ["codex"],
      traces: [codexHome],
      project: { current: [".codex/config.toml"] },
      user: { current: [join(codexHome, "config.toml")] },
      extras: [{ part: "hooks", edit: hookEntries("codex", HOOK_TIMEOUT_SEC), user: join(codexHome, "hooks.json") }],
      allowsReads: true,
    },
    {
      id: "kilo",
      name: "Kilo Code",
      shape: OPENCODE,
      defaultScope: "user",
      programs: ["kilo", "kilocode"],
      traces: [xdgConfig("kilo"), vsCodeUser("globalStorage", "kilocode.kilo-code")],
      project: { current: [".kilo/kilo.jsonc", ".kilo/kilo.json", "kilo.jsonc", "kilo.json"] },
      user: { current: [xdgConfig("kilo", "kilo.jsonc"), xdgConfig("kilo", "kilo.json")] },
    },
    {
      id: "opencode",
      name: "opencode",
      shape: OPENCODE,
      defaultScope: "user",
      programs: ["opencode"],
      traces: [xdgConfig("opencode"), home(".opencode")],
      project: { current: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"] },
      user: { current: [xdgConfig("opencode", "opencode.json"), xdgConfig("opencode", "opencode.jsonc")] },
      extras: [{ part: "hooks", edit: opencodePlugin, user: xdgConfig("opencode", "plugins", "wavescope.js") }],
      allowsReads: true,
    },
    {
      id: "roo",
      name: "Roo Code",
      shape: USUAL,
      defaultScope: "project",
      programs: [],
      traces: [],
      project: { current: [".roo/mcp.json"] },
      user: { current: [vsCodeUser("globalStorage", "rooveterinaryinc.roo-cline", "settings", "mcp_settings.json")] },
      retired: true,
    },
  ];
}

function isOnlyAntigravitys(folder: string): boolean {
  try {
    const names = readdirSync(folder);
    return names.some((name) => name !== "GEMINI.md") && names.every((name) => OF_ANTIGRAVITY.test(name));
  } catch {
    return false;
  }
}
