import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  crashLogPath,
  defaultLogPath,
  runDirectory,
  stateDirectory,
  tokenPath,
} from "../../../protocol/config/state-directory.ts";
import { tryStat } from "../../../protocol/files.ts";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import { removeIfEmpty } from "../../agents/record.ts";
import { removeEntries } from "../../agents/setup.ts";
import { withDaemon } from "../control-client.ts";
import { labelled, reportOutcomes } from "../outcomes.ts";
import { print, shortPath } from "../terminal.ts";
import { ownWorkspace } from "../workspace.ts";
import { stopDaemon } from "./stop.ts";

/** Several times the pause between a waiting relay's looks. */
const GATHERING_MS: number = 1000;
const CACHE_ENTRY: RegExp = /^[0-9a-f]{40}\./;
const RUN_ENTRY: RegExp = /^(daemon\.(sock|pid)|claim\.\d+|\d+\.new|editors|setup\.lock)$/;

interface UninstallOptions extends ClientFlags {
  global?: boolean;
  purge?: boolean;
  dryRun?: boolean;
}

export async function uninstall(options: UninstallOptions): Promise<void> {
  const { purge, dryRun } = options;
  const global = options.global || purge;
  const outcomes = await removeEntries({ workspace: ownWorkspace(options), global, dryRun });
  reportOutcomes(outcomes, dryRun);
  if (outcomes.length === 0) {
    print(
      global ? "There is no entry to remove." : "There is no entry in this project. --global removes those elsewhere.",
    );
  }
  if (purge && dryRun) print(labelled("Daemon", `would end, and its files in ${shortPath(stateDirectory())} would go`));
  else if (purge) await purgeDaemon();
}

async function purgeDaemon(): Promise<void> {
  const pid = (await stopDaemon({ purge: true })) ?? (await dismissWaitingRelays());
  if (pid !== undefined) print(labelled("Daemon", "stopped, with its relays"));
  // By name, because WAVESCOPE_HOME may be a folder that holds other things. The record stays while an entry does.
  const state = stateDirectory();
  for (const path of [defaultLogPath(), `${defaultLogPath()}.1`, crashLogPath(), tokenPath()])
    rmSync(path, { force: true });
  emptyOut(join(state, "cache"), CACHE_ENTRY);
  emptyOut(runDirectory(), RUN_ENTRY);
  const isGone = removeIfEmpty(state);
  // The usual place is ~/.local/state/wavescope, whose parents may have been made for it alone.
  if (!process.env.WAVESCOPE_HOME && removeIfEmpty(dirname(state))) removeIfEmpty(dirname(dirname(state)));
  print(labelled("State", `${isGone ? "removed" : "cache, token and log removed from"} ${shortPath(state)}`));
}

function emptyOut(folder: string, own: RegExp): void {
  const names = tryStat(folder)?.isDirectory() ? readdirSync(folder) : [];
  for (const name of names) if (own.test(name)) rmSync(join(folder, name), { recursive: true, force: true });
  removeIfEmpty(folder);
}

/** After `wavescope stop`, relays wait unseen and would start a daemon again. They join one that appears. */
async function dismissWaitingRelays(): Promise<number | undefined> {
  if (!existsSync(runDirectory())) return undefined;
  // If no daemon can start for us, none can for them.
  await withDaemon("control", {}, () => sleep(GATHERING_MS)).catch(() => {});
  return stopDaemon({ purge: true });
}
