// Both sides of every changed file.
import { lstatSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { realPath, tryStat } from "../../../protocol/files.ts";
import { type Lines, splitLines } from "../../../protocol/lines.ts";
import { decodeLines } from "../../files/decode.ts";
import { denyMatcher } from "../../files/deny.ts";
import { readBlobs } from "../../files/git/blobs.ts";
import { storedIds, type TreeEntry } from "../../files/git/changes.ts";
import type { GitOptions } from "../../files/git/run.ts";
import { type Filters, filterCaveat, readDeclared, type StoredForm, storedForms } from "../../files/git/stored-form.ts";
import { BINARY, MAX_SOURCE_BYTES, readSourceBytes, TOO_LARGE } from "../../files/source-file.ts";
import { TimeSlice } from "../../files/time-slice.ts";
import type { Asking } from "../../index/question.ts";
import type { Unpaired } from "../../review/file-pairs.ts";
import { CONFLICT } from "../../review/model.ts";
import { sameLines } from "../../text/compare.ts";
import type { Suspects } from "./suspects.ts";

/** A text, or why there is none although there is a file. */
type Side = Lines | string | undefined;

const MAX_READ_FILES: number = 3000;
const MAX_READ_BYTES: number = 64 << 20;
const LINK: string = "symbolic link";
const BY_MODE: Readonly<Record<string, string>> = { 120000: LINK, 160000: "submodule" };

/** The suspects that really differ. Those for which `isWanted` holds are read first. */
export async function readChangedFiles(
  asking: Asking,
  found: Suspects,
  isWanted: (file: string) => boolean,
  filters: Filters,
  options: GitOptions,
): Promise<Unpaired[]> {
  const { index, caveat } = asking;
  const { root, deny } = index.options;
  const { entries, modes, unmerged } = found;
  const isDenied = denyMatcher(deny);
  const { overlaid } = index.contents;
  const all = [...new Set([...found.suspects, ...overlaid.keys()])].sort();
  const readable = all.filter((file) => !isDenied(join(root, file)));
  const files = [...readable.filter(isWanted), ...readable.filter((file) => !isWanted(file))];
  const forms = await storedForms(root, files, filters, options);
  const pending = files.filter((file) => overlaid.has(file) || forms.get(file)?.blob !== (entries.get(file)?.id ?? ""));
  const read = pending.slice(0, MAX_READ_FILES);
  const ids = read.flatMap((file) =>
    [isRegular(entries.get(file)) ? entries.get(file)!.id : [], forms.get(file)?.blob ?? []].flat(),
  );
  const blobs = await readBlobs(root, ids, MAX_SOURCE_BYTES, options);

  const changes: Unpaired[] = [];
  /** Their bytes are not the blob's, or are not read here, and only git can tell whether they have changed. */
  const undecided: Unpaired[] = [];
  for (const file of all.filter((each) => isDenied(join(root, each)))) {
    const entry = entries.get(file);
    const isStillRegular = isRegular(entry) && modes.get(file) === entry!.mode && tryStat(join(root, file))?.isFile();
    (isStillRegular && !unmerged.has(file) ? undecided : changes).push({ file, marks: ["denied"] });
  }
  const slice = new TimeSlice(options.signal);
  let room = MAX_READ_BYTES;
  for (const [place, file] of pending.entries()) {
    if (slice.isOver) await slice.next();
    if (place >= read.length || room < 0) {
      changes.push({ file, marks: ["not read"] });
      if (isWanted(file)) caveat("Too many files changed for all to be read; give a path.");
      continue;
    }
    const [entry, form, buffer] = [entries.get(file), forms.get(file), overlaid.get(file)];
    const old = entry && (isRegular(entry) ? blobs.get(entry.id) : BY_MODE[entry.mode]);
    const bytes = buffer ? undefined : form?.blob ? blobs.get(form.blob) : readWorking(join(root, file));
    const [before, after] = [sideOf(old), buffer ?? declaredText(join(root, file), form) ?? sideOf(bytes)];
    room -= (Buffer.isBuffer(old) ? old.length : 0) + (Buffer.isBuffer(bytes) ? bytes.length : 0);
    const marks = [
      buffer ? "unsaved" : [],
      unmerged.has(file) ? conflictMark(after) : [],
      entry && modes.has(file) && modes.get(file) !== entry.mode ? `mode ${modes.get(file)!.slice(-3)}` : [],
    ].flat();
    const isSameBytes = Buffer.isBuffer(old) && Buffer.isBuffer(bytes) && old.equals(bytes);
    const isSameText = Array.isArray(before) && Array.isArray(after) && sameLines(before, after);
    if (before === undefined && after === undefined && !unmerged.has(file)) continue;
    if (isSameBytes || (isSameText && (buffer || form))) {
      if (marks.some((mark) => mark !== "unsaved")) changes.push({ file, marks });
    } else if (typeof before === "string" || typeof after === "string") {
      const change = {
        file,
        marks: [
          before === undefined ? "new" : after === undefined ? "deleted" : [],
          [after, before].find((side) => typeof side === "string")!,
          marks,
        ].flat(),
      };
      (before === TOO_LARGE && after === TOO_LARGE ? undecided : changes).push(change);
    } else if (isSameText) undecided.push({ file, marks: [...marks, "line ends or encoding"] });
    else {
      changes.push({ file, marks, before: before && { file, lines: before }, after: after && { file, lines: after } });
      if (form?.filter && (buffer || !form.blob) && isWanted(file)) caveat(filterCaveat(file, form.filter));
    }
  }
  const stored = await storedIds(
    root,
    undecided.map(({ file }) => file),
    filters,
    options,
  );
  return [...changes, ...undecided.filter(({ file }, place) => stored[place] !== entries.get(file)!.id)];
}

function isRegular(entry: TreeEntry | undefined): boolean {
  return entry?.mode.startsWith("100") ?? false;
}

/** No link is followed, since its target may be denied. */
function readWorking(path: string): Buffer | string | undefined {
  let stats: Stats;
  try {
    stats = lstatSync(path);
  } catch {
    return undefined;
  }
  if (realPath(dirname(path)) !== dirname(path)) return undefined;
  return stats.isSymbolicLink() ? LINK : stats.isDirectory() ? "repository or folder" : readSourceBytes(path);
}

function declaredText(path: string, form: StoredForm | undefined): Lines | undefined {
  const text = form?.encoding && !form.blob && readWorking(path) ? readDeclared(path, form.encoding) : undefined;
  return text === undefined ? undefined : splitLines(text);
}

function sideOf(content: Buffer | number | string | undefined): Side {
  if (typeof content === "number") return TOO_LARGE;
  return Buffer.isBuffer(content) ? (decodeLines(content) ?? BINARY) : content;
}

function conflictMark(text: Side): string {
  const lines =
    typeof text === "object" ? text.flatMap((line, index) => (line.startsWith("<<<<<<< ") ? index + 1 : [])) : [];
  return lines.length > 0 ? `${CONFLICT} at ${lines.slice(0, 5).join(", ")}` : `${CONFLICT} not marked as resolved`;
}
