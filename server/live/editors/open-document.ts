import type { TextDocumentItem } from "vscode-languageserver";
import { realPath } from "../../../protocol/files.ts";
import type { Lines } from "../../../protocol/lines.ts";
import type { TextChange } from "../../../protocol/lsp-sync.ts";
import { DiskFile, MAX_FILE_BYTES, tooLarge } from "../../files/disk-file.ts";
import { pathOfUri } from "../../files/paths.ts";
import { sameLines } from "../../text/compare.ts";
import type { WorkerPool } from "../../workers/pool.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import { Analyser } from "../analyser.ts";
import { Base } from "./base.ts";
import type { CursorMark } from "./cursor-mark.ts";
import { EditorText } from "./editor-text.ts";

/** How a buffer stands to its file. */
interface DiskStatus {
  dirty: boolean;
  /** The file is no longer what the buffer started from. */
  diskChanged: boolean;
}

export interface DocumentHost {
  pool: WorkerPool;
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
    this.analyser = new Analyser(this, "buffer", host.pool);
    this.base = keptBase === undefined ? this.baseFromDisk() : Base.fromDigest(keptBase);
  }

  get lines(): Lines {
    return this.text.lines;
  }

  /** The analysis of the text as it is now, or of an earlier `lines`. */
  async analyse(lines: Lines = this.lines): Promise<Analysis> {
    if (this.text.length > MAX_FILE_BYTES) throw tooLarge(this.path, this.text.length);
    return this.analyser.analyse(lines, this.text.length);
  }

  edit(changes: readonly TextChange[], version: number): void {
    for (const change of changes) this.text.apply(change);
    this.version = version;
    this.reportedModified = undefined;
    // A reload is an edit like any other, and the next keystroke would hide that it made the two equal.
    this.catchUpWithDisk();
  }

  saved(): void {
    this.reportedModified = undefined;
    this.base = this.baseFromDisk();
  }

  reportModified(modified: boolean): void {
    this.reportedModified = modified;
    const isNewFile = !this.base.isFile && this.lines.every((line) => line === "");
    if (!modified && !isNewFile && !this.base.equals(this.lines)) this.base = this.announced(Base.of(this.lines));
  }

  diskStatus(): DiskStatus {
    const diskChanged = this.catchUpWithDisk();
    const isAsItStarted = this.base.isFile ? this.base.equals(this.lines) : this.lines.every((line) => line === "");
    return { dirty: this.reportedModified ?? !isAsItStarted, diskChanged };
  }

  dispose(): void {
    this.analyser.release();
  }

  /** Takes the disk as the base if the buffer equals it. Says whether the disk still differs from the base. */
  private catchUpWithDisk(): boolean {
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
    this.host.keepBase(this.uri, base.digest);
    return base;
  }
}
