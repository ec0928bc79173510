import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** The path with every symlink resolved. Of one that does not exist yet, the part that does is resolved. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(realPath(parent), basename(path));
  }
}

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
  return relative(directory, path).split(sep).join("/");
}

/** The home directory and the file system's root hold everything, so they are never workspaces. */
export function canBeWorkspace(directory: string): boolean {
  return dirname(directory) !== directory && directory !== realPath(homedir());
}

/** The innermost git work tree at or around a real path. */
export function workTreeOf(path: string): string | undefined {
  for (let directory = path; dirname(directory) !== directory; directory = dirname(directory)) {
    if (existsSync(join(directory, ".git"))) return canBeWorkspace(directory) ? directory : undefined;
  }
  return undefined;
}

/** The workspace of a client that works in `directory`. */
export function workspaceAround(directory: string): string | undefined {
  const real = realPath(directory);
  return workTreeOf(real) ?? (canBeWorkspace(real) ? real : undefined);
}

/** Whether a file is a workspace's own. A work tree nested in another is a workspace apart. */
export function belongsTo(root: string, path: string): boolean {
  if (!isInside(root, path)) return false;
  const tree = workTreeOf(root);
  return tree === undefined || tree === workTreeOf(path);
}

/** The git directory that all work trees of one repository share. */
export function repositoryOf(workTree: string): string | undefined {
  const marker = join(workTree, ".git");
  try {
    if (statSync(marker).isDirectory()) return marker;
    const own = resolve(workTree, readFileSync(marker, "utf8").replace("gitdir:", "").trim());
    const common = join(own, "commondir");
    return realPath(existsSync(common) ? resolve(own, readFileSync(common, "utf8").trim()) : own);
  } catch {
    return undefined;
  }
}
