// What `zoom` shows for a line or a selection.
import { type Declaration, type Facts, LineFlag } from "../../syntax/facts.ts";
import { enclosing, isFunction, type LineRange, lengthOf, overlapping, rangeAround, rangeOf } from "../outline.ts";

export interface Focus {
  /** The lines to show. */
  readonly range: LineRange;
  /** None for lines that lie between declarations. */
  readonly declaration?: Declaration;
  /** The lines that must stay when others fold. */
  readonly point?: LineRange;
  /** It was asked for by name, so on a line too long to show, its own part is the one that matters. */
  readonly isNamed?: boolean;
  /** Other declarations of that name, such as a Rust type's `impl` blocks. */
  readonly namesakes?: readonly Declaration[];
}

/** A line between the members of a longer class shows its own neighbourhood, not the whole class. */
const MAX_WHOLE_PARENT_LINES = 60;
const WINDOW_REACH = 15;

/** The innermost declaration around some lines, or else their neighbourhood. */
export function focusOnLines(facts: Facts, point: LineRange): Focus {
  const [first, last] = point;
  const documented = documentedBy(facts, first);
  if (documented && last <= documented.endLine) {
    return { range: [commentStart(facts, first), documented.endLine], declaration: documented, point };
  }
  const declaration = enclosing(facts, first).findLast(({ endLine }) => endLine >= last);
  if (declaration) {
    const range = rangeOf(declaration);
    // In `typedef struct {…} name`, the lines above the name are its body.
    const headerEnd = declaration.line < declaration.endLine ? declaration.line : declaration.startLine;
    if (first === last && first <= headerEnd) return { range, declaration };
    if (isFunction(declaration) || lengthOf(declaration) <= MAX_WHOLE_PARENT_LINES)
      return { range, declaration, point };
  }
  const reach = first === last ? WINDOW_REACH : 0;
  return {
    range: [rangeAround(first, reach, facts.lineCount)[0], rangeAround(last, reach, facts.lineCount)[1]],
    point,
  };
}

/** Exactly these lines, as the declaration that they are, if they are one. */
export function focusOnRange(facts: Facts, range: LineRange): Focus {
  const declaration = enclosing(facts, range[0]).find(
    ({ startLine, endLine }) => startLine === range[0] && endLine === range[1],
  );
  return declaration ? { range, declaration } : { range };
}

/** The first line of the comment that ends just above `line`, or `line` if there is none. */
export function commentStart({ lineFlags }: Facts, line: number): number {
  let start = line;
  while (lineFlags[start - 1] === LineFlag.comment) start--;
  return start;
}

function documentedBy(facts: Facts, line: number): Declaration | undefined {
  let below = line;
  while (facts.lineFlags[below] === LineFlag.comment) below++;
  return below === line ? undefined : overlapping(facts, [below, below]).find(({ startLine }) => startLine === below);
}
