// The text of `zoom` for a query. Only a hit's heading starts with a path.
import type { Declaration } from "../../syntax/facts.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import { enclosing, isFunction, isWithin, type LineRange, ownName } from "../outline.ts";
import { sizeOf } from "../text.ts";
import { type Calls, describeCaller } from "./calls.ts";
import { foldedSource } from "./folded-source.ts";

export interface ShownHit {
  readonly file: string;
  readonly text: Pick<Analysis, "lines" | "facts">;
  readonly unsaved: boolean;
  readonly declaration: Declaration | undefined;
  readonly range: LineRange;
  /** The most telling first. */
  readonly matched: readonly number[];
  /** The best hit has 1. */
  readonly score: number;
  calls(): Calls;
}

/** The most that each of the best hits takes of the room that the headings leave. Most need less, and the rest stays unspent. */
const SOURCE_SHARES: readonly number[] = [0.46, 0.28, 0.26, 0.1, 0.1];
const MIN_SCORE_FOR_SOURCE = 0.72;
/** A lesser hit that does not fit whole would be asked for again anyway, so it shows only what matched. */
const MAX_FOLDED_SOURCE = 600;
const [MAX_CALLEES, MAX_CALLERS] = [8, 3];
const MIN_SOURCE = 200;
/** A class is a hit for its own lines. Its members are hits by themselves. */
const MAX_CLASS_SOURCE = 900;
const MAX_KEY_LINES = 6;
const MAX_LINE_LENGTH = 100;
const MAX_NAME_LENGTH = 100;

/** Short of room, the lesser hits lose their line, and then the last of them go. */
export function hitRows(hits: readonly ShownHit[], room: number): string[] {
  const blocks = hits.map((hit) => [headingOf(hit), bestLine(hit)]);
  const size = (): number => sizeOf(blocks.flat());
  for (let last = blocks.length - 1; last > 0 && size() > room * 0.6; last--) blocks[last]!.pop();
  while (blocks.length > 1 && size() > room - MIN_SOURCE) blocks.pop();
  const spare = room - size();
  SOURCE_SHARES.forEach((share, place) => {
    const hit = hits[place];
    const own = Math.max(spare * share, place === 0 ? Math.min(spare, 5 * MIN_SOURCE) : 0);
    if (!hit || !blocks[place] || hit.score < MIN_SCORE_FOR_SOURCE || own < MIN_SOURCE) return;
    const source = sourceOf(hit, own);
    const isFolded = source.some((row) => row.startsWith("…"));
    const shown = isFolded && place > 0 ? sourceOf(hit, Math.min(own, MAX_FOLDED_SOURCE)) : source;
    const richest = [[...shown, ...callRows(hit.calls())], shown].find((rows) => size() + sizeOf(rows) <= room);
    if (richest) blocks[place] = [headingOf(hit), ...richest];
  });
  return blocks.flat();
}

/** Where to go next. A name is enough to zoom on. */
function callRows({ callees, callers, callerCount, testCallerCount = 0 }: Calls): string[] {
  const row = (label: string, items: readonly string[], total: number): string[] =>
    items.length > 0
      ? [`${label}: ${items.join("; ")}${total > items.length ? `; +${total - items.length}` : ""}`]
      : [];
  const names = callees.slice(0, MAX_CALLEES).map(({ symbol }) => shorten(symbol!.name, MAX_NAME_LENGTH));
  const sites = callers.slice(0, MAX_CALLERS).map((caller) => describeCaller(caller, false));
  return [...row("calls", names, callees.length), ...row("called by", sites, callerCount + testCallerCount)];
}

function headingOf({ file, text, declaration, range: [first, last], unsaved }: ShownHit): string {
  const chain = enclosing(text.facts, declaration?.line ?? first).filter(
    ({ depth }) => depth <= (declaration?.depth ?? Infinity),
  );
  const name = shorten(chain.map(ownName).join("."), MAX_NAME_LENGTH);
  return `${file}:${first + 1}-${last + 1}${name && ` ${name}`}${unsaved ? " · unsaved" : ""}`;
}

/** The name is in the heading already, so another line says more. */
function bestLine({ text, matched, declaration }: ShownHit): string {
  const line = matched.slice(0, 2).find((each) => each !== declaration?.line) ?? matched[0]!;
  return `${line + 1}\t${shorten((text.lines[line] ?? "").trim(), MAX_LINE_LENGTH)}`;
}

function sourceOf({ text, declaration, range, matched }: ShownHit, room: number): string[] {
  const keyLines = matched.filter((line) => isWithin(line, range)).slice(0, MAX_KEY_LINES);
  const isSmall = !declaration || isFunction(declaration);
  const around = keyLines.slice(0, 2).flatMap((line) => (isSmall ? [line - 1, line + 1] : []));
  const comment = matched
    .slice(0, 2)
    .filter((line) => line < range[0])
    .sort((a, b) => a - b);
  const head = comment.map((line) => `${line + 1}\t${shorten(text.lines[line]!, MAX_LINE_LENGTH)}`);
  const own = Math.min(room, isSmall ? Infinity : MAX_CLASS_SOURCE) - sizeOf(head);
  return [...head, ...foldedSource(text, range, undefined, own, [...keyLines, ...around])];
}
