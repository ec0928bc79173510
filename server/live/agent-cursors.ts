import type { Range } from "vscode-languageserver";
import { timestamp } from "../../protocol/clock.ts";
import { UserError } from "../../protocol/errors.ts";
import { workTreeOf } from "../../protocol/workspace.ts";
import { belongsTo, isInside, repositoryOf } from "../files/paths.ts";
import type { Agent, AgentOptions } from "./agent.ts";
import type { CursorMark } from "./editors/cursor-mark.ts";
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
}

/** A file that someone is or was in. An editor that reports no cursor may have given no clue to it yet. */
interface Focus {
  path: string;
  at: number;
  mark: CursorMark | undefined;
}

/** The cursors that one agent may know of: the editors' within its workspace, and its own. The latest move wins. */
export class AgentCursors {
  private readonly own: Map<string, CursorMark> = new Map();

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
    this.own.delete(path);
    this.own.set(path, mark);
    this.relay.keep?.(KEPT_PREFIX + path, mark);
    for (const oldest of [...this.own.keys()].slice(0, -MAX_OWN_CURSORS)) {
      this.own.delete(oldest);
      this.relay.keep?.(KEPT_PREFIX + oldest, undefined);
    }
  }

  /** The real path of the file that was last moved in or opened. None is an error. */
  activeFile(): string {
    const { root } = this.agent;
    const active = this.focuses().find(({ path, mark }) => mark?.source === "agent" || isWithin(root, path));
    if (!active) throw this.noActiveFile(root);
    return active.path;
  }

  /** The latest cursor in the file at a real path, if there is any. */
  find(path: string): Cursor | undefined {
    const mark = this.focuses().find((focus) => focus.path === path && focus.mark)?.mark;
    return mark && cursorAt(path, mark);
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
    return !this.agent.live.isDeniedBuffer(document) && isWithin(root, document.path);
  }

  /** The latest first. */
  private focuses(): Focus[] {
    const { live } = this.agent;
    const inEditors = live.editors
      .held()
      .filter(({ document }) => document.focusedAt > 0 && !live.isDeniedBuffer(document))
      .map(({ document }) => ({ path: document.path, at: document.focusedAt, mark: document.cursor }));
    const own = [...this.own].map(([path, mark]) => ({ path, at: mark.at, mark }));
    return [...inEditors, ...own].sort((a, b) => b.at - a.at);
  }

  private noActiveFile(root: string | undefined): UserError {
    const tree = this.focuses()
      .map(({ path }) => workTreeOf(path))
      .find((other) => root !== undefined && other !== undefined && areRelated(root, other));
    if (tree !== undefined) {
      return new UserError(
        `No cursor is known in ${root}: the editor is in another work tree, ${tree}. Give a file there by its absolute path.`,
      );
    }
    return new UserError(
      `No cursor is known${root === undefined ? "" : ` in ${root}`}: no attached editor has a file open there. Name a file, or call update_cursor_position.`,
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
