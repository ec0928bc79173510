// What a line, a selection or a symbol's name points at.
import { UserError } from "../../../protocol/errors.ts";
import { type Declaration, type Facts, LineFlag } from "../../syntax/facts.ts";
import type { Analysis } from "../analysis.ts";
import {
  enclosing,
  isFunction,
  type LineRange,
  lengthOf,
  overlapping,
  qualifiedNames,
  rangeAround,
} from "../outline.ts";
import { shorten } from "../text.ts";
import { rangeOf, showRange } from "./rows.ts";

export interface Focus {
  /** The lines to show. */
  readonly range: LineRange;
  /** None for lines that lie between declarations. */
  readonly declaration?: Declaration;
  /** The lines that must stay when others fold. */
  readonly point?: LineRange;
  /** Other declarations of the same thing, such as a Rust type's `impl` blocks. */
  readonly namesakes?: readonly Declaration[];
}

/** A line between the members of a longer class shows its own neighbourhood, not the whole class. */
const LONGEST_WHOLE_PARENT = 60;
const WINDOW_REACH = 15;
const MAX_CANDIDATES = 12;

/** The innermost declaration around some lines, or else their neighbourhood. */
export function focusOnLines({ facts }: Analysis, point: LineRange): Focus {
  const [first, last] = point;
  const documented = documentedBy(facts, first);
  if (documented && last <= documented.endLine) {
    return { range: [commentStart(facts, first), documented.endLine], declaration: documented, point };
  }
  const declaration = enclosing(facts, first).findLast(({ endLine }) => endLine >= last);
  if (declaration) {
    const range = rangeOf(declaration);
    if (first === last && first <= declaration.line) return { range, declaration };
    if (isFunction(declaration) || lengthOf(declaration) <= LONGEST_WHOLE_PARENT) return { range, declaration, point };
  }
  const reach = first === last ? WINDOW_REACH : 0;
  return {
    range: [rangeAround(first, reach, facts.lineCount)[0], rangeAround(last, reach, facts.lineCount)[1]],
    point,
  };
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

interface Named {
  readonly declaration: Declaration;
  readonly qualifiedName: string;
  readonly index: number;
}

/** The declaration that `symbol` names; among several, the nearest to `line`. Otherwise an error lists candidates. */
export function focusOnSymbol({ facts }: Analysis, symbol: string, path: string, line?: number): Focus {
  const all = qualifiedNames(facts).map((qualifiedName, index) => ({
    declaration: facts.declarations[index]!,
    qualifiedName,
    index,
  }));
  const matches = matching(all, symbol);
  if (matches.length === 0) throw unknownSymbol(all, symbol, path);
  if (line !== undefined) {
    const distance = ({ declaration }: Named): number =>
      Math.max(0, declaration.startLine - line, line - declaration.endLine);
    const nearest = matches.reduce((best, next) => (distance(next) <= distance(best) ? next : best));
    const focus = { range: rangeOf(nearest.declaration), declaration: nearest.declaration };
    return distance(nearest) === 0 && line > nearest.declaration.line ? { ...focus, point: [line, line] } : focus;
  }
  const declarations = matches.map(({ declaration }) => declaration);
  const types = declarations.filter(({ kind }) => kind !== "impl");
  if (types.length === 1) {
    return {
      range: rangeOf(types[0]!),
      declaration: types[0]!,
      namesakes: declarations.filter((other) => other !== types[0]),
    };
  }
  if (areOverloads(matches))
    return { range: [declarations[0]!.startLine, declarations.at(-1)!.endLine], declaration: declarations.at(-1)! };
  throw new UserError(
    `${matches.length} declarations in ${path} match "${symbol}". Give a qualified name or a line:\n${listed(matches)}`,
  );
}

/** The whole qualified name wins over its last parts, and those over a label such as `class Parser`. */
function matching(all: readonly Named[], symbol: string): Named[] {
  const wanted = dotted(symbol.trim().replace(/(?<=\w)\(\)$/, ""));
  const rules: ((named: Named) => boolean)[] = [
    ({ qualifiedName }) => dotted(qualifiedName) === wanted,
    ({ qualifiedName }) => dotted(qualifiedName).endsWith(`.${wanted}`),
    ({ declaration }) => declaration.label === symbol,
    // A Rust trait's method is asked for as `Box.show`, and declared in `impl Show for Box`.
    ({ qualifiedName }) => dotted(qualifiedName).endsWith(` ${wanted}`),
  ];
  for (const rule of rules) {
    const found = all.filter(rule);
    if (found.length > 0) return found;
  }
  return [];
}

function dotted(name: string): string {
  return name.replace(/(?<=\w)(?:::|->|[#:\\])(?=[\w~])/g, ".");
}

/** Neighbours of one name, like overloads or a getter and its setter, are read together. */
function areOverloads(matches: readonly Named[]): boolean {
  const first = matches[0]!;
  return matches.every(
    ({ qualifiedName, index }, offset) => qualifiedName === first.qualifiedName && index === first.index + offset,
  );
}

function unknownSymbol(all: readonly Named[], symbol: string, path: string): UserError {
  const near = nearNames(
    dotted(symbol).split(".").at(-1)!,
    all.map(({ declaration }) => declaration.name),
  );
  const candidates = near.flatMap((name) => all.filter(({ declaration }) => declaration.name === name));
  const advice =
    candidates.length > 0
      ? `Near names:\n${listed(candidates)}`
      : "Leave out symbol for its outline, or path to search the workspace.";
  return new UserError(`No declaration in ${path} is named "${symbol}". ${advice}`);
}

function listed(candidates: readonly Named[]): string {
  const rows = candidates
    .slice(0, MAX_CANDIDATES)
    .map(
      ({ declaration, qualifiedName }) =>
        `${showRange(rangeOf(declaration))} ${shorten(qualifiedName, 100)}: ${shorten(declaration.signature, 100)}`,
    );
  if (candidates.length > rows.length) rows.push(`… and ${candidates.length - rows.length} more`);
  return rows.join("\n");
}

function nearNames(wanted: string, names: readonly string[]): string[] {
  const lower = wanted.toLowerCase();
  return [...new Set(names)].filter((name) => name.toLowerCase().includes(lower));
}
