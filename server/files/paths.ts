import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { realPath, withSlashes } from "../../protocol/files.ts";
import { workTreeOf } from "../../protocol/workspace.ts";

/** The path of a local `file:` URI, however much of it was escaped. */
export function pathOfUri(uri: string): string | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  try {
    // A file has no query or fragment, so these characters are part of its name, as is a stray percent sign.
    return fileURLToPath(uri.replace(/[#?]|%(?![0-9a-f]{2})/gi, encodeURIComponent));
  } catch {
    return undefined;
  }
}

/** Whether `path` is `directory` or lies below it. */
export function isInside(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** `path` relative to `directory`, with forward slashes on every system. */
export function relativePath(directory: string, path: string): string {
  return withSlashes(relative(directory, path));
}

/** Whether a file is a workspace's own. A work tree nested in another is a workspace apart. */
export function belongsTo(root: string, path: string): boolean {
  if (!isInside(root, path)) return false;
  const tree = workTreeOf(root);
  return tree === undefined || tree === workTreeOf(path);
}

/** The git directory that holds one work tree's `HEAD` and index. */
export function gitDirectoryOf(workTree: string): string | undefined {
  const marker = join(workTree, ".git");
  try {
    if (statSync(marker).isDirectory()) return marker;
    return realPath(resolve(workTree, readFileSync(marker, "utf8").replace("gitdir:", "").trim()));
  } catch {
    return undefined;
  }
}

/** The git directory that all work trees of one repository share. */
export function repositoryOf(workTree: string): string | undefined {
  const own = gitDirectoryOf(workTree);
  if (own === undefined || !existsSync(join(own, "commondir"))) return own;
  try {
    return realPath(resolve(own, readFileSync(join(own, "commondir"), "utf8").trim()));
  } catch {
    return undefined;
  }
}
