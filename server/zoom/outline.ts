// Questions about a file's declarations, which are ordered by their start, a parent before its members.

import type { Declaration, DeclarationKind, Facts } from "../syntax/facts.ts";
import { firstFromLine } from "../syntax/nesting.ts";
import { shorten } from "../text/shortening.ts";

/** First and last line, inclusive. */
export type LineRange = readonly [first: number, last: number];

const MAX_LABEL_LENGTH = 120;
const FUNCTION_KINDS: ReadonlySet<string> = new Set<DeclarationKind>(["function", "method", "constructor", "macro"]);
const VALUE_KINDS: ReadonlySet<DeclarationKind> = new Set(["constant", "variable"]);

export function isFunction({ kind }: { readonly kind: string }): boolean {
  return FUNCTION_KINDS.has(kind);
}

export function isValue({ kind }: Declaration): boolean {
  return VALUE_KINDS.has(kind);
}

export function lengthOf({ startLine, endLine }: Declaration): number {
  return endLine - startLine + 1;
}

export function rangeOf({ startLine, endLine }: Declaration): LineRange {
  return [startLine, endLine];
}

export function isWithin(line: number, [first, last]: LineRange): boolean {
  return line >= first && line <= last;
}

export function labelOf({ label }: Pick<Declaration, "label">): string {
  return shorten(label, MAX_LABEL_LENGTH);
}

/** The declarations around a line, outermost first. */
export function enclosing({ declarations }: Facts, line: number): Declaration[] {
  const chain: Declaration[] = [];
  let depth = Infinity;
  for (let index = firstFromLine(declarations, line + 1) - 1; index >= 0 && depth > 0; index--) {
    const declaration = declarations[index]!;
    if (declaration.depth >= depth) continue;
    depth = declaration.depth;
    if (declaration.endLine >= line) chain.push(declaration);
  }
  return chain.reverse();
}

/** The declarations that have a line within a range, a parent before its members. */
export function overlapping(facts: Facts, [first, last]: LineRange): Declaration[] {
  const { declarations } = facts;
  const fromAbove = enclosing(facts, first - 1).filter(({ endLine }) => endLine >= first);
  return fromAbove.concat(
    declarations.slice(firstFromLine(declarations, first), firstFromLine(declarations, last + 1)),
  );
}

/** The declarations whose names lie within a range, in line order. */
export function declaredIn(facts: Facts, range: LineRange): Declaration[] {
  return overlapping(facts, range)
    .filter(({ line }) => isWithin(line, range))
    .sort((a, b) => a.line - b.line);
}

export interface OutlineNode {
  readonly declaration: Declaration;
  readonly members: OutlineNode[];
}

/** Nests declarations that are listed a parent before its members. */
export function nest(declarations: readonly Declaration[]): OutlineNode[] {
  const roots: OutlineNode[] = [];
  const open: OutlineNode[] = [];
  for (const declaration of declarations) {
    while (open.length > 0 && open.at(-1)!.declaration.depth >= declaration.depth) open.pop();
    const node = { declaration, members: [] };
    (open.at(-1)?.members ?? roots).push(node);
    open.push(node);
  }
  return roots;
}

/** The lines within `reach` of `centre` that a file of `lineCount` lines has. */
export function rangeAround(centre: number, reach: number, lineCount: number): LineRange {
  return [Math.max(0, centre - reach), Math.max(0, Math.min(lineCount - 1, centre + reach))];
}

/** A declaration's name, after its owner's if it is declared outside it. */
export function ownName({ name, owner }: Declaration): string {
  return owner && !name.startsWith(`${owner}.`) ? `${owner}.${name}` : name;
}

/** Each declaration's name after those of its parents or its owner, as in `Parser.parse`. */
export function qualifiedNames({ declarations }: Facts): string[] {
  const path: string[] = [];
  return declarations.map((declaration) => {
    path.length = Math.min(path.length, declaration.depth);
    path.push(path.length > 0 ? `${path.at(-1)}.${ownName(declaration)}` : ownName(declaration));
    return path.at(-1)!;
  });
}
