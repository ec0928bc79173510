// `zoom` on a directory. Lines are 1-based here.
import { shorten } from "../../text/shortening.ts";
import { counted, sizeOf } from "../text.ts";
import type { DigestedFile } from "./digest.ts";
import { type FolderGroup, groupByFolder } from "./folders.ts";
import { otherFilesRow } from "./other-files.ts";
import { type RankedFile, rankFiles, type Use } from "./ranking.ts";

const MAX_NAMES_PER_FILE: number = 12;
/** With fewer names than this for each file, a map of the folders says more than a row per file. */
const MIN_NAMES_PER_FILE: number = 2;
const NAMES_PER_KEY_FILE: number = 3;
/** Beside a map of the folders, more than one key file for so many characters would be filler. */
const ROOM_PER_KEY_FILE: number = 400;
const NAMES_PER_FOLDER: number = 3;
const FOLDERS_SHARE: number = 0.55;
const OTHERS_SHARE: number = 0.1;
/** So many of a file's first declarations list their members. */
const MAX_OPENED: number = 2;
const MIN_FILE_ROW_LENGTH: number = "a.c (1 line)\n".length;
const TYPICAL_FOLDER_ROW: number = 85;

interface DirectoryView {
  directory: string;
  files: readonly DigestedFile[];
  /** The text files that are no code. */
  otherFiles: readonly string[];
  /** By path. */
  uses: ReadonlyMap<string, Use>;
  /** What the reader should know of this answer, such as that the scan was cut. */
  caveats: readonly string[];
}

export function directoryOverview(view: DirectoryView, maxChars: number): string {
  const ranked = rankFiles(view.files, view.uses);
  const header = shorten(headerOf(view), maxChars);
  const others = otherFilesRow(
    view.otherFiles,
    (maxChars - header.length) * (ranked.length > 0 ? OTHERS_SHARE : 1) - 1,
  );
  const room = maxChars - header.length - sizeOf(others);
  return [header, ...(everyFile(ranked, room) ?? foldersAndKeyFiles(ranked, room)), ...others].join("\n");
}

function headerOf({ directory, files, caveats }: DirectoryView): string {
  if (files.length === 0) return [`${directory}: no source files`, ...caveats].join("; ");
  const lines = new Map<string, number>();
  for (const { digest } of files) lines.set(digest.language, (lines.get(digest.language) ?? 0) + digest.lineCount);
  const languages = [...lines].sort((a, b) => b[1] - a[1]).map(([language]) => language);
  return [`${directory}: ${extentOf(files)} (${languages.slice(0, 4).join(", ")})`, ...caveats].join("; ");
}

function everyFile(ranked: readonly RankedFile[], room: number): string[] | undefined {
  const hasSource = ranked[0]?.role === "source";
  const listed = ranked.filter(({ role }) => role !== "test" || !hasSource);
  if (listed.length * MIN_FILE_ROW_LENGTH > room) return undefined;
  const tests = hasSource ? testRows(ranked.filter(({ role }) => role === "test")) : [];
  for (let names = MAX_NAMES_PER_FILE; names >= MIN_NAMES_PER_FILE; names--) {
    const rows = [...listed.map((file) => fileRow(file, file.role === "source" ? names : names >> 1)), ...tests];
    if (sizeOf(rows) <= room) return rows;
  }
  return undefined;
}

function testRows(tests: readonly RankedFile[]): string[] {
  const folders = new Map<string, RankedFile[]>();
  for (const file of tests) {
    const prefix = file.path.slice(0, file.path.lastIndexOf("/") + 1);
    folders.set(prefix, [...(folders.get(prefix) ?? []), file]);
  }
  return [...folders.keys()].sort().map((prefix) => {
    const files = folders.get(prefix)!;
    return folderRow({ prefix: files.length === 1 ? files[0]!.path : prefix, files }, false);
  });
}

function foldersAndKeyFiles(ranked: readonly RankedFile[], room: number): string[] {
  const folders = folderRows(ranked, room * FOLDERS_SHARE);
  const rows = folders.length > 1 ? ["Folders:", ...folders, "Key files:"] : [];
  const closing = (shown: number): string =>
    `… ${ranked.length - shown} more files. Zoom on a folder or file, or raise budget.`;
  let left = room - sizeOf([...rows, closing(0)]);
  if (left < 0) return [];
  let shown = 0;
  for (const file of ranked.slice(0, rows.length > 0 ? Math.ceil(room / ROOM_PER_KEY_FILE) : undefined)) {
    const row = fileRow(file, NAMES_PER_KEY_FILE);
    left -= row.length + 1;
    if (left < 0) break;
    rows.push(row);
    shown++;
  }
  return shown < ranked.length ? [...rows, closing(shown)] : rows;
}

function folderRows(ranked: readonly RankedFile[], room: number): string[] {
  for (let count = Math.ceil(room / TYPICAL_FOLDER_ROW); count > 1; count = Math.floor(count * 0.9)) {
    const groups = groupByFolder(ranked, count);
    const rows = groups.map((group, index) =>
      folderRow(group, groups[index + 1]?.prefix.startsWith(group.prefix) ?? false),
    );
    if (sizeOf(rows) <= room) return rows;
  }
  return [];
}

function folderRow({ prefix, files }: FolderGroup, hasRowsBelow: boolean): string {
  const source = files.filter(({ role }) => role === "source").slice(0, 2 * NAMES_PER_FOLDER);
  // Each file's first name, and further ones only where the files are few.
  const names = new Set([0, 1, 2].flatMap((rank) => source.flatMap(({ main }) => main[rank]?.name ?? [])));
  const role = source.length === 0 ? `, ${files[0]!.role}` : "";
  const listed = names.size > 0 ? `: ${[...names].slice(0, NAMES_PER_FOLDER).join(", ")}` : "";
  return `${prefix || "./"} (${hasRowsBelow ? "the rest: " : ""}${extentOf(files)}${role})${listed}`;
}

/** Its main classes name their main members, and a lone one spends the rest of its `names` on them. */
function fileRow({ path, digest, role, dependents, unsaved, main }: RankedFile, names: number): string {
  const facts = [counted(digest.lineCount, "line")];
  if (dependents > 0) facts.push(`used by ${dependents}`);
  if (role === "generated") facts.push(role);
  if (unsaved) facts.push("unsaved");
  const inner = digest.mainCount === 1 ? names - 1 : Math.floor(names / 3);
  const listed = main.slice(0, names).map(({ keyword, name, line, members }, place) => {
    const shown = place < MAX_OPENED && names > MIN_NAMES_PER_FILE ? members.slice(0, inner) : [];
    const braces = shown.length > 0 ? ` {${shown.map((member) => member.name).join(", ")}}` : "";
    return `${keyword ? `${keyword} ` : ""}${name}:${line + 1}${braces}`;
  });
  if (digest.mainCount > listed.length) listed.push(`+${digest.mainCount - listed.length}`);
  const contents = listed.join(", ");
  return `${path} (${facts.join(", ")})${contents && `: ${contents}`}`;
}

function extentOf(files: readonly DigestedFile[]): string {
  const lines = files.reduce((sum, { digest }) => sum + digest.lineCount, 0);
  return `${counted(files.length, "file")}, ${lines < 10_000 ? counted(lines, "line") : `${Math.round(lines / 1000)}k lines`}`;
}
