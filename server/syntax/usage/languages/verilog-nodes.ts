// What Verilog's nodes declare, name, drive and connect. The graph's rules and the reader of designs share this.

import { type FlatTree, NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";

export const DECLARATIONS: string = `net_declaration data_declaration parameter_declaration local_parameter_declaration
  input_declaration output_declaration inout_declaration ref_declaration interface_port_declaration genvar_declaration
  tf_port_declaration tf_port_item ansi_port_declaration struct_union_member for_variable_declaration
  list_of_param_assignments`;
export const INSTANTIATIONS: string =
  "module_instantiation interface_instantiation program_instantiation udp_instantiation checker_instantiation";

const DECLARATORS = words("net_decl_assignment variable_decl_assignment param_assignment type_assignment");
const ASSIGNMENTS = words(`net_assignment variable_assignment nonblocking_assignment operator_assignment
  blocking_assignment inc_or_dec_expression clocking_drive`);
/** The nodes that a dotted name is spread over. */
const PATH_PARTS = words(`hierarchical_identifier select constant_select package_scope class_scope class_type
  class_qualifier implicit_class_handle`);
/** The nodes that pass on a connection from one or more nets, unchanged. */
const WIRING = words(`expression primary concatenation net_lvalue variable_lvalue output_terminal inout_terminal
  mintypmax_expression streaming_concatenation stream_concatenation stream_expression`);

export function isName(tree: FlatTree, node: Node): boolean {
  return tree.type(node) === "simple_identifier" || tree.type(node) === "escaped_identifier";
}

export function firstName(tree: FlatTree, parent: Node): Node {
  return tree.children(parent).find((child) => isName(tree, child)) ?? NONE;
}

export interface Declared {
  readonly name: Node;
  /** Where its own part of the statement ends. */
  readonly end: number;
  readonly initial: Node;
}

/** The names that one of the `DECLARATIONS` declares. */
export function declaredBy(tree: FlatTree, statement: Node): Declared[] {
  const type = tree.type(statement);
  const described = (name: Node, whole: Node): Declared => {
    const initial = tree.last(whole);
    const hasInitial = initial > name && /expression$|_new$/.test(tree.type(initial));
    return { name, end: tree.end(whole), initial: hasInitial ? initial : NONE };
  };
  const only = tree.child(statement, "port_name") || (type === "tf_port_item" && tree.child(statement, "name"));
  if (only) return [described(only, statement)];
  const holdsNames = type.startsWith("list_of") || type === "for_variable_declaration";
  return tree.children(statement).flatMap((child) => {
    if (tree.type(child).startsWith("list_of")) return declaredBy(tree, child);
    if (DECLARATORS.has(tree.type(child))) return described(firstName(tree, child), child);
    return holdsNames && isName(tree, child) ? described(child, child) : [];
  });
}

/** The names of `a.b[i].c` or `p::a`, and the nodes among them that are no part of it, such as `i`. */
export function pathOf(tree: FlatTree, node: Node): { names: Node[]; others: Node[] } {
  const [names, others]: [Node[], Node[]] = [[], []];
  const visit = (parent: Node): void => {
    for (let child = tree.first(parent); child; child = tree.next(parent, child)) {
      if (isName(tree, child) || tree.type(child) === "implicit_class_handle") names.push(child);
      else if (PATH_PARTS.has(tree.type(child))) visit(child);
      else others.push(child);
    }
  };
  visit(node);
  return { names, others };
}

/** The paths of the nets that an expression only names, selects from or joins. `isWiring` is false if it does more. */
function netsOf(tree: FlatTree, node: Node): { nets: Node[][]; isWiring: boolean } {
  const nets: Node[][] = [];
  let isWiring = node !== NONE;
  for (const pending = node ? [node] : []; pending.length > 0; ) {
    const part = pending.pop()!;
    const { names } = pathOf(tree, part);
    const hasOperator =
      tree.type(part) === "expression" &&
      tree.end(tree.first(part)) - tree.start(tree.first(part)) !== tree.end(part) - tree.start(part);
    if (!WIRING.has(tree.type(part)) || hasOperator) isWiring = false;
    else if (names.length > 0) nets.push(names);
    else for (const child of tree.children(part).reverse()) pending.push(child);
  }
  return { nets, isWiring };
}

/** The paths that a node drives by itself: as an assignment, a gate, a trigger or a load of a memory. */
export function drivenBy(tree: FlatTree, node: Node): Node[][] {
  const type = tree.type(node);
  if (type === "output_terminal" || type === "inout_terminal") return netsOf(tree, node).nets;
  if (type === "event_trigger") return [pathOf(tree, node).names];
  if (type === "system_tf_call" && tree.startsWith(node, "$readmem")) {
    return netsOf(tree, tree.children(tree.last(node))[1] ?? NONE).nets;
  }
  if (!ASSIGNMENTS.has(type)) return [];
  return netsOf(tree, tree.children(node).find((child) => tree.type(child).endsWith("_lvalue")) ?? NONE).nets;
}

export interface Connection {
  readonly node: Node;
  /** Its name; or none, and then its place in the list tells, unless it is `.*`. */
  readonly port: Node;
  readonly place: number;
  /** None for `.a()`. For `.a`, the port's name. */
  readonly value: Node;
  readonly isWildcard: boolean;
}

/** The ports of an instance, the parameters of an instantiation, or the arguments of a call. */
export function connectionsOf(tree: FlatTree, list: Node): Connection[] {
  const parts = tree
    .children(list)
    .filter((child) => !/^(?:name_of_instance|attribute_instance)$/.test(tree.type(child)));
  if (parts.length === 1 && tree.type(parts[0]!).startsWith("list_of")) return connectionsOf(tree, parts[0]!);
  let place = 0;
  return parts.map((node, index) => {
    // `a, , b` leaves a port out.
    const between = tree.source.slice(index > 0 ? tree.end(parts[index - 1]!) : tree.start(list), tree.start(node));
    place += between.replace(/\/\/.*|\/\*.*?\*\//gs, "").split(",").length - 1;
    const isNamed = tree.type(node).startsWith("named_");
    const port = isNamed ? firstName(tree, node) : NONE;
    const inner = isNamed || tree.type(node).startsWith("ordered_") ? tree.last(node) : node;
    const isEmpty = inner === port && tree.end(port) !== tree.end(node);
    return { node, port, place, value: isEmpty ? NONE : inner, isWildcard: isNamed && !port };
  });
}

export function netsIn(tree: FlatTree, { port, value }: Connection): ReturnType<typeof netsOf> {
  return value && value === port ? { nets: [[port]], isWiring: true } : netsOf(tree, value);
}

export function instancesOf(tree: FlatTree, instantiation: Node): { name: Node; node: Node }[] {
  const instances = tree
    .children(instantiation)
    .filter((child) => /(?<!attribute|name_of)_instance$/.test(tree.type(child)));
  return instances.map((node) => ({ node, name: firstName(tree, tree.child(node, "name_of_instance")) }));
}
