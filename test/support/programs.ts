import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findProgram(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** For `describe.skipIf(lacks("nvim"))`. A skip is announced, and in CI it is a failure. */
export function lacks(...names) {
  const missing = names.filter((name) => !findProgram(name)).join(", ");
  if (!missing) return false;
  if (process.env.CI) throw new Error(`CI may skip no test, but these programs are not on PATH: ${missing}`);
  process.stderr.write(`Skipped the tests that need ${missing}: not on PATH.\n`);
  return true;
}
