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
}

const CONDITIONAL: RegExp = /^\s*(?:#\s*|`(?=ifn?def|els|endif))(if|el|endif)/;
const IN_TYPE = 1 << 17;
const IN_CALLABLE = 1 << 18;

export function layOut({ tree, facts, continued }: Parsed, lines: Lines, grammar: Grammar): Layout {
  const layout = { lengths: new Int32Array(lines.length), contexts: new Int32Array(lines.length) };
  for (const block of tree.rootNode.descendantsOfType([...(grammar.blocks ?? [])])) {
    const { row, column } = block.startPosition;
    if (column === skipSpaces(lines[row] ?? "", 0) || block.endPosition.row > row)
      addUnits(block, lines, continued, layout);
  }
  if (grammar.hasConditionals) keepConditionalsWhole(layout.lengths, lines);
  addEnclosing(layout.contexts, lines, facts.declarations);
  return layout;
}

function addUnits(block: Node, lines: Lines, continued: Uint8Array, { lengths, contexts }: Layout): void {
  const context = block.typeId + 1;
  const isRoot = block.id === block.tree.rootNode.id;
  let next: Point | undefined;
  for (const child of block.namedChildren.toReversed()) {
    const { row, column } = child.startPosition;
    const isUnit = contexts[row] === 0 && !continued[row] && column === skipSpaces(lines[row] ?? "", 0);
    // A comment counts only above a unit and in line with it, or a Python block could be left with nothing else.
    if (!isUnit || (child.isExtra && next?.column !== column)) continue;
    contexts[row] = context;
    // The next unit vouches for this one only if it is indented alike. A bare token, as `<?php` is, may switch modes.
    if (next?.column === column && (!isRoot || child.isExtra || child.childCount > 0)) {
      lengths[row] = next.row - row;
    }
    next = child.startPosition;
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
