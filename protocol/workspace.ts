// Which workspace a client has. The daemon and `setup` must agree on it.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { UserError } from "./errors.ts";
import { realPath, tryStat } from "./files.ts";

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

/** The workspace of a client that may have chosen one with `--root`, given as an absolute path. */
export function workspaceOf(cwd: string, chosen: string | undefined): string | undefined {
  if (!chosen) return workspaceAround(cwd);
  const root = realPath(chosen);
  if (!tryStat(root)?.isDirectory()) throw new UserError(`The root ${chosen} is not a directory.`);
  return canBeWorkspace(root) ? root : undefined;
}
