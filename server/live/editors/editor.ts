import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ApplyWorkspaceEditResult, Range, TextDocumentItem, TextEdit } from "vscode-languageserver";
import { timestamp } from "../../../protocol/clock.ts";
import { realPath } from "../../../protocol/files.ts";
import type { SyncResult, TextChange, TimedClue } from "../../../protocol/lsp-sync.ts";
import { isInside, pathOfUri } from "../../files/paths.ts";
import { commonStart, sameLines } from "../../text/compare.ts";
import { Barrier } from "./barrier.ts";
import { type CursorMark, carriedOver, isSamePlace } from "./cursor-mark.ts";
import { type DocumentHost, OpenDocument } from "./open-document.ts";

/** What the live state needs from an editor's connection. */
export interface EditorPort extends DocumentHost {
  /** Resolves once the editor has answered anything at all, or has left. */
  roundTrip(): Promise<SyncResult | undefined>;
  showDocument(uri: string, selection: Range): Promise<boolean>;
  applyEdit(document: OpenDocument, edit: TextEdit): Promise<ApplyWorkspaceEditResult>;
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
  readonly barrier: Barrier = new Barrier(async () => this.takeReport(await this.port.roundTrip()));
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
    if (root === undefined || isInside(root, path) || isInside(path, root)) return true;
    return this.documents.some((document) => isInside(path, document.path));
  }

  open(item: TextDocumentItem, at: number, keptBase?: string): OpenDocument {
    this.byUri.get(item.uri)?.dispose();
    const document = new OpenDocument(item, this.port, keptBase);
    this.byUri.set(item.uri, document);
    document.touchedAt = at;
    // An editor that reports its cursor also loads buffers that nobody is looking at.
    if (!this.reportsCursor) document.focusedAt = at;
    return document;
  }

  edit(document: OpenDocument, changes: readonly TextChange[], version: number): void {
    const before = changes.at(-1)?.range ? undefined : document.lines;
    document.edit(changes, version);
    document.touchedAt = timestamp();
    // An editor that reports no cursor will not say where an agent's edit has pushed it.
    if (this.isApplyingEdit && !this.reportsCursor) document.cursor &&= changes.reduce(carriedOver, document.cursor);
    // A whole new text puts the cursor at its first difference, if it has one.
    if (!before || sameLines(before, document.lines)) return;
    const position = { line: commonStart(before, document.lines), character: 0 };
    this.follow({ via: "edit", target: document.uri, position, at: document.touchedAt });
  }

  close(document: OpenDocument): void {
    this.byUri.delete(document.uri);
    document.dispose();
  }

  /** Agents send calls in parallel, and an edit is good only for the version that it was worked out from. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.latestTurn.then(work);
    this.latestTurn = result.catch(() => {});
    return result;
  }

  async applyEdit(document: OpenDocument, edit: TextEdit): Promise<ApplyWorkspaceEditResult> {
    // The change that comes back is an agent's, and says nothing about where the person is.
    this.isApplyingEdit = true;
    try {
      const result = await this.port.applyEdit(document, edit);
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
    if (!document) return;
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
    const direct = this.document(pathOfUri(name) ? name : pathToFileURL(resolve(this.cwd, name)).href);
    const ending = `/${name.replaceAll("\\", "/").replace(/^(~\/|(\.\.?\/)+)/, "")}`;
    const alike = this.documents.filter(({ spelledPath }) => spelledPath?.replaceAll("\\", "/").endsWith(ending));
    return direct ?? alike.sort((a, b) => b.touchedAt - a.touchedAt)[0];
  }

  private takeReport(report: SyncResult | undefined): void {
    if (!Array.isArray(report?.modified)) return;
    const modified = new Set(report.modified.map((uri) => this.document(String(uri))));
    for (const document of this.byUri.values()) document.reportModified(modified.has(document));
  }
}

function inUtf16Units(document: OpenDocument, { line, character }: CursorMark["position"]): CursorMark["position"] {
  return { line, character: [...(document.lines[line] ?? "")].slice(0, character).join("").length };
}
