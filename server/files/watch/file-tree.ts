import { basename, dirname, join } from "node:path";
import { realPath } from "../../../protocol/files.ts";
import { IGNORE_FILE } from "../discovery/ignore-rules.ts";
import type { Folder, Skipped } from "../discovery/project-files.ts";
import { readSmallFile, UNREADABLE } from "../source-file.ts";
import { sameStamp, statOf, trustedStamp } from "../stamp.ts";
import { TimeSlice } from "../time-slice.ts";
import { CheckedRules } from "./checked-rules.ts";
import { type FolderEvents, Watches } from "./watches.ts";

interface TreeOptions {
  readonly root: string;
  readonly maxSources: number;
  isSource(name: string): boolean;
  /** Whether changes to a file of this name are wanted. */
  isFollowed(name: string): boolean;
  isDenied(path: string): boolean;
  /** Is told of each source file whenever a walk lists it. */
  onSource?(path: string): void;
  /** Something may have changed. */
  onEvent(): void;
}

interface Node {
  readonly folder: Folder;
  readonly stamp: string | undefined;
  /** Its ignore file and whether it is a work tree: what the folders below it depend on. */
  readonly rules: string;
  /** Denied ones too, since most names are never looked at. */
  readonly files: ReadonlySet<string>;
  readonly sourceCount: number;
  readonly folders: readonly string[];
  readonly links: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** Files of any kind and folders, so that a workspace of data cannot take all memory. */
const MAX_ENTRIES: number = 1_000_000;

/** The files of a workspace, kept in step with the disk. All paths are real and absolute. */
export class FileTree {
  /** Whether the limit on files left some out. */
  truncated: boolean = false;
  private readonly nodes: Map<string, Node> = new Map();
  private readonly watches: Watches;
  private readonly slice: TimeSlice = new TimeSlice();
  private checked: CheckedRules | undefined;
  private suspects: Set<string> = new Set();
  private sourceCount: number = 0;
  private needsFullWalk: boolean = false;
  /** By folder, of those that have any. */
  private readonly links: Map<string, readonly string[]> = new Map();
  private readonly skips: Map<string, readonly Skipped[]> = new Map();
  private wasWidened: boolean = false;
  /** Tried again at every refresh. */
  private readonly unreadable: Set<string> = new Set();
  private linkTargets: string = "";

  constructor(private readonly options: TreeOptions) {
    this.watches = new Watches(options.root, options.onEvent);
  }

  /** Why it checks modification times rather than watching, if it does. */
  get pollingReason(): string | undefined {
    return this.watches.givenUp;
  }

  /** The followed files that may have come, gone or changed since the last call. Calls must not overlap. */
  async refresh(): Promise<Set<string>> {
    const events = await this.watches.take();
    if (!(await this.checked?.holds())) this.needsFullWalk = true;
    else if (this.watches.givenUp) await this.checkTimes();
    else if (events) await this.applyEvents(events);
    else this.needsFullWalk = true;
    for (const path of [...this.unreadable]) if (!this.truncated) await this.revisit(path, true);
    // A link's target may lie in a folder that is not watched.
    this.needsFullWalk ||= this.sourceCount > this.options.maxSources || this.linkTargets !== this.readLinkTargets();
    if (this.needsFullWalk) await this.walkAll();
    const { suspects } = this;
    this.suspects = new Set();
    return suspects;
  }

  has(path: string): boolean {
    return this.nodes.get(dirname(path))?.files.has(basename(path)) === true && !this.options.isDenied(path);
  }

  /** Whether a file belongs here, even if it is not on disk. */
  admits(path: string): boolean {
    return this.has(path) || (!this.options.isDenied(path) && (this.checked?.scope.includes(path) ?? false));
  }

  files(): string[] {
    const all = [...this.nodes].flatMap(([folder, { files }]) => [...files].map((name) => join(folder, name)));
    return all.filter((path) => !this.options.isDenied(path));
  }

  skipped(): Skipped[] {
    return [...this.skips.values()].flat();
  }

  close(): void {
    this.watches.close();
  }

  private async applyEvents(events: Map<string, FolderEvents>): Promise<void> {
    for (const [path, { names, reshaped }] of events) {
      const before = this.nodes.get(path);
      if (!before) continue;
      for (const name of names) if (before.files.has(name)) this.suspect(path, name);
      if (names.has(IGNORE_FILE)) this.needsFullWalk = true;
      // A folder that is itself moved or removed reports its own name.
      if (reshaped) await this.revisit(path, names.has(basename(path)));
      for (const inner of before.folders) if (names.has(basename(inner))) await this.revisit(inner, true);
    }
  }

  private async checkTimes(): Promise<void> {
    for (const [path, node] of [...this.nodes]) {
      if (this.slice.isOver) await this.slice.next();
      if (this.nodes.get(path) !== node) continue;
      for (const name of node.files) this.suspect(path, name);
      const isSame =
        sameStamp(node.stamp, trustedStamp(statOf(path))) && (node.rules === "" || node.rules === rulesIn(path));
      if (!isSame) await this.revisit(path, false);
    }
  }

  private async walkAll(): Promise<void> {
    const checked = await CheckedRules.open(this.options.root);
    this.checked = checked;
    do {
      this.wasWidened = false;
      this.truncated = !(await this.walk(checked.scope.top, true));
    } while (this.wasWidened);
    this.needsFullWalk = false;
    this.linkTargets = this.readLinkTargets();
  }

  /** Which files a cut leaves out depends on the whole tree, so then only a full walk will do. */
  private async revisit(path: string, deep: boolean): Promise<void> {
    const node = this.nodes.get(path);
    if (node && (this.needsFullWalk || this.truncated || !(await this.walk(node.folder, deep)))) {
      this.needsFullWalk = true;
    }
  }

  /** Lists a folder again, and below it what is new, or with `deep` everything. False if it met a limit. */
  private async walk(start: Folder, deep: boolean): Promise<boolean> {
    const room = { sources: this.options.maxSources, entries: MAX_ENTRIES };
    const isFull = (): boolean => room.sources < 0 || room.entries < 0;
    const queue: [Folder, boolean][] = [[start, deep]];
    for (const [folder, isDeep] of queue) {
      if (this.slice.isOver) await this.slice.next();
      if (isFull()) {
        await this.drop(folder.path);
        continue;
      }
      const before = this.nodes.get(folder.path);
      // Watching comes first: whatever the listing misses, an event will tell.
      if (isDeep) this.watches.add(folder.path);
      const { node, inner } = this.read(folder, room);
      this.replace(folder.path, node, isDeep);
      const [known, present] = [new Set(before?.folders), new Set(node.folders)];
      for (const path of known) if (!present.has(path)) await this.drop(path);
      // New patterns also change which files are tracked in spite of them, and that only git can say.
      if (node.rules !== (before?.rules ?? "")) this.needsFullWalk = true;
      for (const each of inner) if (isDeep || !known.has(each.path)) queue.push([each, true]);
    }
    return !isFull();
  }

  private read(folder: Folder, room: { sources: number; entries: number }): { node: Node; inner: readonly Folder[] } {
    const { isSource, isDenied, onSource } = this.options;
    const stamp = this.watches.givenUp && trustedStamp(statOf(folder.path));
    const listing = this.checked!.scope.list(folder);
    const rules = listing.hasRules ? rulesIn(folder.path) : "";
    const files = new Set<string>();
    let sourceCount = 0;
    for (const name of listing.files) {
      const source = isSource(name) ? join(folder.path, name) : undefined;
      const counts = source !== undefined && !isDenied(source);
      if (counts && --room.sources < 0) continue;
      files.add(name);
      if (!counts) continue;
      sourceCount++;
      onSource?.(source);
    }
    room.entries -= files.size + 1;
    const links = listing.links.map((name) => join(folder.path, name));
    const skipped = [...listing.skipped, ...links.flatMap((link) => this.follow(link))].filter(
      ({ path }) => !isDenied(path),
    );
    const folders = listing.folders.map(({ path }) => path);
    return {
      node: { folder, stamp, rules, files, sourceCount, folders, links, skipped },
      inner: listing.folders,
    };
  }

  private follow(path: string): Skipped[] {
    const reason = this.checked!.scope.follow(path);
    if (reason === undefined) this.wasWidened = true;
    return reason === undefined ? [] : [{ path, reason }];
  }

  private suspect(folder: string, name: string): void {
    if (this.options.isFollowed(name)) this.suspects.add(join(folder, name));
  }

  private readLinkTargets(): string {
    const describe = (link: string): string => {
      const target = realPath(link);
      return `${link}\0${target}\0${statOf(target)?.isDirectory()}`;
    };
    return [...this.links.values()].flat().map(describe).sort().join("\0");
  }

  private replace(path: string, node: Node | undefined, suspectAll: boolean): void {
    const before = this.nodes.get(path);
    for (const name of before?.files ?? []) if (!node?.files.has(name)) this.suspect(path, name);
    for (const name of node?.files ?? []) if (suspectAll || !before?.files.has(name)) this.suspect(path, name);
    this.sourceCount += (node?.sourceCount ?? 0) - (before?.sourceCount ?? 0);
    if (node?.links.length) this.links.set(path, node.links);
    else this.links.delete(path);
    if (node?.skipped.length) this.skips.set(path, node.skipped);
    else this.skips.delete(path);
    if (node?.skipped.some(({ reason }) => reason.startsWith(UNREADABLE))) this.unreadable.add(path);
    else this.unreadable.delete(path);
    if (node) this.nodes.set(path, node);
    else this.nodes.delete(path);
  }

  private async drop(path: string): Promise<void> {
    const queue = [path];
    for (const folder of queue) {
      if (this.slice.isOver) await this.slice.next();
      for (const inner of this.nodes.get(folder)?.folders ?? []) queue.push(inner);
      this.watches.remove(folder);
      this.replace(folder, undefined, false);
    }
  }
}

/** Empty only if there is no ignore file, which cannot appear without a change of the folder's own time. */
function rulesIn(folder: string): string {
  const patterns = readSmallFile(join(folder, IGNORE_FILE));
  return (statOf(join(folder, ".git")) ? "\0" : "") + (patterns === undefined ? "" : `${patterns}\n`);
}
