import { NONE, type Node } from "../../tree/flat-tree.ts";
import { type ClassShape, lambda, namedClass, namedFunction, readClass } from "../definitions.ts";
import { arrayOf, both, type Expression, element, functionOf, instance, library, UNKNOWN } from "../expression.ts";
import { importPath, segments } from "../packages.ts";
import * as r from "../rules.ts";
import { Table } from "../scope.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";
import { addAccessors } from "./lombok.ts";

const CLASS: ClassShape = {
  scope: "open",
  bases: { superclass: "extends", interfaces: "implements", extends_interfaces: "extends" },
};

/** Annotations that mark a test in JUnit and its relatives. */
export const TEST_ANNOTATION = /@(?:\w+\.)*(?:\w*Test|TestFactory|TestTemplate)\b/;

const usesLombok = new WeakSet<Walker>();

const classDeclaration: Rule = (w, node) => {
  const symbol = w.symbolAt(w.tree.child(node, "name"));
  if (symbol) symbol.rootClass = !w.tree.child(node, "superclass");
  return namedClass(CLASS)(w, node);
};

const variables: Rule = (w, node) => {
  w.read(w.tree.child(node, "modifiers"));
  const stated = w.readType(w.tree.child(node, "type"));
  for (const declarator of w.tree.type(node) === "resource" ? [node] : w.tree.all(node, "declarator")) {
    const name = w.tree.child(declarator, "name");
    const initial = w.read(w.tree.child(declarator, "value"));
    const type = w.tree.child(declarator, "dimensions") ? arrayOf(stated) : stated;
    w.declare(name, { value: stated === UNKNOWN ? initial : type, from: w.tree.end(name), typed: true });
    if (usesLombok.has(w)) addAccessors(w, name, w.tree.text(w.tree.child(node, "modifiers")), type);
  }
};

const invocation: Rule = (w, node) => {
  const [object, name] = [w.tree.child(node, "object"), w.tree.child(node, "name")];
  const callee = object ? w.memberAt(w.read(object), name) : w.nameAt(w.tree.text(name), w.tree.start(name));
  return r.invoke(w, callee, w.tree.children(w.tree.child(node, "arguments")));
};

function readAnonymousClass(w: Walker, body: Node, base: Expression): Expression {
  if (!body) return base;
  const table = new Table();
  table.bases.push(base);
  return instance(readClass(w, body, { scope: "open", name: () => NONE, body: r.itself }, table));
}

const creation: Rule = (w, node) => {
  const [type, body] = [w.tree.child(node, "type"), w.tree.child(node, "class_body")];
  const list = w.tree.child(node, "arguments");
  for (const child of w.tree.children(node)) if (![type, body, list].includes(child)) w.read(child);
  const value = r.construct(w, w.denoteType(type), r.readAll(w, list));
  return readAnonymousClass(w, body, value);
};

const enumConstant: Rule = (w, node) => {
  const self = r.keyword("this")(w, node)!;
  const list = w.tree.child(node, "arguments");
  if (list) r.delegate(w, node, false, list);
  readAnonymousClass(w, w.tree.child(node, "body"), self);
  const name = w.tree.child(node, "name");
  w.declare(name, { value: self, origin: w.originOf(name, "constant") });
};

/** A record's components are fields, and methods too. */
const components: Rule = (w, node) => {
  for (const component of w.tree.children(node)) {
    w.bind(component, UNKNOWN, (name, value) => {
      w.declare(name, { value });
      w.declare(name, { value: functionOf(value, []), role: "import", origin: w.originOf(name) });
    });
  }
};

const typePattern: Rule = (w, node) => {
  const name =
    w.tree.type(w.tree.last(node)) === "identifier" && w.tree.last(node) !== w.tree.child(node, "left")
      ? w.tree.last(node)
      : NONE;
  const type = w.tree.child(node, "right") || (w.tree.child(node, "left") ? NONE : w.tree.first(node));
  w.readChildren(node, type, name);
  w.declare(name, { value: w.readType(type), from: w.tree.end(node) });
  return library("boolean");
};

const typed =
  (name: string): Rule =>
  () =>
    library(name);

export const java: UsageRules = {
  overloads: true,
  separateFunctions: true,
  isTestCase: ({ name }, header, inTestFile) =>
    TEST_ANNOTATION.test(header) || (inTestFile && /^test[A-Z_]/.test(name)),
  begin: (w) => {
    if (w.source.text.includes("lombok.")) usesLombok.add(w);
    const name = w.tree.last(w.tree.child(w.tree.root, "package_declaration"));
    w.share(w.top, segments(w.tree.text(name)).join("."));
  },
  values: {
    identifier: r.identifier,
    type_identifier: (w, node) => (w.tree.text(node) === "var" ? UNKNOWN : r.identifier(w, node)),
    ...r.each("integral_type floating_point_type boolean_type void_type", (w: Walker, node: Node) =>
      library(w.tree.text(node)),
    ),
    ...r.each("decimal_integer_literal hex_integer_literal", (w: Walker, node: Node) =>
      library(/l$/i.test(w.tree.text(node)) ? "long" : "int"),
    ),
    decimal_floating_point_literal: (w, node) => library(/f$/i.test(w.tree.text(node)) ? "float" : "double"),
    string_literal: typed("String"),
    character_literal: typed("char"),
    ...r.each("true false", typed("boolean")),
    null_literal: r.nothing,
    class_literal: r.literal("Class"),
    binary_expression: (w, node) => {
      const sides = w.tree.children(node).map((side) => w.read(side));
      const joinsText =
        w.tree.textBetween(w.tree.first(node), w.tree.last(node)) === "+" && sides.some(({ a }) => a === "String");
      return library(joinsText ? "String" : "");
    },
    this: r.keyword("this"),
    super: r.keyword("super"),
    ...r.each("package_declaration module_declaration break_statement continue_statement", r.skip),
    switch_label: (w, node) => void w.read(w.tree.child(node, "pattern")),
    ...r.each("labeled_statement element_value_pair", r.only(r.last)),
    import_declaration: (w, node) => {
      const parts = segments(w.tree.text(w.tree.first(node)));
      importPath(w, node, parts, w.tree.child(node, "asterisk") ? "*" : undefined);
    },
    ...r.each(
      "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
      classDeclaration,
    ),
    formal_parameters: components,
    enum_constant: enumConstant,
    ...r.each(
      "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration",
      namedFunction({ result: "type" }),
    ),
    lambda_expression: lambda({}),
    ...r.each("local_variable_declaration field_declaration constant_declaration", variables),
    resource: (w, node) => (w.tree.child(node, "type") ? variables(w, node) : w.readChildren(node)),
    ...r.each("block constructor_body for_statement try_with_resources_statement switch_block switch_rule", r.block),
    catch_clause: r.binding("catch_formal_parameter"),
    enhanced_for_statement: r.loop("name", "value", "type"),
    ...r.each("instanceof_expression type_pattern record_pattern_component", typePattern),
    method_invocation: invocation,
    explicit_constructor_invocation: (w, node) => {
      const callee = w.tree.child(node, "constructor");
      const list = w.tree.child(node, "arguments");
      r.delegate(w, callee, w.tree.type(callee) === "super", list);
      w.readChildren(node, callee, list);
    },
    method_reference: (w, node) => {
      const [object, name] = [w.tree.first(node), w.tree.last(node)];
      const owner = w.read(object);
      if (name !== object) w.use("references", w.memberAt(owner, name));
    },
    object_creation_expression: creation,
    field_access: (w, node) => {
      const object = w.read(w.tree.first(node));
      return w.tree.type(w.tree.last(node)) === "this" ? instance(object) : w.memberAt(object, w.tree.last(node));
    },
    ...r.each("scoped_type_identifier scoped_identifier", r.qualified(r.first, r.last)),
    generic_type: r.genericType(r.first, "type_arguments"),
    ...r.each("annotated_type wildcard", r.throughType(r.last)),
    type_bound: (w, node) => both(r.typesOf(w, node)),
    catch_type: r.unionType,
    array_type: r.arrayType("element"),
    array_creation_expression: (w, node) => arrayOf(r.cast("type")(w, node) ?? UNKNOWN),
    array_access: r.derive("array", element),
    cast_expression: r.cast("type"),
    parenthesized_expression: r.through(r.first),
    ternary_expression: r.oneOf("consequence", "alternative"),
  },
  patterns: {
    identifier: r.bindName,
    formal_parameter: (w, node, value, bind) => {
      w.read(w.tree.child(node, "modifiers"));
      const isArray = w.tree.child(node, "dimensions") !== NONE;
      const type = w.readType(w.tree.child(node, "type"));
      const stated = isArray ? arrayOf(type) : type;
      bind(w.tree.child(node, "name"), type === UNKNOWN ? value : stated, true);
      return stated;
    },
    catch_formal_parameter: r.bindTyped({ pattern: "name", type: "catch_type" }),
    receiver_parameter: () => UNKNOWN,
    spread_parameter: (w, node, _, bind) => {
      const [type = NONE] = w.tree.children(node).filter((child) => w.tree.type(child) !== "modifiers");
      bind(w.tree.child(w.tree.last(node), "name"), arrayOf(w.readType(type)), true);
    },
  },
};
