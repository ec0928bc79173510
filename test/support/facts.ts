import { vi } from "vitest";
import { Parser } from "web-tree-sitter";

/** The declarations that break the contract of facts.ts: out of the text, out of order, or at the wrong depth. */
export function malformed({ declarations }, lines) {
  const enclosing = [];
  return declarations.filter((one, index) => {
    const parent = enclosing[one.depth - 1];
    enclosing.splice(one.depth, Infinity, one);
    const inOrder = [declarations[index - 1]?.startLine ?? 0, one.startLine, one.line, one.endLine, lines.length - 1];
    const inParent = one.depth === 0 || (parent && one.startLine <= parent.endLine);
    return !inParent || inOrder.some((line, at) => !(line >= (inOrder[at - 1] ?? 0)));
  });
}

/** Records each text that tree-sitter is given, and each tree that it returns, until the mocks are restored. */
export const watchParses = () => vi.spyOn(Parser.prototype, "parse").mock;
