// Git sees no rename until the new file is staged, so files are paired here.
import { baseOf } from "../graph/paths.ts";
import { hunksBetween } from "../text/line-diff.ts";
import { bestOf, likeness } from "./likeness.ts";
import type { FileChange, Version } from "./model.ts";

export type Unpaired = Omit<FileChange, "hunks">;

/** Lets other work run between the steps of a long one. */
interface Yielding {
  readonly isOver: boolean;
  next(): Promise<void>;
}

/** As in git. */
const RENAME_LIKENESS: number = 0.5;
/** With more pairs than this to try, only files of the same name are compared. */
const MAX_PAIRS: number = 10_000;

/** Joins each deleted file with the added one that it became, and finds every file's hunks. */
export async function pairFiles(files: readonly Unpaired[], slice: Yielding): Promise<FileChange[]> {
  const deleted = new Set(files.filter(({ before, after }) => before && !after));
  const added = files.filter(({ before, after }) => after && !before);
  const triesAll = deleted.size * added.length <= MAX_PAIRS;
  const sets = new Map<Version, Set<string>>();
  const linesOf = (version: Version): Set<string> => {
    if (!sets.has(version)) sets.set(version, new Set(version.lines.map((line) => line.trim()).filter(Boolean)));
    return sets.get(version)!;
  };
  const origins = new Map<Unpaired, Unpaired>();
  // Those that were only moved choose first.
  for (const least of [1, RENAME_LIKENESS]) {
    for (const file of added.filter((each) => !origins.has(each))) {
      if (slice.isOver) await slice.next();
      const origin = bestOf(deleted, (candidate) => {
        const isNamesake = baseOf(candidate.file) === baseOf(file.file);
        const score = isNamesake || triesAll ? likeness(linesOf(candidate.before!), linesOf(file.after!)) : 0;
        return score >= least ? score + Number(isNamesake) : 0;
      });
      if (origin && deleted.delete(origin)) origins.set(file, origin);
    }
  }
  const renamed = new Set(origins.values());
  const changes: FileChange[] = [];
  for (const file of files.filter((each) => !renamed.has(each))) {
    if (slice.isOver) await slice.next();
    const before = origins.get(file)?.before ?? file.before;
    changes.push({ ...file, before, hunks: hunksBetween(before?.lines ?? [], file.after?.lines ?? []) });
  }
  return changes;
}

export function isRenamed({ before, after }: FileChange): boolean {
  return before !== undefined && after !== undefined && before.file !== after.file;
}
