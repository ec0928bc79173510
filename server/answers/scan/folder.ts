// What every answer about a folder starts from: the index that covers it, and the records of its files.
import { join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import { tryStat } from "../../../protocol/files.ts";
import { IGNORE_FILE } from "../../files/discovery/ignore-rules.ts";
import { relativePath } from "../../files/paths.ts";
import { readTextLines } from "../../files/source-file.ts";
import { TimeSlice } from "../../files/time-slice.ts";
import { compareText } from "../../graph/queries/answer.ts";
import { noteFlaws, noteSkipped } from "../../index/queries/project.ts";
import { type Asking, defineQuestion, type Question } from "../../index/question.ts";
import { unpackOutline } from "../../index/records/outline.ts";
import type { FileRecord } from "../../index/records/record.ts";
import { isCode } from "../../syntax/detect.ts";
import { type Analysis, analyse } from "../../zoom/analysis.ts";
import { askIndex, type Call } from "../call.ts";

/** A folder within an index. */
export interface Folder {
  /** Ends in a slash, or is empty for the index's root. */
  readonly prefix: string;
  /** The most files of code that a scan takes. */
  readonly maxFiles: number;
}

export interface Described<Description> {
  /** Relative to the folder. */
  readonly path: string;
  readonly record: FileRecord;
  readonly unsaved: boolean;
  readonly description: Description;
}

const coversFolder = defineQuestion("coversFolder", async ({ index }, directory: string) => {
  await index.catchUp();
  // The rules answer for files, so one stands in for the folder.
  return !index.tree.truncated && index.tree.admits(join(directory, IGNORE_FILE));
});

export function requireDirectory(path: string): void {
  const stats = tryStat(path);
  if (!stats) throw new UserError(`Directory not found: ${path} does not exist.`);
  if (!stats.isDirectory()) throw new UserError(`${path} is a file, not a directory. Give the folder that holds it.`);
}

/** The workspace around a folder. One that it ignores, such as a package in `node_modules`, has an index of its own. */
export async function indexRootOf(call: Call, directory: string): Promise<{ root: string; prefix: string }> {
  const root = call.agent.rootAround(directory) ?? directory;
  const isCovered =
    root !== directory && (await askIndex({ ...call, caveats: new Set() }, root, coversFolder, directory));
  return isCovered ? { root, prefix: `${relativePath(root, directory)}/` } : { root: directory, prefix: "" };
}

export async function askFolder<Input, Result>(
  call: Call,
  directory: string,
  question: Question<Input & Folder, Result>,
  input: Input,
): Promise<Result> {
  requireDirectory(directory);
  const { root, prefix } = await indexRootOf(call, directory);
  const maxFiles = call.agent.live.settings.workspace.scan_max_files;
  return askIndex(call, root, question, { ...input, prefix, maxFiles }, { waitMs: Infinity, isScan: true });
}

/** Describes each file of code from its record, the shallowest first, so that a cut loses only the depths. */
export async function describeFolder<Description>(
  asking: Asking,
  { prefix, maxFiles }: Folder,
  describe: (analysis: Analysis, path: string) => Description,
  remembered?: WeakMap<FileRecord, Description>,
): Promise<{ files: Described<Description>[]; truncated: boolean }> {
  const { index, ready, signal } = asking;
  const { contents } = index;
  await index.catchUp();
  const depthOf = (file: string): number => file.split("/").length;
  const all = [...new Set([...contents.records.keys(), ...contents.backlog.files()])]
    .filter((file) => file.startsWith(prefix) && (isCode(file) || contents.records.get(file)?.summary))
    .map((file) => ({ file, depth: depthOf(file) }))
    .sort((a, b) => a.depth - b.depth || compareText(a.file, b.file));
  const chosen = new Set(all.slice(0, maxFiles).map(({ file }) => file));
  await ready({ files: (file) => chosen.has(file) });
  const slice = new TimeSlice(signal);
  const files: Described<Description>[] = [];
  for (const file of chosen) {
    if (slice.isOver) await slice.next();
    const buffer = contents.overlaid.get(file);
    const record = await contents.wholeRecord(file);
    if (!record?.outline) continue;
    const path = join(index.options.root, file);
    let description = remembered?.get(record);
    if (!description) {
      const facts = unpackOutline(record.outline);
      const text = buffer ?? readTextLines(path) ?? [];
      // The file may have been written since its record was made.
      const isCurrent = text.length === facts.lineCount;
      const lines = isCurrent ? text : Array.from({ length: facts.lineCount }, () => "");
      description = describe(analyse(lines, facts), path);
      if (isCurrent) remembered?.set(record, description);
    }
    files.push({ path: file.slice(prefix.length), record, unsaved: buffer !== undefined, description });
  }
  noteSkipped(asking, [...chosen]);
  noteFlaws(
    asking,
    [...chosen].filter((file) => contents.records.get(file)?.summary?.note),
  );
  return { files, truncated: all.length > maxFiles || index.tree.truncated };
}
