// What a test such as `x instanceof Type` says of a variable where it holds.

import type { Node } from "../tree/flat-tree.ts";
import { both, type Expression, name } from "./expression.ts";
import type { Walker } from "./walker.ts";

/** The variables that a condition tests, each with its type. It records no sites. */
export type Guards = (w: Walker, condition: Node) => [variable: Node, type: Expression][];

export function readGuarded(w: Walker, guards: ReturnType<Guards>, node: Node): Expression {
  if (guards.length === 0) return w.read(node);
  const outer = w.scope;
  return w.within("block", undefined, () => {
    for (const [variable, type] of guards) {
      const text = w.tree.text(variable);
      w.scope.add(text, { value: both([type, name(outer, text, w.tree.start(variable))]) });
    }
    return w.read(node);
  });
}

/** A plain name as an expression that is no site. */
export function mention(w: Walker, node: Node): Expression {
  return name(w.scope, w.tree.text(node), w.tree.start(node));
}
