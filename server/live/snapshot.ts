import type { Lines } from "../../protocol/lines.ts";
import type { Analysis } from "../zoom/analysis.ts";

/** The words by which every text reply says that an editor did not answer. */
export const NOT_SYNCED: string = "not synced";

/** The `document` field of a reply. */
export interface DocumentInfo {
  source: "buffer" | "disk";
  dirty: boolean;
  version?: number;
  conflict?: true;
  synced?: boolean;
  note?: string;
}

/** One version of a file as an agent should see it. Later edits leave it as it is. */
export interface Snapshot {
  /** The real path. */
  path: string;
  lines: Lines;
  document: DocumentInfo;
  /** What the disk holds under a dirty buffer: no lines for a file that was never saved. */
  savedLines?: Lines;
  analyse(): Promise<Analysis>;
}
