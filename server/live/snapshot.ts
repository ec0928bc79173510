import type { Lines } from "../../protocol/lines.ts";
import type { Analysis } from "../zoom/analysis.ts";
import type { KnownFacts } from "./analysis/analyser.ts";

/** The words by which every text reply says that an editor did not answer. */
export const NOT_SYNCED: string = "not synced";

/** The `document` field of a reply. */
export interface DocumentInfo {
  source: "buffer" | "disk";
  dirty: boolean;
  version?: number;
  conflict?: true;
  /** The buffer's file was renamed or deleted. */
  gone?: true;
  /** An editor has the file open, and has not loaded this text. */
  editorOutdated?: true;
  notUtf8?: true;
  /** Absent for a buffer whose editor is not known to send every keystroke before it answers. */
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
  /** In a conflict, which lines each side changed, as `lines 3-5`: the user's in this text, the disk's in the file. */
  sides?: { user: string | undefined; disk: string | undefined } | undefined;
  analyse(known?: KnownFacts): Promise<Analysis>;
}
