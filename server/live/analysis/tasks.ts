// What the daemon's loop hands to its threads: all parsing, and the transform of a very long file.
import { LRUCache } from "lru-cache";
import type { Lines } from "../../../protocol/lines.ts";
import { detectLanguage } from "../../syntax/detect.ts";
import type { Facts } from "../../syntax/facts.ts";
import { openParser, readInstead } from "../../syntax/parse.ts";
import { countCharacters } from "../../syntax/tree/limits.ts";
import { applyLineDelta, type LineDelta } from "../../text/line-delta.ts";
import { findPeaks, type Peak } from "../../wavelet/peaks.ts";
import { Transform } from "../../wavelet/transform.ts";
import { analysisDeadline, DeadlineError, withDeadline } from "../../workers/deadline.ts";
import { type RickerBand, rickerBands } from "../../zoom/heatmap.ts";
import { deltaOf, type FactsDelta } from "./facts-delta.ts";

export interface TextIdentity {
  readonly path: string;
  readonly languageId?: string | undefined;
}

interface ParseRequest extends TextIdentity {
  /** Names a text whose next version is expected, and this version of it. */
  readonly follow?: { readonly id: number; readonly version: number } | undefined;
  /** The version that `delta` starts from, and that the reply's does. None for the empty text. */
  readonly base?: number | undefined;
  readonly delta: LineDelta;
}

interface Followed {
  readonly language: string;
  readonly parser: Awaited<ReturnType<typeof openParser>>;
  version?: number | undefined;
  lines?: Lines;
  facts?: Facts;
  /** After an analysis that had to be stopped, the next keystrokes would only run into the same. */
  rest?: { readonly cause: DeadlineError; readonly until: number };
}

const REST_MS: number = 60_000;
/** A person edits few files at a time. */
const followed: LRUCache<number, Followed> = new LRUCache({ max: 16 });

/** Nothing if this thread does not hold the base. */
async function parse({ path, languageId, follow, base, delta }: ParseRequest): Promise<FactsDelta | undefined> {
  const known = follow && followed.get(follow.id);
  if (base !== undefined && known?.version !== base) return undefined;
  const before = base === undefined ? undefined : known;
  const lines = applyLineDelta(delta, before?.lines);
  const language = detectLanguage(path, { languageId, firstLine: lines[0] });
  const text = known?.language === language.id ? known : { language: language.id, parser: await openParser(language) };
  const deadline = analysisDeadline(countCharacters(lines));
  const facts = readOrFallBack(text, deadline, lines, (cause) => readInstead(language, lines, cause));
  const reply = deltaOf(facts, before?.facts?.declarations ?? []);
  if (follow) followed.set(follow.id, Object.assign(text, { version: follow.version, lines, facts }));
  return reply;
}

function readOrFallBack(text: Followed, deadline: number, lines: Lines, fallback: (cause: Error) => Facts): Facts {
  try {
    if (!text.rest || text.rest.until < performance.now())
      return withDeadline(deadline, () => text.parser.update(lines));
  } catch (cause) {
    if (!(cause instanceof DeadlineError)) throw cause;
    text.parser.dispose();
    text.rest = { cause, until: performance.now() + REST_MS };
  }
  const { cause } = text.rest;
  return withDeadline(deadline, () => fallback(cause));
}

export const tasks = {
  parse,
  peaksOfSignal: (signal: Float32Array): Peak[] => findPeaks(new Transform(signal), 0, signal.length - 1),
  bandsOfSignal: ({ signal, lossyBits }: { signal: Float32Array; lossyBits: number }): RickerBand[] =>
    rickerBands(new Transform(signal), lossyBits),
};
