import type { RankedFile } from "./ranking.ts";

/** A folder with all below it, less the subfolders that have rows of their own. */
export interface FolderGroup {
  /** Ends in a slash, or is empty for the directory itself. */
  prefix: string;
  /** The most important first. */
  files: RankedFile[];
}

interface Split {
  parent: FolderGroup;
  child: FolderGroup;
  worth: number;
}

/** Every file in one of at most `count` groups, in path order. The weightiest folders get a group first. */
export function groupByFolder(ranked: readonly RankedFile[], count: number): FolderGroup[] {
  const groups: FolderGroup[] = [{ prefix: "", files: [...ranked] }];
  const splits = splitsOf(groups[0]!);
  const inUse = (): FolderGroup[] => groups.filter(({ files }) => files.length > 0);
  while (splits.length > 0) {
    const { parent, child } = splits.sort((a, b) => a.worth - b.worth).pop()!;
    if (inUse().length >= count && child.files.length < parent.files.length) continue;
    parent.files = parent.files.filter(({ path }) => !path.startsWith(child.prefix));
    groups.push(child);
    splits.push(...splitsOf(child));
  }
  return inUse().sort((a, b) => (a.prefix < b.prefix ? -1 : 1));
}

function splitsOf(parent: FolderGroup): Split[] {
  // One row is enough for a whole tree of tests or examples.
  if (parent.prefix !== "" && parent.files.every(({ role }) => role !== "source")) return [];
  const children = new Map<string, FolderGroup>();
  for (const file of parent.files) {
    const end = file.path.indexOf("/", parent.prefix.length);
    if (end < 0) continue;
    const prefix = file.path.slice(0, end + 1);
    if (!children.has(prefix)) children.set(prefix, { prefix, files: [] });
    children.get(prefix)!.files.push(file);
  }
  // The top level comes first whatever its weight: a map that lacks `tests/` misleads.
  const precedence = parent.prefix === "" ? 20 : 1;
  return [...children.values()].map((child) => ({
    parent,
    child,
    worth: precedence * child.files.reduce((sum, { score }) => sum + score, 0),
  }));
}
