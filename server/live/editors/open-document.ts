import { existsSync } from "node:fs";
import type { TextDocumentItem } from "vscode-languageserver";
import { realPath } from "../../../protocol/files.ts";
import type { Lines } from "../../../protocol/lines.ts";
import type { TextChange } from "../../../protocol/lsp-sync.ts";
import { DiskFile, MAX_FILE_BYTES, tooLarge } from "../../files/disk-file.ts";
import { pathOfUri } from "../../files/paths.ts";
import { sameLines } from "../../text/compare.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { Analyser, type AnalysisPool } from "../analysis/analyser.ts";
import { Base } from "./base.ts";
import { type CursorMark, carriedThrough } from "./cursor-mark.ts";
import { EditorText } from "./editor-text.ts";

export const UNNAMED_SCHEME: string = "untitled:";

/** How a buffer stands to its file. */
export interface DiskStatus {
  dirty: boolean;
  /** The file is no longer what the buffer started from. */
  diskChanged: boolean;
  /** It started from a file that no longer exists. */
  gone: boolean;
}

export interface DocumentHost {
  pool: AnalysisPool;
  /** Has the relay keep the digest, for a daemon that may follow this one. */
  keepBase(uri: string, digest: string): void;
}

/** One editor's buffer for one file. */
export class OpenDocument {
  /** As the editor spells it. */
  readonly uri: string;
  /** The path in the URI, symlinks unresolved. None for a buffer that is no file, such as `untitled:1`. */
  readonly spelledPath: string | undefined;
  /** The real path, or the URI of a buffer that is no file. */
  readonly path: string;
  readonly languageId: string;
  readonly text: EditorText;
  readonly disk: DiskFile;
  version: number;
  cursor: CursorMark | undefined;
  /** When it was last opened, edited or moved in. */
  touchedAt: number = 0;
  /** When it last became, or stayed, the buffer that the person is in. */
  focusedAt: number = 0;
  /** The person knows that the disk changed under their unsaved edits. */
  isToldOfConflict: boolean = false;
  private base: Base;
  /** The editor's own word on the present version, where it gives one. */
  private reportedModified: boolean | undefined;
  private readonly analyser: Analyser;

  constructor(
    item: TextDocumentItem,
    private readonly host: DocumentHost,
    keptBase?: string,
  ) {
    this.uri = item.uri;
    this.spelledPath = pathOfUri(item.uri);
    this.path = this.spelledPath === undefined ? item.uri : realPath(this.spelledPath);
    this.languageId = item.languageId;
    this.version = item.version;
    this.text = new EditorText(item.text);
    this.disk = new DiskFile(this.path);
    this.analyser = new Analyser(this, host.pool, host);
    this.base = keptBase === undefined ? this.baseFromDisk() : Base.fromDigest(keptBase);
  }

  get lines(): Lines {
    return this.text.lines;
  }

  /** What it started from. After a restart of the daemon, that may be unknown. */
  get baseLines(): Lines | undefined {
    return this.base.knownLines;
  }

  /** A buffer that has no name yet, and so no file. */
  get isUnnamed(): boolean {
    return this.uri.startsWith(UNNAMED_SCHEME);
  }

  /** The file's text, if it is newer than a buffer without unsaved edits. Agents then get that. */
  newerOnDisk(): Lines | undefined {
    const { dirty, diskChanged } = this.diskStatus();
    return diskChanged && !dirty ? this.disk.tryRead() : undefined;
  }

  /** The cursor in the text that agents get. */
  cursorForAgents(): CursorMark | undefined {
    const newer = this.cursor && this.newerOnDisk();
    return newer ? carriedThrough(this.cursor!, this.lines, newer) : this.cursor;
  }

  /** The analysis of the text as it is now, or of an earlier `lines`. */
  async analyse(lines: Lines = this.lines): Promise<Analysis> {
    if (this.text.length > MAX_FILE_BYTES) throw tooLarge(this.path, this.text.length);
    return this.analyser.analyse(lines);
  }

  /** Says whether the edit was a reload: it gave a buffer that was behind its file the file's text. */
  edit(changes: readonly TextChange[], version: number): boolean {
    const { base } = this;
    for (const change of changes) this.text.apply(change);
    this.version = version;
    this.reportedModified = undefined;
    // A reload is an edit like any other, and the next keystroke would hide that it made the two equal.
    this.catchUpWithDisk();
    return this.base !== base;
  }

  /** `isExact`: the editor sends no edit between a save and its notice, so the buffer is what was written. */
  saved(isExact: boolean): void {
    this.reportedModified = undefined;
    const onDisk = this.disk.tryReadAs(this.lines);
    // By now someone else may have written the file.
    this.base = this.announced(Base.of(isExact ? this.lines : onDisk));
  }

  /** The buffer now holds every change up to this text of its file. */
  rebase(onDisk: Lines): void {
    this.base = this.announced(Base.of(onDisk));
  }

  reportModified(modified: boolean): void {
    this.reportedModified = modified;
    const isNewFile = !this.base.isFile && this.lines.every((line) => line === "");
    if (!modified && !isNewFile && !this.isUnnamed && !this.base.equals(this.lines))
      this.base = this.announced(Base.of(this.lines));
  }

  diskStatus(): DiskStatus {
    const diskChanged = this.catchUpWithDisk();
    const isAsItStarted = this.base.isFile ? this.base.equals(this.lines) : this.lines.every((line) => line === "");
    const gone = diskChanged && this.base.isFile && !existsSync(this.path);
    return { dirty: this.isUnnamed || (this.reportedModified ?? !isAsItStarted), diskChanged, gone };
  }

  dispose(): void {
    this.analyser.release();
  }

  /** Takes the disk as the base if the buffer equals it. Says whether the disk still differs from the base. */
  private catchUpWithDisk(): boolean {
    if (this.spelledPath === undefined) return false;
    const onDisk = this.disk.tryRead();
    if (this.base.equals(onDisk)) return false;
    if (!onDisk || !sameLines(onDisk, this.lines)) return true;
    this.base = this.announced(Base.of(onDisk));
    return false;
  }

  private baseFromDisk(): Base {
    return this.announced(Base.of(this.disk.tryReadAs(this.lines)));
  }

  private announced(base: Base): Base {
    this.isToldOfConflict = false;
    this.host.keepBase(this.uri, base.digest);
    return base;
  }
}
