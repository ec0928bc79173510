import { setTimeout as sleep } from "node:timers/promises";
import { isStillPresent } from "../../../protocol/config/presence.ts";
import type { Editor } from "./editor.ts";
import type { OpenDocument } from "./open-document.ts";

/** How long a new daemon holds answers for the editors of the one before it. */
const RESTORE_WAIT_MS: number = 2000;
const RESTORE_POLL_MS: number = 5;

interface HeldDocument {
  editor: Editor;
  document: OpenDocument;
}

/** Every attached editor. */
export class Editors {
  private readonly attached: Set<Editor> = new Set();
  /** The relays that were alive at the start and have not yet brought their editor back. */
  private readonly awaited: Set<number>;
  private readonly awaitedUntil: number = performance.now() + RESTORE_WAIT_MS;

  constructor(presentRelays: readonly number[]) {
    this.awaited = new Set(presentRelays);
  }

  /** The most recently active first. */
  get all(): Editor[] {
    return [...this.attached].sort((a, b) => b.activeAt - a.activeAt);
  }

  attach(editor: Editor): void {
    this.attached.add(editor);
  }

  /** The editor has everything back that it had in the daemon before. */
  stopAwaiting(editor: Editor): void {
    this.awaited.delete(editor.pid);
  }

  detach(editor: Editor): void {
    this.attached.delete(editor);
    for (const document of editor.documents) editor.close(document);
  }

  /** The freshness barrier: afterwards, every editor that answers has told us all that it did before. */
  async sync(): Promise<void> {
    while (this.isAwaitingSome() && performance.now() < this.awaitedUntil) await sleep(RESTORE_POLL_MS);
    await Promise.all([...this.attached].map((editor) => editor.barrier.pass()));
  }

  /** False if an editor that may know better about this file or folder has not answered. */
  isSynced(path: string | undefined): boolean {
    if (this.awaited.size > 0) return false;
    return [...this.attached].every(
      (editor) => editor.barrier.synced || (path !== undefined && !editor.concerns(path)),
    );
  }

  /** Every buffer that is a file. */
  held(): HeldDocument[] {
    return [...this.attached].flatMap((editor) =>
      editor.documents.filter(({ spelledPath }) => spelledPath !== undefined).map((document) => ({ editor, document })),
    );
  }

  /** The buffer for a real path in the editor that was last active in it. */
  holderOf(path: string): HeldDocument | undefined {
    return this.held()
      .filter(({ document }) => document.path === path)
      .sort((a, b) => b.document.touchedAt - a.document.touchedAt)[0];
  }

  private isAwaitingSome(): boolean {
    for (const pid of this.awaited) if (!isStillPresent(pid)) this.awaited.delete(pid);
    return this.awaited.size > 0;
  }
}
