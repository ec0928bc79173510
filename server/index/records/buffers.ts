// The records of unsaved buffers. Each edit gives a new summary at once; the rest is made only if a question wants it.
import { LRUCache } from "lru-cache";
import type { Lines } from "../../../protocol/lines.ts";
import { isManifest } from "../../graph/manifests.ts";
import type { SummaryFollower } from "../../graph/summarise.ts";
import { isCode } from "../../syntax/detect.ts";
import { withDeadline } from "../../workers/deadline.ts";
import type { Reader } from "./reader.ts";
import type { FileRecord } from "./record.ts";

/** Questions wait while this thread works. What takes longer than a whole parse should is left to a worker. */
const BASE_MS: number = 1000;
const MS_PER_LINE: number = 0.2;

export class BufferRecords {
  private readonly followers: LRUCache<string, SummaryFollower> = new LRUCache({ max: 16 });
  private readonly complete: WeakMap<Lines, Promise<FileRecord>> = new WeakMap();

  constructor(
    private readonly root: string,
    private readonly reader: Reader,
  ) {}

  /** What the graph needs. */
  async next(file: string, lines: Lines): Promise<FileRecord> {
    const manifest = isManifest(file) ? lines.join("\n") : undefined;
    if (!isCode(file, lines[0])) return { manifest };
    const follower = this.followers.get(file) ?? (await (await import("../../graph/summarise.ts")).followSummary(file));
    try {
      const summary = withDeadline(BASE_MS + lines.length * MS_PER_LINE, () => follower.update(lines));
      this.followers.set(file, follower);
      return { manifest, summary, flaw: summary.note };
    } catch {
      this.followers.delete(file);
      return this.whole(file, lines);
    }
  }

  /** With the outline and words too. */
  whole(file: string, lines: Lines): Promise<FileRecord> {
    const read = (): Promise<FileRecord> =>
      new Promise((resolve) => {
        const text = lines.map((line) => `${line}\n`).join("");
        const job = { root: this.root, file, text, size: text.length };
        this.reader.add([{ ...job, done: ({ record }) => resolve(record) }], true);
      });
    if (!this.complete.has(lines)) this.complete.set(lines, read());
    return this.complete.get(lines)!;
  }

  forget(file: string): void {
    this.followers.delete(file);
  }
}
