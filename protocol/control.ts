// What the command line asks of the daemon, as JSON-RPC requests on a `control` connection.

import type { SharedSettings } from "./config/settings.ts";
import type { Heat } from "./heatmap.ts";

export interface DaemonStatus {
  pid: number;
  version: string;
  uptimeSec: number;
  memoryMb: number;
  editors: { name: string; pid: number; root: string | null; openFiles: number; synced: boolean }[];
  agents: { name: string; root: string | null }[];
  workspaces: string[];
  logPath: string;
  /** The addresses that HTTP answers at. */
  http: string[];
  /** Why HTTP is off although the settings turn it on. */
  httpFailure?: string | undefined;
  settings: SharedSettings;
}

export interface ToolSummary {
  name: string;
  description: string;
  arguments: string[];
  /** It starts or needs something that ends with the client's connection. */
  needsLastingClient: boolean;
}

/** A prompt is submitted, or one of the agent's own tools is about to run or has run. */
export type HookMoment = "prompt" | "before" | "after";

/** An agent client's event, in no client's words. Paths are absolute, and need not name files. */
export interface HookEvent {
  moment: HookMoment;
  /** The client's id for the conversation, if it gives one. */
  session?: string | undefined;
  cwd: string;
  reads: string[];
  writes: string[];
}

/** Text for the model. A refusal stops the tool. */
export interface HookAnswer {
  context?: string | undefined;
  refusal?: string | undefined;
}

/** As in MCP, so that one client reads both. Its params are `{progress, total}`. */
export const PROGRESS_METHOD = "notifications/progress";

export interface ControlRequests {
  status: { params: Record<string, never>; result: DaemonStatus };
  /** `purge` ends the relays too. */
  stop: { params: { purge?: boolean }; result: { pid: number } };
  tools: { params: Record<string, never>; result: ToolSummary[] };
  /** `path` is absolute, or a URI. `source` asks for all that a page shows of a file. */
  heatmap: { params: { path: string; source?: boolean }; result: Heat };
  /** `answerBy` is a time as `Date.now()` gives it. Soon after that, the hook stops listening. */
  hook: { params: HookEvent & { answerBy: number }; result: HookAnswer };
  /** Keeps HTTP on until the connection closes. */
  serve: { params: { port?: number | undefined }; result: { url: string; root: string | null; warnings: string[] } };
}
