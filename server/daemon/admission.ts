import type { Settings, SharedSettings } from "../../protocol/config/settings.ts";
import { loadSettings, warningsFor } from "../../protocol/config/settings-loader.ts";
import { UserError } from "../../protocol/errors.ts";
import type { Greeting } from "../../protocol/greeting.ts";
import { isRecord } from "../../protocol/json-rpc.ts";
import { workspaceOf } from "../../protocol/workspace.ts";
import type { Tool } from "../mcp/tool.ts";
import { toolsOf } from "../mcp/tools/all.ts";

/** What a client's flags, directory and environment come to. */
export interface Admission {
  root: string | undefined;
  settings: Settings;
  tools: readonly Tool[];
  warnings: string[];
}

export function parseGreeting(line: string): Greeting {
  const value: unknown = JSON.parse(line);
  const isGreeting =
    isRecord(value) &&
    ["lsp", "mcp", "control"].includes(value.role as string) &&
    Number.isInteger(value.pid) &&
    typeof value.cwd === "string" &&
    isRecord(value.flags) &&
    isRecord(value.environment);
  if (!isGreeting)
    throw new UserError("The first line was no greeting. Connect through `wavescope lsp` or `wavescope mcp`.");
  return value as unknown as Greeting;
}

/** Throws a `UserError` for a client whose flags or settings are wrong. */
export function admit(client: Pick<Greeting, "cwd" | "flags" | "environment">, shared: SharedSettings): Admission {
  const { cwd, flags, environment } = client;
  const loaded = loadSettings(flags.config, environment);
  const root = workspaceOf(cwd, flags.root);
  return { root, settings: loaded.settings, tools: toolsOf(flags.toolsets), warnings: warningsFor(loaded, shared) };
}
