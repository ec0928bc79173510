// Which names an assignment writes to. Grammars agree on these nodes well enough for one rule to serve all.

import type { FlatTree, Node } from "../tree/flat-tree.ts";
import { words } from "../words.ts";

/** Nodes whose first child is written to. */
const ASSIGNMENTS =
  words(`assignment assignment_expression assignment_statement augmented_assignment operator_assignment
  augmented_assignment_expression compound_assignment_expr inc_statement dec_statement update_expression`);
/** The same, if their operator is `++` or `--`. */
const STEPS = words("unary_expression prefix_unary_expression postfix_unary_expression");
const STEP = /^(?:\+\+|--)$/;
const TARGET_LIST = /_list$|^tuple|_pattern$/;

export function mayWrite(type: string): boolean {
  return ASSIGNMENTS.has(type) || STEPS.has(type);
}

/** Adds the offset of each name that a node writes to: that of `c` in `a.b.c = 1`, and none in `a[i] = 1`. */
export function noteWrites(tree: FlatTree, node: Node, offsets: Set<number>): void {
  const isStep = (at: number): boolean => STEP.test(tree.source.slice(at, at + 2));
  if (STEPS.has(tree.type(node)) && !isStep(tree.start(node)) && !isStep(tree.end(node) - 2)) return;
  const left = tree.first(node);
  for (const target of TARGET_LIST.test(tree.type(left)) ? tree.children(left) : [left]) {
    const name = tree.lastLeaf(target);
    if (tree.end(name) !== tree.end(target) || tree.startsWith(target, "*")) continue;
    offsets.add(tree.start(name));
    if (tree.source[tree.start(name) - 1] === "$") offsets.add(tree.start(name) - 1);
  }
}
