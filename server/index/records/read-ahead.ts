// Work for the workers while the first walk is still under way. The index then finds those records in the store.
import { extname, join } from "node:path";
import { stagePathOf } from "../../files/git/stage.ts";
import { statOf } from "../../files/stamp.ts";
import { groupBy } from "../../graph/queries/answer.ts";
import type { Job } from "./reader.ts";
import type { RecordStore } from "./store.ts";

/** A smaller workspace may not need the workers at all. */
const FIRST_HANDFUL: number = 200;
const HANDFUL: number = 50;
/** Git's index takes some hundred bytes a file. */
const LARGE_GIT_INDEX_BYTES: number = 100 * 2 * FIRST_HANDFUL;

export class ReadAhead {
  private found: string[] = [];
  private count: number = 0;

  constructor(
    private readonly root: string,
    private readonly store: RecordStore,
  ) {
    if ((statOf(stagePathOf(root))?.size ?? 0) > LARGE_GIT_INDEX_BYTES) void store.warmUp();
  }

  /** Only the commonest language is read, since each of the others is best left whole to one worker. */
  note(file: string): void {
    this.found.push(file);
    if (++this.count < FIRST_HANDFUL || this.count % HANDFUL !== 0) return;
    const found = this.found.splice(0);
    if (!this.store.wasEmpty || this.store.reader.hasQueue) return;
    const [commonest] = [...groupBy(found, extname).values()].sort((a, b) => b.length - a.length);
    this.store.readAhead(commonest!.map((each) => this.jobFor(each)));
  }

  private jobFor(file: string): Job {
    return { root: this.root, file, size: statOf(join(this.root, file))?.size ?? 0, isStarted: false, done: () => {} };
  }
}
