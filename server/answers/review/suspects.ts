// Git looks at every file to find those that changed. So it is asked that once for each base. Afterwards only some
// are in doubt: those that differed then, those that the index has seen change since, and those that it does not watch.
import { type Differences, differencesFrom, entriesAt, type TreeEntry } from "../../files/git/changes.ts";
import { type GitOptions, MAX_PATHS } from "../../files/git/run.ts";
import type { Filters } from "../../files/git/stored-form.ts";
import type { WorkspaceIndex } from "../../index/workspace-index.ts";
import { Verdicts } from "./verdicts.ts";

export interface Suspects extends Differences {
  /** The base's files. */
  readonly entries: ReadonlyMap<string, TreeEntry>;
}

interface Survey {
  readonly base: string;
  readonly entries: ReadonlyMap<string, TreeEntry>;
  /** Those that differed, those that the index does not watch, and those that it has seen change. */
  readonly doubtful: Set<string>;
  readonly verdicts: Verdicts;
}

const surveys: WeakMap<WorkspaceIndex, Survey> = new WeakMap();

/** Unless the index `isCurrent`, it knows nothing of what changed. */
export async function suspectsSince(
  index: WorkspaceIndex,
  isCurrent: boolean,
  base: string,
  filters: Filters,
  options: GitOptions,
): Promise<Suspects> {
  const { root } = index.options;
  const { contents, tree } = index;
  const survey = surveys.get(index);
  const isUsable = isCurrent && !tree.truncated;
  if (isUsable && survey?.base === base && survey.doubtful.size <= MAX_PATHS) {
    const differences = await survey.verdicts.on(survey.doubtful, filters, options);
    if (differences) return { ...differences, entries: survey.entries };
  }
  // Listening starts before git looks, so that no write falls between the two.
  const doubtful = new Set<string>();
  const listen = (file: string): void => void (doubtful.size <= MAX_PATHS && doubtful.add(file));
  surveys.delete(index);
  contents.onSuspect = listen;
  const [differences, entries] = await Promise.all([
    differencesFrom(root, base, undefined, filters, options),
    entriesAt(root, base, options),
  ]);
  differences.suspects.forEach(listen);
  for (const file of entries.keys()) if (!contents.records.has(file)) listen(file);
  if (isUsable && contents.onSuspect === listen)
    surveys.set(index, { base, entries, doubtful, verdicts: new Verdicts(index, base, entries) });
  return { ...differences, entries };
}
