import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import {
  addBase,
  describeFunction,
  type FunctionShape,
  keywordConstructor,
  namedClass,
  readFunction,
} from "../definitions.ts";
import { type Expression, functionOf, UNKNOWN } from "../expression.ts";
import { mention } from "../narrowing.ts";
import { importPath, segments } from "../packages.ts";
import * as r from "../rules.ts";
import { addBinding } from "../scope.ts";
import type { PatternRule, Rule, UsageRules, Walker } from "../walker.ts";
import { TEST_ANNOTATION } from "./java.ts";

const OPERATORS = r.methodsBySign(
  "+ plus - minus * times / div % rem < compareTo > compareTo <= compareTo >= compareTo",
);
const TYPE = /^(?:user|nullable|function)_type$/;

/** The first type that is written among a node's children after the given one. */
function typeAfter(part: r.Part): r.Part {
  return (w, node) => {
    const before = r.find(w, node, part);
    return w.tree.children(node).find((child) => child > before && TYPE.test(w.tree.type(child))) ?? NONE;
  };
}

const FUNCTION: FunctionShape = {
  parameters: (w: Walker, node: Node) => w.tree.all(w.tree.child(node, "function_value_parameters"), "parameter"),
  result: typeAfter("function_value_parameters"),
  body: r.anyOf("function_body", "block"),
};

const functionDeclaration: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const receiver = w.tree.children(node).find((child) => child < name && TYPE.test(w.tree.type(child)));
  const typeName =
    receiver && w.tree.first(w.tree.type(receiver) === "nullable_type" ? w.tree.first(receiver) : receiver);
  const table = typeName ? w.extension(mention(w, typeName), w.tree.text(typeName)) : undefined;
  const read = (): Expression => readFunction(w, node, FUNCTION, { self: table?.extension?.target });
  const value = table ? w.within("open", table, read) : read();
  describeFunction(w, node, FUNCTION, w.symbolAt(name));
  if (table) addBinding(table.members, w.tree.text(name), w.bindSymbol(w.symbolAt(name), { value }));
  else w.declare(name, { value, typed: true });
};

const property: Rule = (w, node) => {
  const pattern = r.find(w, node, r.anyOf("variable_declaration", "multi_variable_declaration"));
  const initial = w.tree.next(node, pattern);
  w.readChildren(node, pattern, initial);
  w.bind(pattern, w.read(initial), w.declaring(w.tree.end(node)));
};

const classDeclaration = namedClass({
  scope: "open",
  body: r.anyOf("class_body", "enum_class_body"),
  bases: { delegation_specifiers: "extends" },
});

/** A companion's members are reached through its class. */
const companion: Rule = (w, node) => {
  for (const base of w.tree.children(w.tree.child(node, "delegation_specifiers")))
    addBase(w, w.scope.openTable(), w.tree.first(base), "references");
  w.readChildren(w.tree.child(node, "class_body"));
};

const userType: Rule = (w, node) => {
  const [head = NONE, ...rest] = w.tree.all(node, "identifier");
  const type = rest.reduce((outer, part) => w.memberAt(outer, part), w.denote(head));
  return r.applyType(w, type, w.tree.children(w.tree.child(node, "type_arguments")));
};

const callRule: Rule = (w, node) => {
  const trailing = w.tree.all(node, "annotated_lambda");
  const isSecondList = w.tree.type(w.tree.first(node)) === "call_expression" && !w.tree.child(node, "value_arguments");
  const call = isSecondList ? w.tree.first(node) : node;
  return r.invoke(w, w.denote(w.tree.first(call)), [
    ...w.tree.children(w.tree.child(call, "value_arguments")),
    ...trailing,
  ]);
};

const declared: PatternRule = r.bindTyped({ pattern: "identifier", type: typeAfter("identifier") });

export const kotlin: UsageRules = {
  overloads: true,
  extendsLiterals: true,
  callsObjects: true,
  fieldsAreApart: true,
  isTestCase: (_, header) => TEST_ANNOTATION.test(header),
  builtins: words("it field"),
  begin: (w) =>
    void w.share(w.top, segments(w.tree.text(w.tree.first(w.tree.child(w.tree.root, "package_header")))).join(".")),
  values: {
    identifier: r.identifier,
    string_literal: r.literal("String"),
    number_literal: r.literal("Int"),
    this_expression: (w, node) => (w.tree.first(node) ? UNKNOWN : r.keyword("this")(w, node)),
    super_expression: r.keyword("super"),
    ...r.each("package_header label", r.skip),
    import: (w, node) => {
      const [path = NONE, alias] = w.tree.children(node);
      importPath(
        w,
        node,
        segments(w.tree.text(path)),
        w.tree.text(node).trimEnd().endsWith("*") ? "*" : alias ? w.tree.text(alias) : undefined,
      );
    },
    ...r.each("class_declaration object_declaration", classDeclaration),
    object_literal: namedClass({
      scope: "open",
      name: () => NONE,
      body: "class_body",
      bases: { delegation_specifiers: "references" },
    }),
    companion_object: companion,
    class_parameter: (w, node) => void w.bind(node, UNKNOWN, w.declaring()),
    enum_entry: r.enumMember("identifier"),
    function_declaration: functionDeclaration,
    secondary_constructor: keywordConstructor("constructor", FUNCTION),
    constructor_delegation_call: (w, node) => r.delegate(w, node, w.tree.startsWith(node, "super"), w.tree.last(node)),
    anonymous_function: (w, node) => readFunction(w, node, FUNCTION),
    binary_expression: r.operator(OPERATORS),
    index_expression: r.subscript(r.first, "get", "set"),
    in_expression: (w, node) => {
      const values = r.readAll(w, node);
      w.imply(w.tree.start(w.tree.last(node)), values.pop() ?? UNKNOWN, "contains", values);
    },
    infix_expression: (w, node) => {
      const [left = NONE, name = NONE, right = NONE] = w.tree.children(node);
      return r.invoke(w, w.memberAt(w.read(left), name), [right]);
    },
    unary_expression: (w, node) =>
      w.tree.source[w.tree.end(node) - 1] === "!" ? r.through(r.first)(w, node) : w.readChildren(node),
    lambda_literal: r.binding("lambda_parameters"),
    ...r.each("catch_block setter", r.binding("identifier")),
    property_declaration: property,
    for_statement: r.loop(r.first, (w, node) => w.tree.next(node, w.tree.first(node))),
    block: r.block,
    call_expression: callRule,
    navigation_expression: r.access(r.first, r.last),
    callable_reference: (w, node) => {
      const [owner, name] = [w.tree.first(node), w.tree.last(node)];
      return owner === name ? w.denote(name) : w.memberAt(w.readType(owner), name);
    },
    value_argument: r.only(r.last),
    parenthesized_expression: r.through(r.first),
    as_expression: r.cast(r.last),
    user_type: userType,
    ...r.each("nullable_type type_projection", r.throughType(r.last)),
    function_type: (w, node) => functionOf(w.readType(w.tree.last(node)), []),
  },
  patterns: { identifier: r.bindName, ...r.each("parameter class_parameter variable_declaration", declared) },
};
