// What every scan of a directory starts from, and how its work reaches the workers.
import { UserError } from "../../../protocol/errors.ts";
import { tryStat } from "../../../protocol/files.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { discoverFiles } from "../../files/discovery/discover.ts";
import type { LiveState } from "../../live/live-state.ts";
import { isSourcePath } from "../../syntax/detect.ts";

const FILES_PER_TASK: number = 16;

export interface ScanOptions {
  signal: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export interface SourceFile {
  path: string;
  /** An unsaved buffer's, which stand in for the disk. */
  lines: Lines | undefined;
}

export function requireDirectory(path: string): void {
  const stats = tryStat(path);
  if (!stats) throw new UserError(`Directory not found: ${path} does not exist.`);
  if (!stats.isDirectory()) throw new UserError(`${path} is a file, not a directory. Give the folder that holds it.`);
}

/** `truncated` means that discovery stopped at the most files that a scan takes. */
export async function findSources(
  live: LiveState,
  directory: string,
  signal: AbortSignal,
): Promise<{ sources: SourceFile[]; truncated: boolean }> {
  requireDirectory(directory);
  const unsaved = live.unsavedBelow(directory);
  const { files, truncated, includes } = await discoverFiles(directory, {
    maxFiles: live.settings.workspace.scan_max_files,
    accepts: (path) => isSourcePath(path) && !live.isDenied(path),
    signal,
  });
  const paths = new Set([...files, ...[...unsaved.keys()].filter(includes)]);
  return { sources: [...paths].map((path) => ({ path, lines: unsaved.get(path) })), truncated };
}

/** Only one batch per worker is under way at a time, so that other work gets its turn in between. */
export async function inBatches<Item>(
  items: readonly Item[],
  workers: number,
  work: (batch: Item[]) => Promise<void>,
): Promise<void> {
  const waiting = [...items];
  const feedOneWorker = async (): Promise<void> => {
    while (waiting.length > 0)
      await work(waiting.splice(0, Math.min(FILES_PER_TASK, Math.ceil(waiting.length / workers))));
  };
  // After one failure, the other feeders find nothing left.
  await Promise.all(Array.from({ length: workers }, feedOneWorker)).finally(() => waiting.splice(0));
}
