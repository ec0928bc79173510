// After an agent's own tool has written: what the agent should know of the result.
import { afterDiskWrite, type Diagnostic } from "../../live/diagnostics.ts";
import { shorten } from "../../text/shortening.ts";
import { counted } from "../../zoom/text.ts";
import { type HookCall, maySee, timeLeft, unsavedBuffer } from "./hook-call.ts";
import { notUpdatedRows } from "./not-updated.ts";

const MAX_ERRORS: number = 10;
const MAX_MESSAGE_LENGTH: number = 300;

/** `paths` are real. No rows means that there is nothing to say. */
export async function describeWritten(call: HookCall, paths: string[]): Promise<string[]> {
  // The person may have begun to type since the write was let through.
  const overtaken = paths.filter((path) => unsavedBuffer(call, path)?.diskStatus().diskChanged);
  return [
    ...overtaken.map((path) => `${path} has unsaved edits in the user's editor, which lack this write. Tell the user.`),
    ...(await Promise.all([notUpdatedRows(call, paths), newErrorRows(call, paths)])).flat(),
  ];
}

async function newErrorRows(call: HookCall, paths: string[]): Promise<string[]> {
  const open = call.agent.live.editors.held().map(({ document }) => document);
  const written = open.find((document) => paths.includes(document.path) && maySee(call, document));
  if (!written) return [];
  // One file stands for all of a patch: the change covers every open file.
  const { added, state } = await afterDiskWrite(call.agent, written.path, timeLeft(call));
  const errors = added.filter(({ severity }) => severity === "error");
  if (errors.length === 0) {
    return state === "pending"
      ? ["The editor is still checking this edit; get_editor_state will have its errors."]
      : [];
  }
  const rest = errors.length > MAX_ERRORS ? ["get_editor_state has the rest."] : [];
  const heading = `After this edit, the editor reports ${counted(errors.length, "new error")}:`;
  return [heading, ...errors.slice(0, MAX_ERRORS).map(errorRow), ...rest];
}

function errorRow({ file, line, column, message, source }: Diagnostic): string {
  return `${file}:${line}:${column} ${shorten(message, MAX_MESSAGE_LENGTH)}${source && ` (${source})`}`;
}
