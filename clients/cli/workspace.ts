import type { ClientFlags } from "../../protocol/greeting.ts";
import { workspaceOf } from "../../protocol/workspace.ts";

/** The workspace that the daemon would give this command. */
export function ownWorkspace({ root }: ClientFlags): string | undefined {
  return workspaceOf(process.cwd(), root);
}
