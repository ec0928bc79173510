// The command line. Each command is loaded only when it runs, because the relays must start at once.

import { resolve } from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { messageOf } from "../../protocol/errors.ts";
import { expandHome } from "../../protocol/files.ts";
import type { ClientFlags } from "../../protocol/greeting.ts";
import { installedBuild } from "../../protocol/package.ts";
import { parseToolsets } from "../../protocol/toolsets.ts";
import { printable } from "./terminal.ts";
import { WRONG_CALL } from "./wrong-call.ts";

const ROOT_HELP = "the workspace (default: the git work tree around here)";
const TOOLSETS_HELP = "any of zoom, editor, graph, session, core and agent, with commas (default: all)";

export async function runProgram(args: string[]): Promise<void> {
  try {
    await program().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : WRONG_CALL);
    throw error;
  }
}

function program(): Command {
  const root = new Command("wavescope")
    .description("A sidecar for editors and coding agents. Start with `wavescope setup` in a repository.")
    .version(installedBuild().version, "-V, --version", "print the version")
    .helpOption("-h, --help", "print help")
    .commandsGroup("Help:")
    .helpCommand("help [command]", "print a command's help")
    .configureOutput({ outputError: (text, write) => write(printable(text).replace(/^error:/, "wavescope:")) })
    .showHelpAfterError("(--help shows the usage)")
    .exitOverride();
  addSetupCommands(root.commandsGroup("Set up:"));
  addQueries(root.commandsGroup("Look at code:"));
  addServers(root.commandsGroup("Serve editors and agents:"));
  addDaemonCommands(root.commandsGroup("The daemon:"));
  return root;
}

function addSetupCommands(root: Command): void {
  client(root, "setup", "index this repository and configure agents and editors")
    .option(
      "--agents <list>",
      "all, none, or any of claude, cursor, copilot, windsurf, cline, gemini, antigravity, codex, kilo and opencode, with commas (default: those installed)",
    )
    .option("--editors <list>", "all, none, or any of nvim and helix (default: those installed)")
    .addOption(new Option("--scope <scope>", "move the agents' entries there").choices(["user", "project"]))
    .option("--no-hooks", "leave out the agents' hooks, and remove those of an earlier set-up")
    .option("--allow-reads", "let the agents call the read-only tools without asking")
    .option("--toolsets <list>", `the tools that agents get: ${TOOLSETS_HELP}`, toolsetList)
    .option("--instructions", "keep a short block of advice in AGENTS.md")
    .option("--dry-run", "show the changes and make none")
    .action(async (options) => (await import("./commands/setup.ts")).setup(options));
  root
    .command("uninstall")
    .description("remove this repository's entries")
    .option("--root <directory>", ROOT_HELP, absolutePath)
    .option("--global", "remove every entry, the editors' too")
    .option("--purge", "as --global, and also end the daemon and its relays and delete the cache, token and log")
    .option("--dry-run", "show the changes and make none")
    .action(async (options) => (await import("./commands/uninstall.ts")).uninstall(options));
}

function addQueries(root: Command): void {
  client(root, "zoom", "show a file, folder or symbol within a budget")
    .argument("[path[:line]]", "a file or folder (default: what the editor shows)")
    .option("--symbol <name>", "the declaration to focus on")
    .option("--symbols <names...>", "up to ten declarations")
    .option("--query <text>", "find the code for a question, an error message or a bug report")
    .option("--budget <tokens>", "200 to 10000 (default: 2000)", wholeNumber(200, 10_000))
    .action(async (place, options) => (await import("./commands/zoom.ts")).zoom(place, options));
  client(root, "trace", "show who uses a name, or what it calls")
    .argument("<symbol>", "a name, Outer.name, a route or any word")
    .argument("[path]", "the file or folder that declares it")
    .option("--path <path>", "the same as the second argument")
    .addOption(new Option("--direction <direction>", "its uses or its calls (default: in)").choices(["in", "out"]))
    .option("--out", "short for --direction out")
    .option("--depth <levels>", "1 to 10 (default: 1 in, 3 out)", wholeNumber(1, 10))
    .option("--budget <tokens>", "200 to 10000 (default: 2000)", wholeNumber(200, 10_000))
    .action(async (symbol, path, options) => (await import("./commands/trace.ts")).trace(symbol, path, options));
  client(root, "review", "show what a change did, and the uses that it left behind")
    .argument("[base]", "a git ref (default: HEAD)")
    .option("--path <path>", "only this file or folder")
    .option("--budget <tokens>", "200 to 10000 (default: 2000)", wholeNumber(200, 10_000))
    .action(async (base, options) => (await import("./commands/review.ts")).review(base, options));
  client(root, "heatmap", "show where the code is tangled")
    .argument("[path]", "a file or folder", ".")
    .option("--html <file>", "write one page with source, heat and scalogram")
    .action(async (path, options) => (await import("./commands/heatmap.ts")).heatmap(path, options));
  client(root, "call", "call an MCP tool, or list them")
    .argument("[tool]", "its name; without one, the tools are listed")
    .argument("[json]", "its arguments as a JSON object, or - to read them from stdin")
    .action(async (tool, json, flags) => (await import("./commands/call.ts")).call(tool, json, flags));
}

function addServers(root: Command): void {
  client(root, "lsp", "speak LSP to an editor on stdio")
    .option("--stdio", "accepted; stdio is the only transport")
    .action(async (flags: ClientFlags) => (await import("./relay/lsp.ts")).relayLsp(flags));
  client(root, "mcp", "speak MCP to an agent on stdio")
    .option("--toolsets <list>", TOOLSETS_HELP, toolsetList)
    .action(async (flags: ClientFlags) => (await import("./relay/mcp.ts")).relayMcp(flags));
  root
    .command("hook")
    .description("answer an agent's hook event on stdio")
    .argument("<client>", "claude, codex, gemini or opencode")
    .action(async (name: string) => (await import("./commands/hook.ts")).hook(name));
  client(root, "serve", "speak MCP over HTTP on 127.0.0.1 until interrupted")
    .option("--port <number>", "0 takes a free one (default: the http.port setting)", wholeNumber(0, 65_535))
    .action(async (options) => (await import("./commands/serve.ts")).serve(options));
}

function addDaemonCommands(root: Command): void {
  client(root, "status", "show the daemon, its clients and what looks wrong")
    .option("--json", "print JSON")
    .action(async (options) => (await import("./commands/status.ts")).status(options));
  root
    .command("stop")
    .description("end the daemon")
    .action(async () => (await import("./commands/stop.ts")).stop());
}

/** A command with the flags of every client of the daemon. */
function client(root: Command, name: string, description: string): Command {
  return root
    .command(name)
    .description(description)
    .option("--root <directory>", ROOT_HELP, absolutePath)
    .option("--config <file>", "the settings file (default: ~/.config/wavescope/config.toml)", absolutePath);
}

/** An agent's entry may say `~/`, and no shell expands it there. */
function absolutePath(given: string): string {
  return given && resolve(expandHome(given));
}

function toolsetList(given: string): string {
  try {
    return parseToolsets(given).join(",");
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
