// What is left for the person to know or do after `setup`.
import { agentClients } from "../agents/catalog.ts";
import type { Outcome } from "../agents/installer.ts";
import { startsByName } from "../agents/machine.ts";
import { agentIds } from "../agents/setup.ts";

interface Asked {
  agents?: string | undefined;
  allowReads?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export function setupNotes(outcomes: Outcome[], { agents, allowReads, dryRun }: Asked): string[] {
  const entries = outcomes.filter(({ action }) => action !== "failed" && action !== "removed");
  const ofAgents = entries.filter(({ target }) => agentIds().includes(target.owner));
  const changed = dryRun ? [] : entries.filter(({ action }) => action !== "unchanged");
  const isNew = (owner: string): boolean => changed.some(({ target }) => target.owner === owner);
  const isInProject = (owner: string): boolean =>
    ofAgents.some(({ target }) => target.owner === owner && target.workspace !== undefined);
  const namingPaths = entries.filter(
    ({ texts }) => texts?.after.includes(JSON.stringify(process.execPath)) && !startsByName(),
  );
  const stillAsking = agentClients()
    .filter(({ id }) => ofAgents.some(({ target }) => target.owner === id))
    .filter(({ allowsReads, shape, extras = [] }) => {
      return !allowsReads && !shape.approvalsKey && !extras.some(({ part }) => part === "approvals");
    });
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
    [isNew("claude") && isInProject("claude"), "In Claude Code, trust this folder and approve the wavescope server."],
    [isInProject("codex"), "Codex reads a project's file only once you trust the project."],
    [isNew("codex hooks"), "In Codex, trust the hooks with /hooks. Until then it skips them in silence."],
    [isNew("gemini") || isInProject("gemini"), "In Gemini CLI, trust this folder. It starts no server in any other."],
    [
      isNew("opencode hooks"),
      "opencode installs its own plugin package at its next start, which takes minutes without a network.",
    ],
    [
      Boolean(allowReads) && stillAsking.length > 0,
      `Approve the read-only tools yourself in ${stillAsking.map(({ name }) => name).join(", ")}: setup cannot.`,
    ],
    [changed.length > 0, "Restart the agents and editors that are running, and approve the server where one asks."],
  ];
  return said.flatMap(([applies, note]) => (applies ? [note] : []));
}
