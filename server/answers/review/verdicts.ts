// Git reads its whole stage even to speak of one file. So what it said is kept for as long as it would say the same.
import { join } from "node:path";
import { type Differences, differencesFrom, type TreeEntry } from "../../files/git/changes.ts";
import { stateOfRefs } from "../../files/git/head.ts";
import { type GitOptions, MAX_PATHS } from "../../files/git/run.ts";
import { type Stage, stageAgainst, stateOfStage } from "../../files/git/stage.ts";
import type { Filters } from "../../files/git/stored-form.ts";
import { sameStamp, statOf, trustedStamp } from "../../files/stamp.ts";
import type { WorkspaceIndex } from "../../index/workspace-index.ts";

/** Larger files are not read on suspicion alone: unchanged ones would use up the room for those that differ. */
const MAX_PLAIN_BYTES: number = 64 << 10;

/** What a verdict on a file depends on, besides the stage. With neither mode nor stamp, it cannot be kept. */
interface Look {
  /** Of a regular file that the index follows. If that may differ, it still may after any write that keeps its mode. */
  readonly mode?: string;
  readonly stamp?: string | undefined;
  readonly isSmall?: boolean;
}

interface Verdict extends Look {
  /** What git found, of this file among others. */
  readonly found: Differences;
}

export class Verdicts {
  private known: { state: string; stage: Stage; verdicts: Map<string, Verdict> } | undefined;

  constructor(
    private readonly index: WorkspaceIndex,
    private readonly base: string,
    private readonly entries: ReadonlyMap<string, TreeEntry>,
  ) {}

  /** Among `files` and those that are staged. Nothing if git would have to be asked about too many. */
  async on(files: ReadonlySet<string>, filters: Filters, options: GitOptions): Promise<Differences | undefined> {
    const { root } = this.index.options;
    const state = stateOfStage(root);
    const doubtful = [...files];
    if (this.known?.state !== state) {
      this.known = { state, stage: await stageAgainst(root, this.entries, options), verdicts: new Map() };
    }
    const { stage, verdicts } = this.known;
    const kept = new Map<string, Differences>();
    const open = new Map<string, Look>();
    const plain: string[] = [];
    for (const file of new Set([...doubtful, ...stage.differing])) {
      const [look, verdict] = [this.lookAt(file), verdicts.get(file)];
      const isAsInBase = !stage.differing.has(file) && !stage.unchecked.has(file);
      if (isAsInBase && look.isSmall && sameStamp(look.mode, this.entries.get(file)?.mode)) plain.push(file);
      else if (verdict && holds(verdict, file, look)) kept.set(file, verdict.found);
      else open.set(file, look);
    }
    if (open.size > MAX_PATHS) return undefined;
    const found = await differencesFrom(root, this.base, [...open.keys()], filters, options);
    for (const [file, look] of open) verdicts.set(file, { ...look, found });
    const all = {
      suspects: new Set([...found.suspects, ...plain]),
      modes: new Map(found.modes),
      unmerged: new Set(found.unmerged),
    };
    for (const [file, { suspects, modes, unmerged }] of kept) {
      if (suspects.has(file)) all.suspects.add(file);
      if (modes.has(file)) all.modes.set(file, modes.get(file)!);
      if (unmerged.has(file)) all.unmerged.add(file);
    }
    return all;
  }

  private lookAt(file: string): Look {
    const path = join(this.index.options.root, file);
    const [stats, entry] = [statOf(path), this.entries.get(file)];
    if (!stats) return { stamp: "absent" };
    if (stats.isDirectory()) return entry?.mode === "160000" ? { stamp: stateOfRefs(path) } : {};
    const stamp = trustedStamp(stats);
    if (stats.isFile() && this.index.tree.has(path))
      return { mode: stats.mode & 0o100 ? "100755" : "100644", stamp, isSmall: stats.size <= MAX_PLAIN_BYTES };
    // Of any other untracked file, nothing would tell that it has come to be ignored.
    return entry ? { stamp } : {};
  }
}

function holds(verdict: Verdict, file: string, { mode, stamp }: Look): boolean {
  if (verdict.mode !== mode) return false;
  return (mode !== undefined && verdict.found.suspects.has(file)) || sameStamp(verdict.stamp, stamp);
}
