// The text files of a folder that are no code: templates, configuration, prose.
import { extname } from "node:path";

const MAX_EXTENSIONS: number = 2;

/** One row, or none. Files are named as deep down as fits, and the folders below that depth are counted. */
export function otherFilesRow(files: readonly string[], room: number): string[] {
  if (files.length === 0) return [];
  const rowOf = (entries: readonly string[]): string => `other files: ${entries.join(", ")}`;
  const fitting = [Infinity, 2].map((depth) => rowOf(entriesAt(files, depth))).find(({ length }) => length <= room);
  if (fitting) return [fitting];
  const entries = entriesAt(files, 1);
  for (let count = Math.min(entries.length, Math.floor(room)); count > 0; count--) {
    const row = rowOf([...entries.slice(0, count), ...(count < entries.length ? [`+${entries.length - count}`] : [])]);
    if (row.length <= room) return [row];
  }
  return [];
}

/** The fullest folders first, and hidden things last. */
function entriesAt(files: readonly string[], depth: number): string[] {
  const groups = new Map<string, string[]>();
  for (const file of files.toSorted()) {
    const parts = file.split("/");
    const key = parts.length > depth ? `${parts.slice(0, depth).join("/")}/` : file;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(file);
  }
  return [...groups]
    .sort(([a, inA], [b, inB]) => Number(a.startsWith(".")) - Number(b.startsWith(".")) || inB.length - inA.length)
    .map(([key, held]) =>
      held.length === 1 ? held[0]! : `${key} (${[held.length, ...commonExtensions(held)].join(" ")})`,
    );
}

function commonExtensions(files: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const file of files) counts.set(extname(file), (counts.get(extname(file)) ?? 0) + 1);
  return [...counts.keys()]
    .filter(Boolean)
    .sort((a, b) => counts.get(b)! - counts.get(a)!)
    .slice(0, MAX_EXTENSIONS);
}
