// A file on disk that an index has read is not parsed again: its record has the outline.
import { setTimeout as sleep } from "node:timers/promises";
import { isInside, relativePath } from "../files/paths.ts";
import { statOf, trustedStamp } from "../files/stamp.ts";
import { indexesOf } from "../index/indexes.ts";
import { defineQuestion } from "../index/question.ts";
import { unpackOutline } from "../index/records/outline.ts";
import type { LiveState } from "../live/live-state.ts";
import type { Snapshot } from "../live/snapshot.ts";
import type { Facts } from "../syntax/facts.ts";
import type { Analysis } from "../zoom/analysis.ts";

/** If the index's thread is this busy, parsing is quicker. */
const WAIT_MS: number = 100;

const outlineAt = defineQuestion(
  "outline",
  async ({ index }, { file, stamp }: { file: string; stamp: string }) => index.store.stamped(file, stamp)?.outline,
);

/** Call it in the turn in which the snapshot was taken. */
export function analysisOf(live: LiveState, snapshot: Snapshot): Promise<Analysis> {
  const { path, lines, document } = snapshot;
  const indexes = live.service(indexesOf);
  const root = indexes.roots.findLast((open) => isInside(open, path));
  if (root === undefined || document.source !== "disk") return snapshot.analyse();
  const stamp = trustedStamp(statOf(path));
  const known = async (): Promise<Facts | undefined> => {
    const asked = stamp && indexes.ask(root, outlineAt, { file: relativePath(root, path), stamp }).catch(() => {});
    const outline = await Promise.race([asked, sleep(WAIT_MS, undefined, { ref: false })]);
    const facts = outline ? unpackOutline(outline) : undefined;
    return facts?.lineCount === lines.length ? facts : undefined;
  };
  return snapshot.analyse(known);
}
