// Before an agent's own tool writes.
import { type HookCall, remedyIfShadowed, unsavedBuffer } from "./hook-call.ts";

/** Unsaved work is guarded in any workspace, and in denied files too, since a refusal holds none of its text. */
export function refusalToWrite(call: HookCall, paths: string[]): string | undefined {
  const reasons = paths.flatMap((path) => {
    const buffer = unsavedBuffer(call, path);
    if (!buffer) return [];
    const remedy = call.agent.live.isDeniedBuffer(buffer)
      ? "It is on the deny list, so edit_buffer cannot change it: ask the user to save it."
      : (remedyIfShadowed(call, buffer) ??
        "Read it with zoom and change it with edit_buffer (file, old, new), or ask the user to save it.");
    return `${path} has unsaved edits in the user's editor, which a write to disk would lose. ${remedy}`;
  });
  return reasons.length > 0 ? [...reasons, "Nothing was changed."].join(" ") : undefined;
}
