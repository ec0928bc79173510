// Questions about a file's declarations, which are ordered by their start, a parent before its members.
import type { Declaration, DeclarationKind, Facts } from "../syntax/facts.ts";

/** First and last line, inclusive. */
export type LineRange = readonly [first: number, last: number];

const FUNCTION_KINDS: ReadonlySet<DeclarationKind> = new Set(["function", "method", "constructor", "macro"]);
const VALUE_KINDS: ReadonlySet<DeclarationKind> = new Set(["constant", "variable"]);

export function isFunction({ kind }: Declaration): boolean {
  return FUNCTION_KINDS.has(kind);
}

export function isValue({ kind }: Declaration): boolean {
  return VALUE_KINDS.has(kind);
}

export function lengthOf({ startLine, endLine }: Declaration): number {
  return endLine - startLine + 1;
}

/** The index of the first declaration that starts after `line`. */
function indexAfter(declarations: readonly Declaration[], line: number): number {
  let low = 0;
  let high = declarations.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (declarations[middle]!.startLine > line) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The declarations around a line, outermost first. */
export function enclosing({ declarations }: Facts, line: number): Declaration[] {
  const chain: Declaration[] = [];
  let depth = Infinity;
  for (let index = indexAfter(declarations, line) - 1; index >= 0 && depth > 0; index--) {
    const declaration = declarations[index]!;
    if (declaration.depth >= depth) continue;
    depth = declaration.depth;
    if (declaration.endLine >= line) chain.push(declaration);
  }
  return chain.reverse();
}

/** The declarations whose names lie within a range, in order. */
export function declaredIn({ declarations }: Facts, [first, last]: LineRange): Declaration[] {
  let start = indexAfter(declarations, first - 1);
  // Decorators can put a declaration's start above the range and its name inside it.
  while (start > 0 && declarations[start - 1]!.line >= first) start--;
  return declarations.slice(start, indexAfter(declarations, last)).filter(({ line }) => line >= first && line <= last);
}

/** Each declaration's name after those of its parents or its owner, as in `Parser.parse`. */
export function qualifiedNames({ declarations }: Facts): string[] {
  const path: string[] = [];
  return declarations.map(({ name, owner, depth }) => {
    path.length = Math.min(path.length, depth);
    const own = owner && !name.startsWith(`${owner}.`) ? `${owner}.${name}` : name;
    path.push(path.length > 0 ? `${path.at(-1)}.${own}` : own);
    return path.at(-1)!;
  });
}
