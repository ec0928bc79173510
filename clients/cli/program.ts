// The command line. Each command is loaded only when it runs, because the relays must start at once.
import { Command, CommanderError } from "commander";
import { messageOf } from "../../protocol/errors.ts";
import type { ClientFlags } from "../../protocol/greeting.ts";
import { installedBuild } from "../../protocol/package.ts";

const WRONG_CALL: number = 2;

export async function main(args: string[]): Promise<void> {
  try {
    await program().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : WRONG_CALL);
    console.error(`wavescope: ${messageOf(error)}`);
    process.exit(1);
  }
}

function program(): Command {
  const root = new Command("wavescope")
    .description("A sidecar for editors and coding agents")
    .version(installedBuild().version, "-V, --version")
    .exitOverride();
  const client = (name: string, description: string): Command =>
    root
      .command(name)
      .description(description)
      .option("--root <directory>", "the workspace (default: the git work tree around here)")
      .option("--config <file>", "the settings file");

  client("lsp", "speak LSP to an editor on stdio")
    .option("--stdio", "accepted; stdio is the only transport")
    .action(async (flags: ClientFlags) => (await import("./relay/lsp.ts")).relayLsp(flags));
  client("mcp", "speak MCP to an agent on stdio")
    .option("--toolsets <list>", "any of zoom, editor, graph, session and core, with commas (default: all)")
    .action(async (flags: ClientFlags) => (await import("./relay/mcp.ts")).relayMcp(flags));
  root
    .command("status")
    .description("show the daemon and its clients")
    .option("--json", "print JSON")
    .action(async (options: { json?: boolean }) => (await import("./commands/status.ts")).status(options));
  root
    .command("stop")
    .description("end the daemon")
    .action(async () => (await import("./commands/stop.ts")).stop());
  return root;
}
