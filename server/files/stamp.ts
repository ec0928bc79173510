import { lstatSync, type Stats } from "node:fs";
import { isSettled, stampOf } from "./disk-file.ts";

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Equal ones prove equal content. What changed only just now, or is absent, has none. */
export function trustedStamp(stats: Stats | undefined): string | undefined {
  return stats && isSettled(stats, Date.now()) ? stampOf(stats) : undefined;
}

export function sameStamp(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a === b;
}

/** Enough for a file that is only ever replaced whole, as git's are. */
export function versionOf(path: string): string {
  const stats = statOf(path);
  return stats ? stampOf(stats) : "absent";
}
