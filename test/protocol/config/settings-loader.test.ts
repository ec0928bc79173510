import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { settingsSchema } from "../../../protocol/config/settings.ts";
import { loadSettings, warningsFor } from "../../../protocol/config/settings-loader.ts";
import { packagePath } from "../../../protocol/package.ts";
import { scratchFolder } from "../../support/repository.ts";

const USUAL = ".config/wavescope/config.toml";
const defaults = settingsSchema.parse({});

function home(files = {}) {
  const folder = scratchFolder(files);
  vi.stubEnv("HOME", folder.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

function load(content, environment = {}) {
  home({ [USUAL]: content });
  return loadSettings(undefined, environment);
}

describe("the file", () => {
  const sample = '# Größe\n[limits]\nreply_max_chars = 20_000 # less\n\n[workspace]\ndeny = [\n  "geheim/ö*",\n]\n';

  it.each([
    ["LF", sample],
    ["CRLF", sample.replaceAll("\n", "\r\n")],
    ["lone CR", sample.replaceAll("\n", "\r")],
    ["a byte order mark", `\ufeff${sample}`],
    ["UTF-16", Buffer.from(`\ufeff${sample}`, "utf16le")],
    ["Latin-1", Buffer.from(sample, "latin1")],
    ["dotted and inline keys", "limits.reply_max_chars = 2e4\nworkspace = { deny = ['geheim/ö*'] }"],
  ])("is read with %s", (_, content) => {
    const { settings, warnings } = load(content);
    expect([settings.limits.reply_max_chars, settings.workspace.deny, warnings]).toEqual([20_000, ["geheim/ö*"], []]);
  });

  it("is optional, unless it was asked for", () => {
    const folder = home();
    expect(loadSettings(undefined, {}).settings).toEqual(defaults);
    expect(() => loadSettings(folder.path("mine.toml"), {})).toThrow("mine.toml: it does not exist");
    expect(() => loadSettings(folder.root, {})).toThrow("not a regular file");
  });

  it.each([
    ["[http]\nport = 1\nport = 2", "config.toml:3: not valid TOML"],
    ["[log]\nlevel = DEBUG", "config.toml:2: not valid TOML"],
    ['# a\n\n[http]\nport = "8080"', 'config.toml:4: http.port must be a number, but is "8080"'],
    ["[http]\nport =\u00a01", "the line has a special space"],
    ["[log]\nlevel = “INFO”", "the line has curly quotes"],
    ["[http]\nport = 70000", "config.toml:2: http.port must be at most 65535"],
    ["[http]\nport = 1.5", "http.port must be a whole number"],
    ["[http]\nenabled = 1", "http.enabled must be true or false, but is 1"],
    ['[log]\nlevel = "loud"', "log.level must be one of DEBUG, INFO, WARNING, ERROR"],
    ['[workspace]\n# mine\ndeny = [\n"a",\n1]', "config.toml:3: workspace.deny must be a list of patterns"],
    ["http = true", 'config.toml:1: "http" must be a section'],
    ["[limits]\nmax_sessions = 99999999999999999", "limits.max_sessions must be"],
  ])("is refused for %j", (content, message) => {
    expect(() => load(content)).toThrow(message);
  });

  it("may have unknown keys, which are named", () => {
    const { settings, warnings } = load("port = 1\n[Limits]\n[daemon]\nidle-exit-sec = 1\nconstructor = 2");
    expect(settings).toEqual(defaults);
    expect(warnings.map((warning) => warning.replace(/.*config.toml:/, ""))).toEqual([
      '1: unknown key "port" is ignored (did you mean port in [http]?).',
      '2: unknown section "Limits" is ignored (did you mean [limits]?).',
      '4: unknown key "idle-exit-sec" in [daemon] is ignored (did you mean idle_exit_sec in [daemon]?).',
      '5: unknown key "constructor" in [daemon] is ignored (known: idle_exit_sec, cache_max_mb).',
    ]);
  });

  it("takes levels in any case, and paths from the home directory or its own", () => {
    const folder = home({
      [USUAL]: '[log]\nlevel = "warn"\nfile = "my.log"\n[file_access]\nread_allowed_paths = ["~/w/**"]',
    });
    const { log, file_access } = loadSettings(undefined, {}).settings;
    expect(log).toEqual({ level: "WARNING", file: folder.path(".config/wavescope/my.log") });
    expect(file_access.read_allowed_paths).toEqual([folder.path("w/**")]);
  });

  it("of a client replaces the usual one, but for the shared sections", () => {
    const folder = home({
      [USUAL]: '[limits]\nmax_sessions = 1\n[workspace]\ndeny = ["a"]\n[http]\nport = 1',
      "mine.toml": "[http]\nport = 2",
    });
    const { limits, workspace, http } = loadSettings(folder.path("mine.toml"), {}).settings;
    expect([limits.max_sessions, workspace.deny, http.port]).toEqual([5, ["a"], 2]);
  });

  it("in the docs lists every setting with its default", () => {
    const example = /```toml\n([\s\S]*?)```/.exec(readFileSync(packagePath("docs/settings.md"), "utf8"))[1];
    const { settings, warnings, stated } = load(example);
    expect([settings, warnings]).toEqual([defaults, []]);
    const unlisted = Object.values(defaults)
      .flatMap(Object.keys)
      .filter((key) => !example.includes(`${key} =`));
    expect([unlisted, stated.length > 10]).toEqual([[], true]);
  });
});

describe("variables", () => {
  it("override the file, and ours override wavekit-mcp's", () => {
    const { settings } = load("[limits]\nmax_sessions = 1\noutput_max_chars = 7", {
      WAVEKIT_MCP_RUN_TIMEOUT_SEC: "2.5",
      WAVEKIT_MCP_MAX_SESSIONS: "2",
      WAVESCOPE_LIMITS_MAX_SESSIONS: " 3 ",
      WAVESCOPE_LIMITS_OUTPUT_MAX_CHARS: "",
      WAVESCOPE_FILE_ACCESS_READ_ENABLED: "Yes",
      WAVESCOPE_HTTP_ENABLED: "1",
      WAVESCOPE_LOG_LEVEL: "debug",
    });
    expect(settings).toMatchObject({
      limits: { run_timeout_sec: 2.5, max_sessions: 3, output_max_chars: 7 },
      file_access: { read_enabled: true },
      http: { enabled: true },
      log: { level: "DEBUG" },
    });
  });

  it("are named when wrong or unknown", () => {
    expect(() => load("", { WAVESCOPE_HTTP_ENABLED: "maybe" })).toThrow("WAVESCOPE_HTTP_ENABLED: http.enabled must be");
    expect(() => load("", { WAVESCOPE_HTTP_PORT: "80 80" })).toThrow('must be a number, but is "80 80"');
    expect(load("", { WAVESCOPE_HTTP_PROT: "1", WAVESCOPE_HOME: "/" }).warnings).toEqual([
      "WAVESCOPE_HTTP_PROT names no setting, and is ignored.",
    ]);
  });
});

it("tells a later client only of the shared values that it asked for and did not get", () => {
  const running = { ...defaults, log: { file: "", level: "DEBUG" } };
  expect(warningsFor(load("[limits]\nmax_sessions = 1"), running)).toEqual([]);
  expect(warningsFor(load("[daemon]\nidle_exit_sec = 1"), running)).toEqual([
    expect.stringMatching(/daemon\.idle_exit_sec.*wavescope stop/),
  ]);
});
