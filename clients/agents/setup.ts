// Decides which targets `setup`, `uninstall` and `status` concern.
import { existsSync } from "node:fs";
import { type AgentClient, agentClients, type Scope } from "./catalog.ts";
import { hasEntry, Installer, type Outcome } from "./installer.ts";
import { isOnPath } from "./machine.ts";
import { recordPath, SetupRecord, withRecordLocked } from "./record.ts";
import { agentTargets, allTargets, editors, instructionsTarget, type Target } from "./targets.ts";

export interface SetupChoices {
  workspace: string | undefined;
  /** Ids. By default, those that are installed or already have an entry. */
  agents?: string[] | undefined;
  editors?: string[] | undefined;
  scope?: Scope | undefined;
  instructions?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export interface UninstallChoices {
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
      (editor) => choices.editors?.includes(editor.owner) ?? (isInstalled(editor) || hasEntry(editor)),
    );
    const block = workspace ? [instructionsTarget(workspace)] : [];
    const others = [...chosenEditors, ...block.filter((target) => choices.instructions || hasEntry(target))];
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
  const current = [...agentIds(), ...editorIds(), "instructions"];
  return allTargets(workspace)
    .filter(hasEntry)
    .map((target) => (current.includes(target.owner) ? installer.install(target) : installer.remove(target)));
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
  const order: Scope[] =
    (choices.scope ?? client.defaultScope) === "project" ? ["project", "user"] : ["user", "project"];
  const scopes = order
    .map((scope) => agentTargets(client, scope, choices.workspace))
    .filter((files) => files.length > 0);
  if (client.retired) return scopes.flat().map((target) => installer.remove(target));
  const inUse = scopes.filter((files) => files.some(hasEntry));
  if (!(choices.agents?.includes(client.id) ?? (isInstalled(client) || inUse.length > 0))) return [];
  // Without --scope, an entry stays where an earlier --scope put it.
  const wanted = choices.scope || inUse.length === 0 ? scopes.slice(0, 1) : inUse;
  const installed = wanted.flat().map((target) => installer.install(target));
  if (installed.some(({ action }) => action === "failed")) return installed;
  const vacated = inUse.filter((files) => !wanted.includes(files)).flat();
  return [...installed, ...vacated.map((target) => installer.remove(target))];
}

function isInstalled({ programs, traces }: { programs: string[]; traces: string[] }): boolean {
  return programs.some(isOnPath) || traces.some((path) => existsSync(path));
}
