import type { LRUCache } from "lru-cache";
import { Symbols } from "../../syntax/usage/summary.ts";
import { hashText } from "../../syntax/usage/terms.ts";
import type { GraphFile, Place } from "../file.ts";
import { Key } from "../keys.ts";
import type { Manifests } from "../manifests.ts";
import { stemOf } from "../paths.ts";
import type { Registry, Topic } from "../registry.ts";
import type { Value } from "./values.ts";

export interface Workspace {
  /** The name of its folder, by which Python imports a workspace that is itself a package. */
  readonly name: string;
  readonly keys: Registry;
  /** Files by the names of their symbols. */
  readonly names: Registry;
  readonly manifests: Manifests;
  /** Emptied by every edit. */
  readonly findings: LRUCache<string, Finding>;
}

/** A value that is the same whoever asks, and what was read to find it. */
export interface Finding {
  readonly value: Value;
  readonly topics: readonly Topic[];
  readonly names: readonly number[];
}

/** What stands for a symbol's value among the names that were read. Most users of a function never ask what it returns. */
export function valueHash(nameHash: number): number {
  return ~nameHash;
}

/** The workspace as one resolution sees it. Whatever is read through it is noted as a dependency. */
export class View {
  readonly topics = new Set<Topic>();
  readonly names = new Set<number>();
  private readonly workspace: Workspace;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  private ask(registry: Registry, key: string): readonly GraphFile[] {
    const topic = registry.topic(key);
    this.topics.add(topic);
    return topic.providers;
  }

  offering(key: string): readonly GraphFile[] {
    return this.ask(this.workspace.keys, key);
  }

  exists(key: string): boolean {
    return this.offering(key).length > 0;
  }

  declaring(name: string): readonly GraphFile[] {
    return this.ask(this.workspace.names, name);
  }

  /** The file with this stem and the earliest of these extensions. */
  fileAt(stem: string, extensions: readonly string[]): GraphFile | undefined {
    const files = this.offering(Key.stem(stem));
    if (files.length === 0) return undefined;
    for (const extension of extensions) {
      const file = files.find(({ path }) => path.length === stem.length + extension.length && path.endsWith(extension));
      if (file) return file;
    }
    return undefined;
  }

  file(path: string): GraphFile | undefined {
    return this.offering(Key.stem(stemOf(path))).find((file) => file.path === path);
  }

  get workspaceName(): string {
    return this.workspace.name;
  }

  get manifests(): Manifests {
    this.offering(Key.manifests);
    return this.workspace.manifests;
  }

  /** Notes that what a name means in a file was used. */
  read(file: GraphFile, name: string): void {
    this.topics.add(file.topic);
    this.names.add(hashText(name));
  }

  /** Notes that what a symbol holds was used, as well as the symbol. */
  readSymbol({ file, symbol }: Place): void {
    const hash = hashText(file.summary.getString(Symbols.name, symbol));
    this.topics.add(file.topic);
    this.names.add(hash).add(valueHash(hash));
  }

  entries(file: GraphFile, table: number, name: string): number[] {
    this.read(file, name);
    return file.summary.entriesNamed(table, name);
  }

  /** What `find` gives, which runs only for the first view to ask. Each still depends on all that it read. */
  shared(key: string, find: (view: View) => Value): Value {
    let finding = this.workspace.findings.get(key);
    if (!finding) {
      const own = new View(this.workspace);
      finding = { value: find(own), topics: [...own.topics], names: [...own.names] };
      this.workspace.findings.set(key, finding);
    }
    for (const topic of finding.topics) this.topics.add(topic.current());
    for (const name of finding.names) this.names.add(name);
    return finding.value;
  }

  /** Forgets a resolution whose result is not kept. */
  discard(): void {
    for (const topic of this.topics) topic.dropIfUnused();
  }
}
