import { setTimeout as sleep } from "node:timers/promises";
import { isStillPresent } from "../../../protocol/config/presence.ts";
import type { Editor } from "./editor.ts";
import type { OpenDocument } from "./open-document.ts";

/** How long a new daemon holds answers for the editors of the one before it. */
const RESTORE_WAIT_MS: number = 2000;
const RESTORE_POLL_MS: number = 5;
/** An editor that waits for a pause sends nothing while the typing goes on, so silence soon after a change proves little. */
const TYPING_MS: number = 10_000;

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
    editor.port.pool.release(editor.port);
  }

  /**
   * The freshness barrier: afterwards, every editor that answers has told us all that it did before.
   * Given files or folders, it leaves out the editors that work elsewhere.
   */
  async sync(places?: readonly string[]): Promise<void> {
    while (this.isAwaitingSome() && performance.now() < this.awaitedUntil) await sleep(RESTORE_POLL_MS);
    await Promise.all(this.concerning(places).map((editor) => editor.barrier.pass()));
  }

  /** False if an editor that may know better about these files or folders has not answered, or holds changes back. */
  isSynced(places: string | readonly string[] | undefined): boolean {
    if (this.awaited.size > 0) return false;
    const concerned = this.concerning(typeof places === "string" ? [places] : places);
    return concerned.every(
      (editor) => editor.barrier.synced && !(editor.abilities.sends === "when idle" && mayBeTyping(editor)),
    );
  }

  /** An editor in recent use whose answer to a round trip does not prove that it has sent all its keystrokes. */
  mayHoldKeystrokes(places: readonly string[] | undefined): Editor | undefined {
    return this.concerning(places).find((editor) => editor.abilities.sends !== "promptly" && mayBeTyping(editor));
  }

  /** Every buffer that is a file. */
  held(): HeldDocument[] {
    return [...this.attached].flatMap((editor) =>
      editor.documents.filter(({ spelledPath }) => spelledPath !== undefined).map((document) => ({ editor, document })),
    );
  }

  /** Those, and the ones that have no name yet. */
  heldOrUnnamed(): HeldDocument[] {
    return [...this.attached].flatMap((editor) =>
      editor.documents
        .filter(({ spelledPath, isUnnamed }) => spelledPath !== undefined || isUnnamed)
        .map((document) => ({ editor, document })),
    );
  }

  /** The buffer for a real path in the editor that was last active in it. An unnamed buffer's path is its URI. */
  holderOf(path: string): HeldDocument | undefined {
    return this.heldOrUnnamed()
      .filter(({ document }) => document.path === path)
      .sort((a, b) => b.document.touchedAt - a.document.touchedAt)[0];
  }

  private concerning(places: readonly string[] | undefined): Editor[] {
    return [...this.attached].filter((editor) => places?.some((place) => editor.concerns(place)) ?? true);
  }

  private isAwaitingSome(): boolean {
    for (const pid of this.awaited) if (!isStillPresent(pid)) this.awaited.delete(pid);
    return this.awaited.size > 0;
  }
}

function mayBeTyping(editor: Editor): boolean {
  return editor.documents.length > 0 && Date.now() - editor.activeAt < TYPING_MS;
}
