// Which files hold a word. Asking every record takes milliseconds in a large workspace, and one question may ask for dozens
// of words, so recent answers are kept and only the files that changed since are asked again.
import { LRUCache } from "lru-cache";
import type { Lines } from "../../protocol/lines.ts";
import { countOf, termsRequiredBy } from "../search/words.ts";
import type { FileRecord } from "./records/record.ts";

const MAX_KEPT_FILES: number = 200_000;
const MAX_CHANGES: number = 2000;

export class Holders {
  /** `seen` is how many of `changed` the answer has taken in. */
  private readonly known: LRUCache<string, { files: Set<string>; seen: number }> = new LRUCache({
    maxSize: MAX_KEPT_FILES,
    sizeCalculation: ({ files }) => files.size + 100,
  });
  private changed: string[] = [];

  constructor(
    private readonly records: ReadonlyMap<string, FileRecord>,
    private readonly buffers: ReadonlyMap<string, Lines>,
  ) {}

  noteChange(file: string): void {
    if (this.changed.push(file) <= MAX_CHANGES) return;
    this.changed = [];
    this.known.clear();
  }

  /** In order. It may include a file that has only another word of the same hash. */
  of(word: string): string[] {
    const terms = termsRequiredBy(word);
    const known = this.known.get(word);
    const files = known?.files ?? new Set<string>();
    for (const file of known ? new Set(this.changed.slice(known.seen)) : this.records.keys()) {
      const record = this.records.get(file);
      const holds = record?.words
        ? terms.every((term) => countOf(record.words!, term) > 0)
        : record && this.buffers.get(file)?.some((line) => line.includes(word));
      if (holds) files.add(file);
      else files.delete(file);
    }
    this.known.set(word, { files, seen: this.changed.length });
    return [...files].sort();
  }
}
