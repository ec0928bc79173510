// What `setup` writes for a client besides its server entry: hooks, and the approval of read-only tools.
import { join } from "node:path";
import type { AgentClient, ConfigScope, Extra } from "./catalog.ts";
import { gitExclusion } from "./edits/git-exclude.ts";
import type { Target } from "./targets.ts";

/** Those of one scope. An extra with no personal file in the project is the user's, wherever the entry is. */
export function extraTargets(client: AgentClient, scope: ConfigScope, workspace: string | undefined): Target[] {
  return (client.extras ?? []).flatMap((extra) => {
    if (scope === "user") return [targetOf(client, extra, extra.user)];
    return extra.project && workspace ? [targetOf(client, extra, join(workspace, extra.project), workspace)] : [];
  });
}

/** Keeps the client's personal file of a project out of commits. None if it has no such file. */
export function exclusionTargets({ id, name, extras }: AgentClient, workspace: string | undefined): Target[] {
  const file = extras?.find(({ project }) => project)?.project;
  if (!file || !workspace) return [];
  const path = join(workspace, ".git", "info", "exclude");
  return [{ owner: `${id} ignore rule`, name, part: "ignore rule", path, workspace, edit: gitExclusion(file) }];
}

function targetOf({ id, name }: AgentClient, { part, edit }: Extra, path: string, workspace?: string): Target {
  return { owner: `${id} ${part}`, name, part, path, workspace, edit };
}
