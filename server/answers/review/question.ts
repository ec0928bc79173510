import { LRUCache } from "lru-cache";
import type { Lines } from "../../../protocol/lines.ts";
import { mergeBaseWith } from "../../files/git/changes.ts";
import { filtersOf } from "../../files/git/stored-form.ts";
import { TimeSlice } from "../../files/time-slice.ts";
import { noteFlaws, projectOf } from "../../index/queries/project.ts";
import { type Asking, defineQuestion, type Question } from "../../index/question.ts";
import { unpackOutline } from "../../index/records/outline.ts";
import type { Job } from "../../index/records/reader.ts";
import { digestOf, type FileRecord } from "../../index/records/record.ts";
import { pairFiles } from "../../review/file-pairs.ts";
import { findingsOf, staleUsesOf } from "../../review/findings.ts";
import { CONFLICT, type FileChange, type Findings, type StaleGroup, type Version } from "../../review/model.ts";
import { Workspace } from "../../review/workspace.ts";
import { isCode } from "../../syntax/detect.ts";
import { suspectsSince } from "./suspects.ts";
import { readChangedFiles } from "./texts.ts";

export interface ReviewRequest {
  readonly base: string;
  /** The files and folders under review, relative to the root. The root itself is the empty path. */
  readonly paths: readonly string[];
  /** The asking client's `PATH`. */
  readonly searchPath: string | undefined;
}

const LOCK_FILE: RegExp = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|[^/]*\.lock)$/;
const CONFLICT_MARKER: RegExp = /^(?:<{7} |\|{7} |={7}$|>{7} )/;
const MAX_KEPT_CHARACTERS: number = 8_000_000;

/** By path and digest. A base's files are asked for again after every edit. */
const parsed: LRUCache<string, FileRecord> = new LRUCache({ maxSize: MAX_KEPT_CHARACTERS });

export const reviewQuestion: Question<ReviewRequest, { since: string; findings: Findings }> = defineQuestion(
  "review",
  async (asking, request: ReviewRequest): Promise<{ since: string; findings: Findings }> => {
    const { since, workspace, within } = await openChange(asking, request, await asking.ready());
    noteFlaws(
      asking,
      within.map(({ file }) => file),
    );
    for (const { before } of within) {
      if (before?.facts?.note) asking.caveat(`In the old ${before.file}: ${before.facts.note}`);
    }
    return { since, findings: findingsOf(workspace, within) };
  },
);

/** Nothing while the index is behind, since a hook can neither wait nor explain. */
export const staleUsesQuestion: Question<ReviewRequest, StaleGroup[] | undefined> = defineQuestion(
  "staleUses",
  async (asking, request: ReviewRequest): Promise<StaleGroup[] | undefined> => {
    if (!(await asking.ready())) return undefined;
    const { workspace, within } = await openChange(asking, request, true);
    return staleUsesOf(workspace, within);
  },
);

async function openChange(
  asking: Asking,
  { base, paths, searchPath }: ReviewRequest,
  isCurrent: boolean,
): Promise<{ since: string; workspace: Workspace; within: FileChange[] }> {
  const { index, signal } = asking;
  const { root } = index.options;
  const options = { searchPath, signal };
  const isWanted = (file: string): boolean => paths.some((path) => path === "" || `${file}/`.startsWith(`${path}/`));
  const head = base === "HEAD" ? await index.head.get() : undefined;
  const { id, description } = head ? { id: head, description: base } : await mergeBaseWith(root, base, options);
  // What git finds for a current index is kept, so it may finish: in a large repository, no hook would wait for it.
  const lasting = isCurrent ? { searchPath } : options;
  const filters = filtersOf(root, lasting);
  const suspects = await suspectsSince(index, isCurrent, id, filters, lasting);
  const changed = await readChangedFiles(asking, suspects, isWanted, filters, options);
  const files = await pairFiles(changed, new TimeSlice(signal));
  const isUnderReview = ({ file, before }: FileChange): boolean => isWanted(file) || isWanted(before?.file ?? file);
  const within = await withRecords(asking, files.filter(isUnderReview));
  signal.throwIfAborted();
  const { records } = index.contents;
  const project = projectOf(asking);
  const workspace = new Workspace(
    { ...project, summaryOf: (file) => records.get(file)?.summary, exists: (file) => records.has(file) },
    [...within, ...files.filter((file) => !isUnderReview(file))],
  );
  return { since: description, workspace, within };
}

/** Gives the code among them its facts and summaries. What the index has parsed is not parsed again. */
async function withRecords({ index }: Asking, files: readonly FileChange[]): Promise<FileChange[]> {
  const { root } = index.options;
  const jobs: Job[] = [];
  const recordOf = (file: string, lines: Lines): FileRecord | Promise<FileRecord> => {
    const text = lines.map((line) => `${line}\n`).join("");
    const digest = digestOf(Buffer.from(text));
    const indexed = index.contents.records.get(file);
    const known = indexed?.digest === digest ? indexed : parsed.get(`${digest}${file}`);
    if (known) return known;
    return new Promise((resolve) => {
      const done: Job["done"] = ({ record }) => {
        if (record.outline && !record.flaw) parsed.set(`${digest}${file}`, record, { size: text.length + 1000 });
        resolve(record);
      };
      jobs.push({ root, file, text, size: text.length, done });
    });
  };
  const complete = async (version: Version | undefined, isConflicted: boolean): Promise<Version | undefined> => {
    if (!version || !isCode(version.file, version.lines[0])) return version;
    // Without its markers, a conflict reads as both sides one after the other.
    const lines = isConflicted ? version.lines.map((line) => (CONFLICT_MARKER.test(line) ? "" : line)) : version.lines;
    const { outline, summary } = await recordOf(version.file, lines);
    return { ...version, facts: outline && unpackOutline(outline), summary };
  };
  const all = files.map(async (change): Promise<FileChange> => {
    const { file, marks } = change;
    const isConflicted = marks.some((mark) => mark.startsWith(CONFLICT));
    const [before, after] = await Promise.all([complete(change.before, false), complete(change.after, isConflicted)]);
    const isGenerated = LOCK_FILE.test(file) || index.contents.records.get(file)?.looksGenerated;
    return { ...change, before, after, marks: isGenerated ? [...marks, "generated"] : marks };
  });
  index.store.reader.add(jobs, true);
  return Promise.all(all);
}
