// Finding a file's calls takes a parse of its own, and must never hold up the source that was asked for.
import { setTimeout as delay } from "node:timers/promises";
import type { Lines } from "../../../protocol/lines.ts";
import type { WorkerPool } from "../../workers/pool.ts";
import type { Analysis } from "../../zoom/analysis.ts";
import type { LocalCall } from "../../zoom/view/calls.ts";

const MAX_CHARACTERS = { onTheLoop: 200_000, inAWorker: 2_000_000 } as const;
/** Calls are told by their lines, which says nothing where a line holds this much on average. */
const MINIFIED_LINE_LENGTH = 1000;
const LONGEST_WAIT_MS = 2000;

const known = new WeakMap<Lines, Promise<readonly LocalCall[]>>();

/** Nothing if they are still being found; a later call for the same text then has them. */
export async function callsIn(
  pool: WorkerPool,
  path: string,
  analysis: Analysis,
): Promise<readonly LocalCall[] | undefined> {
  const { lines } = analysis;
  if (!known.has(lines)) known.set(lines, find(pool, path, analysis));
  // A failure, such as a worker that died, is tried again next time.
  const calls = known.get(lines)!.catch(() => void known.delete(lines));
  return Promise.race([calls, delay(LONGEST_WAIT_MS, undefined, { ref: false })]);
}

async function find(pool: WorkerPool, path: string, { lines, facts }: Analysis): Promise<readonly LocalCall[]> {
  const characters = lines.reduce((sum, line) => sum + line.length, 0);
  const most = Math.min(MAX_CHARACTERS.inAWorker, lines.length * MINIFIED_LINE_LENGTH);
  if (facts.source === "generic" || characters > most) return [];
  if (characters <= MAX_CHARACTERS.onTheLoop) return (await import("./local-calls.ts")).findLocalCalls({ path, lines });
  return pool.run("findLocalCalls", { path, lines }, { urgent: true });
}
