import * as z from "zod";
import { editBuffer, showInEditor } from "../../live/editors/actions.ts";
import { describeEditors } from "../../live/editors/describe.ts";
import { defineTool, type Tool } from "../tool.ts";

const NO_EDITOR_HINT: string =
  "No editor is attached in this workspace. Run `wavescope setup --editors nvim,helix`, or add `wavescope lsp` to any editor as a language server, then open a file here.";

const MAX_CHANGED_DIAGNOSTICS: number = 20;

export const editorTools: Tool[] = [
  defineTool({
    name: "get_editor_state",
    toolsets: ["editor", "core", "agent"],
    description:
      "What the user has open: each editor's active file, cursor, enclosing declarations, selected text, which files have unsaved edits, and its language servers' diagnostics. The most recently active first. Lines and columns are 1-based.",
    input: z.object({}),
    effect: "read",
    async run(_args, { agent }) {
      const editors = await describeEditors(agent);
      return editors.length > 0 ? { editors } : { editors, hint: NO_EDITOR_HINT };
    },
  }),
  defineTool({
    name: "show_in_editor",
    toolsets: ["editor", "core", "agent"],
    description: "Open a file in the user's editor at a line or range, to point something out. Lines are 1-based.",
    input: z.object({
      file: z.string().min(1),
      line: z.int().min(1).default(1),
      endLine: z.int().min(1).optional(),
    }),
    effect: "write",
    async run({ file, line, endLine }, { agent }) {
      await showInEditor(agent, file, line, endLine);
      return { acknowledged: true };
    },
  }),
  defineTool({
    name: "edit_buffer",
    alwaysLoad: true,
    toolsets: ["editor", "core", "agent"],
    description:
      "Replace the one occurrence of `old` with `new` in a file that is open in the user's editor, as one undo step, without saving. Use it instead of writing to disk when a file has unsaved edits. Returns the 1-based line, and the errors that the edit added and removed.",
    input: z.object({
      file: z.string().min(1),
      old: z.string().describe("Exact text that occurs once in the buffer"),
      new: z.string(),
    }),
    effect: "write",
    async run(edit, { agent, signal }) {
      const { line, change } = await editBuffer(agent, edit, signal);
      const [added, removed] = [change.added, change.removed].map((list) => list.slice(0, MAX_CHANGED_DIAGNOSTICS));
      const omitted = change.added.length + change.removed.length - added!.length - removed!.length;
      return {
        applied: true,
        line,
        document: agent.read(edit.file).document,
        ...(change.state !== "unavailable" && { diagnostics: { added, removed }, diagnosticsState: change.state }),
        ...(omitted > 0 && { diagnosticsOmitted: omitted }),
      };
    },
  }),
];
