// The files of a workspace and their links, kept so that a change unlinks only the files that it can affect.

import { LRUCache } from "lru-cache";
import { differencesOf } from "../syntax/grafts/differences.ts";
import type { Draft } from "../syntax/grafts/draft.ts";
import { draftOf } from "../syntax/grafts/emit.ts";
import { type FileSummary, Summary, Symbols } from "../syntax/usage/summary.ts";
import { hashText } from "../syntax/usage/terms.ts";
import { changedNames } from "./changes.ts";
import { GraphFile, includesSorted, type Links, OUTCOME_BITS } from "./file.ts";
import { forgetSymbols } from "./find-symbols.ts";
import { asksOnlyPresence, Key, keysOf, symbolNamesOf } from "./keys.ts";
import { LinkCache } from "./link-cache.ts";
import { type Manifest, Manifests } from "./manifests.ts";
import { stemOf } from "./paths.ts";
import { Registry, type Topic } from "./registry.ts";
import { link } from "./resolve/link.ts";
import { type Finding, valueHash, type Workspace } from "./resolve/view.ts";

const NOTHING: ReadonlySet<string> = new Set();
const MAX_FINDINGS: number = 1000;

export class Store implements Workspace {
  readonly name: string;
  readonly files = new Map<string, GraphFile>();
  /** The files without links. */
  readonly pending = new Set<GraphFile>();
  readonly keys = new Registry();
  readonly names = new Registry();
  readonly manifests = new Manifests();
  readonly findings = new LRUCache<string, Finding>({ max: MAX_FINDINGS });
  /** How many times a file has been resolved. */
  resolved = 0;
  /** Changes whenever any links do. */
  version = 0;
  /** Changes whenever a file or manifest does. */
  edits = 0;

  constructor(name: string) {
    this.name = name;
  }

  set(path: string, summary: FileSummary): void {
    this.noteEdit();
    if (this.files.get(path)?.summary.language !== summary.language) this.remove(path);
    const known = this.files.get(path);
    if (known) this.update(known, summary);
    else this.add(path, summary);
  }

  private add(path: string, summary: FileSummary): void {
    const file = new GraphFile(path, summary, this.keys.topic(Key.stem(stemOf(path))));
    this.files.set(path, file);
    follow(file, draftOf(summary));
    this.pending.add(file);
    this.offer(this.keys, file, NOTHING, keysOf(file));
    this.offer(this.names, file, NOTHING, symbolNamesOf(file));
  }

  remove(path: string): void {
    const file = this.files.get(path);
    if (!file) return;
    this.noteEdit();
    this.offer(this.keys, file, keysOf(file), NOTHING);
    this.offer(this.names, file, symbolNamesOf(file), NOTHING);
    this.unlink(file);
    follow(file, undefined);
    this.pending.delete(file);
    this.files.delete(path);
  }

  setManifest(path: string, manifest: Manifest | undefined): void {
    this.noteEdit();
    if (this.manifests.set(path, manifest)) this.unlinkReaders(this.keys.topic(Key.manifests));
  }

  linksOf(file: GraphFile): Links {
    if (file.links) return file.links;
    file.links = file.cache?.link(this) ?? link(this, file);
    for (const topic of file.links.topics) topic.addReader(file);
    this.pending.delete(file);
    this.resolved++;
    this.version++;
    return file.links;
  }

  private noteEdit(): void {
    this.edits++;
    if (this.findings.size > 0) this.findings.clear();
  }

  private update(file: GraphFile, next: FileSummary): void {
    const [before, summary, draft] = [file.summary, new Summary(next), draftOf(next)];
    if (before.isOf(next)) return;
    // Two versions of a buffer say themselves how they differ. Any others are compared in full.
    const known = draft && file.draft?.pool === draft.pool ? differencesOf(file.draft, draft) : undefined;
    const mayOfferOthers = !known || known.names.size > 0 || known.hasOtherTables;
    const offered = (): readonly [ReadonlySet<string>, ReadonlySet<string>] =>
      mayOfferOthers ? [keysOf(file, known?.names), symbolNamesOf(file, known?.names)] : [NOTHING, NOTHING];
    const [keys, names] = offered();
    this.unlink(file);
    forgetSymbols(before);
    follow(file, draft);
    file.summary = summary;
    const [nextKeys, nextNames] = offered();
    this.offer(this.keys, file, keys, nextKeys);
    this.offer(this.names, file, names, nextNames);
    if (!file.topic.readers) return;
    const changed = known
      ? [...Array.from(known.names, hashText), ...Array.from(known.values, (name) => valueHash(hashText(name)))]
      : changedNames(before, summary);
    const moved = known ? known.moved : movedSymbols(before, summary);
    if (changed.length === 0 && !moved) return;
    for (const reader of [...file.topic.readers]) {
      const { cache, links } = reader;
      const isAffected = cache
        ? changed.filter((name) => cache.forget(name)).length > 0
        : changed.some((name) => includesSorted(links!.names, name));
      if (moved) cache?.renumber(file, moved);
      if (isAffected) this.unlink(reader);
      else if (moved && links) renumber(links, file, moved);
    }
  }

  private offer(registry: Registry, file: GraphFile, before: ReadonlySet<string>, after: ReadonlySet<string>): void {
    for (const key of after) {
      if (before.has(key)) continue;
      const topic = registry.topic(key);
      topic.addProvider(file);
      if (topic.providers.length === 1 || !this.isPresenceKey(registry, key)) this.unlinkReaders(topic);
    }
    for (const key of before) {
      if (after.has(key)) continue;
      const topic = registry.topic(key);
      if (topic.providers.length === 1 || !this.isPresenceKey(registry, key)) this.unlinkReaders(topic);
      topic.removeProvider(file);
    }
  }

  private isPresenceKey(registry: Registry, key: string): boolean {
    return registry === this.keys && asksOnlyPresence(key);
  }

  private unlinkReaders(topic: Topic): void {
    for (const reader of [...(topic.readers ?? [])]) if (reader.cache?.forget(topic) ?? true) this.unlink(reader);
  }

  private unlink(file: GraphFile): void {
    for (const topic of file.links?.topics ?? []) topic.removeReader(file);
    file.links = undefined;
    this.version++;
    this.pending.add(file);
  }
}

/** A buffer's cache lasts as long as the numbers of its terms do. */
function follow(file: GraphFile, draft: Draft | undefined): void {
  file.draft = draft;
  if (file.cache?.pool === draft?.pool) return;
  file.cache?.dispose();
  file.cache = draft && new LinkCache(file, draft.pool);
}

/** For each old symbol plus one, its new index plus one; undefined if none has moved. */
function movedSymbols(before: Summary, after: Summary): number[] | undefined {
  const ids = (summary: Summary): string[] =>
    Array.from({ length: summary.count(Symbols.id) }, (_, symbol) => summary.getString(Symbols.id, symbol));
  const places = new Map(ids(after).map((id, symbol) => [id, symbol + 1]));
  const moved = [0, ...ids(before).map((id) => places.get(id) ?? 0)];
  return moved.every((place, old) => place === old) ? undefined : moved;
}

function renumber({ files, outcomes, symbols }: Links, target: GraphFile, moved: ArrayLike<number>): void {
  const slot = files.indexOf(target);
  if (slot < 0) return;
  for (let site = 0; site < symbols.length; site++)
    if (outcomes[site]! >>> OUTCOME_BITS === slot) symbols[site] = moved[symbols[site]!]!;
}
