// One inotify watch per folder. Other systems deliver events late, which is of no use for a promise of freshness.
import { type FSWatcher, readFileSync, statfsSync, watch } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { codeOf } from "../../../protocol/errors.ts";

export interface FolderEvents {
  readonly names: Set<string>;
  /** Whether an entry came or went, as opposed to being written. */
  reshaped: boolean;
}

/** NFS, SMB, CIFS, SMB2, 9p, FUSE, Ceph, AFS, VirtualBox: inotify hears nothing of what other machines write there. */
const REMOTE_FILE_SYSTEMS: ReadonlySet<number> = new Set([
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x00c36400, 0x5346414f, 0x786f4256,
]);
/** The parent's watch reports what becomes of such a folder. */
const FAULTS_OF_ONE_FOLDER: ReadonlySet<string | undefined> = new Set(["ENOENT", "ENOTDIR", "EACCES", "ELOOP"]);

export class Watches {
  /** Why modification times must be checked instead, once they must. */
  givenUp: string | undefined;
  private readonly watchers: Map<string, FSWatcher> = new Map();
  /** None once some may have been lost. */
  private events: Map<string, FolderEvents> | undefined = new Map();
  private eventsThisTurn: number = 0;
  private isClosed: boolean = false;
  /** Node drops the kernel's notice of an overflow, so any one read near the queue's size is taken for one. */
  private readonly safeBurst: number = kernelLimit("max_queued_events", 16_384) / 4;
  /** Editors and build tools need watches too. */
  private readonly fairShare: number = kernelLimit("max_user_watches", 8192) / 2;

  constructor(
    root: string,
    private readonly onEvent: () => void,
  ) {
    if (process.platform !== "linux") this.givenUp = "this system reports changes late";
    else if (isRemote(root)) this.givenUp = "the file system is remote";
  }

  /** Starts afresh even if the path is watched, since it may be another folder by now. */
  add(folder: string): void {
    if (this.isClosed || this.givenUp) return;
    const earlier = this.watchers.get(folder);
    this.watchers.delete(folder);
    try {
      const watcher = watch(folder, { persistent: false }, (type, name) => this.record(folder, type, name));
      watcher.on("error", (error) => this.giveUp(`a watch failed (${codeOf(error)})`));
      this.watchers.set(folder, watcher);
    } catch (error) {
      if (!FAULTS_OF_ONE_FOLDER.has(codeOf(error))) this.giveUp(`no inotify watches are left (${codeOf(error)})`);
    }
    earlier?.close();
    if (this.watchers.size > this.fairShare) this.giveUp("it would take over half of the user's inotify watches");
  }

  remove(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  /** By folder, the events of every write that finished before this call. Nothing if some may have been lost. */
  async take(): Promise<Map<string, FolderEvents> | undefined> {
    // The kernel queued them during the write. Between two turns the loop is sure to poll, and reads them all.
    await nextTurn();
    await nextTurn();
    const { events } = this;
    this.events = new Map();
    return events;
  }

  /** Final: a walk that is under way adds no more. */
  close(): void {
    this.isClosed = true;
    for (const folder of this.watchers.keys()) this.remove(folder);
  }

  private record(folder: string, type: string, name: string | null): void {
    this.onEvent();
    if (this.eventsThisTurn++ === 0) setImmediate(() => this.endTurn());
    if (name === null || this.eventsThisTurn >= this.safeBurst) this.events = undefined;
    if (name === null || this.events === undefined) return;
    const events = this.events.get(folder) ?? { names: new Set(), reshaped: false };
    events.names.add(name);
    events.reshaped ||= type === "rename";
    this.events.set(folder, events);
    // Scratch files that never stop coming must not fill memory.
    if (events.names.size >= this.safeBurst) this.events = undefined;
  }

  private endTurn(): void {
    this.eventsThisTurn = 0;
  }

  private giveUp(reason: string): void {
    this.givenUp = reason;
    this.close();
  }
}

function kernelLimit(name: string, usual: number): number {
  try {
    return Number(readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8")) || usual;
  } catch {
    return usual;
  }
}

function isRemote(path: string): boolean {
  try {
    return REMOTE_FILE_SYSTEMS.has(statfsSync(path).type);
  } catch {
    return false;
  }
}
