// What the command line asks of the daemon, as JSON-RPC requests on a `control` connection.

export interface DaemonStatus {
  pid: number;
  version: string;
  uptimeSec: number;
  memoryMb: number;
  editors: { name: string; pid: number; root: string | null; openFiles: number; synced: boolean }[];
  agents: { name: string; root: string | null }[];
  workspaces: string[];
  logPath: string;
}

export interface ControlRequests {
  status: { params: Record<string, never>; result: DaemonStatus };
  /** `purge` ends the relays too. */
  stop: { params: { purge?: boolean }; result: { pid: number } };
}
