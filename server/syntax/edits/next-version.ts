// Reads the next version of a text at the cost of what changed.
//
// Tree-sitter's own incremental parse walks every sibling of an edit, and an unclosed bracket can make it reread the
// rest of the file. Parsing a skeleton afresh costs the same in any file, and keeps an error where it was typed.
import type { Lines } from "../../../protocol/lines.ts";
import { bracketBalance, closesBelow, lex } from "../generic/lexer.ts";
import type { ExportedName } from "../tree/parse-tree.ts";
import { type Change, findChange } from "./change.ts";
import { patch } from "./patch.ts";
import { type Skeleton, skeletonOf } from "./skeleton.ts";
import { exportedInHoles, holesFit, splice } from "./splice.ts";
import { readVersion, type Version } from "./version.ts";

/** A change of more lines than this, and of most of the file, is a new text. */
const REWRITE_LINES = 50;
/** Up to this length, parsing the whole is a cheap way to be sure that a text has an error. */
const SHORT_LINES = 300;
/** Up to this length, it is worth its tens of milliseconds in a grammar where nothing less can tell. */
const AFFORDABLE_LINES = 5000;

export function nextVersion(old: Version, lines: Lines): Version {
  const change = findChange(old.lines, lines);
  if (!change) return old;
  const afresh = (): Version => readVersion(old.language, old.grammar, lines);
  if (change.newEnd - change.start > Math.max(REWRITE_LINES, lines.length / 2) || lines.length === 0) return afresh();

  const near = skeletonOf(old, lines, change, false);
  if (old.needsWhole && near.holdsDamage) return wholeUntilClean(afresh());
  const part = readPart(old, change, near);
  if (part.facts.clean && !stands(old, change, near, part)) return afresh();
  if (!part.facts.clean && holesAreToBlame(old, change, near)) {
    return old.facts.clean ? wholeUntilClean(afresh()) : afresh();
  }
  const next = (part.facts.clean ? splice : patch)(old, lines, change, near, part);
  if (next.facts.clean) return next;

  // The change may answer damage elsewhere, as a closing bracket does, or remove the one error among the damage.
  if (!old.facts.clean && (!part.facts.clean || near.holdsDamage)) {
    const wide = skeletonOf(old, lines, change, true);
    const mayParse = wide.lines.length > near.lines.length && (part.facts.clean || !isUnbalanced(old, wide));
    const whole = mayParse ? readPart(old, change, wide) : undefined;
    if (whole?.facts.clean)
      return stands(old, change, wide, whole) ? splice(old, lines, change, wide, whole) : afresh();
  }
  const isWorthIt = lines.length <= (old.grammar.errorsAreLocal ? SHORT_LINES : AFFORDABLE_LINES);
  const reread = isWorthIt || closesFarAway(next) ? afresh() : next;
  return reread.facts.clean ? reread : next;
}

function wholeUntilClean(version: Version): Version {
  return { ...version, needsWhole: !version.facts.clean };
}

function readPart(old: Version, change: Change, skeleton: Skeleton): Version {
  return readVersion(old.language, old.grammar, skeleton.lines, exportedInHoles(old, skeleton, change));
}

/** Whether the facts of the holes are still true. Exporting a constant from afar makes it a declaration. */
function stands(old: Version, change: Change, skeleton: Skeleton, part: Version): boolean {
  // In a directive, a comment that nothing closes is no error, but a hole may close it.
  if (old.grammar.hasConditionals && lex(old.language, skeleton.lines).endsOpen) return false;
  const names = (exported: readonly ExportedName[]): string =>
    exported
      .map(({ name }) => name)
      .sort()
      .join();
  const exported = [...exportedInHoles(old, skeleton, change), ...part.exported];
  return holesFit(old, skeleton, part) && names(exported) === names(old.exported);
}

/** Spares a parse for the commonest half-typed line. */
function isUnbalanced({ language }: Version, { lines }: Skeleton): boolean {
  return bracketBalance(lex(language, lines)) !== 0;
}

/** Whether the skeleton failed before the change too, as when a hole joins two lines that have no semicolon. */
function holesAreToBlame(old: Version, change: Change, skeleton: Skeleton): boolean {
  if (skeleton.holdsDamage || skeleton.holes.length === 0) return false;
  const { lines, changeAt } = skeleton;
  const after = lines.slice(changeAt + change.newEnd - change.start);
  const before = [...lines.slice(0, changeAt), ...old.lines.slice(change.start, change.oldEnd), ...after];
  return !readVersion(old.language, old.grammar, before).facts.clean;
}

/** Whether damaged lines open a comment or string that later text closes, which may leave the whole without error. */
function closesFarAway({ language, lines, damaged, layout }: Version): boolean {
  // Any other line may start inside a string, from where the lexer would read everything inside out.
  const startsInCode = (line: number): boolean => !damaged[line] && layout.contexts[line] !== 0;
  for (let start = damaged.indexOf(1); start >= 0; ) {
    let end = start;
    while (start > 0 && !startsInCode(start)) start--;
    while (end < lines.length && !startsInCode(end)) end++;
    if (end === lines.length) return false;
    const opens = lex(language, lines.slice(start, end)).unclosedLine !== undefined;
    if (opens) return closesBelow(language, lines, start, end);
    start = damaged.indexOf(1, end);
  }
  return false;
}
