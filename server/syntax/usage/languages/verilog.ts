// Verilog and SystemVerilog. An instance is a call of its module, and what drives a signal writes it.
import { MAX_SIGNATURE, tidySignature } from "../../naming.ts";
import { NONE, type Node } from "../../tree/flat-tree.ts";
import type { Origin } from "../data.ts";
import { addBase } from "../definitions.ts";
import {
  asType,
  basesOf,
  contentsOf,
  type Expression,
  functionOf,
  instance,
  member,
  moduleAt,
  name as nameIn,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import { shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import { Table } from "../scope.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";
import {
  connectionsOf,
  DECLARATIONS,
  declaredBy,
  drivenBy,
  firstName,
  INSTANTIATIONS,
  instancesOf,
  isName,
  netsIn,
  pathOf,
} from "./verilog-nodes.ts";

/** A macro is named without its backtick. */
function nameAt(w: Walker, node: Node): Expression {
  const text = w.tree.text(node);
  if (w.tree.type(node) === "implicit_class_handle") return nameIn(w.scope, text, w.tree.start(node));
  return text.startsWith("`") ? w.nameAt(text.slice(1), w.tree.start(node) + 1) : w.nameAt(text, w.tree.start(node));
}

function follow(w: Walker, start: Expression, keys: readonly Node[]): Expression {
  return keys.reduce((object, key) => {
    w.use("references", object);
    return w.memberAt(object, key);
  }, start);
}

const dotted: Rule = (w, node) => {
  const { names, others } = pathOf(w.tree, node);
  const [first, ...keys] = names;
  if (!first && others.length === 1) return w.denote(others[0]!);
  for (const other of others) w.read(other);
  return first ? follow(w, nameAt(w, first), keys) : UNKNOWN;
};

/** In `s.v = 1` both are written, as is a memory by `mem[i] = 1`. */
const driver: Rule = (w, node) => {
  for (const name of drivenBy(w.tree, node).flat()) w.writes.add(w.tree.start(name));
  w.readChildren(node);
};

function declareSignal(w: Walker, name: Node, value: Expression, origin: Omit<Origin, "nameEnd">): void {
  w.declare(name, { value, typed: true, origin: { ...origin, nameEnd: w.tree.end(name) } });
}

/** What comes before the first name of a declaration, such as `output reg [3:0]`. */
function headOf({ tree }: Walker, node: Node): string {
  const head = tree.textBefore(node, declaredBy(tree, node)[0]?.name ?? node);
  return head
    .slice(-MAX_SIGNATURE)
    .replace(/\(\*.*?\*\)|\/\/.*/g, "")
    .trim();
}

function declare(w: Walker, node: Node, head: string): void {
  const { tree } = w;
  const declared = declaredBy(tree, node);
  const names = new Set(declared.map(({ name }) => name));
  let value = UNKNOWN;
  const readRest = (parent: Node): void => {
    for (const child of tree.children(parent)) {
      if (names.has(child)) continue;
      if (/^list_of|(?:decl|param|type)_assignment$/.test(tree.type(child))) readRest(child);
      else if (child < (declared[0]?.name ?? NONE) && value === UNKNOWN) value = w.readType(child);
      else w.read(child);
    }
  };
  readRest(node);
  const kind = tree.type(node).includes("param") ? "constant" : undefined;
  for (const { name, end, initial } of declared) {
    const signature = tidySignature(`${head} ${tree.text(name)}`);
    declareSignal(w, name, value, { start: tree.start(node), end, kind, signature });
    if (initial && !kind && w.scope.table) w.site("writes", tree.start(name), nameAt(w, name));
  }
}

const portList: Rule = (w, node) => {
  // In `input a, b` the second port takes the first one's direction.
  let head = "";
  for (const port of w.tree.all(node, "ansi_port_declaration")) {
    head = headOf(w, port) || head;
    declare(w, port, head);
  }
};

/** Makes each port known by its place too, for instances that connect by order. */
function numberPorts(w: Walker, header: Node): void {
  const { tree } = w;
  const list = tree.child(header, "list_of_port_declarations") || tree.child(header, "list_of_ports");
  const ports = tree.children(list).filter((port) => tree.type(port) !== "attribute_instance");
  for (const [place, port] of ports.entries()) {
    const value = nameIn(w.scope, tree.text(tree.child(port, "port_name") || firstName(tree, port)), tree.end(header));
    w.scope.add(`#${place}`, { value, role: "import" });
  }
}

/** A module, interface, program, package or class. */
const unit: Rule = (w, node) => {
  const { tree } = w;
  const header =
    tree.children(node).find((child) => /_header$|^udp_\w*ansi_declaration$/.test(tree.type(child))) ?? node;
  const name = tree.child(header, "name") || firstName(tree, header);
  const table = new Table();
  const bases = tree.all(node, "class_type");
  for (const base of bases) addBase(w, table, base, "extends");
  w.within("block", undefined, () => {
    w.scope.add("this", { value: instance(tableValue(table)), role: "type" });
    w.scope.add("super", { value: basesOf(table), role: "type" });
    w.within("open", table, () => {
      const parts = tree.children(node).flatMap((child) => (child === header ? tree.children(header) : child));
      for (const part of parts) if (!isName(tree, part) && !bases.includes(part)) w.read(part);
      numberPorts(w, header);
    });
  });
  w.declare(name, { value: tableValue(table), role: "type", typed: true });
};

const routine: Rule = (w, node) => {
  const { tree } = w;
  const name = tree.child(node, "name");
  const owner = firstName(tree, tree.first(tree.child(node, "class_scope")));
  const outer = w.scope;
  if (owner) {
    const table = w.extensionNamed(tree.text(owner), () => asType(nameIn(outer, tree.text(owner), 0)));
    w.enter("block");
    w.scope.add("this", { value: instance(table.extension!.target) });
    w.enter("open", table);
  }
  const returned = tree.child(node, "data_type_or_void");
  const value = functionOf(w.readType(returned), []);
  w.within("function", undefined, () => {
    // Its own name is the variable that holds its result.
    if (name) w.scope.add(tree.text(name), { value: UNKNOWN });
    for (const child of tree.children(node)) if (!isName(tree, child) && child !== returned) w.read(child);
  });
  w.declare(name, { value, typed: true });
  w.scope = outer;
};

const process: Rule = (w, node) => {
  const keyword = /^\w+/.exec(w.tree.source.slice(w.tree.start(node), w.tree.start(node) + "always_latch".length))?.[0];
  w.bindSymbol(w.symbolEndingAt(w.tree.start(node) + (keyword?.length ?? 0)), { value: UNKNOWN });
  w.readChildren(node);
};

/** The sites of a connection come in the order that graph/ports.ts relies on: the port, and then a net that it joins. */
function connect(w: Walker, type: Expression, list: Node, byOrder: boolean): void {
  const { tree } = w;
  for (const connection of connectionsOf(tree, list)) {
    const { node, port, place, value, isWildcard } = connection;
    if (!isWildcard && (port || byOrder)) {
      const key = port ? tree.text(port) : `#${place}`;
      const { nets } = netsIn(tree, connection);
      for (const net of nets) w.site("references", tree.start(net.at(-1)!), member(instance(type), key));
      const kind = value ? "writes" : "references";
      if (nets.length === 0) w.site(kind, tree.start(port || node), member(contentsOf(instance(type)), key));
    }
    w.read(value);
  }
}

const instantiation: Rule = (w, node) => {
  const { tree } = w;
  const written = firstName(tree, node);
  const type = (): Expression => nameIn(w.scope, tree.text(written), tree.start(written));
  r.construct(w, nameAt(w, written));
  connect(w, type(), tree.child(node, "parameter_value_assignment"), false);
  for (const each of instancesOf(tree, node)) {
    declareSignal(w, each.name, instance(type()), { start: tree.start(node), end: tree.end(each.name) });
    connect(w, type(), each.node, true);
  }
};

function readArguments(w: Walker, list: Node): void {
  for (const child of w.tree.children(list)) if (!isName(w.tree, child)) w.read(child);
}

const subroutineCall: Rule = (w, node) => {
  const { names, others } = pathOf(w.tree, node);
  const callee = names[0] ? follow(w, nameAt(w, names[0]), names.slice(1)) : UNKNOWN;
  for (const other of others) w.read(other);
  return w.call(callee);
};

/** The grammar also takes `p::N` for one. */
const methodCall: Rule = (w, node) => {
  const [receiver, body] = [w.tree.first(node), w.tree.last(node)];
  const isHandle = w.tree.type(receiver) === "implicit_class_handle";
  const callee = w.memberAt(isHandle ? nameAt(w, receiver) : w.read(receiver), w.tree.child(body, "name"));
  readArguments(w, body);
  return w.tree.text(body).endsWith(")") ? w.call(callee) : callee;
};

const dataType: Rule = (w, node) => {
  const { tree } = w;
  if (!tree.child(node, "struct_union")) return dotted(w, node);
  const table = new Table();
  w.within("members", table, () => w.readChildren(node));
  return tableValue(table);
};

/** What a generate block declares is a symbol of its module, but is in scope only within the block. */
const generateBlock: Rule = (w, node) => {
  const table = new Table();
  w.within("open", table, () => readArguments(w, node));
  w.declare(w.tree.child(node, "name"), { value: tableValue(table), role: "type" });
};

const importItem: Rule = (w, node) => {
  const [from = NONE, item] = w.tree.children(node);
  const source = asType(nameIn(w.scope, w.tree.text(from), w.tree.start(from)));
  if (item) w.import(w.tree.start(item), member(source, w.tree.text(item)), w.tree.text(item));
  else w.importAll(w.tree.start(from), source);
};

export const verilog: UsageRules = {
  begin: shareGlobally,
  values: {
    ...r.each("simple_identifier escaped_identifier", nameAt),
    ...r.each("primary constant_primary hierarchical_identifier net_lvalue variable_lvalue class_type", dotted),
    ...r.each(DECLARATIONS, (w: Walker, node: Node) => declare(w, node, headOf(w, node))),
    ...r.each(INSTANTIATIONS, instantiation),
    ...r.each(
      `module_declaration interface_declaration program_declaration udp_declaration package_declaration
      class_declaration interface_class_declaration`,
      unit,
    ),
    ...r.each("function_body_declaration task_body_declaration class_constructor_declaration", routine),
    ...r.each("always_construct initial_construct final_construct", process),
    ...r.each(
      `net_assignment variable_assignment nonblocking_assignment operator_assignment blocking_assignment
      inc_or_dec_expression output_terminal inout_terminal event_trigger system_tf_call`,
      driver,
    ),
    ...r.each("list_of_ports modport_declaration function_prototype task_prototype name_of_instance", r.skip),
    ...r.each("data_type_or_implicit data_type_or_void net_port_type variable_port_type", r.through(r.first)),
    ...r.each("net_port_header variable_port_header", r.through(r.last)),
    ...r.each("seq_block par_block loop_statement", (w: Walker, node: Node) =>
      w.within("block", undefined, () => readArguments(w, node)),
    ),
    ...r.each("list_of_arguments statement", readArguments),
    interface_port_header: (w, node) => w.denote(w.tree.child(node, "interface_name")),
    list_of_port_declarations: portList,
    data_type: dataType,
    generate_block: generateBlock,
    tf_call: subroutineCall,
    method_call: methodCall,
    package_import_item: importItem,
    enum_name_declaration: (w, node) => {
      w.readChildren(node, w.tree.first(node));
      declareSignal(w, w.tree.first(node), UNKNOWN, {
        start: w.tree.start(node),
        end: w.tree.end(node),
        kind: "constant",
      });
    },
    type_declaration: (w, node) => {
      const [type, name] = [w.tree.child(node, "data_type"), w.tree.child(node, "type_name")];
      if (type) w.declare(name, { value: w.readType(type), role: "type", typed: true });
    },
    text_macro_definition: (w, node) => {
      const name = w.tree.first(w.tree.first(node));
      w.store(w.top, w.tree.text(name), w.bindSymbol(w.symbolAt(name), { value: UNKNOWN }));
    },
    include_compiler_directive: (w, node) =>
      w.site("imports", w.tree.start(node), moduleAt(r.unquote(w.tree.text(w.tree.first(node))))),
  },
  patterns: {},
};
