import { TextDocument } from "vscode-languageserver-textdocument";
import { timestamp } from "../../../protocol/clock.ts";
import { digestLines, splitLines } from "../../../protocol/lines.ts";
import {
  baseKey,
  changedDocument,
  cursorClue,
  documentUri,
  openedDocument,
  type Restore,
  type TextChange,
  type TimedClue,
} from "../../../protocol/lsp-sync.ts";

/** Applying an edit to a long text takes milliseconds, which an agent's question right behind it should not wait for. */
const SETTLE_MS: number = 50;
/** Edits that never pause are applied all the same, once this many are waiting. */
const MAX_UNAPPLIED: number = 200;

interface Mirrored {
  document: TextDocument;
  unapplied: TextChange[];
  version: number;
  openedAt: number;
  touchedAt: number;
}

/** The editor's open documents and cursors, kept for a daemon that has to start again. */
export class Mirror {
  private readonly documents: Map<string, Mirrored> = new Map();
  /** The latest for each document, oldest first. */
  private readonly clues: Map<string, TimedClue> = new Map();
  private reportsCursor: boolean = false;
  private readonly pause: NodeJS.Timeout = setTimeout(() => this.settle(), SETTLE_MS).unref();
  private nextStep: NodeJS.Immediate | undefined;

  /** `kept` holds the digest of each document's base. */
  constructor(private readonly kept: Record<string, unknown>) {}

  observe(method: string, params: unknown): void {
    if (method === "textDocument/didOpen") this.open(params);
    else if (method === "textDocument/didChange") this.change(params);
    else if (method === "textDocument/didSave") this.save(documentUri(params) ?? "");
    else if (method === "textDocument/didClose") this.close(documentUri(params) ?? "");
    this.followCursor(method, params);
  }

  restore(): Restore {
    const documents = [...this.documents.values()].map((entry) => {
      const { document, version, openedAt, touchedAt } = entry;
      const { uri, languageId } = document;
      const base = this.kept[baseKey(uri)] as string | undefined;
      return { uri, languageId, text: textOf(entry), version, base, openedAt, touchedAt };
    });
    return { documents, clues: [...this.clues.values()] };
  }

  private open(params: unknown): void {
    const item = openedDocument(params);
    if (!item) return;
    const { uri, languageId, version, text } = item;
    const now = timestamp();
    this.close(uri);
    const document = TextDocument.create(uri, languageId, version, text);
    this.documents.set(keyOf(uri), { document, unapplied: [], version, openedAt: now, touchedAt: now });
  }

  private change(params: unknown): void {
    const change = changedDocument(params);
    const entry = change && this.documents.get(keyOf(change.uri));
    if (!entry) return;
    for (const each of change.changes) entry.unapplied.push(each);
    entry.version = change.version;
    entry.touchedAt = timestamp();
    clearImmediate(this.nextStep);
    if (entry.unapplied.length > MAX_UNAPPLIED) this.nextStep = setImmediate(() => this.settle());
    else this.pause.refresh();
  }

  /** The daemon sends the new base too, but may die before it can. */
  private save(uri: string): void {
    const entry = this.documents.get(keyOf(uri));
    if (entry) this.kept[baseKey(entry.document.uri)] = digestLines(splitLines(textOf(entry)));
  }

  private close(uri: string): void {
    const key = keyOf(uri);
    delete this.kept[baseKey(this.documents.get(key)?.document.uri ?? uri)];
    this.documents.delete(key);
    this.clues.delete(key);
  }

  /** One edit per turn of the loop, so that messages pass in between. */
  private settle(): void {
    const entry = [...this.documents.values()].find(({ unapplied }) => unapplied.length > 0);
    clearImmediate(this.nextStep);
    if (!entry) return;
    apply(entry, entry.unapplied.splice(0, 1));
    this.nextStep = setImmediate(() => this.settle());
  }

  private followCursor(method: string, params: unknown): void {
    const clue = cursorClue(method, params);
    if (clue?.via === "report") this.reportsCursor = true;
    if (!clue || (this.reportsCursor && clue.via !== "report" && clue.via !== "command")) return;
    const key = clue.via === "command" ? "command" : keyOf(clue.target);
    if (clue.via !== "command" && !this.documents.has(key)) return;
    if (clue.via === "hint" && this.clues.get(key)?.selection) return;
    const latest = [...this.clues.values()].at(-1);
    // A report of the same place is no move.
    if (latest && JSON.stringify(latest) === JSON.stringify({ ...clue, at: latest.at })) return;
    this.clues.delete(key);
    this.clues.set(key, { ...clue, at: timestamp() });
  }
}

function textOf(entry: Mirrored): string {
  apply(entry, entry.unapplied.splice(0));
  return entry.document.getText();
}

function apply({ document, version }: Mirrored, changes: TextChange[]): void {
  TextDocument.update(document, changes, version);
}

/** The same for every way of escaping one URI. */
function keyOf(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
