import { lambda, namedClass, namedFunction } from "../definitions.ts";
import { awaited, type Expression, element, member, space, UNKNOWN } from "../expression.ts";
import { NONE, type Node } from "../flat-tree.ts";
import { namespace, segments, shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";

const usingDirective: Rule = (w, node) => {
  const parts = segments(w.tree.text(w.tree.last(node)));
  const alias = w.tree.text(w.tree.child(node, "name"));
  const type = member(space(parts.slice(0, -1).join(".")), parts.at(-1) ?? "");
  if (alias) w.import(w.tree.start(node), type, alias);
  else w.importAll(w.tree.start(node), /\bstatic\s/.test(w.tree.text(node)) ? type : space(parts.join(".")));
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
    const initial = w.read(w.tree.next(declarator, name));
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
  for (const child of w.tree.children(node))
    w.read(w.tree.type(child) === "assignment_expression" ? w.tree.last(child) : child);
};

export const csharp: UsageRules = {
  overloads: true,
  isTestCase: (_, header) => /[[,]\s*(?:Fact|Theory|Test|TestCase|TestMethod)\b/.test(header),
  begin: shareGlobally,
  values: {
    identifier: r.identifier,
    ...r.each("predefined_type string_literal integer_literal", r.primitive),
    using_directive: usingDirective,
    ...r.each("namespace_declaration file_scoped_namespace_declaration", namespace),
    ...r.each(
      "class_declaration struct_declaration interface_declaration record_declaration",
      namedClass({ scope: "open", bases: { base_list: "extends" } }),
    ),
    ...r.each(
      "enum_member_declaration name_colon property_pattern_clause anonymous_object_creation_expression",
      r.skip,
    ),
    parameter_list: (w, node) => void w.bind(node, UNKNOWN, w.declaring()),
    ...r.each(
      "method_declaration local_function_statement constructor_declaration operator_declaration",
      namedFunction({ result: r.anyOf("returns", "type") }),
    ),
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
    object_creation_expression: r.creation("type"),
    initializer_expression: initializer,
    element_access_expression: r.derive("expression", element),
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
