import { tryStat } from "../../../protocol/files.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { relativePath } from "../../files/paths.ts";
import { trustedStamp } from "../../files/stamp.ts";
import { TimeSlice } from "../../files/time-slice.ts";
import type { LiveState } from "../../live/live-state.ts";
import type { Digest, DigestedFile } from "../../zoom/directory/digest.ts";
import { findSources, inBatches, type ScanOptions, type SourceFile } from "./sources.ts";

const MAX_REMEMBERED_FILES: number = 20_000;
const FORGET_AFTER_MS: number = 10 * 60_000;

interface Entry extends SourceFile {
  /** A buffer's lines, a stamp, or nothing if no stamp can be trusted yet. */
  version: Lines | string | undefined;
  digest?: Digest | undefined;
}

export const scannerOf = (live: LiveState): Scanner => new Scanner(live);

/** Digests the source files of a directory in workers, and remembers those that stay unchanged. */
class Scanner {
  /** The least recently used first. */
  private readonly remembered: Map<string, Entry> = new Map();
  private readonly forgetting: NodeJS.Timeout = setTimeout(() => this.remembered.clear(), FORGET_AFTER_MS).unref();

  constructor(private readonly live: LiveState) {}

  async scan(directory: string, options: ScanOptions): Promise<{ files: DigestedFile[]; truncated: boolean }> {
    const { sources, truncated } = await findSources(this.live, directory, options.signal);
    const entries = await this.entriesOf(sources, options.signal);
    await this.digestMissing(entries, options).finally(() => this.forgetting.refresh());
    const files = entries.flatMap(({ path, lines, digest }) =>
      digest ? [{ path: relativePath(directory, path), digest, unsaved: lines !== undefined }] : [],
    );
    return { files, truncated };
  }

  private async entriesOf(sources: readonly SourceFile[], signal: AbortSignal): Promise<Entry[]> {
    const slice = new TimeSlice(signal);
    const entries: Entry[] = [];
    for (const { path, lines } of sources) {
      if (slice.isOver) await slice.next();
      const version = lines ?? trustedStamp(tryStat(path));
      const known = this.remembered.get(path);
      entries.push(known && known.version === version ? this.remember(known) : { path, lines, version });
    }
    return entries;
  }

  private async digestMissing(entries: readonly Entry[], { signal, onProgress }: ScanOptions): Promise<void> {
    const { pool } = this.live;
    const missing = entries.filter(({ digest }) => !digest);
    let done = entries.length - missing.length;
    onProgress?.(done, entries.length);
    await inBatches(missing, pool.size, async (batch) => {
      const digests = await pool.run("digestFiles", batch, { signal });
      batch.forEach((entry, index) => {
        entry.digest = digests[index];
        if (entry.version !== undefined) this.remember(entry);
      });
      done += batch.length;
      onProgress?.(done, entries.length);
    });
  }

  private remember(entry: Entry): Entry {
    this.remembered.delete(entry.path);
    this.remembered.set(entry.path, entry);
    if (this.remembered.size > MAX_REMEMBERED_FILES) this.remembered.delete(this.remembered.keys().next().value!);
    return entry;
  }
}
