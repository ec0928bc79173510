// Decides which targets `setup`, `uninstall` and `status` concern.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type AgentClient, agentClients, type ConfigScope } from "./catalog.ts";
import { readConfigFile } from "./config-file.ts";
import { exclusionTargets, extraTargets } from "./extras.ts";
import { Installer, type Outcome } from "./installer.ts";
import { isOnPath } from "./machine.ts";
import { recordPath, SetupRecord, withRecordLocked } from "./record.ts";
import { agentTargets, allTargets, editors, instructionsTarget, type Target } from "./targets.ts";

interface SetupChoices {
  workspace: string | undefined;
  /** Ids. By default, those that are installed or already have an entry. */
  agents?: string[] | undefined;
  editors?: string[] | undefined;
  scope?: ConfigScope | undefined;
  instructions?: boolean | undefined;
  /** True adds them and false removes them. By default, those that exist are kept up to date. */
  hooks?: boolean | undefined;
  allowReads?: boolean | undefined;
  toolsets?: string | undefined;
  dryRun?: boolean | undefined;
}

interface UninstallChoices {
  workspace: string | undefined;
  global?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export const agentIds = (): string[] => agentClients().flatMap(({ id, retired }) => (retired ? [] : [id]));
export const editorIds = (): string[] => editors().map(({ owner }) => owner);

export function setUp(choices: SetupChoices): Promise<Outcome[]> {
  const { workspace } = choices;
  return withInstaller({ dryRun: choices.dryRun, locks: true }, (installer) => {
    const chosenEditors = editors().filter(
      (editor) => choices.editors?.includes(editor.owner) ?? (isInstalled(editor) || installer.has(editor)),
    );
    const block = workspace ? [instructionsTarget(workspace)] : [];
    const others = [...chosenEditors, ...block.filter((target) => choices.instructions || installer.has(target))];
    return [
      ...agentClients().flatMap((client) => setUpAgent(installer, client, choices)),
      ...others.map((target) => installer.install(target)),
    ];
  });
}

export function removeEntries({ workspace, global, dryRun }: UninstallChoices): Promise<Outcome[]> {
  // With no record there is nothing to lock, and no reason to create the state directory.
  return withInstaller({ dryRun, locks: existsSync(recordPath()) }, (installer, record) => {
    const known = allTargets(workspace);
    // Latest first, in case two clients share a file through a link.
    const recorded = record.files.toReversed().flatMap(({ owner, path, workspace: own }): Target[] => {
      const kind = allTargets(own).find((target) => target.owner === owner);
      return kind ? [{ ...kind, path, workspace: own }] : [];
    });
    const unrecorded = known.filter(({ owner, path }) => !record.find(owner, path));
    return [...recorded, ...unrecorded]
      .filter((target) => global || (workspace !== undefined && target.workspace === workspace))
      .map((target) => installer.remove(target))
      .reverse();
  });
}

/** What `setup` would do to each entry that exists. */
export function inspectEntries(workspace: string | undefined): Outcome[] {
  const installer = new Installer(new SetupRecord(), true);
  const retired = agentClients().flatMap(({ id, retired }) => (retired ? [id] : []));
  return allTargets(workspace)
    .filter((target) => installer.has(target))
    .map((target) => (retired.includes(target.owner) ? installer.remove(target) : installer.install(target)));
}

async function withInstaller(
  { dryRun = false, locks }: { dryRun: boolean | undefined; locks: boolean },
  change: (installer: Installer, record: SetupRecord) => Outcome[],
): Promise<Outcome[]> {
  const run = (record: SetupRecord): Outcome[] => change(new Installer(record, dryRun), record);
  const outcomes = locks && !dryRun ? await withRecordLocked(run) : run(new SetupRecord());
  return outcomes.filter(({ action }) => action !== "absent");
}

function setUpAgent(installer: Installer, client: AgentClient, choices: SetupChoices): Outcome[] {
  const { workspace, toolsets, allowReads } = choices;
  const targetsOf = (scope: ConfigScope, movedFrom?: string): Target[] =>
    agentTargets(client, scope, workspace, { movedFrom, toolsets, allowReads });
  const order: ConfigScope[] =
    (choices.scope ?? client.defaultScope) === "project" ? ["project", "user"] : ["user", "project"];
  const scopes = order.filter((scope) => targetsOf(scope).length > 0);
  if (client.retired) return scopes.flatMap((scope) => targetsOf(scope)).map((target) => installer.remove(target));
  const inUse = scopes.filter((scope) => targetsOf(scope).some((target) => installer.has(target)));
  if (!(choices.agents?.includes(client.id) ?? (isInstalled(client) || inUse.length > 0))) return [];

  // Without --scope, an entry stays where an earlier --scope put it.
  const wanted = choices.scope || inUse.length === 0 ? scopes.slice(0, 1) : inUse;
  const vacated = inUse.filter((scope) => !wanted.includes(scope)).flatMap((scope) => targetsOf(scope));
  const movedFrom = vacated.map(textWithEntry).find(Boolean);
  const installed = wanted.flatMap((scope) => targetsOf(scope, movedFrom)).map((target) => installer.install(target));
  if (installed.some(({ action }) => action === "failed")) return installed;
  const removed = vacated.map((target) => installer.remove(target));
  return [...installed, ...removed, ...setUpExtras(installer, client, wanted, choices)];
}

/** Hooks and approvals go where the entry is, so that they do not reach projects that lack the tools. */
function setUpExtras(
  installer: Installer,
  client: AgentClient,
  entryScopes: ConfigScope[],
  { workspace, hooks, allowReads }: SetupChoices,
): Outcome[] {
  const [inProject, ofUser] = [extraTargets(client, "project", workspace), extraTargets(client, "user", workspace)];
  const all = [...inProject, ...ofUser];
  const present = all.filter((target) => installer.has(target));
  const wanted = (inProject.length > 0 && !entryScopes.includes("user") ? inProject : ofUser).filter(
    ({ part }) => (part === "hooks" ? hooks : allowReads) ?? present.some((other) => other.part === part),
  );
  const outcomes = wanted.map((target) => installer.install(target));
  if (outcomes.some(({ action }) => action === "failed")) return outcomes;
  outcomes.push(...present.filter((target) => !wanted.includes(target)).map((target) => installer.remove(target)));

  const hasProjectFile = wanted.some((target) => target.workspace !== undefined);
  for (const target of exclusionTargets(client, workspace)) {
    if (!hasProjectFile) outcomes.push(installer.remove(target));
    // A linked work tree has no such folder, and obeys that of the main one.
    else if (existsSync(dirname(target.path))) outcomes.push(installer.install(target));
  }
  return outcomes;
}

/** Nothing for a broken file either: removing the entry from it reports that. */
function textWithEntry({ path, edit }: Target): string | undefined {
  try {
    const { text } = readConfigFile(path);
    return edit !== "link" && edit.isPresent(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

function isInstalled({ programs, traces }: { programs: string[]; traces: string[] }): boolean {
  return programs.some(isOnPath) || traces.some((path) => existsSync(path));
}
