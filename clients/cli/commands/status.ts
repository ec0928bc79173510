import { loadSettings, warningsFor } from "../../../protocol/config/settings-loader.ts";
import { defaultLogPath, tokenPath } from "../../../protocol/config/state-directory.ts";
import type { DaemonStatus } from "../../../protocol/control.ts";
import { messageOf } from "../../../protocol/errors.ts";
import { type ClientFlags, environmentThatMatters } from "../../../protocol/greeting.ts";
import { installedBuild } from "../../../protocol/package.ts";
import type { Outcome } from "../../agents/installer.ts";
import { inspectEntries } from "../../agents/setup.ts";
import { askDaemon } from "../control-client.ts";
import { labelled, problemOf } from "../outcomes.ts";
import { counted, oneLine, paint, print, printable, printableJson, shortPath } from "../terminal.ts";
import { ownWorkspace } from "../workspace.ts";

/** Starts nothing and writes nothing. It fails only if it cannot tell whether a daemon runs. */
export async function status(options: ClientFlags & { json?: boolean }): Promise<void> {
  const daemon = await askDaemon("status", {});
  const problems = daemon ? daemonProblems(daemon) : [];
  let entries: Outcome[] = [];
  const checks = [
    (): string[] => {
      const loaded = loadSettings(options.config, environmentThatMatters());
      return warningsFor(loaded, daemon?.settings ?? loaded.settings);
    },
    (): string[] => {
      entries = inspectEntries(ownWorkspace(options));
      return [...new Set(entries.flatMap(entryProblems))];
    },
  ];
  for (const check of checks) problems.push(...findings(check));

  if (options.json) {
    const rows = (part?: string): object[] =>
      entries
        .filter(({ target }) => target.part === part)
        .map(({ target, action }) => ({
          client: target.owner.split(" ")[0],
          path: target.path,
          current: action === "unchanged",
        }));
    const report = { running: daemon !== undefined, ...daemon, configured: rows(), hooks: rows("hooks"), problems };
    return print(printableJson(JSON.stringify(report)));
  }
  const namesWith = (part?: string): string =>
    [...new Set(entries.filter(({ target }) => target.part === part).map(({ target }) => target.name))].join(", ");
  print(
    ...(daemon ? daemonRows(daemon) : [labelled("Daemon", "not running; it starts when an editor or agent needs it")]),
    labelled("Set up", namesWith() || "nothing yet; run `wavescope setup`"),
    labelled("Hooks", namesWith("hooks") || paint("dim", "none")),
    labelled("Log", shortPath(daemon?.logPath ?? defaultLogPath())),
    ...problems.map((problem) => labelled("Problem", paint("yellow", printable(problem)))),
  );
}

function findings(check: () => string[]): string[] {
  try {
    return check();
  } catch (error) {
    return messageOf(error).split("\n");
  }
}

function daemonRows({ pid, version, memoryMb, uptimeSec, editors, agents, workspaces, http }: DaemonStatus): string[] {
  const where = (root: string | null): string => (root === null ? "outside any project" : `in ${shortPath(root)}`);
  const rows = (label: string, texts: string[]): string[] =>
    (texts.length > 0 ? texts : [paint("dim", "none")]).map((text, index) => labelled(index === 0 ? label : "", text));
  return [
    labelled("Daemon", `pid ${pid}, version ${version}, ${memoryMb} MB, up ${duration(uptimeSec)}`),
    ...rows(
      "Editors",
      editors.map(({ name, root, openFiles }) => `${oneLine(name)} ${where(root)}, ${counted(openFiles, "file")} open`),
    ),
    ...rows(
      "Agents",
      agents.map(({ name, root }) => `${oneLine(name)} ${where(root)}`),
    ),
    ...rows("Workspaces", workspaces.map(shortPath)),
    ...http.map((url) => labelled("HTTP", `${url} (token in ${shortPath(tokenPath())})`)),
  ];
}

function daemonProblems({ version, editors, httpFailure }: DaemonStatus): string[] {
  const installed = installedBuild().version;
  return [
    ...(version === installed
      ? []
      : [
          `The daemon is version ${version} and this command ${installed}. Two installations are in use; keep one, and run \`wavescope setup\`.`,
        ]),
    ...editors.flatMap(({ name, synced }) =>
      synced ? [] : [`${name} does not answer, so agents may see older text. Resume it, or dismiss its prompt.`],
    ),
    ...(httpFailure ? [`HTTP is off. ${httpFailure} Then run \`wavescope stop\`.`] : []),
  ];
}

function entryProblems(outcome: Outcome): string[] {
  const { target, action } = outcome;
  if (action === "unchanged") return [];
  if (action === "failed") return [`${problemOf(outcome)} Mend it, then run \`wavescope setup\`.`];
  if (target.part) return [`${shortPath(target.path)} has outdated ${target.part}. Run \`wavescope setup\`.`];
  const state = action === "removed" ? "is for a client that has shut down" : "is outdated";
  return [`${target.name}'s entry in ${shortPath(target.path)} ${state}. Run \`wavescope setup\`.`];
}

function duration(seconds: number): string {
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
