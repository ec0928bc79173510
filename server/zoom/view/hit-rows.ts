// The text of `zoom` for a query. Only a hit's heading starts with a path.
import type { Declaration } from "../../syntax/facts.ts";
import { shorten } from "../../text/shortening.ts";
import type { Analysis } from "../analysis.ts";
import { enclosing, isFunction, isWithin, type LineRange, ownName } from "../outline.ts";
import { sizeOf } from "../text.ts";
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
}

/** The most that each of the best hits takes of the room that the headings leave. Most need less, and the rest stays unspent. */
const SOURCE_SHARES: readonly number[] = [0.36, 0.22, 0.16, 0.13, 0.13];
const WEAKEST_WITH_SOURCE = 0.72;
const LEAST_SOURCE = 200;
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
  while (blocks.length > 1 && size() > room - LEAST_SOURCE) blocks.pop();
  const spare = room - size();
  SOURCE_SHARES.forEach((share, place) => {
    const hit = hits[place];
    const own = Math.max(spare * share, place === 0 ? Math.min(spare, 5 * LEAST_SOURCE) : 0);
    if (!hit || !blocks[place] || hit.score < WEAKEST_WITH_SOURCE || own < LEAST_SOURCE || size() + own > room) return;
    blocks[place] = [headingOf(hit), ...sourceOf(hit, own)];
  });
  return blocks.flat();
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
