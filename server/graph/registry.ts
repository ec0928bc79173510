// How one file finds another. Every look-up is by key and is remembered, found or not, so that a change
// reaches exactly the files that asked about it.
import type { GraphFile } from "./file.ts";

const NO_FILES: readonly GraphFile[] = [];

export class Topic {
  /** The files that offer the key, in order of path. */
  providers: readonly GraphFile[] = NO_FILES;
  readers: Set<GraphFile> | undefined;
  readonly key: string;
  private readonly topics: Map<string, Topic>;

  constructor(key: string, topics: Map<string, Topic>) {
    this.key = key;
    this.topics = topics;
  }

  addReader(file: GraphFile): void {
    this.readers ??= new Set();
    this.readers.add(file);
  }

  removeReader(file: GraphFile): void {
    this.readers?.delete(file);
    if (this.readers?.size === 0) this.readers = undefined;
    this.dropIfUnused();
  }

  addProvider(file: GraphFile): void {
    if (this.providers.length === 0) this.providers = [file];
    else (this.providers as GraphFile[]).splice(this.placeOf(file), 0, file);
  }

  removeProvider(file: GraphFile): void {
    (this.providers as GraphFile[]).splice(this.placeOf(file), 1);
    this.dropIfUnused();
  }

  dropIfUnused(): void {
    if (this.providers.length === 0 && !this.readers) this.topics.delete(this.key);
  }

  /** Itself, unless it was dropped: then the topic that has its key now. */
  current(): Topic {
    if (this.providers.length > 0 || this.readers) return this;
    if (!this.topics.has(this.key)) this.topics.set(this.key, this);
    return this.topics.get(this.key)!;
  }

  private placeOf({ path }: GraphFile): number {
    let low = 0;
    let high = this.providers.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.providers[middle]!.path < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export class Registry {
  private readonly topics = new Map<string, Topic>();

  topic(key: string): Topic {
    let topic = this.topics.get(key);
    if (!topic) {
      topic = new Topic(key, this.topics);
      this.topics.set(key, topic);
    }
    return topic;
  }

  /** Without being remembered. */
  providers(key: string): readonly GraphFile[] {
    return this.topics.get(key)?.providers ?? NO_FILES;
  }

  *offeredKeys(): Iterable<string> {
    for (const { key, providers } of this.topics.values()) if (providers.length > 0) yield key;
  }
}
