// A call taken apart, in any of the grammars that have routes.
import { type FlatTree, NONE, type Node } from "../../tree/flat-tree.ts";

export interface Call {
  readonly node: Node;
  readonly name: string;
  readonly receiver: Node;
  readonly callee: Node;
  readonly list: Node;
  /** The arguments that have no name. */
  readonly values: readonly Node[];
  /** Those that have one, or the members of an object that is passed. */
  readonly options: ReadonlyMap<string, Node>;
}

export const CALL = /^(?:call|call_expression|new_expression|method_invocation)$/;
export const MEMBER = /^(?:member_expression|attribute|selector_expression)$/;
export const FUNCTION = /^(?:arrow_function|function_expression|func_literal|lambda)$/;

export function callAt(tree: FlatTree, node: Node): Call {
  const list = tree.child(node, "arguments");
  const method = tree.child(node, "method") || tree.child(node, "name");
  const callee = method || tree.first(node);
  const isMember = MEMBER.test(tree.type(callee));
  const name = isMember ? tree.last(callee) : callee;
  const receiver = isMember ? tree.first(callee) : callee === tree.first(node) ? NONE : tree.first(node);
  const values: Node[] = [];
  const options = new Map<string, Node>();
  const addOption = (option: Node): unknown =>
    options.set(tree.text(tree.first(option)).replace(/^:/, ""), tree.last(option));
  for (let child = tree.first(list); child; child = tree.next(list, child)) {
    const type = tree.type(child);
    if (type === "keyword_argument" || type === "pair") addOption(child);
    else values.push(child);
    if (type === "object" || type === "hash") tree.all(child, "pair").forEach(addOption);
  }
  return { node, name: tree.first(name) ? "" : tree.text(name), receiver, callee, list, values, options };
}

export function optionOf({ options }: Call, ...names: readonly string[]): Node {
  return names.reduce((found, name) => found || (options.get(name) ?? NONE), NONE);
}
