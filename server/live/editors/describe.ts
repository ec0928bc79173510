import type { Range } from "vscode-languageserver";
import { showLine } from "../../text/shortening.ts";
import { enclosing } from "../../zoom/outline.ts";
import type { Agent } from "../agent.ts";
import { type Cursor, cursorAt } from "../agent-cursors.ts";
import { type Diagnostic, type DiagnosticsState, diagnosticsIn } from "../diagnostics.ts";
import type { Editor } from "./editor.ts";
import { EditorText } from "./editor-text.ts";
import type { OpenDocument } from "./open-document.ts";

const MAX_DIAGNOSTICS: number = 50;

interface Place {
  line: number;
  column: number;
}

/** 1-based and inclusive throughout. */
interface EditorState {
  name: string;
  synced?: false;
  active: ActiveState | null;
  open: { file: string; dirty: boolean; conflict?: true; gone?: true; editorOutdated?: true }[];
  diagnostics: Diagnostic[];
  diagnosticsState: DiagnosticsState;
  diagnosticsOmitted?: number;
  note?: string;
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
    return visible.length > 0 || editor.root === root ? [describeEditor(agent, editor, visible)] : [];
  });
  return Promise.all(states);
}

async function describeEditor(agent: Agent, editor: Editor, visible: OpenDocument[]): Promise<EditorState> {
  visible.sort((a, b) => b.focusedAt - a.focusedAt);
  const open = visible.map(describeOpen);
  const { diagnostics, state } = diagnosticsIn(editor, visible);
  const note = visible[0]
    ? agent.cursors.untrackedIn(editor, visible[0].path)
    : editor.untracked && `The user is in ${editor.untracked}, which is not tracked.`;
  return {
    name: editor.name,
    ...(!editor.barrier.synced && { synced: false }),
    active: visible[0] ? await describeActive(agent, visible[0]) : null,
    open,
    diagnostics: diagnostics.slice(0, MAX_DIAGNOSTICS),
    diagnosticsState: state,
    ...(diagnostics.length > MAX_DIAGNOSTICS && { diagnosticsOmitted: diagnostics.length - MAX_DIAGNOSTICS }),
    ...(note && { note }),
  };
}

function describeOpen(document: OpenDocument): EditorState["open"][number] {
  const { dirty, diskChanged, gone } = document.diskStatus();
  const onDisk = gone ? { gone } : diskChanged && (dirty ? { conflict: dirty } : { editorOutdated: diskChanged });
  return { file: document.path, dirty, ...onDisk };
}

async function describeActive(agent: Agent, document: OpenDocument): Promise<ActiveState> {
  const file = document.path;
  const mark = document.cursorForAgents();
  if (!mark) return { file, cursor: null, scope: [] };
  const { line, column, source, ageMs, selection } = cursorAt(file, mark);
  const newer = document.newerOnDisk();
  const selected =
    selection && describeSelection(newer ? new EditorText(`${newer.join("\n")}\n`) : document.text, selection);
  // A buffer too large to analyse still has a cursor.
  const scope = await (newer ? agent.live.read(file) : document).analyse().then(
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

function describeSelection(whole: EditorText, selection: Range): ActiveState["selection"] {
  const text = whole.textOf(selection);
  if (text === "") return undefined;
  const start = { line: selection.start.line + 1, column: selection.start.character + 1 };
  // The line break that ends a selection of whole lines belongs to the last of them.
  const rows = text.replace(/\n$/, "").split("\n");
  const column = (rows.length === 1 ? selection.start.character : 0) + rows.at(-1)!.length;
  const end = { line: start.line + rows.length - 1, column: Math.max(1, column) };
  return { range: { start, end }, text: text.replace(/[^\n]+/g, (row) => showLine(row)) };
}
