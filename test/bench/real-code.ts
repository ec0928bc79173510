import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { debianCorpus, npmCorpus } from "./corpus.ts";

export const threeJs = () => npmCorpus("three@0.188.0");
export const django = () => join(debianCorpus("python3-django"), "usr/lib/python3/dist-packages/django");
export function rustc() {
  const sources = join(debianCorpus("rust-src"), "usr/src");
  return join(sources, readdirSync(sources)[0]);
}

/** The files below a folder that end in an extension, in a fixed order. */
export function filesIn(folder, extension) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map((entry) => join(entry.parentPath ?? entry.path, entry.name))
    .sort();
}

/** Whole files, one after another, until they make about `count` lines. */
export function linesOfFiles(files, count) {
  let lines = [];
  for (const file of files) {
    const more = readFileSync(file, "utf8").split("\n");
    if (lines.length + more.length <= count * 1.02) lines = lines.concat(more);
    if (lines.length >= count) break;
  }
  return lines;
}
