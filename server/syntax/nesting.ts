// Declarations moved to other lines, or nested anew.
import type { Declaration } from "./facts.ts";
import { byStart, endsBefore, type Span } from "./line-flags.ts";

/** Names that one statement declares, as in `const A, B = 1, 2`, share its span and are siblings. */
export function encloses(outer: Span, inner: Span): boolean {
  return !endsBefore(outer, inner.startLine, inner.startColumn) && byStart(outer, inner) !== 0;
}

/** Written out in full, since an inserted line moves thousands and spreading is much slower. */
export function moved(from: Declaration, startLine: number, line: number, endLine: number): Declaration {
  if (startLine === from.startLine && line === from.line && endLine === from.endLine) return from;
  return {
    kind: from.kind,
    name: from.name,
    label: from.label,
    owner: from.owner,
    signature: from.signature,
    line,
    column: from.column,
    nameEndColumn: from.nameEndColumn,
    startLine,
    startColumn: from.startColumn,
    endLine,
    endColumn: from.endColumn,
    depth: from.depth,
  };
}

export function shifted(from: Declaration, by: number): Declaration {
  return moved(from, from.startLine + by, from.line + by, from.endLine + by);
}

/** Sets each depth from the spans, which are in order of start, and ends a member no later than its parent. */
export function renest(declarations: Declaration[]): Declaration[] {
  const enclosing: Declaration[] = [];
  for (let index = 0; index < declarations.length; index++) {
    let declaration = declarations[index]!;
    while (enclosing.length > 0 && !encloses(enclosing[enclosing.length - 1]!, declaration)) enclosing.pop();
    const depth = enclosing.length;
    const parent = depth > 0 ? enclosing[depth - 1] : undefined;
    if (parent && !endsBefore(declaration, parent.endLine, parent.endColumn) && declaration.line <= parent.endLine) {
      declaration = { ...declaration, endLine: parent.endLine, endColumn: parent.endColumn };
    }
    if (declaration.depth !== depth) declaration = { ...declaration, depth };
    declarations[index] = declaration;
    enclosing.push(declaration);
  }
  return declarations;
}

/** The index of the first span that starts on `line` or later. */
export function firstFromLine(spans: readonly Span[], line: number, column = 0): number {
  let low = 0;
  for (let high = spans.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const span = spans[middle]!;
    if (span.startLine < line || (span.startLine === line && span.startColumn < column)) low = middle + 1;
    else high = middle;
  }
  return low;
}
