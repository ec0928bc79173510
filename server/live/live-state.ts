import { LRUCache } from "lru-cache";
import type { SharedSettings } from "../../protocol/config/settings.ts";
import { UserError } from "../../protocol/errors.ts";
import type { Lines } from "../../protocol/lines.ts";
import { denyListWith, denyMatcher } from "../files/deny.ts";
import { DiskFile } from "../files/disk-file.ts";
import type { Log } from "../files/log.ts";
import { isInside } from "../files/paths.ts";
import { Analyser, type AnalysisPool, analysisPool } from "./analysis/analyser.ts";
import { bufferSnapshot } from "./editors/buffer-snapshot.ts";
import { Editors } from "./editors/editors.ts";
import type { OpenDocument } from "./editors/open-document.ts";
import { Services } from "./services.ts";
import type { DocumentInfo, Snapshot } from "./snapshot.ts";

const MAX_CACHED_FILES: number = 32;
const MAX_CACHED_BYTES: number = 16 * 2 ** 20;

const OUTDATED_NOTE: string = "The editor shows an older text: it has not reloaded the file.";
const NOT_UTF8_NOTE: string = "The file is not UTF-8 and was read as Latin-1, which may garble text and hide code.";

/** Everything that editors and agents share: buffers laid over the disk. One per daemon. */
export class LiveState {
  readonly editors: Editors;
  readonly pool: AnalysisPool = analysisPool();
  readonly denyList: readonly string[];
  private readonly services: Services<LiveState> = new Services(this);
  private readonly matchesDenyList: (path: string) => boolean;
  private readonly diskFiles: LRUCache<string, { file: DiskFile; analyser: Analyser }> = new LRUCache({
    max: MAX_CACHED_FILES,
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ file }) => Math.min(MAX_CACHED_BYTES, file.bytes + 1),
  });

  constructor(
    readonly settings: SharedSettings,
    readonly log: Log,
    presentRelays: readonly number[] = [],
  ) {
    this.editors = new Editors(presentRelays);
    this.denyList = denyListWith(settings.workspace.deny);
    this.matchesDenyList = denyMatcher(this.denyList);
  }

  /** The daemon's one instance of what `make` makes. Its `dispose`, if any, runs when the daemon ends. */
  service<Made extends object>(make: (live: LiveState) => Made): Made {
    return this.services.get(make);
  }

  isDenied(path: string): boolean {
    return this.matchesDenyList(path);
  }

  /** A buffer is denied under either name, its symlink's or its file's. */
  isDeniedBuffer({ path, spelledPath, isUnnamed }: OpenDocument): boolean {
    if (isUnnamed) return false;
    return spelledPath === undefined || this.isDenied(path) || this.isDenied(spelledPath);
  }

  /** The text of a real path: a buffer with unsaved edits wins, and an unmodified one yields to a changed disk. */
  read(path: string): Snapshot {
    const { editor, document: open } = this.editors.holderOf(path) ?? {};
    if (this.isDenied(path) || (open && this.isDeniedBuffer(open))) throw denied(path);
    const synced = this.editors.isSynced(path);
    const status = open?.diskStatus();
    if (!open || !status) return this.readDisk(path, synced);
    if (status.diskChanged && !status.dirty && !status.gone) {
      return noted(this.readDisk(path, synced), "editorOutdated", OUTDATED_NOTE);
    }
    const snapshot = bufferSnapshot(
      open,
      status,
      synced && editor?.abilities.sends !== "promptly" ? undefined : synced,
    );
    return open.disk.isGuessed
      ? noted(snapshot, "notUtf8", "The file is not UTF-8; this is the editor's reading of it.")
      : snapshot;
  }

  /** The buffers below a folder that stand in for their files, by real path. Each array is kept until an edit. */
  unsavedBelow(directory: string): Map<string, Lines> {
    const latest = new Map<string, OpenDocument>();
    for (const { document } of this.editors.held()) {
      const rival = latest.get(document.path);
      if (isInside(directory, document.path) && !(rival && rival.touchedAt > document.touchedAt)) {
        latest.set(document.path, document);
      }
    }
    const unsaved = [...latest.values()].filter((open) => !this.isDeniedBuffer(open) && open.diskStatus().dirty);
    return new Map(unsaved.map((open) => [open.path, open.lines]));
  }

  async dispose(): Promise<void> {
    await this.services.dispose();
    this.pool.dispose();
  }

  private readDisk(path: string, synced: boolean): Snapshot {
    const entry = this.diskFiles.get(path) ?? {
      file: new DiskFile(path),
      analyser: new Analyser({ path }, this.pool),
    };
    this.diskFiles.delete(path);
    const lines = entry.file.read();
    this.diskFiles.set(path, entry);
    const document: DocumentInfo = { source: "disk", dirty: false, ...(!synced && { synced }) };
    const snapshot: Snapshot = { path, lines, document, analyse: (known) => entry.analyser.analyse(lines, known) };
    return entry.file.isGuessed ? noted(snapshot, "notUtf8", NOT_UTF8_NOTE) : snapshot;
  }
}

export function denied(path: string): UserError {
  return new UserError(
    `${path} is denied: it may hold secrets. The user can allow it with a "!" pattern in the "deny" list in [workspace] of WaveScope's settings.`,
  );
}

function noted(snapshot: Snapshot, flag: "editorOutdated" | "notUtf8", sentence: string): Snapshot {
  const { document } = snapshot;
  document[flag] = true;
  document.note = document.note === undefined ? sentence : `${document.note} ${sentence}`;
  return snapshot;
}
