import { join } from "node:path";
import { realPath } from "../../../protocol/files.ts";
import { reasonToSkip } from "../source-file.ts";
import { TimeSlice } from "../time-slice.ts";
import { ProjectFiles, type Skipped } from "./project-files.ts";

interface DiscoveryOptions {
  readonly maxFiles: number;
  /** Is given each real path. What it turns down is neither opened nor mentioned. */
  readonly accepts: (path: string) => boolean;
  readonly signal?: AbortSignal | undefined;
}

interface Discovery {
  /** Real paths in a fixed order, the shallowest first, so that a cut loses only the depths. */
  readonly files: string[];
  readonly truncated: boolean;
  readonly skipped: Skipped[];
  /** Whether the ignore rules admit a real path that need not exist, such as a new buffer's. */
  includes(path: string): boolean;
}

/** The text files of a project folder. Holds one descriptor at a time, and the event loop for a few milliseconds. */
export async function discoverFiles(directory: string, options: DiscoveryOptions): Promise<Discovery> {
  const scope = await ProjectFiles.open(realPath(directory));
  for (;;) {
    const found = await walk(scope, options);
    if (found) return { ...found, includes: (path) => options.accepts(path) && scope.includes(path) };
  }
}

/** Nothing if a symlink widened the scope on the way. */
async function walk(scope: ProjectFiles, options: DiscoveryOptions): Promise<Omit<Discovery, "includes"> | undefined> {
  const slice = new TimeSlice(options.signal);
  const files: string[] = [];
  const skipped: Skipped[] = [];
  const queue = [scope.top];
  let widened = false;
  for (const folder of queue) {
    if (slice.isOver) await slice.next();
    const listing = scope.list(folder);
    for (const inner of listing.folders) queue.push(inner);
    skipped.push(...listing.skipped);
    for (const path of listing.links.map((name) => join(folder.path, name))) {
      if (slice.isOver) await slice.next();
      const reason = scope.follow(path);
      if (reason === undefined) widened = true;
      else skipped.push({ path, reason });
    }
    for (const name of listing.files) {
      if (slice.isOver) await slice.next();
      const path = join(folder.path, name);
      if (!options.accepts(path)) continue;
      const reason = reasonToSkip(path);
      if (reason !== undefined) skipped.push({ path, reason });
      else if (files.length < options.maxFiles) files.push(path);
      else return { files, truncated: true, skipped };
    }
  }
  return widened ? undefined : { files, truncated: false, skipped };
}
