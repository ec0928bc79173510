import { NONE, type Node } from "../../tree/flat-tree.ts";
import { type ClassShape, lambda, namedFunction, readClass } from "../definitions.ts";
import { asType, awaited, type Expression, library, member, name as nameIn, space, UNKNOWN } from "../expression.ts";
import { namespace, nestedSpace, segments, shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import { addBinding, Scope, Table } from "../scope.ts";
import { CONSTRUCTOR } from "../terms.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";

const usingDirective: Rule = (w, node) => {
  const parts = segments(w.tree.text(w.tree.last(node)));
  const alias = w.tree.text(w.tree.child(node, "name"));
  const type = member(space(parts.slice(0, -1).join(".")), parts.at(-1) ?? "");
  const all = /\bstatic\s/.test(w.tree.text(node)) ? type : space(parts.join("."));
  const outer = w.scope;
  if (w.tree.startsWith(node, "global")) {
    const everywhere = w.share(new Table(), "");
    everywhere.lendsBases = true;
    w.scope = new Scope(outer, "open", everywhere);
  }
  if (alias) w.import(w.tree.start(node), type, alias);
  else w.importAll(w.tree.start(node), all);
  if (alias && w.scope !== outer) w.scope.get(alias)![0]!.private = false;
  w.scope = outer;
};

const CLASS: ClassShape = { scope: "open", bases: { base_list: "extends" } };

/** The parts of a partial class share their members as those of a namespace do. */
const classDeclaration: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const table = new Table();
  if (w.tree.all(node, "modifier").some((word) => w.tree.text(word) === "partial"))
    w.share(table, nestedSpace(w.scope.openTable().space, w.tree.text(name)));
  w.declare(name, { value: readClass(w, node, CLASS, table), role: "type", typed: true });
};

const readMethod = namedFunction({ result: r.anyOf("returns", "type") });

/** One whose first parameter is marked `this` is a member of that parameter's type too. */
const method: Rule = (w, node) => {
  const { tree } = w;
  readMethod(w, node);
  const receiver = tree.first(tree.child(node, "parameters"));
  const symbol = w.symbolAt(tree.child(node, "name"));
  if (!symbol || !tree.all(receiver, "modifier").some((word) => tree.text(word) === "this")) return;
  const written = tree.text(tree.child(receiver, "type"));
  const typeName = written.endsWith("]") ? "Array" : written.replace(/[<?].*/s, "").replace(/^.*\./, "");
  const table = w.extensionNamed(typeName, () => asType(nameIn(w.scope, typeName, 0)));
  addBinding(table.members, symbol.name, { value: symbol.value, symbol });
};

const creation: Rule = (w, node) => {
  const [type, list, members] = ["type", "argument_list", "initializer_expression"].map((part) =>
    w.tree.child(node, part),
  );
  const values = r.readAll(w, list!);
  const value = type ? r.construct(w, w.denoteType(type), values) : w.expected(node);
  // `new(…)` makes what the declaration says.
  if (!type) w.imply(w.tree.start(node), value, CONSTRUCTOR, values);
  w.readAs(members!, value);
  return value;
};

function memberNamed(w: Walker, object: Expression, name: Node): Expression {
  if (w.tree.type(name) !== "generic_name") return w.memberAt(object, name);
  w.read(w.tree.last(name));
  return w.memberAt(object, w.tree.first(name));
}

/** `this` and `base` are keywords, and so have no node. */
const memberAccess: Rule = (w, node) => {
  const object = w.tree.child(node, "expression");
  const value = object ? w.read(object) : r.keyword(w.tree.startsWith(node, "base") ? "super" : "this")(w, node)!;
  return memberNamed(w, value, w.tree.child(node, "name"));
};

const variables: Rule = (w, node) => {
  const stated = w.readType(w.tree.child(node, "type"));
  for (const declarator of w.tree.all(node, "variable_declarator")) {
    const name = w.tree.first(declarator);
    const initial = w.readAs(w.tree.next(declarator, name), stated);
    w.bind(name, stated === UNKNOWN ? initial : stated, w.declaring(w.tree.end(name)));
  }
};

const property: Rule = (w, node) => {
  const [name, type] = [w.tree.child(node, "name"), w.tree.child(node, "type")];
  w.declare(name, { value: w.readType(type) });
  w.readChildren(node, name, type);
};

/** `Name = value` in an object initializer names a member of the new object. */
const initializer: Rule = (w, node) => {
  const object = w.expected(node);
  for (const child of w.tree.children(node)) {
    const isMember = w.tree.type(child) === "assignment_expression";
    if (isMember) r.setsField(w, object, w.tree.first(child));
    w.read(isMember ? w.tree.last(child) : child);
  }
};

export const csharp: UsageRules = {
  overloads: true,
  extendsLiterals: true,
  isTestCase: (_, header) => /[[,]\s*(?:Fact|Theory|Test|TestCase|TestMethod)\b/.test(header),
  begin: shareGlobally,
  values: {
    identifier: r.identifier,
    predefined_type: (w, node) => library(w.tree.text(node)),
    ...r.each("string_literal interpolated_string_expression", r.literal("string")),
    integer_literal: r.literal("int"),
    boolean_literal: r.literal("bool"),
    using_directive: usingDirective,
    ...r.each("namespace_declaration file_scoped_namespace_declaration", namespace),
    ...r.each(
      "class_declaration struct_declaration interface_declaration record_declaration enum_declaration",
      classDeclaration,
    ),
    ...r.each("name_colon property_pattern_clause anonymous_object_creation_expression", r.skip),
    parameter_list: (w, node) => void w.bind(node, UNKNOWN, w.declaring()),
    enum_member_declaration: r.enumMember("name"),
    method_declaration: method,
    ...r.each("local_function_statement constructor_declaration operator_declaration", readMethod),
    constructor_initializer: (w, node) => r.delegate(w, node, /^:\s*base/.test(w.tree.text(node)), w.tree.last(node)),
    binary_expression: r.operator((sign) => (/^(?:[-+*/%]|[<>=!]=|[<>])$/.test(sign) ? sign : undefined)),
    ...r.each(
      "lambda_expression anonymous_method_expression",
      lambda({ parameters: (w: Walker, node: Node) => w.tree.all(node, "parameters") }),
    ),
    ...r.each("property_declaration declaration_pattern declaration_expression catch_declaration", property),
    variable_declaration: variables,
    ...r.each("block for_statement catch_clause using_statement", r.block),
    foreach_statement: r.loop("left", "right", "type"),
    invocation_expression: (w, node) => {
      const callee = w.tree.child(node, "function");
      const value = w.tree.type(callee) === "generic_name" ? r.through(r.first)(w, callee)! : w.denote(callee);
      return r.invoke(w, value, w.tree.children(w.tree.child(node, "arguments")));
    },
    ...r.each("argument attribute_argument", r.only(r.last)),
    member_access_expression: memberAccess,
    conditional_access_expression: (w, node) => {
      const binding = w.tree.child(node, "member_binding_expression");
      const object = w.read(w.tree.first(node));
      return memberNamed(w, object, binding ? w.tree.first(binding) : NONE);
    },
    ...r.each("object_creation_expression implicit_object_creation_expression", creation),
    initializer_expression: initializer,
    element_access_expression: r.subscript("expression", "this"),
    await_expression: r.derive(r.first, awaited),
    parenthesized_expression: r.through(r.first),
    cast_expression: r.cast("type"),
    qualified_name: (w, node) => memberNamed(w, w.read(w.tree.first(node)), w.tree.last(node)),
    generic_name: r.genericType(r.first, r.last),
    nullable_type: r.throughType(r.first),
    array_type: r.arrayType("type"),
  },
  patterns: {
    ...r.each("identifier implicit_parameter", r.bindName),
    parameter: r.bindTyped({ pattern: "name", type: "type" }),
    ...r.each("array_type attribute_list", r.bindNothing),
  },
};
