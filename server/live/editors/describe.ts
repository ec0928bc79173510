import type { Range } from "vscode-languageserver";
import { showLine } from "../../text/shortening.ts";
import { enclosing } from "../../zoom/outline.ts";
import type { Agent } from "../agent.ts";
import { type Cursor, cursorAt } from "../agent-cursors.ts";
import type { Editor } from "./editor.ts";
import type { OpenDocument } from "./open-document.ts";

interface Place {
  line: number;
  column: number;
}

/** 1-based and inclusive throughout. */
interface EditorState {
  name: string;
  synced?: false;
  active: ActiveState | null;
  open: { file: string; dirty: boolean }[];
}

interface ActiveState {
  file: string;
  /** Null until an editor that reports no cursor has given a clue to it. */
  cursor: (Place & Pick<Cursor, "source" | "ageMs">) | null;
  scope: string[];
  selection?: { range: { start: Place; end: Place }; text: string };
}

/** The editors that work in an agent's workspace, with only what lies in it and is not denied. */
export function describeEditors(agent: Agent): Promise<EditorState[]> {
  const { root } = agent;
  const states = agent.live.editors.all.flatMap((editor) => {
    const visible = editor.documents.filter((document) => agent.cursors.maySee(document, root));
    return visible.length > 0 || editor.root === root ? [describeEditor(editor, visible)] : [];
  });
  return Promise.all(states);
}

async function describeEditor(editor: Editor, visible: OpenDocument[]): Promise<EditorState> {
  visible.sort((a, b) => b.focusedAt - a.focusedAt);
  const open = visible.map((document) => ({ file: document.path, dirty: document.diskStatus().dirty }));
  const active = visible[0] ? await describeActive(visible[0]) : null;
  return { name: editor.name, ...(!editor.barrier.synced && { synced: false }), active, open };
}

async function describeActive(document: OpenDocument): Promise<ActiveState> {
  const file = document.path;
  if (!document.cursor) return { file, cursor: null, scope: [] };
  const { line, column, source, ageMs, selection } = cursorAt(file, document.cursor);
  const selected = selection && describeSelection(document, selection);
  // A buffer too large to analyse still has a cursor.
  const scope = await document.analyse().then(
    ({ facts }) => enclosing(facts, line).map(({ label }) => label),
    () => [],
  );
  return {
    file,
    cursor: { line: line + 1, column: column + 1, source, ageMs },
    scope,
    ...(selected && { selection: selected }),
  };
}

function describeSelection(document: OpenDocument, selection: Range): ActiveState["selection"] {
  const text = document.text.textOf(selection);
  if (text === "") return undefined;
  const start = { line: selection.start.line + 1, column: selection.start.character + 1 };
  // The line break that ends a selection of whole lines belongs to the last of them.
  const rows = text.replace(/\n$/, "").split("\n");
  const column = (rows.length === 1 ? selection.start.character : 0) + rows.at(-1)!.length;
  const end = { line: start.line + rows.length - 1, column: Math.max(1, column) };
  return { range: { start, end }, text: text.replace(/[^\n]+/g, (row) => showLine(row)) };
}
