import { tokenPath } from "../../../protocol/config/state-directory.ts";
import { messageOf } from "../../../protocol/errors.ts";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import type { ConfigScope } from "../../agents/catalog.ts";
import { agentIds, editorIds, setUp } from "../../agents/setup.ts";
import { askDaemon, type DaemonClient, type OnProgress, withDaemon } from "../control-client.ts";
import { labelled, reportOutcomes } from "../outcomes.ts";
import { withProgressBar } from "../progress-bar.ts";
import { setupNotes } from "../setup-notes.ts";
import { counted, print, shortPath, warn } from "../terminal.ts";
import { ownWorkspace } from "../workspace.ts";
import { WrongCall } from "../wrong-call.ts";

interface SetupOptions extends ClientFlags {
  agents?: string;
  editors?: string;
  scope?: ConfigScope;
  instructions?: boolean;
  hooks: boolean;
  allowReads?: boolean;
  dryRun?: boolean;
}

interface FreshnessReply {
  results: [{ files: number; symbols: number; edges: number }];
  freshness: { indexing?: { done: number; total: number } };
}

/** Configures first: that is instant, and then holds even if indexing is interrupted. */
export async function setup(options: SetupOptions): Promise<void> {
  const { scope, instructions, hooks, allowReads, toolsets, dryRun } = options;
  const agents = chosen("--agents", options.agents, agentIds());
  const editors = chosen("--editors", options.editors, editorIds());
  const workspace = ownWorkspace(options);
  if (!workspace && (instructions || scope === "project")) {
    throw new WrongCall(
      `${instructions ? "--instructions" : "--scope project"} needs a project. Run it in one, or give --root.`,
    );
  }
  const outcomes = await setUp({
    workspace,
    agents,
    editors,
    scope,
    instructions,
    hooks,
    allowReads,
    toolsets,
    dryRun,
  });
  reportOutcomes(outcomes, dryRun);
  if (!dryRun) await reportDaemon(workspace, options);
  for (const note of setupNotes(outcomes, options)) print(labelled("Note", note));
}

function chosen(flag: string, list: string | undefined, known: string[]): string[] | undefined {
  const names = list
    ?.toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const unknown = names?.find((name) => !["all", "none", ...known].includes(name));
  if (unknown === undefined) return names?.includes("all") ? known : names;
  const reason = unknown === "roo" ? "Roo Code has shut down" : `"${unknown}" is unknown`;
  throw new WrongCall(`${flag}: ${reason}. Choose from ${known.join(", ")}, all and none.`);
}

async function reportDaemon(workspace: string | undefined, flags: ClientFlags): Promise<void> {
  try {
    const counts = await withDaemon("mcp", flags, async (daemon) => {
      if (!workspace) return "none: this is not a project. Each is indexed when it is first used.";
      const { files, symbols, edges } = await withProgressBar("Indexing", (onProgress) => index(daemon, onProgress));
      return `${counted(files, "file")}, ${counted(symbols, "symbol")}, ${counted(edges, "edge")}`;
    });
    print(labelled("Index", counts));
    const status = await askDaemon("status", {});
    for (const url of status?.http ?? []) print(labelled("HTTP", `${url} (token in ${shortPath(tokenPath())})`));
    if (status?.httpFailure) warn(`HTTP is off. ${status.httpFailure}`);
  } catch (error) {
    warn(`Could not index: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

/** On a large repository the tool answers before the index is whole. */
async function index(daemon: DaemonClient, onProgress: OnProgress): Promise<FreshnessReply["results"][0]> {
  for (;;) {
    const { results, freshness } = JSON.parse(await daemon.callTool("get_freshness", {}, onProgress)) as FreshnessReply;
    if (!freshness.indexing) return results[0];
    onProgress(freshness.indexing.done, freshness.indexing.total);
  }
}
