// Four real agent clients: how to point each at a scripted model, how a person trusts what `setup` wrote, and how the
// model spells its calls.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const KEY = "made-up";
const codexCode = (code) => ({ name: "exec", namespace: "functions", input: `text(await tools.${code})` });

/** `program` is relative to a `node_modules` that holds `package`. `settings` are files of the user's from before `setup`. */
export const AGENT_CLIS = {
  claude: {
    package: "@anthropic-ai/claude-code",
    program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    environment: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
    }),
    settings: () => ({}),
    trustNote: /In Claude Code, trust this folder and approve/,
    trust(scratch) {
      const answers = { hasTrustDialogAccepted: true, enabledMcpjsonServers: ["wavescope"] };
      scratch.write("../home/.claude.json", JSON.stringify({ projects: { [scratch.root]: answers } }));
    },
    // With nobody to ask, the writes are approved here. `zoom` is left to `setup --allow-reads`.
    args: ["-p", "Explain this.", "--allowedTools", "Edit", "Bash", "mcp__wavescope__edit_buffer"],
    read: (file_path) => ({ name: "Read", args: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: "Edit", args: { file_path, old_string, new_string } }),
    shell: (command) => ({ name: "Bash", args: { command } }),
    ours: (tool, args) => ({ name: `mcp__wavescope__${tool}`, args }),
  },
  codex: {
    package: "@openai/codex",
    program: "@openai/codex/bin/codex.js",
    environment: () => ({ MODEL_KEY: KEY }),
    settings: (url) => ({
      ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[features]
daemon_auto_start = false
daemon_updates = false
in_app_updates = false
remote_plugin = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "MODEL_KEY"
wire_api = "responses"
`,
    }),
    trustNote: /In Codex, trust the hooks/,
    trust: trustCodexHooks,
    args: [
      "exec",
      "-s",
      "workspace-write",
      "-c",
      'mcp_servers.wavescope.tools.edit_buffer.approval_mode="approve"',
      "Explain this.",
    ],
    read: (path) => AGENT_CLIS.codex.shell(`sed -n 1,200p ${path}`),
    edit(path, old, replacement) {
      const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-${old}\n+${replacement}\n*** End Patch`;
      return codexCode(`apply_patch(${JSON.stringify(patch)})`);
    },
    shell: (cmd) => codexCode(`exec_command(${JSON.stringify({ cmd, login: false })})`),
    ours: (tool, args) => codexCode(`mcp__wavescope__${tool}(${JSON.stringify(args)})`),
  },
  gemini: {
    package: "@google/gemini-cli",
    program: "@google/gemini-cli/bundle/gemini.js",
    environment: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_TELEMETRY_ENABLED: "false" }),
    settings: () => ({
      ".gemini/settings.json": JSON.stringify({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    }),
    trustNote: /In Gemini CLI, trust this folder/,
    trust: (scratch) =>
      scratch.write("../home/.gemini/trustedFolders.json", JSON.stringify({ [scratch.root]: "TRUST_FOLDER" })),
    args: [
      "-m",
      "gemini-2.5-pro",
      "-p",
      "Explain this.",
      "--allowed-tools",
      "replace,run_shell_command,mcp_wavescope_edit_buffer",
    ],
    read: (file_path) => ({ name: "read_file", args: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      args: { file_path, old_string, new_string, instruction: "Replace it." },
    }),
    shell: (command) => ({ name: "run_shell_command", args: { command } }),
    ours: (tool, args) => ({ name: `mcp_wavescope_${tool}`, args }),
  },
  opencode: {
    package: "opencode-ai",
    program: `opencode-linux-${process.arch}/bin/opencode`,
    environment: () => ({
      ...Object.fromEntries(
        ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE", "CLAUDE_CODE"].map((what) => [
          `OPENCODE_DISABLE_${what}`,
          "1",
        ]),
      ),
      // Its install of its own plugin package, which ours does not need, then fails at once and not after minutes.
      npm_config_offline: "true",
    }),
    settings: (url) => ({
      ".config/opencode/opencode.json": JSON.stringify({
        autoupdate: false,
        share: "disabled",
        model: "scripted/m",
        enabled_providers: ["scripted"],
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { m: { name: "m" } },
          },
        },
      }),
    }),
    args: ["run", "Explain this."],
    read: (filePath) => ({ name: "read", args: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", args: { filePath, oldString, newString } }),
    shell: (command) => ({ name: "bash", args: { command, description: "Run it." } }),
    ours: (tool, args) => ({ name: `wavescope_${tool}`, args }),
  },
};

/** Sends Codex the two requests that its `/hooks` screen sends when a person trusts them. */
async function trustCodexHooks({ root, env }, program) {
  const server = spawn(program, ["app-server"], { cwd: root, env, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  async function ask(method, params) {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      if (id === method && error) throw new Error(`${method}: ${error.message}`);
      if (id === method) return result;
    }
  }
  try {
    await ask("initialize", { clientInfo: { name: "check", version: "1" } });
    const [{ hooks }] = (await ask("hooks/list", { cwds: [root] })).data;
    const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
    await ask("config/batchWrite", { edits: [{ keyPath: "hooks.state", value, mergeStrategy: "upsert" }] });
  } finally {
    server.stdin.end();
    await once(server, "exit");
  }
}
