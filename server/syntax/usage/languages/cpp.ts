// What C++ calls without naming it: constructors and operators.

import type { Node } from "../../tree/flat-tree.ts";
import { call, type Expression, element, UNKNOWN } from "../expression.ts";
import * as r from "../rules.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";
import { c, objectAt } from "./c.ts";

const MAKES = /^(?:std::)?make_(?:unique|shared)</;

function operator(signOf: (w: Walker, node: Node) => string, result: (object: Expression) => Expression): Rule {
  return (w, node) => {
    const left = w.tree.first(node);
    const [value = UNKNOWN, ...values] = r.readAll(w, node);
    w.imply(w.tree.end(left), objectAt(w, left, value), `operator${signOf(w, node)}`, values);
    return result(value);
  };
}

const infix = operator(
  ({ tree }, node) => tree.textBetween(tree.first(node), tree.last(node)),
  () => UNKNOWN,
);

const callExpression: Rule = (w, node) => {
  const { tree } = w;
  const callee = tree.child(node, "function");
  if (!MAKES.test(tree.source.slice(tree.start(callee), tree.start(callee) + 20)))
    return c.values.call_expression!(w, node);
  const template = tree.type(callee) === "template_function" ? callee : tree.child(callee, "name");
  const type = w.denoteType(tree.first(tree.child(template, "arguments")));
  return r.construct(w, type, r.readAll(w, tree.child(node, "arguments")));
};

/** `Base(a)` or `count(a)` after a constructor's colon. Classes have capitals and fields do not. */
const fieldInitializer: Rule = (w, node) => {
  const { tree } = w;
  const name = tree.first(node);
  const values = r.readAll(w, tree.last(node));
  const self = r.keyword("this")(w, node)!;
  if (tree.type(name) !== "field_identifier") w.read(name);
  else if (!/^[A-Z]/.test(tree.text(name))) r.setsField(w, self, name);
  else w.site("calls", tree.start(name), call(r.keyword(tree.text(name))(w, name)!, values));
};

export const cpp: UsageRules = {
  ...c,
  callsObjects: true,
  values: {
    ...c.values,
    ...r.each("binary_expression assignment_expression", infix),
    subscript_expression: operator(() => "[]", element),
    call_expression: callExpression,
    field_initializer: fieldInitializer,
    compound_literal_expression: (w, node) =>
      (w.tree.startsWith(node, "(") || w.tree.child(w.tree.last(node), "initializer_pair")
        ? c.values.compound_literal_expression!
        : r.creation("type", "value"))(w, node),
  },
};
