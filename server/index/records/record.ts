// One version of a file, as far as any answer needs it. A record depends only on the text and the relative path.
import { createHash } from "node:crypto";
import type { Words } from "../../search/words.ts";
import type { FileSummary } from "../../syntax/usage/summary.ts";
import type { Outline } from "./outline.ts";

export interface FileRecord {
  /** Of the bytes on disk. None for a buffer, and for a file that was not read to its end. */
  readonly digest?: string | undefined;
  /** Every text file has them. */
  readonly words?: Words | undefined;
  /** Code has these two. */
  readonly outline?: Outline | undefined;
  readonly summary?: FileSummary | undefined;
  readonly manifest?: string | undefined;
  readonly looksGenerated?: boolean | undefined;
  /** Why it lacks words, or a summary that its language would have. */
  readonly skipped?: string | undefined;
  /** Why what it has may be wrong. */
  readonly flaw?: string | undefined;
}

/** Starts the reason for a file whose worker died. */
export const UNPARSED: string = "could not be parsed";

export function digestOf(bytes: Buffer): string {
  return createHash("sha1").update(bytes).digest("base64");
}
