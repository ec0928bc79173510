// One file to what the graph keeps of it. Runs in the index's thread for an edit, and in the pool for a build.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { messageOf } from "../../../protocol/errors.ts";
import { splitLines } from "../../../protocol/lines.ts";
import { decodeText } from "../../files/decode.ts";
import { BINARY, LARGEST_SOURCE_BYTES, readSourceBytes, TOO_LARGE } from "../../files/source-file.ts";
import { statOf, trustedStamp } from "../../files/stamp.ts";
import { isManifest } from "../../graph/manifests.ts";
import { isSourcePath } from "../../syntax/detect.ts";
import type { FileSummary } from "../../syntax/usage/summary.ts";

export interface ReadingJob {
  /** Relative to the root. */
  readonly file: string;
  /** An unsaved buffer's, to be read instead of the disk. */
  readonly text?: string | undefined;
}

export interface Reading {
  /** Of the file on disk, so none for a buffer. */
  readonly stamp?: string | undefined;
  readonly digest?: string | undefined;
  readonly summary?: FileSummary | undefined;
  readonly manifest?: string | undefined;
  /** Why there is neither. */
  readonly skipped?: string | undefined;
}

export const UNPARSED: string = "could not be parsed";

export function isGraphInput(name: string): boolean {
  return isSourcePath(name) || isManifest(name);
}

export async function readFiles({ root, jobs }: { root: string; jobs: readonly ReadingJob[] }): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const job of jobs) readings.push(await readFile(root, job).catch(failedReading));
  return readings;
}

export function failedReading(error: unknown): Reading {
  return { skipped: `${UNPARSED} (${messageOf(error)})` };
}

export function digestOf(bytes: Buffer): string {
  return createHash("sha1").update(bytes).digest("base64");
}

async function readFile(root: string, { file, text }: ReadingJob): Promise<Reading> {
  if (text !== undefined) return text.length > LARGEST_SOURCE_BYTES ? { skipped: TOO_LARGE } : interpret(file, text);
  // The stamp is taken first, so that a write during the read makes it out of date.
  const stamp = trustedStamp(statOf(join(root, file)));
  const bytes = readSourceBytes(join(root, file));
  if (typeof bytes === "string") return { skipped: bytes };
  const decoded = decodeText(bytes);
  return {
    stamp,
    digest: digestOf(bytes),
    ...(decoded === undefined ? { skipped: BINARY } : await interpret(file, decoded)),
  };
}

async function interpret(file: string, text: string): Promise<Reading> {
  // A start from the cache parses nothing, and should not wait for the parser to load.
  const { summariseFile } = await import("../../graph/summarise.ts");
  const lines = splitLines(text);
  return {
    ...(isManifest(file) && { manifest: lines.join("\n") }),
    ...(isSourcePath(file) && { summary: await summariseFile(file, lines) }),
  };
}
