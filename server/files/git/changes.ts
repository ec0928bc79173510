// What differs between a commit and the files on disk. Paths are relative to `root`, which may lie below the work tree's top.
import { excludeSettings } from "./excludes.ts";
import { commitOf, headOf, isShallow, SHALLOW_REMEDY } from "./history.ts";
import { checkRef, GitError, type GitOptions, MAX_PATHS, runGit, tryGit } from "./run.ts";
import type { Filters } from "./stored-form.ts";

export interface Base {
  /** A commit, or the empty tree. */
  readonly id: string;
  /** Completes "changed since …". */
  readonly description: string;
}

export interface TreeEntry {
  readonly mode: string;
  readonly id: string;
}

export interface Differences {
  /** They may differ: git has only seen that their size or time does. */
  readonly suspects: Set<string>;
  /** Their modes on disk, where git tracks them. */
  readonly modes: Map<string, string>;
  readonly unmerged: Set<string>;
}

/** The commit that `ref` and `HEAD` have in common. */
export async function mergeBaseWith(root: string, ref: string, options: GitOptions): Promise<Base> {
  checkRef(ref);
  const head = await headOf(root, options);
  if (ref === "HEAD" && head) return { id: head, description: "HEAD" };
  if (ref === "HEAD" || (await isBeforeFirstCommit(root, ref, options))) {
    // This fails, with the cause, wherever git cannot read the repository.
    await runGit(root, { words: ["rev-parse", "--git-dir"] }, options);
    const empty = await runGit(root, { words: ["hash-object", "-t", "tree", "--stdin"], input: "" }, options);
    return {
      id: empty.toString().trim(),
      description: head ? "before the first commit" : "the start (there is no commit yet)",
    };
  }
  const commit = await commitOf(root, ref, options);
  const id = head ? (await tryGit(root, { words: ["merge-base"], refs: [commit, head] }, options))?.trim() : commit;
  if (id) return { id, description: id === commit ? ref : `${id.slice(0, 7)}, the merge base with ${ref}` };
  const cause = (await isShallow(root, options)) ? SHALLOW_REMEDY : "Their histories are unrelated.";
  throw new GitError(`${ref} and HEAD have no merge base in ${root}. ${cause}`);
}

/** Among `paths` if they are given, and else among all files that are not ignored. */
export async function differencesFrom(
  root: string,
  base: string,
  paths: readonly string[] | undefined,
  filters: Filters,
  options: GitOptions,
): Promise<Differences> {
  const found: Differences = { suspects: new Set(), modes: new Map(), unmerged: new Set() };
  if (paths?.length === 0) return found;
  const diff = ["diff-index", "-z", "--raw", "--no-renames", "--relative", "--ignore-submodules=dirty", base];
  const list = ["ls-files", "-z", "-t", "--others", "--unmerged", "--exclude-standard", "--exclude=node_modules/"];
  const [changed, others] = await Promise.all([
    filters().then((without) => runGit(root, { words: diff, paths, without }, options)),
    excludeSettings(root).then(({ excludesFile }) =>
      runGit(root, { words: list, paths, settings: [`core.excludesFile=${excludesFile}`] }, options),
    ),
  ]);
  for (const [, mode, file] of changed.toString().matchAll(/:\d+ (\d+) [^\0]*\0([^\0]*)\0/g)) {
    found.suspects.add(file!);
    if (Number(mode) > 0) found.modes.set(file!, mode!);
  }
  for (const [, untracked, unmerged] of others.toString().matchAll(/\? ([^\0]*)\0|[^\t]*\t([^\0]*)\0/g)) {
    found.suspects.add(untracked ?? unmerged!);
    if (unmerged !== undefined) found.unmerged.add(unmerged);
  }
  return found;
}

export async function entriesAt(root: string, base: string, options: GitOptions): Promise<Map<string, TreeEntry>> {
  const listing = await runGit(root, { words: ["ls-tree", "-r", "-z", base] }, options);
  const rows = listing.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g);
  return new Map([...rows].map(([, mode, id, file]) => [file!, { mode: mode!, id: id! }]));
}

/** The ids that files would be stored under, their line ends converted as git is told to. */
export async function storedIds(
  root: string,
  paths: readonly string[],
  filters: Filters,
  options: GitOptions,
): Promise<string[]> {
  const ids: string[] = [];
  for (let start = 0; start < paths.length; start += MAX_PATHS) {
    const command = { words: ["hash-object"], paths: paths.slice(start, start + MAX_PATHS), without: await filters() };
    ids.push(...(await runGit(root, command, options)).toString().trim().split("\n"));
  }
  return ids;
}

/** Whether `ref` asks for the parent of a commit that has none, and not because a shallow clone has cut it off. */
async function isBeforeFirstCommit(root: string, ref: string, options: GitOptions): Promise<boolean> {
  const child = /^(.+)(?:\^|~1?)$/.exec(ref)?.[1];
  const line = child && (await tryGit(root, { words: ["rev-list", "--parents", "-1"], refs: [child] }, options));
  return /^\w+\n$/.test(line ?? "") && !(await isShallow(root, options));
}
