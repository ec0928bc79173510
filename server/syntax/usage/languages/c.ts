// C and C++.
import { words } from "../../words.ts";
import { describeFunction, type FunctionShape, readClass, readFunction } from "../definitions.ts";
import {
  asType,
  type Expression,
  functionOf,
  instance,
  member,
  moduleAt,
  name,
  space,
  UNKNOWN,
} from "../expression.ts";
import { NONE, type Node } from "../flat-tree.ts";
import { namespace, segments, shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import { Scope } from "../scope.ts";
import type { PatternRule, Rule, UsageRules, Walker } from "../walker.ts";

interface Declarator {
  readonly name: Node;
  /** The parameters, if the name is that of a function rather than of a pointer to one. */
  readonly parameters: Node;
  readonly initial: Node;
}

function declaratorOf({ tree }: Walker, outermost: Node): Declarator {
  let [node, parameters, initial] = [outermost, NONE, NONE];
  while (tree.type(node).endsWith("declarator")) {
    const type = tree.type(node);
    if (type === "init_declarator") initial = tree.child(node, "value");
    if (type !== "parenthesized_declarator")
      parameters = type.endsWith("function_declarator") ? tree.child(node, "parameters") : NONE;
    node = tree.child(node, "declarator") || (type.startsWith("abstract") ? NONE : tree.last(node));
  }
  return { name: node, parameters, initial };
}

function isStatic(w: Walker, node: Node): boolean {
  const isSource = /\.c\w*$/.test(w.source.path) && w.scope.table?.space !== undefined;
  return isSource && w.tree.all(node, "storage_class_specifier").some((word) => w.tree.text(word) === "static");
}

function shapeWith(parameters: Node, declarator: Node): FunctionShape {
  return { name: () => declarator, parameters: () => parameters, result: "type" };
}

/** The name at the end of `a::b::name<T>`. */
function lastName({ tree }: Walker, qualified: Node): Node {
  let node = qualified;
  while (tree.child(node, "name")) node = tree.child(node, "name");
  return node;
}

const functionDefinition: Rule = (w, node) => {
  const declarator = w.tree.child(node, "declarator");
  const declared = declaratorOf(w, declarator);
  const last = lastName(w, declared.name);
  const owners = segments(w.tree.textBefore(declared.name, last).replace(/<.*>/s, ""));
  const outer = w.scope;
  if (owners.length > 0) {
    const target = (): Expression =>
      owners.slice(1).reduce((type, part) => asType(member(type, part)), asType(name(outer, owners[0]!, 0)));
    const table = w.extensionNamed(owners.at(-1)!, target);
    w.enter("block");
    w.scope.add("this", { value: instance(table.extension!.target) });
    w.enter("open", table);
  }
  const shape = shapeWith(declared.parameters, declarator);
  const value = readFunction(w, node, shape);
  describeFunction(w, node, shape, w.symbolAt(last));
  if (w.tree.child(node, "type")) w.declare(last, { value, typed: true, private: isStatic(w, node) });
  else w.claim(w.symbolAt(last), { value });
  w.scope = outer;
};

const declaration: Rule = (w, node) => {
  const { tree } = w;
  const written = tree.child(node, "type");
  const type = w.readType(written);
  w.read(tree.child(node, "default_value"));
  for (const declarator of tree.all(node, "declarator")) {
    const declared = declaratorOf(w, declarator);
    const initial = w.read(declared.initial);
    // Inside a function, `T x(a)` makes a variable.
    const isFunction = declared.parameters !== NONE && w.scope.table !== undefined;
    w.within("function", undefined, () => w.bind(declared.parameters, UNKNOWN, w.declaring()));
    if (isFunction) describeFunction(w, node, shapeWith(declared.parameters, declarator), w.symbolAt(declared.name));
    const value = isFunction ? functionOf(type, []) : type === UNKNOWN ? initial : type;
    const role = tree.type(node) === "type_definition" ? "type" : undefined;
    if (written) w.declare(declared.name, { value, role, from: tree.start(declarator), private: isStatic(w, node) });
    else w.claim(w.symbolAt(declared.name), { value });
  }
};

const record: Rule = (w, node) => {
  const declared = w.tree.child(node, "name");
  if (!w.tree.child(node, "body")) return w.denoteType(declared);
  const value = readClass(w, node, { scope: "open", bases: { base_class_clause: "extends" } });
  w.declare(lastName(w, declared), { value, role: "type", typed: true });
  return value;
};

/** The grammar nests `a::b::c` to the right. */
const qualifiedName: Rule = (w, node) => {
  const { tree } = w;
  let value: Expression | undefined = tree.child(node, "scope") ? undefined : space("");
  for (let rest = node; rest; rest = tree.type(rest) === "qualified_identifier" ? tree.child(rest, "name") : NONE) {
    const written = tree.type(rest) === "qualified_identifier" ? tree.child(rest, "scope") : rest;
    if (!written) continue;
    const part = lastName(w, written);
    if (value) w.use("references", value, asType(value));
    value = value ? w.memberAt(asType(value), part) : w.nameAt(tree.text(part), tree.start(part));
    const typeArguments = tree.child(written, "arguments");
    if (tree.type(written) === "template_type" && written === rest)
      return r.applyType(w, value, tree.children(typeArguments));
    w.read(typeArguments);
  }
  return value;
};

const parameter: PatternRule = (w, node, _, bind) => {
  const type = w.readType(w.tree.child(node, "type"));
  w.read(w.tree.child(node, "default_value"));
  bind(declaratorOf(w, w.tree.child(node, "declarator")).name, type, true);
  return type;
};

const template: Rule = (w, node) => {
  const outer = w.scope;
  const parameters = w.tree.child(node, "parameters");
  // The parameters hide outer names, while what is declared still belongs to the scope around.
  w.scope = new Scope(outer, "block");
  for (const declared of w.tree.children(parameters))
    w.scope.add(w.tree.text(w.tree.child(declared, "name") || w.tree.last(declared)), { value: UNKNOWN, role: "type" });
  w.scope = new Scope(w.scope, outer.kind, outer.table);
  w.readChildren(node, parameters);
  w.scope = outer;
};

export const c: UsageRules = {
  overloads: true,
  wrappers: words("unique_ptr shared_ptr"),
  isTestCase: ({ name: declared }, _, inTestFile) =>
    /^(?:TYPED_)?TEST(?:_[A-Z]+)?\(/.test(declared) || (inTestFile && declared.startsWith("test")),
  begin: shareGlobally,
  values: {
    ...r.each("identifier type_identifier namespace_identifier", r.identifier),
    ...r.each("primitive_type sized_type_specifier number_literal string_literal char_literal", r.primitive),
    this: r.keyword("this"),
    preproc_include: (w, node) => w.importAll(w.tree.start(node), moduleAt(r.unquote(w.tree.text(w.tree.first(node))))),
    ...r.each("preproc_def preproc_function_def", (w: Walker, node: Node) =>
      w.declare(w.tree.first(node), { value: UNKNOWN }, new Scope(undefined, "open", w.top)),
    ),
    ...r.each("enumerator initializer_pair", r.only("value")),
    ...r.each("friend_declaration lambda_capture_specifier", r.skip),
    namespace_definition: namespace,
    using_declaration: (w, node) => {
      const target = w.denote(w.tree.last(node));
      if (/^using\s+namespace\b/.test(w.tree.text(node))) w.importAll(w.tree.start(node), asType(target));
      else w.import(w.tree.start(node), target, w.tree.text(lastName(w, w.tree.last(node))));
    },
    template_declaration: template,
    function_definition: functionDefinition,
    lambda_expression: (w, node) => readFunction(w, node, { parameters: r.inside("declarator", "parameters") }),
    ...r.each("declaration field_declaration type_definition", declaration),
    alias_declaration: (w, node) =>
      w.declare(w.tree.first(node), { value: w.readType(w.tree.last(node)), role: "type" }),
    ...r.each("struct_specifier class_specifier union_specifier", record),
    ...r.each("compound_statement for_statement if_statement while_statement", r.block),
    catch_clause: r.binding("parameters"),
    for_range_loop: r.loop("declarator", "right", "type"),
    call_expression: r.calling("function", "arguments"),
    new_expression: r.creation("type"),
    field_expression: r.access("argument", (w, node) => lastName(w, w.tree.child(node, "field"))),
    qualified_identifier: qualifiedName,
    template_function: r.through("name"),
    template_type: r.genericType("name", "arguments"),
    type_descriptor: r.throughType("type"),
    cast_expression: r.cast("type"),
    ...r.each("parenthesized_expression pointer_expression", r.through(r.last)),
  },
  patterns: {
    identifier: r.bindName,
    ...r.each("reference_declarator pointer_declarator", r.bindThrough(r.last)),
    ...r.each("parameter_declaration optional_parameter_declaration variadic_parameter_declaration", parameter),
  },
};
