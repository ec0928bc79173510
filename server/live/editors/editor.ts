import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ApplyWorkspaceEditResult, Range, TextDocumentItem, TextEdit } from "vscode-languageserver";
import { timestamp } from "../../../protocol/clock.ts";
import { realPath } from "../../../protocol/files.ts";
import type { SyncParams, SyncResult, TextChange, TimedClue } from "../../../protocol/lsp-sync.ts";
import { isInside, pathOfUri } from "../../files/paths.ts";
import { commonStart, sameLines } from "../../text/compare.ts";
import type { LineEdit } from "../../text/merge.ts";
import { type Abilities, abilitiesOf } from "./abilities.ts";
import { Barrier } from "./barrier.ts";
import { type CursorMark, carriedOver, carriedThrough, isSamePlace } from "./cursor-mark.ts";
import { DiskWatch } from "./disk-watch.ts";
import { type DocumentHost, OpenDocument } from "./open-document.ts";
import { type Diagnostics, ReportedDiagnostics } from "./reported-diagnostics.ts";

/** What the live state needs from an editor's connection. */
export interface EditorPort extends DocumentHost {
  /** Resolves once the editor has answered anything at all, or has left. */
  roundTrip(params: SyncParams): Promise<SyncResult | undefined>;
  showDocument(uri: string, selection: Range): Promise<boolean>;
  applyEdits(document: OpenDocument, edits: TextEdit[], label: string): Promise<ApplyWorkspaceEditResult>;
  merge(document: OpenDocument, edits: LineEdit[]): Promise<ApplyWorkspaceEditResult>;
  checkDiagnostics(uris: string[]): void;
  warn(message: string): void;
}

interface EditorIdentity {
  /** Of its relay. */
  pid: number;
  cwd: string;
  root: string | undefined;
}

/** One attached editor: its buffers and where its cursor is. */
export class Editor {
  name: string = "editor";
  /** It reports its cursor, so nothing is inferred. */
  reportsCursor: boolean = false;
  readonly pid: number;
  root: string | undefined;
  abilities: Abilities = abilitiesOf(this.name);
  /** What the person is in, while the editor says that it is none of its documents. */
  untracked: string | undefined;
  readonly barrier: Barrier = new Barrier(() => this.roundTrip());
  readonly diagnostics: ReportedDiagnostics = new ReportedDiagnostics((uri) => this.document(uri));
  private readonly watch: DiskWatch = new DiskWatch(() => void this.diskChanged());
  private hasReported: boolean = false;
  private readonly cwd: string;
  private readonly byUri: Map<string, OpenDocument> = new Map();
  private readonly attachedAt: number = timestamp();
  private isApplyingEdit: boolean = false;
  private latestTurn: Promise<unknown> = Promise.resolve();

  constructor(
    identity: EditorIdentity,
    readonly port: EditorPort,
  ) {
    this.pid = identity.pid;
    this.cwd = identity.cwd;
    this.root = identity.root;
  }

  get documents(): OpenDocument[] {
    return [...this.byUri.values()];
  }

  get activeAt(): number {
    return this.documents.reduce((latest, { touchedAt }) => Math.max(latest, touchedAt), 0) || this.attachedAt;
  }

  /** By any spelling of its URI, or through a symlink. */
  document(uri: string): OpenDocument | undefined {
    const exact = this.byUri.get(uri);
    if (exact) return exact;
    const spelled = pathOfUri(uri);
    if (spelled === undefined) return undefined;
    const real = realPath(spelled);
    const all = this.documents;
    return all.find(({ spelledPath }) => spelledPath === spelled) ?? all.find(({ path }) => path === real);
  }

  /** Whether this editor's silence could hide something about a file or folder. */
  concerns(path: string): boolean {
    const { root } = this;
    if (this.byUri.has(path)) return true;
    if (root === undefined || isInside(root, path) || isInside(path, root)) return true;
    return this.documents.some((document) => document.spelledPath !== undefined && isInside(path, document.path));
  }

  open(item: TextDocumentItem, at: number, keptBase?: string): OpenDocument {
    this.byUri.get(item.uri)?.dispose();
    const document = new OpenDocument(item, this.port, keptBase);
    this.byUri.set(item.uri, document);
    document.touchedAt = at;
    if (document.spelledPath !== undefined) this.watch.add(document.path);
    // An editor that reports its cursor also loads buffers that nobody is looking at.
    if (!this.reportsCursor) document.focusedAt = at;
    return document;
  }

  /** `clue` is where the edit says that the cursor is. */
  edit(document: OpenDocument, changes: readonly TextChange[], version: number, clue?: TimedClue): void {
    const before = this.reportsCursor ? undefined : document.lines;
    const isReload = document.edit(changes, version);
    document.touchedAt = timestamp();
    if (!before) return;
    // An editor that reports no cursor will not say where an agent's edit has pushed it.
    if (this.isApplyingEdit) document.cursor &&= changes.reduce(carriedOver, document.cursor);
    else if (isReload) document.cursor &&= carriedThrough(document.cursor, before, document.lines);
    else if (clue) this.follow(clue);
    else if (!sameLines(before, document.lines)) {
      // A whole new text puts the cursor at its first difference.
      const position = { line: commonStart(before, document.lines), character: 0 };
      this.follow({ via: "edit", target: document.uri, position, at: document.touchedAt });
    }
  }

  saved(document: OpenDocument): void {
    document.saved(this.abilities.reloads);
    // Its folder may be new.
    if (document.spelledPath !== undefined) this.watch.add(document.path);
  }

  close(document: OpenDocument): void {
    this.byUri.delete(document.uri);
    document.dispose();
    const open = new Set(this.documents.map(({ path }) => path));
    if (!open.has(document.path)) this.watch.remove(document.path);
    this.diagnostics.closed(document.path, (path) => open.has(path));
  }

  /** Of the text that agents get, and only where the editor is known to hold that. */
  diagnosticsOf(document: OpenDocument): Diagnostics {
    const reported = this.diagnostics.of(document, this.abilities.answersSync);
    if (reported.state === "unavailable" || document.newerOnDisk()) return { diagnostics: [], state: "unavailable" };
    return this.barrier.synced ? reported : { diagnostics: [], state: "pending" };
  }

  /** Once for each buffer, until it is merged, saved or reloaded. */
  tellOfConflicts(): void {
    for (const document of this.documents) {
      if (document.isToldOfConflict) continue;
      const { dirty, diskChanged, gone } = document.diskStatus();
      if (!dirty || !diskChanged || gone) continue;
      document.isToldOfConflict = true;
      const remedy = this.abilities.reloads ? ":WaveScope merge" : "wavescope.merge";
      this.port.warn(`${basename(document.path)} changed on disk under unsaved edits: run ${remedy}`);
    }
  }

  /** Agents send calls in parallel, and an edit is good only for the version that it was worked out from. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.latestTurn.then(work);
    this.latestTurn = result.catch(() => {});
    return result;
  }

  applyEdits(document: OpenDocument, edits: TextEdit[], label: string): Promise<ApplyWorkspaceEditResult> {
    return this.changing(() => this.port.applyEdits(document, edits, label));
  }

  /** The change that comes back from `request` is ours, and says nothing about where the person is. */
  async changing<Result>(request: () => Promise<Result>): Promise<Result> {
    this.isApplyingEdit = true;
    try {
      const result = await request();
      await this.barrier.pass();
      return result;
    } finally {
      this.isApplyingEdit = false;
    }
  }

  follow({ via, target, position, selection, at }: TimedClue): void {
    if (via === "report") this.reportsCursor = true;
    const source = via === "report" || via === "command" ? "editor" : "inferred";
    if (source === "inferred" && (this.reportsCursor || this.isApplyingEdit)) return;
    const document = via === "command" ? this.documentNamed(target) : this.document(target);
    if (!document || (via === "hint" && document.cursor?.selection)) return;
    const place = via === "command" ? inUtf16Units(document, position) : position;
    this.move(document, { position: place, selection, source, at });
  }

  private move(document: OpenDocument, mark: CursorMark): void {
    const isActive = this.documents.every(({ focusedAt }) => focusedAt <= document.focusedAt);
    if (isActive && document.cursor && isSamePlace(document.cursor, mark)) {
      if (mark.source === "editor") document.cursor.source = "editor";
      return;
    }
    document.cursor = mark;
    document.focusedAt = Math.max(document.focusedAt, mark.at);
    document.touchedAt = Math.max(document.touchedAt, mark.at);
  }

  /** Helix names a buffer relative to its working directory, which `:cd` may have moved since it started us. */
  documentNamed(name: string): OpenDocument | undefined {
    const direct = this.document(
      pathOfUri(name) || this.byUri.has(name) ? name : pathToFileURL(resolve(this.cwd, name)).href,
    );
    const ending = `/${name.replaceAll("\\", "/").replace(/^(~\/|(\.\.?\/)+)/, "")}`;
    const alike = this.documents.filter(({ spelledPath }) => spelledPath?.replaceAll("\\", "/").endsWith(ending));
    return direct ?? alike.sort((a, b) => b.touchedAt - a.touchedAt)[0];
  }

  /** The round trip brings an editor's own save, and has it reload what it can. */
  private async diskChanged(): Promise<void> {
    if (!this.documents.some((document) => document.diskStatus().diskChanged)) return;
    await this.barrier.pass();
    // One that is at a prompt finds the request when it comes back.
    if (!this.barrier.synced) await this.roundTrip();
  }

  private async roundTrip(): Promise<void> {
    const behind = this.documents.filter((document) => {
      const { diskChanged, gone } = document.diskStatus();
      return diskChanged && !gone;
    });
    const reload = this.abilities.reloads ? behind : [];
    if (reload.some((document) => document.newerOnDisk())) this.barrier.expectWork();
    const report = await this.port.roundTrip({
      ...(reload.length > 0 && { reload: reload.map(({ uri }) => uri) }),
      ...(!this.hasReported && { first: true }),
    });
    if (report) this.takeReport(report);
    if (behind.length > 0 && !this.isApplyingEdit) this.tellOfConflicts();
  }

  private takeReport(report: SyncResult): void {
    this.hasReported = true;
    this.untracked = typeof report.untracked === "string" ? report.untracked.slice(0, 100) : undefined;
    if (report.beforeReload) {
      this.diagnostics.take(report.beforeReload);
      this.diagnostics.markReload();
    }
    this.diagnostics.take(report.diagnostics);
    if (!Array.isArray(report.modified)) return;
    const modified = new Set(report.modified.map((uri) => this.document(String(uri))));
    for (const document of this.byUri.values()) document.reportModified(modified.has(document));
  }
}

function inUtf16Units(document: OpenDocument, { line, character }: CursorMark["position"]): CursorMark["position"] {
  return { line, character: [...(document.lines[line] ?? "")].slice(0, character).join("").length };
}
