import type { Lines } from "../../protocol/lines.ts";
import type { Facts } from "../syntax/facts.ts";
import type { FileSummary } from "../syntax/usage/summary.ts";
import type { Hunk } from "../text/line-diff.ts";

/** One side of a changed file. Code has facts and a summary, unless it lies outside the path under review. */
export interface Version {
  readonly file: string;
  readonly lines: Lines;
  readonly facts?: Facts | undefined;
  readonly summary?: FileSummary | undefined;
}

export interface FileChange {
  /** Where it is now, or was before it was deleted. */
  readonly file: string;
  /** A file that was not read has neither side. */
  readonly before?: Version | undefined;
  readonly after?: Version | undefined;
  readonly hunks: readonly Hunk[];
  /** Such as `unsaved`, `binary` or `denied`. */
  readonly marks: readonly string[];
}

/** Starts the mark of a file that a merge has left unresolved. */
export const CONFLICT: string = "conflict";

export type Status = "added" | "removed" | "modified" | "renamed" | "moved";

/** A review as plain data. Every list has the riskiest first, and lines are 1-based. */
export interface Findings {
  readonly files: FileFinding[];
  readonly stale: StaleGroup[];
  readonly declarations: DeclarationFinding[];
  readonly tests: TestFindings;
}

export interface FileFinding {
  readonly file: string;
  readonly marks: readonly string[];
  readonly added: number;
  readonly removed: number;
  /** Each as rows of text. Only as many are made as a reply could hold. */
  readonly hunks: string[][];
  readonly hunkCount: number;
}

/** The uses that one change left behind. */
export interface StaleGroup {
  readonly name: string;
  /** As in `was removed`. */
  readonly cause: string;
  readonly uses: StaleUse[];
}

export interface StaleUse {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  /** Either it may be a use of something else, or it may still be right. */
  readonly isPossible: boolean;
  /** As in `lacks force`. */
  readonly fault?: string | undefined;
}

export interface DeclarationFinding {
  readonly status: Status;
  readonly name: string;
  readonly file: string;
  /** For a removed one, where it was. */
  readonly line: number;
  readonly endLine: number;
  /** What it was called, or where it was. */
  readonly origin?: string | undefined;
  readonly signatureBefore?: string | undefined;
  readonly signatureAfter?: string | undefined;
  readonly changedLines: readonly number[];
  /** The members that came or went with it. */
  readonly members: readonly string[];
  readonly callers?: number | undefined;
  /** Where source that is no test calls it, if its signature changed. */
  readonly calledAt: readonly { readonly file: string; readonly line: number }[];
  readonly remarks: readonly string[];
  readonly risk: number;
}

export interface TestFindings {
  readonly likeliest: { readonly file: string; readonly name: string }[];
  readonly more: number;
  readonly commands: string[];
  /** Changed functions that no test is known to reach. */
  readonly unreached: string[];
  /** How many changed functions were not looked at. */
  readonly unexamined: number;
}
