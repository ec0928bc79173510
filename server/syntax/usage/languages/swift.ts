import { NONE, type Node } from "../../tree/flat-tree.ts";
import {
  describeFunction,
  type FunctionShape,
  keywordConstructor,
  namedClass,
  readClass,
  readFunction,
} from "../definitions.ts";
import { type Expression, instance, labelled, library, member, moduleAt, UNKNOWN, writtenAt } from "../expression.ts";
import { mention } from "../narrowing.ts";
import { shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import { CONSTRUCTOR, Op } from "../terms.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";

const CLASS = { scope: "open", bases: { inheritance_specifier: "extends" } } as const;
const writtenType: r.Part = (w, node) =>
  w.tree.children(node).find((child) => w.tree.type(child).endsWith("_type")) ?? NONE;

const FUNCTION: FunctionShape = {
  parameters: (w: Walker, node: Node) => w.tree.all(node, "parameter"),
  result: writtenType,
};

const functionDeclaration: Rule = (w, node) => {
  // An operator has no node for its name, and the field then finds the result's type.
  const name = w.tree.child(node, "simple_identifier");
  const value = readFunction(w, node, FUNCTION);
  describeFunction(w, node, FUNCTION, w.symbolAt(name));
  w.declare(name, { value, typed: true });
};

const classDeclaration: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  if (w.tree.type(name) === "array_type") return readClass(w, node, CLASS, w.extension(library("Array"), "Array"));
  if (w.tree.type(name) !== "user_type") return namedClass(CLASS)(w, node);
  const [head = NONE, ...rest] = w.tree.all(name, "type_identifier");
  const target = rest.reduce((outer, part) => w.memberAt(outer, part), mention(w, head));
  return readClass(w, node, CLASS, w.extension(target, w.tree.text(rest.at(-1) ?? head)));
};

const property: Rule = (w, node) => {
  const [pattern, type, initial] = ["name", "type_annotation", "value"].map((part) => w.tree.child(node, part));
  w.bind(pattern!, r.variableValue(w, type!, initial!), w.declaring(w.tree.end(node)));
  for (const child of w.tree.children(node))
    if (child !== pattern && child !== type && child !== initial) w.read(child);
};

/** `if let name = value`, whose parts are children of the statement. */
const conditions: Rule = (w, node) => {
  for (const child of w.tree.children(node)) {
    if (w.tree.role(child) !== "bound_identifier") w.read(child);
    else {
      const value = w.tree.next(node, child);
      const isGiven = w.tree.textBetween(child, value) === "=";
      if (isGiven)
        w.declare(child, {
          value: w.tree.type(value) === "simple_identifier" ? mention(w, value) : UNKNOWN,
          from: w.tree.end(value),
        });
    }
  }
};

const callRule: Rule = (w, node) => {
  const suffix = w.tree.last(node);
  const callee = w.tree.first(node);
  const values = [...w.tree.children(w.tree.child(suffix, "value_arguments")), ...w.tree.all(suffix, "lambda_literal")];
  // A subscript has the shape of a call.
  if (w.tree.startsWith(suffix, "[")) return r.subscript(r.first, "subscript")(w, node);
  const target = w.denote(callee);
  if (target.op !== Op.member || target.b !== "init") return r.invoke(w, target, values);
  const constructs = writtenAt(member(target.a as Expression, CONSTRUCTOR), target.written);
  r.invoke(w, constructs, values);
  return instance(target.a as Expression);
};

const argument: Rule = (w, node) =>
  labelled(w.read(w.tree.child(node, "value")), w.tree.text(w.tree.child(node, "name")) || "_");

const typedParameter = r.bindTyped({ pattern: "name", type: writtenType });

export const swift: UsageRules = {
  overloads: true,
  extendsLiterals: true,
  callsObjects: true,
  isTestCase: ({ name }, header, inTestFile) => /@Test\b/.test(header) || (inTestFile && name.startsWith("test")),
  begin: shareGlobally,
  values: {
    ...r.each("simple_identifier type_identifier", (w: Walker, node: Node) =>
      (w.tree.text(node) === "Self" ? r.keyword("this") : r.identifier)(w, node),
    ),
    line_string_literal: r.literal("String"),
    integer_literal: r.literal("Int"),
    ...r.each(
      "additive_expression multiplicative_expression equality_expression comparison_expression",
      r.operator((sign) => sign),
    ),
    postfix_expression: r.through(r.first),
    self_expression: r.keyword("this"),
    super_expression: r.keyword("super"),
    import_declaration: (w, node) => w.import(w.tree.start(node), moduleAt(w.tree.text(w.tree.last(node)))),
    ...r.each("class_declaration protocol_declaration", classDeclaration),
    ...r.each("function_declaration protocol_function_declaration", functionDeclaration),
    init_declaration: keywordConstructor("init", FUNCTION),
    subscript_declaration: (w, node) => readFunction(w, node, FUNCTION),
    lambda_literal: r.binding("type"),
    ...r.each("property_declaration protocol_property_declaration", property),
    statements: r.block,
    guard_statement: conditions,
    ...r.each("if_statement while_statement", (w: Walker, node: Node) =>
      w.within("block", undefined, () => conditions(w, node)),
    ),
    for_statement: r.loop("item", "collection"),
    switch_entry: r.binding("switch_pattern"),
    call_expression: callRule,
    navigation_expression: r.access("target", r.inside("suffix", "suffix")),
    value_argument: argument,
    // `.name` is a member of whatever type is expected.
    prefix_expression: (w, node) =>
      w.tree.startsWith(node, ".") ? w.memberAt(UNKNOWN, w.tree.last(node)) : w.readChildren(node),
    key_path_expression: r.skip,
    enum_entry: (w, node) => {
      for (const name of w.tree.all(node, "simple_identifier"))
        w.declare(name, { value: r.keyword("this")(w, node)!, origin: w.originOf(name, "constant") });
    },
    ...r.each("try_expression await_expression", r.through(r.last)),
    ...r.each("type_annotation optional_type", r.throughType(r.first)),
    user_type: (w, node) => {
      const [head = NONE, ...rest] = w.tree.all(node, "type_identifier");
      w.read(w.tree.child(node, "type_arguments"));
      return rest.reduce((outer, part) => w.memberAt(outer, part), w.denote(head));
    },
    array_type: r.arrayType(r.first),
  },
  patterns: {
    simple_identifier: r.bindName,
    pattern: (w, node, value, bind) => {
      const parts = w.tree.children(node);
      for (const part of parts)
        if (w.tree.source[w.tree.start(part) - 1] !== ".") w.bind(part, parts.length === 1 ? value : UNKNOWN, bind);
    },
    lambda_parameter: typedParameter,
    parameter: (w, node, value, bind) =>
      labelled(typedParameter(w, node, value, bind) ?? UNKNOWN, w.tree.text(w.tree.child(node, "simple_identifier"))),
    user_type: r.bindNothing,
  },
};
