// How much the rest of a workspace depends on each file, and on what in it.
import { Symbols } from "../syntax/usage/summary.ts";
import { targetOf } from "./edges.ts";
import type { GraphFile } from "./file.ts";

export interface Users {
  /** How many other files have an edge into this one. */
  files: number;
  /** By the 1-based line of a symbol's name: how many other files use it or one of its members. */
  readonly byLine: Map<number, number>;
}

/** By path, for the files that have any. All `files` must be resolved. */
export function countUsers(files: Iterable<GraphFile>): Map<string, Users> {
  const all = new Map<string, Users>();
  for (const file of files) {
    for (const [{ path }, lines] of linesUsedBy(file)) {
      const users = all.get(path) ?? { files: 0, byLine: new Map<number, number>() };
      users.files++;
      for (const line of lines) users.byLine.set(line, (users.byLine.get(line) ?? 0) + 1);
      all.set(path, users);
    }
  }
  return all;
}

function linesUsedBy(file: GraphFile): Map<GraphFile, Set<number>> {
  const links = file.links!;
  const used = new Map<GraphFile, Set<number>>();
  for (let site = 0; site < links.outcomes.length; site++) {
    const place = targetOf(links, site);
    if (!place || place.file === file) continue;
    // The import of a package points at one of its files, which says nothing of that file.
    if (place.symbol < 0 && file.conventions.folders === "packages") continue;
    const { summary } = place.file;
    const lines = used.get(place.file) ?? new Set<number>();
    for (let symbol = place.symbol; symbol >= 0; symbol = summary.get(Symbols.parent, symbol) - 1) {
      if (!summary.is("data", symbol)) lines.add(summary.get(Symbols.line, symbol));
    }
    used.set(place.file, lines);
  }
  return used;
}
