// Files to records. Runs in the pool for a build, and in the index's thread for the few files of an edit.
import { encodingOf } from "../../../protocol/encoding.ts";
import { messageOf } from "../../../protocol/errors.ts";
import { splitLines } from "../../../protocol/lines.ts";
import { decodeText } from "../../files/decode.ts";
import { BINARY, MAX_SOURCE_BYTES, readTextBytes, TOO_LARGE } from "../../files/source-file.ts";
import { statOf, trustedStamp } from "../../files/stamp.ts";
import { isManifest } from "../../graph/manifests.ts";
import { wordsOf } from "../../search/words.ts";
import { detectLanguage, isCode } from "../../syntax/detect.ts";
import type { Facts } from "../../syntax/facts.ts";
import { looksGenerated } from "../../syntax/generated.ts";
import { readInstead, readSyntaxNow } from "../../syntax/parse.ts";
import { startRuntime } from "../../syntax/tree/runtime.ts";
import { readUsage } from "../../syntax/usage/read-usage.ts";
import { analysisDeadline, DeadlineError, withDeadline } from "../../workers/deadline.ts";
import { packOutline } from "./outline.ts";
import { digestOf, type FileRecord, UNPARSED } from "./record.ts";

export interface FileToRead {
  readonly root: string;
  readonly file: string;
  readonly size: number;
  /** An unsaved buffer's, to be read instead of the disk. */
  readonly text?: string | undefined;
}

export interface Read {
  readonly record: FileRecord;
  /** Of the file as it was read, if that can be trusted. */
  readonly stamp?: string | undefined;
}

/** A file whose analysis runs out of time is read by the lexical scorer. */
export async function readFiles(files: readonly FileToRead[]): Promise<Read[]> {
  const reads: Read[] = [];
  while (reads.length < files.length) {
    const rest = files.slice(reads.length);
    const deadline = analysisDeadline(rest.reduce((most, { size }) => Math.max(most, size), 0));
    const done = await readWithin(deadline, rest);
    reads.push(...done);
    // One deadline serves many files, so only the first of them has had all of it.
    if (done.length === 0) reads.push(readLexically(rest[0]!, deadline));
  }
  return reads;
}

/** As many of the files as there is time for. */
export async function readWithin(ms: number, files: readonly FileToRead[]): Promise<Read[]> {
  await startRuntime();
  const reads: Read[] = [];
  try {
    withDeadline(ms, () => {
      // Being stopped in the midst of the parser can damage its memory, so no file is begun when time runs short.
      const lastStart = performance.now() + ms / 4;
      for (const file of files) if (reads.length === 0 || performance.now() < lastStart) reads.push(readFile(file));
    });
  } catch (error) {
    if (!(error instanceof DeadlineError)) throw error;
  }
  return reads;
}

function readLexically(file: FileToRead, ms: number): Read {
  try {
    return withDeadline(ms, () => readFile(file, new DeadlineError(ms)));
  } catch (error) {
    return { record: { skipped: `${UNPARSED} (${messageOf(error)})` } };
  }
}

function readFile({ root, file, text }: FileToRead, failure?: Error): Read {
  if (text !== undefined) return { record: recordOf(file, text, failure) };
  const path = `${root}/${file}`;
  // A waveform dump repeats every name of its design, and uses none.
  if (/\.e?vcd$/i.test(file)) return { stamp: trustedStamp(statOf(path)), record: { skipped: BINARY } };
  // The stamp is taken first, so that a write during the read makes it out of date.
  let stamp: string | undefined;
  const bytes = readTextBytes(path, (stats) => {
    stamp = trustedStamp(stats);
  });
  if (typeof bytes === "string") return { stamp, record: { skipped: bytes } };
  const decoded = decodeText(bytes);
  if (decoded === undefined) return { stamp, record: { skipped: BINARY } };
  const record = bytes.length > MAX_SOURCE_BYTES ? wordsAlone(decoded, TOO_LARGE) : recordOf(file, decoded, failure);
  record.digest = digestOf(bytes);
  if (encodingOf(bytes) === "latin1") record.flaw ??= "It is not UTF-8, and was read as Latin-1.";
  return { stamp, record };
}

type Unfinished = { -readonly [Key in keyof FileRecord]: FileRecord[Key] };

function wordsAlone(text: string, skipped?: string): Unfinished {
  const words = wordsOf(text);
  return { words, skipped: words ? skipped : "too many distinct words", looksGenerated: looksGenerated(text) };
}

function recordOf(file: string, text: string, failure: Error | undefined): Unfinished {
  const record = wordsAlone(text);
  if (isManifest(file)) record.manifest = splitLines(text).join("\n");
  const firstLine = /.{0,200}/.exec(text)![0];
  if (!isCode(file, firstLine)) return record;
  const language = detectLanguage(file, { firstLine });
  const lines = splitLines(text);
  const complete = (facts: Facts, tree?: Parameters<typeof readUsage>[3]): Unfinished =>
    Object.assign(record, {
      outline: packOutline(facts),
      summary: readUsage(file, lines, facts, tree),
      flaw: facts.note,
    });
  try {
    return failure ? complete(readInstead(language, lines, failure)) : readSyntaxNow(language, lines, complete);
  } catch (error) {
    return failure ? { ...record, skipped: `${UNPARSED} (${messageOf(error)})` } : recordOf(file, text, error as Error);
  }
}
