import { LRUCache } from "lru-cache";
import type { Range } from "vscode-languageserver";
import { timestamp } from "../../protocol/clock.ts";
import { UserError } from "../../protocol/errors.ts";
import { workTreeOf } from "../../protocol/workspace.ts";
import { belongsTo, isInside, repositoryOf } from "../files/paths.ts";
import type { Agent, AgentOptions } from "./agent.ts";
import type { CursorMark } from "./editors/cursor-mark.ts";
import type { Editor } from "./editors/editor.ts";
import type { OpenDocument } from "./editors/open-document.ts";

const MAX_OWN_CURSORS: number = 100;
const KEPT_PREFIX: string = "cursor ";

/** 0-based, in UTF-16 units. It may lie past the end of a text that has shrunk since. */
export interface Cursor {
  path: string;
  line: number;
  column: number;
  source: CursorMark["source"];
  ageMs: number;
  /** Its end is exclusive. */
  selection?: Range | undefined;
  /** A sentence, if the person has left this file for a buffer that the agent does not see. */
  untracked?: string | undefined;
}

/** A file that someone is or was in. An editor that reports no cursor may have given no clue to it yet. */
interface Focus {
  path: string;
  at: number;
  /** None for the agent's own cursor. */
  document?: OpenDocument;
  mark: CursorMark | undefined;
}

/** The cursors that one agent may know of: the editors' within its workspace, and its own. The latest move wins. */
export class AgentCursors {
  private readonly own: LRUCache<string, CursorMark> = new LRUCache({
    max: MAX_OWN_CURSORS,
    noDisposeOnSet: true,
    dispose: (_, path) => this.relay.keep?.(KEPT_PREFIX + path, undefined),
  });

  constructor(
    private readonly agent: Agent,
    private readonly relay: Pick<AgentOptions, "kept" | "keep">,
  ) {
    for (const [key, mark] of Object.entries(relay.kept ?? {})) {
      if (key.startsWith(KEPT_PREFIX)) this.own.set(key.slice(KEPT_PREFIX.length), mark as CursorMark);
    }
  }

  /** Sets this agent's own cursor, which no other agent sees. */
  set(path: string, line: number, column: number): void {
    const mark: CursorMark = { position: { line, character: column }, source: "agent", at: timestamp() };
    this.own.set(path, mark);
    this.relay.keep?.(KEPT_PREFIX + path, mark);
  }

  /** The real path of the file that was last moved in or opened. None is an error, which ends in `advice`. */
  activeFile(advice: string = "Name a file, or call update_cursor_position."): string {
    const { root } = this.agent;
    const active = this.focuses().find(({ document }) => !document || this.maySee(document, root));
    if (!active) throw this.noActiveFile(root, advice);
    return active.path;
  }

  /** The latest cursor in the file at a real path, if there is any. */
  find(path: string): Cursor | undefined {
    const focus = this.focuses().find((one) => one.path === path && one.mark);
    if (!focus?.mark) return undefined;
    const { document, mark } = focus;
    const editor = document && this.editorOf(document);
    return {
      ...cursorAt(path, document?.cursorForAgents() ?? mark),
      untracked: editor && this.untrackedIn(editor, path),
    };
  }

  ownFiles(): string[] {
    return [...this.own.rkeys()];
  }

  /** A sentence, if `path` is the last of an editor's buffers that this agent sees, and the person has left it. */
  untrackedIn(editor: Editor, path: string): string | undefined {
    const { root, live } = this.agent;
    const visited = editor.documents.filter(({ focusedAt }) => focusedAt > 0).sort((a, b) => b.focusedAt - a.focusedAt);
    const [active] = visited;
    if (!active || (active.path === path && editor.untracked === undefined)) return undefined;
    if (visited.find((document) => this.maySee(document, root))?.path !== path) return undefined;
    const place = editor.untracked ?? (live.isDeniedBuffer(active) ? "a denied buffer" : "another workspace's file");
    return `The user is in ${place}, which is not tracked; this is the last file that was.`;
  }

  /** The URI of an unnamed buffer stands for its path. */
  requireUnnamed(uri: string): string {
    const held = this.agent.live.editors.holderOf(uri);
    if (held && this.maySee(held.document, this.agent.root)) return uri;
    throw new UserError(`${uri} is no open buffer in this workspace. get_editor_state lists those that are.`);
  }

  require(path: string = this.activeFile()): Cursor {
    const cursor = this.find(path);
    if (cursor) return cursor;
    throw new UserError(
      `No cursor is known in ${path}. Move or type there in an editor, or call update_cursor_position.`,
    );
  }

  /** Whether this agent may learn of a buffer without naming it. */
  maySee(document: OpenDocument, root: string | undefined): boolean {
    if (!document.isUnnamed) return !this.agent.live.isDeniedBuffer(document) && isWithin(root, document.path);
    // It belongs where its editor works.
    const home = this.editorOf(document)?.root;
    return root === undefined || (home !== undefined && belongsTo(root, home));
  }

  private editorOf(document: OpenDocument): Editor | undefined {
    return this.agent.live.editors.all.find((editor) => editor.document(document.uri) === document);
  }

  /** The latest first. */
  private focuses(): Focus[] {
    const { live } = this.agent;
    const inEditors = live.editors
      .heldOrUnnamed()
      .filter(({ document }) => document.focusedAt > 0 && !live.isDeniedBuffer(document))
      .map(({ document }) => ({ path: document.path, at: document.focusedAt, document, mark: document.cursor }));
    const own = [...this.own].map(([path, mark]) => ({ path, at: mark.at, mark }));
    return [...inEditors, ...own].sort((a, b) => b.at - a.at);
  }

  private noActiveFile(root: string | undefined, advice: string): UserError {
    const tree = this.focuses()
      .filter(({ document }) => !document?.isUnnamed)
      .map(({ path }) => workTreeOf(path))
      .find((other) => root !== undefined && other !== undefined && areRelated(root, other));
    if (tree !== undefined) {
      return new UserError(
        `No cursor is known in ${root}: the editor is in another work tree, ${tree}. Give a file there by its absolute path.`,
      );
    }
    const untracked = this.agent.live.editors.all.find((editor) => editor.root === root)?.untracked;
    if (untracked !== undefined) {
      return new UserError(`No cursor is known: the user is in ${untracked}, which is not tracked. Name a file.`);
    }
    return new UserError(
      `No cursor is known${root === undefined ? "" : ` in ${root}`}: no attached editor has a file open there. ${advice}`,
    );
  }
}

export function cursorAt(path: string, { position, selection, source, at }: CursorMark): Cursor {
  const ageMs = Math.max(0, Math.round(Date.now() - at));
  return { path, line: position.line, column: position.character, source, ageMs, selection };
}

function isWithin(root: string | undefined, path: string): boolean {
  return root === undefined || belongsTo(root, path);
}

/** Another work tree of the workspace's repository, or one nested in it such as a submodule. */
function areRelated(root: string, tree: string): boolean {
  const own = workTreeOf(root);
  return own !== undefined && own !== tree && (isInside(root, tree) || repositoryOf(own) === repositoryOf(tree));
}
