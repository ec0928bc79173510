// What comes out of Django's models, whose managers are a library's.

import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { type Expression, instance, PRIMITIVE, tuple } from "../expression.ts";
import { mention } from "../narrowing.ts";
import type { Walker } from "../walker.ts";

const RECORD = words("get create first last latest earliest aget acreate afirst");
const RECORD_AND_FLAG = words("get_or_create update_or_create");
const QUERY_SET = words(
  "all filter exclude order_by select_related prefetch_related select_for_update annotate distinct only",
);
/** Their first argument is the model of their result. */
const OF_MODEL = words("get_object_or_404 ForeignKey OneToOneField");
const MAX_CHAIN = 12;

/** The result of `Model.objects.filter(…).first()` and its kin, if the call is one. */
export function modelResult(w: Walker, callee: Node, [head = NONE]: readonly Node[]): Expression | undefined {
  const { tree } = w;
  const name = tree.text(tree.lastLeaf(callee));
  if (OF_MODEL.has(name))
    return tree.type(head) === "identifier" && /^[A-Z]/.test(tree.text(head)) ? instance(mention(w, head)) : undefined;
  const model = RECORD.has(name) || RECORD_AND_FLAG.has(name) ? modelOf(w, tree.first(callee)) : undefined;
  return model && RECORD_AND_FLAG.has(name) ? tuple([model, PRIMITIVE]) : model;
}

/** One record of a manager or query set. */
export function modelOf(w: Walker, node: Node, depth = 0): Expression | undefined {
  const { tree } = w;
  const inner = tree.first(node);
  if (tree.type(node) === "attribute")
    return tree.type(inner) === "identifier" &&
      tree.text(tree.last(node)) === "objects" &&
      /^[A-Z]/.test(tree.text(inner))
      ? instance(mention(w, inner))
      : undefined;
  const goesOn = tree.type(node) === "call" && depth < MAX_CHAIN && QUERY_SET.has(tree.text(tree.lastLeaf(inner)));
  return goesOn ? modelOf(w, tree.first(inner), depth + 1) : undefined;
}
