import { arrayOf, type Expression, either, functionOf, PRIMITIVE, tuple, UNKNOWN } from "../expression.ts";
import * as r from "../rules.ts";
import { Op } from "../terms.ts";
import { parseType } from "../type-text.ts";
import type { Rule } from "../walker.ts";

const MAX_QUOTED_TYPE = 200;

const subscriptedType: Rule = (w, node) => {
  const { tree } = w;
  const head = tree.first(node);
  const parts = tree.type(node) === "subscript" ? tree.children(node).slice(1) : tree.children(tree.last(node));
  const name = tree.text(head).replace(/^.*\./, "");
  const types = (): Expression[] => parts.map((part) => w.readType(part));
  if (name === "Literal") return PRIMITIVE;
  if (name === "Union") return either(types());
  if (name === "Callable") return functionOf(types().at(-1) ?? UNKNOWN, []);
  if (/^[Tt]uple$/.test(name)) return tree.text(node).endsWith("...]") ? arrayOf(types()[0]!) : tuple(types());
  return r.applyType(w, w.denoteType(head), parts);
};

const typeName: Rule = (w, node) => {
  const text = w.tree.text(node);
  return text === "Any" || text === "object"
    ? UNKNOWN
    : text === "Self"
      ? r.keyword("this")(w, node)
      : r.identifier(w, node);
};

const quotedType: Rule = (w, node) => {
  const type = parseType(w, r.unquote(w.tree.text(node).slice(0, MAX_QUOTED_TYPE)), w.tree.start(node));
  if (type.op === Op.instance) w.site("references", w.tree.start(node), type.a as Expression);
  return type;
};

export const TYPES: Readonly<Record<string, Rule>> = {
  identifier: typeName,
  string: quotedType,
  type: r.throughType(r.first),
  member_type: r.qualified(r.first, r.last),
  ...r.each("subscript generic_type", subscriptedType),
  ...r.each("union_type binary_operator", r.unionType),
};
