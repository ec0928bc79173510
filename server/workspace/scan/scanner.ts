import { statSync } from "node:fs";
import { UserError } from "../../../protocol/errors.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { isSourcePath } from "../../syntax/detect.ts";
import type { Digest, DigestedFile } from "../../zoom/directory/digest.ts";
import { discoverFiles } from "../discovery/discover.ts";
import { Pace } from "../discovery/pace.ts";
import type { LiveState } from "../live-state.ts";
import { relativePath } from "../paths.ts";
import { isSettled, stampOf } from "../text/disk.ts";

const FILES_PER_TASK: number = 16;
const MOST_REMEMBERED_FILES: number = 20_000;
const FORGET_AFTER_MS: number = 10 * 60_000;

export interface ScanOptions {
  signal: AbortSignal;
  onProgress?(done: number, total: number): void;
}

export interface Scan {
  files: DigestedFile[];
  /** Discovery stopped at the most files that a scan takes. */
  truncated: boolean;
}

/** A file to digest. Its version is a buffer's lines, a stamp, or nothing if no stamp can be trusted yet. */
interface Source {
  path: string;
  version: Lines | string | undefined;
  digest?: Digest | undefined;
}

export const scannerOf = (live: LiveState): Scanner => new Scanner(live);

export function requireDirectory(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`Directory not found: ${path} does not exist.`);
  if (!stats.isDirectory()) throw new UserError(`${path} is a file, not a directory. Give the folder that holds it.`);
}

/** Digests the source files of a directory in workers, and remembers those that stay unchanged. */
export class Scanner {
  /** The least recently used first. */
  private readonly remembered: Map<string, Source> = new Map();
  private readonly forgetting: NodeJS.Timeout = setTimeout(() => this.remembered.clear(), FORGET_AFTER_MS).unref();

  constructor(private readonly live: LiveState) {}

  async scan(directory: string, options: ScanOptions): Promise<Scan> {
    requireDirectory(directory);
    const { sources, truncated } = await this.findSources(directory, options.signal);
    await this.digestMissing(sources, options);
    this.forgetting.refresh();
    const files = sources.flatMap(({ path, version, digest }) =>
      digest ? [{ path: relativePath(directory, path), digest, unsaved: typeof version === "object" }] : [],
    );
    return { files, truncated };
  }

  private async findSources(
    directory: string,
    signal: AbortSignal,
  ): Promise<{ sources: Source[]; truncated: boolean }> {
    const { live } = this;
    const unsaved = live.unsavedBelow(directory);
    const { files, truncated, includes } = await discoverFiles(directory, {
      maxFiles: live.settings.workspace.scan_max_files,
      accepts: (path) => isSourcePath(path) && !live.isDenied(path),
      signal,
    });
    const pace = new Pace(signal);
    const sources: Source[] = [];
    for (const path of new Set([...files, ...[...unsaved.keys()].filter(includes)])) {
      if (pace.due) await pace.rest();
      const version = unsaved.get(path) ?? settledStamp(path);
      const known = this.remembered.get(path);
      sources.push(known && known.version === version ? this.remember(known) : { path, version });
    }
    return { sources, truncated };
  }

  private async digestMissing(sources: readonly Source[], { signal, onProgress }: ScanOptions): Promise<void> {
    const missing = sources.filter(({ digest }) => !digest);
    let done = sources.length - missing.length;
    onProgress?.(done, sources.length);
    // Only one task per worker is queued at a time, so that other work gets its turn in between.
    const feedOneWorker = async (): Promise<void> => {
      while (missing.length > 0) {
        const batch = missing.splice(0, Math.min(FILES_PER_TASK, Math.ceil(missing.length / this.live.pool.size)));
        const input = batch.map(({ path, version }) => ({
          path,
          lines: typeof version === "object" ? version : undefined,
        }));
        const digests = await this.live.pool.run("digestFiles", input, { signal });
        batch.forEach((source, index) => {
          source.digest = digests[index];
          if (source.version !== undefined) this.remember(source);
        });
        done += batch.length;
        onProgress?.(done, sources.length);
      }
    };
    // After one failure, the other feeders find nothing left.
    await Promise.all(Array.from({ length: this.live.pool.size }, feedOneWorker)).finally(() => missing.splice(0));
  }

  private remember(source: Source): Source {
    this.remembered.delete(source.path);
    this.remembered.set(source.path, source);
    if (this.remembered.size > MOST_REMEMBERED_FILES) this.remembered.delete(this.remembered.keys().next().value!);
    return source;
  }
}

function settledStamp(path: string): string | undefined {
  const now = Date.now();
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && isSettled(stats, now) ? stampOf(stats) : undefined;
}
