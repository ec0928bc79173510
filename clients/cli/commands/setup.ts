import { tokenPath } from "../../../protocol/config/state-directory.ts";
import { messageOf } from "../../../protocol/errors.ts";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import type { ConfigScope } from "../../agents/catalog.ts";
import type { Outcome } from "../../agents/installer.ts";
import { startsByName } from "../../agents/machine.ts";
import { agentIds, editorIds, setUp } from "../../agents/setup.ts";
import { askDaemon, type DaemonClient, type OnProgress, withDaemon } from "../control-client.ts";
import { labelled, reportOutcomes } from "../outcomes.ts";
import { withProgressBar } from "../progress-bar.ts";
import { counted, print, shortPath, warn } from "../terminal.ts";
import { ownWorkspace } from "../workspace.ts";
import { WrongCall } from "../wrong-call.ts";

interface SetupOptions extends ClientFlags {
  agents?: string;
  editors?: string;
  scope?: ConfigScope;
  instructions?: boolean;
  dryRun?: boolean;
}

interface FreshnessReply {
  results: [{ files: number; symbols: number; edges: number }];
  freshness: { indexing?: { done: number; total: number } };
}

/** Configures first: that is instant, and then holds even if indexing is interrupted. */
export async function setup(options: SetupOptions): Promise<void> {
  const { scope, instructions, dryRun } = options;
  const agents = chosen("--agents", options.agents, agentIds());
  const editors = chosen("--editors", options.editors, editorIds());
  const workspace = ownWorkspace(options);
  if (!workspace && (instructions || scope === "project")) {
    throw new WrongCall(
      `${instructions ? "--instructions" : "--scope project"} needs a project. Run it in one, or give --root.`,
    );
  }
  const outcomes = await setUp({ workspace, agents, editors, scope, instructions, dryRun });
  reportOutcomes(outcomes, dryRun);
  if (!dryRun) await reportDaemon(workspace, options);
  for (const note of notes(outcomes, options)) print(labelled("Note", note));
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

function notes(outcomes: Outcome[], { agents, dryRun }: SetupOptions): string[] {
  const entries = outcomes.filter(({ action }) => action !== "failed" && action !== "removed");
  const ofAgents = entries.filter(({ target }) => agentIds().includes(target.owner));
  const inProject = ofAgents.filter(({ target }) => target.workspace !== undefined);
  const namingPaths = entries.filter(
    ({ texts }) => texts?.after.includes(JSON.stringify(process.execPath)) && !startsByName(),
  );
  const said: [applies: boolean, note: string][] = [
    [
      agents === undefined && !outcomes.some(({ target }) => agentIds().includes(target.owner)),
      `No agent client was found. Name yours with --agents: ${agentIds().join(", ")}.`,
    ],
    [
      namingPaths.length > 0,
      `wavescope is not on PATH, so the entries name a path of this machine.${namingPaths.some(({ target }) => target.workspace) ? " Do not commit them." : ""} Install it globally and run setup again to change that.`,
    ],
    [
      Boolean(process.env.WAVESCOPE_HOME) && ofAgents.length > 0,
      "WAVESCOPE_HOME is set. A client that strips it from a server's environment needs it in its entry's env.",
    ],
    [
      inProject.some(({ target }) => target.owner === "codex" || target.owner === "gemini"),
      "Codex and Gemini read a project's file only once you trust the project.",
    ],
    [
      !dryRun && entries.some(({ action }) => action !== "unchanged"),
      "Restart the agents and editors that are running, and approve the server where one asks.",
    ],
  ];
  return said.flatMap(([applies, note]) => (applies ? [note] : []));
}
