import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import {
  crashLogPath,
  defaultLogPath,
  runDirectory,
  stateDirectory,
  tokenPath,
} from "../../../protocol/state-directory.ts";
import { removeIfEmpty } from "../../agents/record.ts";
import { removeEntries } from "../../agents/setup.ts";
import { labelled, reportOutcomes } from "../outcomes.ts";
import { print, shortPath } from "../terminal.ts";
import { ownWorkspace } from "../workspace.ts";
import { stopDaemon } from "./stop.ts";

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
  const pid = await stopDaemon({ purge: true });
  if (pid !== undefined) print(labelled("Daemon", `stopped (pid ${pid}), with its relays`));
  // By name, because WAVESCOPE_HOME may be a folder that holds other things. The record stays while an entry does.
  const state = stateDirectory();
  const own = [join(state, "cache"), defaultLogPath(), `${defaultLogPath()}.1`];
  for (const path of [...own, crashLogPath(), tokenPath(), runDirectory()])
    rmSync(path, { recursive: true, force: true });
  const isGone = removeIfEmpty(state);
  // The usual place is ~/.local/state/wavescope, whose parents may have been made for it alone.
  if (!process.env.WAVESCOPE_HOME && removeIfEmpty(dirname(state))) removeIfEmpty(dirname(dirname(state)));
  print(labelled("State", `${isGone ? "removed" : "cache, token and log removed from"} ${shortPath(state)}`));
}
