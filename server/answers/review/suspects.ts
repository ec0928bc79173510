// Git looks at every file to find those that changed. So it is asked that once for each base, and afterwards only
// about the files that differed then, those that the index has seen change since, and those that it does not watch.
import { type Differences, differencesFrom, entriesAt, type TreeEntry } from "../../files/git/changes.ts";
import { type GitOptions, MAX_PATHS } from "../../files/git/run.ts";
import type { FileRecord } from "../../index/records/record.ts";
import type { WorkspaceIndex } from "../../index/workspace-index.ts";

export interface Suspects extends Differences {
  /** The base's files. */
  readonly entries: ReadonlyMap<string, TreeEntry>;
}

interface Survey {
  readonly base: string;
  readonly entries: ReadonlyMap<string, TreeEntry>;
  readonly records: ReadonlyMap<string, FileRecord>;
  /** Those that differed, and those that the index does not watch. */
  readonly doubtful: readonly string[];
}

const surveys: WeakMap<WorkspaceIndex, Survey> = new WeakMap();

/** Unless the index `isCurrent`, it knows nothing of what changed. */
export async function suspectsSince(index: WorkspaceIndex, isCurrent: boolean, base: string, filters: readonly string[], options: GitOptions): Promise<Suspects> {
  const { root } = index.options;
  const { records } = index.contents;
  const survey = surveys.get(index);
  if (isCurrent && survey?.base === base && !index.tree.truncated) {
    const paths = new Set(survey.doubtful);
    let kept = 0;
    records.forEach((record, file) => {
      const then = survey.records.get(file);
      if (then !== record) paths.add(file);
      if (then) kept++;
    });
    if (kept < survey.records.size) for (const file of survey.records.keys()) if (!records.has(file)) paths.add(file);
    if (paths.size <= MAX_PATHS) return { ...(await differencesFrom(root, base, [...paths], filters, options)), entries: survey.entries };
  }
  // Taken before git looks, so that a write meanwhile counts as a change the next time.
  const snapshot = new Map(records);
  const [differences, entries] = await Promise.all([differencesFrom(root, base, undefined, filters, options), entriesAt(root, base, options)]);
  const unwatched = [...entries.keys()].filter((file) => !snapshot.has(file));
  if (isCurrent) surveys.set(index, { base, entries, records: snapshot, doubtful: [...differences.suspects, ...unwatched] });
  return { ...differences, entries };
}
