import { resolve } from "node:path";

/** The daemon would take a relative path from the workspace, and a shell's user means it from here. */
export function pathArgument(path: string): string {
  return /^file:/i.test(path) ? path : resolve(path);
}
