// What each client calls its events and tools.
import type { HookMoment } from "../../../protocol/control.ts";

/** What the argument `key` of a tool holds: a file that it reads or writes, a shell command, or a patch. */
export interface ToolUse {
  holds: "read" | "written" | "command" | "patch";
  key: string;
  /** The argument that names the folder to run in. */
  folderKey?: string;
}

export interface Dialect {
  events: Record<HookMoment, string>;
  tools: Record<string, ToolUse>;
  /** When the client takes context for a read. */
  readMoment: "before" | "after";
  refusal(reason: string): object;
}

const USUAL_EVENTS: Dialect["events"] = { prompt: "UserPromptSubmit", before: "PreToolUse", after: "PostToolUse" };

const usualRefusal = (reason: string): object => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
});
const plainRefusal = (reason: string): object => ({ decision: "deny", reason });

export const DIALECTS = {
  claude: {
    events: USUAL_EVENTS,
    tools: {
      Read: { holds: "read", key: "file_path" },
      Edit: { holds: "written", key: "file_path" },
      MultiEdit: { holds: "written", key: "file_path" },
      Write: { holds: "written", key: "file_path" },
      NotebookEdit: { holds: "written", key: "notebook_path" },
      Bash: { holds: "command", key: "command" },
    },
    readMoment: "before",
    refusal: usualRefusal,
  },
  codex: {
    events: USUAL_EVENTS,
    tools: {
      apply_patch: { holds: "patch", key: "command" },
      Bash: { holds: "command", key: "command", folderKey: "workdir" },
    },
    readMoment: "before",
    refusal: usualRefusal,
  },
  gemini: {
    events: { prompt: "BeforeAgent", before: "BeforeTool", after: "AfterTool" },
    tools: {
      read_file: { holds: "read", key: "file_path" },
      read_many_files: { holds: "read", key: "include" },
      replace: { holds: "written", key: "file_path" },
      write_file: { holds: "written", key: "file_path" },
      run_shell_command: { holds: "command", key: "command", folderKey: "dir_path" },
    },
    readMoment: "after",
    refusal: plainRefusal,
  },
  // opencode calls a module, not a command. The one that `setup` writes sends events in the others' shape.
  opencode: {
    events: { prompt: "chat.message", before: "tool.execute.before", after: "tool.execute.after" },
    tools: {
      read: { holds: "read", key: "filePath" },
      edit: { holds: "written", key: "filePath" },
      multiedit: { holds: "written", key: "filePath" },
      write: { holds: "written", key: "filePath" },
      apply_patch: { holds: "patch", key: "patchText" },
      bash: { holds: "command", key: "command", folderKey: "workdir" },
    },
    readMoment: "after",
    refusal: plainRefusal,
  },
} satisfies Record<string, Dialect>;

export type HookClient = keyof typeof DIALECTS;

export function isHookClient(name: string | undefined): name is HookClient {
  return name !== undefined && Object.hasOwn(DIALECTS, name);
}

/** The tools that the hook has something to say about at a moment. Any other call would start it for nothing. */
export function toolsAt({ tools, readMoment }: Dialect, moment: "before" | "after"): string[] {
  return Object.keys(tools).filter((name) => tools[name]!.holds !== "read" || moment === readMoment);
}
