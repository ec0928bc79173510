// Reads the next version of a text at the cost of what changed.
//
// Tree-sitter's own incremental parse walks every sibling of an edit, and an unclosed bracket can make it reread the
// rest of the file. Parsing a skeleton afresh costs the same in any file, and keeps an error where it was typed.
import type { Lines } from "../../../protocol/lines.ts";
import { bracketBalance, closesBelow, commentLeftOpen, lex } from "../generic/lexer.ts";
import type { ExportedName } from "../tree/parse-tree.ts";
import { type Change, findChange } from "./change.ts";
import { patch } from "./patch.ts";
import { type Skeleton, skeletonOf } from "./skeleton.ts";
import { exportedInHoles, holesFit, splice } from "./splice.ts";
import { type FarDamage, readVersion, type Version } from "./version.ts";

/** A change of more lines than this, and of most of the file, is a new text. */
const REWRITE_LINES = 50;
/** Up to this length, parsing the whole is a cheap way to be sure that a text has an error. */
const SHORT_LINES = 300;
/** Up to this length, it is worth its tens of milliseconds in a grammar where nothing less can tell. */
const AFFORDABLE_LINES = 5000;
/** A longer run of damage is no half-typed comment or string, and is not searched for one at every key. */
const MAX_TYPED_DAMAGE = 500;

export function nextVersion(old: Version, lines: Lines): Version {
  const change = findChange(old.lines, lines);
  if (!change) return old;
  const afresh = (): Version => readVersion(old.language, old.grammar, lines);
  if (change.newEnd - change.start > Math.max(REWRITE_LINES, lines.length / 2) || lines.length === 0) return afresh();

  const near = skeletonOf(old, lines, change, false);
  if (old.needsWhole && near.holdsDamage) return wholeUntilClean(afresh());
  const part = readPart(old, change, near);
  const fits = part.facts.clean && stands(old, change, near, part);
  // A comment that is left open may end among the skeleton's lines, though in the text it ends in a hole.
  if (part.facts.clean && !fits && !opensComment(old, lines, change)) return afresh();
  // Patching would mark every line of a large change as damaged, and only a whole parse can narrow that down again.
  if (!part.facts.clean && change.newEnd - change.start > MAX_TYPED_DAMAGE) return afresh();
  if (!part.facts.clean && holesAreToBlame(old, change, near)) {
    return old.facts.clean ? wholeUntilClean(afresh()) : afresh();
  }
  let next = (fits ? splice : patch)(old, lines, change, near, part);
  if (next.facts.clean) return next;

  // The change may answer damage elsewhere, as a closing bracket does, or remove the one error among the damage.
  if (!old.facts.clean && (!fits || near.holdsDamage)) {
    const wide = skeletonOf(old, lines, change, true);
    const far = farDamageOf(old, near, wide);
    const mayParse =
      wide.lines.length > near.lines.length &&
      (changesDirective(old, lines, change) || (fits ? !far.fails : mayAnswer(old, near, far)));
    const whole = mayParse ? readPart(old, change, wide) : undefined;
    if (whole?.facts.clean && stands(old, change, wide, whole)) return splice(old, lines, change, wide, whole);
    if (whole?.facts.clean && !opensComment(old, lines, change)) return afresh();
    next = { ...next, farDamage: { ...far, fails: far.fails || fits } };
  }
  const reread =
    lines.length <= (old.grammar.endsWithWords ? AFFORDABLE_LINES : SHORT_LINES) ? afresh() : readToCloser(next);
  return reread?.facts.clean ? reread : next;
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

function farDamageOf({ language, farDamage }: Version, near: Skeleton, wide: Skeleton): FarDamage {
  let next = 0;
  const lines = wide.lines.filter((_, at) => {
    while (near.rows[next]! < wide.rows[at]!) next++;
    return near.rows[next] !== wide.rows[at];
  });
  return farDamage && !findChange(farDamage.lines, lines)
    ? farDamage
    : { lines, bracketBalance: bracketBalance(lex(language, lines)), fails: false };
}

/** Whether a change that does not parse may close what other damage opens, or open what it closes. */
function mayAnswer({ language, grammar }: Version, near: Skeleton, far: FarDamage): boolean {
  const lexed = lex(language, near.lines);
  if (lexed.endsOpen) return true;
  const balance = bracketBalance(lexed);
  return balance + far.bracketBalance === 0 && (balance !== 0 || grammar.endsWithWords === true);
}

/** Whether the skeleton failed before the change too, as when a hole joins two lines that have no semicolon. */
function holesAreToBlame(old: Version, change: Change, skeleton: Skeleton): boolean {
  if (skeleton.holdsDamage || skeleton.holes.length === 0) return false;
  const { lines, changeAt } = skeleton;
  const after = lines.slice(changeAt + change.newEnd - change.start);
  const before = [...lines.slice(0, changeAt), ...old.lines.slice(change.start, change.oldEnd), ...after];
  return !readVersion(old.language, old.grammar, before).facts.clean;
}

function opensComment(old: Version, lines: Lines, change: Change): boolean {
  const closer = commentLeftOpen(old.language, lines, startInCode(old, change.start - 1), change.newEnd);
  return closer !== undefined && closer < lines.length && !changesDirective(old, lines, change);
}

function changesDirective({ grammar }: Version, lines: Lines, { start, newEnd }: Change): boolean {
  return grammar.hasConditionals === true && lines.slice(start, newEnd).some((text) => /^\s*#/.test(text));
}

/** Any other line may start inside a string, from where the lexer would read everything inside out. */
function startsInCode({ damaged, layout }: Version, line: number): boolean {
  return !damaged[line] && layout.contexts[line] !== 0;
}

function startInCode(version: Version, from: number): number {
  let line = Math.max(from, 0);
  while (line > 0 && !startsInCode(version, line)) line--;
  return line;
}

/** Damaged lines may open a comment or string that later text closes, which may leave the whole without error. */
function readToCloser(version: Version): Version | undefined {
  const { language, grammar, lines, damaged } = version;
  for (let first = damaged.indexOf(1); first >= 0; ) {
    const start = startInCode(version, first);
    let end = first;
    while (end < lines.length && !startsInCode(version, end)) end++;
    if (end === lines.length || end - start > MAX_TYPED_DAMAGE) return undefined;
    if (lex(language, lines.slice(start, end)).unclosedLine !== undefined) {
      const closer = commentLeftOpen(language, lines, start, end);
      if (closer !== undefined) return closer < lines.length ? readComment(version, start, end, closer) : undefined;
      return closesBelow(language, lines, start, end) ? readVersion(language, grammar, lines) : undefined;
    }
    first = damaged.indexOf(1, end);
  }
  return undefined;
}

/** Reads the text again where the lines from `start` to `end` open a comment that runs on to `closer`. */
function readComment(version: Version, start: number, end: number, closer: number): Version | undefined {
  const { language, grammar, lines } = version;
  const swallowed = { start, oldEnd: closer + 1, newEnd: closer + 1 };
  const skeleton = skeletonOf(version, lines, swallowed, false);
  const around = skeleton.lines.filter((_, at) => skeleton.rows[at]! < end || skeleton.rows[at]! >= closer);
  if (!readVersion(language, grammar, around).facts.clean) return undefined;
  const part = readPart(version, swallowed, skeleton);
  return part.facts.clean && stands(version, swallowed, skeleton, part)
    ? splice(version, lines, swallowed, skeleton, part)
    : readVersion(language, grammar, lines);
}
