// Paths within a workspace: forward slashes, and the empty string for the root.
import { posix } from "node:path";

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** An empty part, `.` or `..`. */
const NOT_NORMAL: RegExp = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function join(...parts: string[]): string {
  const plain = parts.filter(Boolean).join("/");
  if (!NOT_NORMAL.test(plain)) return plain;
  const path = posix.join(...parts);
  return path === "." || path === "./" ? "" : path.endsWith("/") ? path.slice(0, -1) : path;
}

/** The path without its extension, of which `.d.ts` is one. */
export function stemOf(path: string): string {
  return path.replace(/(?:\.d(?=\.[cm]?ts$))?\.[^./]*$/, "");
}

/** The folders around a path, from the nearest to the root. */
export function foldersAround(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1) !== "") folders.push(folderOf(folders.at(-1)!));
  return folders;
}

/** The one candidate that shares most folders with a path, if there is just one. */
export function nearestTo<T>(path: string, candidates: readonly T[], pathOf: (candidate: T) => string): T | undefined {
  for (const folder of foldersAround(path)) {
    const inside = candidates.filter((candidate) => folder === "" || pathOf(candidate).startsWith(`${folder}/`));
    if (inside.length > 0) return inside.length === 1 ? inside[0] : undefined;
  }
  return undefined;
}
