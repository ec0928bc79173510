// Which runs of lines can be left out of a text without changing how the rest parses.
//
// A unit is a statement or member of a block that starts its line. Any unit but the last of its block can be left out.
import type { Node, Point } from "web-tree-sitter";
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration } from "../facts.ts";
import type { Grammar } from "../language.ts";
import { endsBefore, skipSpaces } from "../line-flags.ts";
import { isCallable, isType } from "../naming.ts";
import type { Parsed } from "../tree/parse-tree.ts";

export interface Layout {
  /** Where a unit starts that can be left out, the number of lines to a later unit of its block. Otherwise 0. */
  readonly lengths: Int32Array;
  /** Where any unit starts, a code for all that its facts depend on: its block's type and the declarations around. */
  readonly contexts: Int32Array;
  /** Where any unit starts, how many lines it has. */
  readonly spans: Int32Array;
}

interface Text {
  readonly lines: Lines;
  /** As the parser saw them. */
  readonly seen: Lines;
  readonly continued: Uint8Array;
}

const CONDITIONAL: RegExp = /^\s*(?:#\s*|`(?=ifn?def|els|endif))(if|el|endif)/;
/** An error of no more lines is kept as one unit, since it is cheap to parse again. */
const FEW_LINES = 100;
const IN_TYPE = 1 << 17;
const IN_CALLABLE = 1 << 18;

export function layOut({ tree, masked, facts, continued }: Parsed, lines: Lines, grammar: Grammar): Layout {
  const perLine = (): Int32Array => new Int32Array(lines.length);
  const layout = { lengths: perLine(), contexts: perLine(), spans: perLine() };
  // What a mask hides at the start of a line, such as an export macro, is part of the unit after it.
  const text = { lines, seen: grammar.mask ? masked.split("\n") : lines, continued };
  const [rootType] = grammar.blocks ?? [];
  const root = tree.rootNode;
  if (root.isError && rootType)
    addUnits(intactIn(root), tree.language.idForNodeType(rootType, true)!, true, text, layout);
  for (const block of root.descendantsOfType([...(grammar.blocks ?? [])])) {
    const { row, column } = block.startPosition;
    if (column !== skipSpaces(lines[row] ?? "", 0) && block.endPosition.row <= row) continue;
    const isRoot = block.id === root.id;
    addUnits(isRoot && root.hasError ? topLevelOf(root) : block.namedChildren, block.typeId, isRoot, text, layout);
  }
  if (grammar.hasConditionals) keepConditionalsWhole(layout.lengths, lines);
  addEnclosing(layout.contexts, lines, facts.declarations);
  return layout;
}

/** The first and last lines of the units around a line, the innermost first. */
export function unitsAround({ spans }: Layout, line: number, most: number = Infinity): (readonly [number, number])[] {
  const units: (readonly [number, number])[] = [];
  for (let first = Math.min(line, spans.length - 1); first >= 0 && units.length < most; first--)
    if (first + spans[first]! > line) units.push([first, first + spans[first]! - 1]);
  return units;
}

/** Whether the unit that starts on a line lies in a declared function. */
export function isInCallable({ contexts }: Layout, line: number): boolean {
  return (contexts[line]! & IN_CALLABLE) !== 0;
}

/** One error can swallow all that follows it. What it holds intact at the margin still stands at the top level. */
function intactIn(error: Node): Node[] {
  return error.namedChildren.filter((child) => !child.hasError && child.startPosition.column === 0);
}

function topLevelOf(root: Node): Node[] {
  const isLong = ({ startPosition, endPosition }: Node): boolean => endPosition.row - startPosition.row > FEW_LINES;
  return root.namedChildren.flatMap((child) => (child.isError && isLong(child) ? intactIn(child) : child));
}

function addUnits(
  children: readonly Node[],
  blockType: number,
  isRoot: boolean,
  { lines, seen, continued }: Text,
  { lengths, contexts, spans }: Layout,
): void {
  let next: Point | undefined;
  const later: Point[] = [];
  // A unit takes in the siblings after it that are none, as an attribute does its item.
  let last: Node | undefined;
  for (const child of children.toReversed()) {
    const { row, column: start } = child.startPosition;
    const isUnit = contexts[row] === 0 && !continued[row] && start === skipSpaces(seen[row] ?? "", 0);
    const column = skipSpaces(lines[row] ?? "", 0);
    if (!child.isExtra) last ??= child;
    // A comment counts only above a unit and in line with it, or a Python block could be left with nothing else.
    if (!isUnit || (child.isExtra && next?.column !== column)) continue;
    contexts[row] = blockType + 1;
    const end = (last ?? child).endPosition;
    const after = end.column > skipSpaces(lines[end.row] ?? "", 0) ? end.row + 1 : end.row;
    spans[row] = Math.max(1, Math.min(after, next?.row ?? lines.length) - row);
    // Only a later unit that is indented alike vouches for this one. A bare token, as `<?php` is, may switch modes.
    while ((later.at(-1)?.column ?? -1) > column) later.pop();
    if (later.at(-1)?.column === column && (!isRoot || child.isExtra || child.childCount > 0))
      lengths[row] = later.at(-1)!.row - row;
    next = { row, column };
    later.push(next);
    last = undefined;
  }
}

/** An `#if` decides which of its branches are parsed, so its directives are left out all together or not at all. */
function keepConditionalsWhole(lengths: Int32Array, lines: Lines): void {
  const open: number[] = [];
  const branchStarts = lines.map((text, line) => {
    const start = open.at(-1) ?? -1;
    const word = CONDITIONAL.exec(text)?.[1];
    if (word === "el" || word === "endif") open.pop();
    if (word === "el" || word === "if") open.push(line);
    return start;
  });
  branchStarts.forEach((branch, line) => {
    let end = line + lengths[line]!;
    while (branchStarts[end]! > branch && lengths[end]! > 0) end += lengths[end]!;
    lengths[line] = branchStarts[end] === branch ? end - line : 0;
  });
}

function addEnclosing(contexts: Int32Array, lines: Lines, declarations: readonly Declaration[]): void {
  const enclosing: { declaration: Declaration; bits: number }[] = [];
  const leaveBefore = (line: number, column: number): void => {
    while (enclosing.length > 0 && endsBefore(enclosing.at(-1)!.declaration, line, column)) enclosing.pop();
  };
  for (let line = 0, next = 0; line < contexts.length; line++) {
    if (contexts[line] === 0) continue;
    for (; next < declarations.length && declarations[next]!.startLine < line; next++) {
      const declaration = declarations[next]!;
      leaveBefore(declaration.startLine, declaration.startColumn);
      const inherited = (enclosing.at(-1)?.bits ?? 0) & IN_CALLABLE;
      const own = isType(declaration.kind) ? IN_TYPE : isCallable(declaration.kind) ? IN_CALLABLE : 0;
      enclosing.push({ declaration, bits: inherited | own });
    }
    leaveBefore(line, skipSpaces(lines[line]!, 0));
    contexts[line]! |= enclosing.at(-1)?.bits ?? 0;
  }
}
