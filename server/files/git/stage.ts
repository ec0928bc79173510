// Git's own index, called the stage here to tell it from a workspace's.
import { join } from "node:path";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { gitDirectoryOf, repositoryOf } from "../paths.ts";
import { versionOf } from "../stamp.ts";
import type { TreeEntry } from "./changes.ts";
import { type GitOptions, runGit } from "./run.ts";

export function stagePathOf(tree: string): string {
  return join(gitDirectoryOf(tree) ?? tree, "index");
}

/** Changes whenever git writes the stage or the configuration of the work tree around `root`. */
export function stateOfStage(root: string): string {
  const tree = workTreeOf(root);
  if (tree === undefined) return "";
  const files = [stagePathOf(tree), join(repositoryOf(tree) ?? tree, "config")];
  return [tree, ...files.map(versionOf)].join();
}

export interface Stage {
  /** Added, removed, changed or in conflict. */
  readonly differing: Set<string>;
  /** Git was told not to look at these on disk. */
  readonly unchecked: Set<string>;
}

/** How the stage stands to a commit's files. */
export async function stageAgainst(
  root: string,
  entries: ReadonlyMap<string, TreeEntry>,
  options: GitOptions,
): Promise<Stage> {
  const listing = await runGit(root, { words: ["ls-files", "-z", "-v", "--stage"] }, options);
  const stage: Stage = { differing: new Set(entries.keys()), unchecked: new Set() };
  for (const [, tag, mode, id, side, file] of listing.toString().matchAll(/(\S) (\d+) (\w+) (\d)\t([^\0]*)\0/g)) {
    const entry = entries.get(file!);
    if (side === "0" && entry && entry.id === id && entry.mode === mode) stage.differing.delete(file!);
    else stage.differing.add(file!);
    if (tag !== "H") stage.unchecked.add(file!);
  }
  return stage;
}
