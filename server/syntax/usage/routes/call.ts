// A call taken apart, in any of the grammars that have routes.
import { type FlatTree, NONE, type Node } from "../flat-tree.ts";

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
  const isOption = (child: Node): boolean => /^(?:keyword_argument|pair)$/.test(tree.type(child));
  for (const child of tree.children(list)) {
    if (!isOption(child)) values.push(child);
    for (const option of /^(?:object|hash)$/.test(tree.type(child)) ? tree.children(child) : [child])
      if (isOption(option)) options.set(tree.text(tree.first(option)).replace(/^:/, ""), tree.last(option));
  }
  return { node, name: tree.first(name) ? "" : tree.text(name), receiver, callee, list, values, options };
}

export function optionOf({ options }: Call, ...names: readonly string[]): Node {
  return names.reduce((found, name) => found || (options.get(name) ?? NONE), NONE);
}
