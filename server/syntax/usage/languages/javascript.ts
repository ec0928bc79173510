import type { Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import {
  arrayOf,
  awaited,
  both,
  call,
  constructed,
  type Expression,
  either,
  element,
  instance,
  item,
  iterated,
  member,
  NIL,
  PRIMITIVE,
  UNKNOWN,
} from "../expression.ts";
import { type Guards, mention, readGuarded } from "../narrowing.ts";
import * as r from "../rules.ts";
import type { Binding } from "../scope.ts";
import { Op } from "../terms.ts";
import type { Binder, PatternRule, Rule, UsageRules, Walker } from "../walker.ts";
import { callExpression, jsxElement, newExpression } from "./javascript-calls.ts";
import { DEFINITIONS, expectedMember, readWithSelf } from "./javascript-definitions.ts";
import { exportAssignment, exportStatement, importModule, importStatement } from "./javascript-modules.ts";
import { documentedType } from "./jsdoc.ts";

const MAX_GUARD_DEPTH = 4;

/** Whether a value is a module or one of its members, from `require` or an awaited `import()`. */
function isImported(value: Expression): boolean {
  return value.op === Op.module || (value.op === Op.member && (value.a as Expression).op === Op.module);
}

const awaitExpression: Rule = (w, node) => {
  const operand = w.tree.first(node);
  const specifier = w.tree.first(w.tree.last(operand));
  const isImport = w.tree.type(w.tree.first(operand)) === "import" && w.tree.type(specifier) === "string";
  return isImport ? importModule(w, specifier) : awaited(w.read(operand));
};

const variables: Rule = (w, node) => {
  const { tree } = w;
  const scope = tree.type(node) === "variable_declaration" ? w.scope.home : w.scope;
  for (const declarator of tree.all(node, "variable_declarator")) {
    const [type, initial] = [tree.child(declarator, "type"), tree.child(declarator, "value")];
    const read = r.variableValue(w, type, initial);
    const stated = type ? read : documentedType(w, tree.start(node));
    w.bind(tree.child(declarator, "name"), stated ?? (initial ? read : NIL), (name, value) => {
      if (!isImported(value)) return w.declare(name, { value, typed: stated !== undefined }, scope);
      // A name for what `require` gives is an import, though it is spelled as a variable.
      w.drop(w.symbolAt(name));
      if (value.op === Op.member) w.site("imports", tree.start(name), value);
      scope.add(tree.text(name), { value, role: "import" });
    });
  }
};

const assignment: Rule = (w, node) => {
  const { tree } = w;
  const [left, right] = [tree.child(node, "left"), tree.child(node, "right")];
  if (tree.type(left) !== "member_expression") {
    const value = w.read(right);
    w.bind(left, value, assigning(w));
    return value;
  }
  const [holder, key] = [tree.child(left, "object"), tree.child(left, "property")];
  const onPrototype = tree.type(holder) === "member_expression" && tree.text(tree.last(holder)) === "prototype";
  const owner = w.read(onPrototype ? tree.first(holder) : holder);
  const value = readWithSelf(w, right, onPrototype ? constructed(owner, []) : owner, expectedMember(w, owner, key));
  const stated = documentedType(w, tree.start(node));
  const binding: Binding = w.bindSymbol(w.symbolAt(key), { value: stated ?? value, typed: stated !== undefined });
  if (exportAssignment(w, left, binding)) return value;
  if (!binding.symbol && tree.type(holder) === "this") binding.origin = w.originOf(key);
  if (!binding.symbol) w.use("references", w.memberAt(owner, key));
  w.attach(owner, tree.text(key), binding);
  return value;
};

function assigning(w: Walker): Binder {
  return (name, value) => w.assign(w.read(name), value);
}

const forIn: Rule = (w, node) => {
  const { tree } = w;
  const [left, right] = [tree.child(node, "left"), tree.child(node, "right")];
  const collection = w.read(right);
  const value = tree.textBetween(left, right) === "of" ? iterated(collection) : PRIMITIVE;
  w.within("block", undefined, () => {
    const keyword = /\b(const|let|var)\s*$/.exec(tree.textBefore(node, left))?.[1];
    const scope = keyword === "var" ? w.scope.home : w.scope;
    w.bind(left, value, keyword ? (name, part) => w.declare(name, { value: part }, scope) : assigning(w));
    w.read(tree.child(node, "body"));
  });
};

/** `x instanceof Type` and `isType(x)`, alone or at either end of `&&`. A guard's result stands for the type that it proves. */
function guards(w: Walker, condition: Node, depth = 0): ReturnType<Guards> {
  const { tree } = w;
  const [left, right] = [tree.first(condition), tree.last(condition)];
  const type = depth < MAX_GUARD_DEPTH ? tree.type(condition) : "";
  const operator = type === "binary_expression" ? tree.textBetween(left, right) : "";
  if (type === "parenthesized_expression") return guards(w, left, depth + 1);
  if (operator === "&&") return [...guards(w, left, depth + 1), ...guards(w, right, depth + 1)];
  if (tree.type(left) !== "identifier") return [];
  if (operator === "instanceof" && tree.type(right) === "identifier")
    return [[left, constructed(mention(w, right), [])]];
  const isGuard =
    type === "call_expression" && /^is[A-Z]/.test(tree.text(left)) && tree.type(tree.first(right)) === "identifier";
  return isGuard ? [[tree.first(right), call(mention(w, left))]] : [];
}

const conditional: Rule = (w, node) => {
  const condition = w.tree.child(node, "condition");
  w.read(condition);
  return either([
    readGuarded(w, guards(w, condition), w.tree.child(node, "consequence")),
    w.read(w.tree.child(node, "alternative")),
  ]);
};

const binary: Rule = (w, node) => {
  const [left, right] = [w.tree.child(node, "left"), w.tree.child(node, "right")];
  const operator = w.tree.textBetween(left, right);
  const sides = [w.read(left), readGuarded(w, operator === "&&" ? guards(w, left) : [], right)];
  return operator === "||" || operator === "??" ? either(sides) : operator === "&&" ? sides[1] : PRIMITIVE;
};

const parameter: PatternRule = (w, node, value, bind) => {
  const { tree } = w;
  const pattern = tree.child(node, "pattern");
  for (const decorator of tree.all(node, "decorator")) w.read(decorator);
  const isField = /\b(?:private|protected|public|readonly)\s/.test(tree.textBefore(node, pattern));
  return typedParameter(w, node, value, (name, type, typed) => {
    bind(name, type, typed);
    const table = isField ? w.scope.parent?.table : undefined;
    if (table) w.store(table, tree.text(name), { value: type, typed: true, origin: w.originOf(name) });
  });
};
const typedParameter = r.bindTyped({ pattern: "pattern", type: "type", value: "value" });

const objectPattern: PatternRule = (w, node, value, bind) => {
  const { tree } = w;
  for (const child of tree.children(node)) {
    const type = tree.type(child);
    const key = type === "pair_pattern" || type === "object_assignment_pattern" ? tree.first(child) : child;
    const part = type === "rest_pattern" ? value : member(value, tree.text(key));
    if (/property_identifier/.test(tree.type(key)) && !isImported(part)) w.site("references", tree.start(key), part);
    w.bind(type === "pair_pattern" ? tree.child(child, "value") : child, part, bind);
  }
};

const genericType: Rule = (w, node) => {
  const isResult = w.tree.text(w.tree.first(node)) === "ReturnType";
  return isResult
    ? call(r.typesOf(w, w.tree.last(node))[0] ?? UNKNOWN)
    : r.genericType("name", "type_arguments")(w, node);
};

/** `Omit<Base, "key"> & { key: … }` is how a member is replaced, so what `Omit` leaves is searched last. */
const intersectionType: Rule = (w, node) => {
  const types = r.typesOf(w, node);
  return both(w.tree.startsWith(node, "Omit<") ? types.reverse() : types);
};

/** `Type["member"]` and `Type[number]`. */
const lookupType: Rule = (w, node) => {
  const [type = UNKNOWN] = r.typesOf(w, node);
  const key = w.tree.text(w.tree.last(node));
  return key === "number" ? element(type) : /^["']/.test(key) ? instance(member(type, r.unquote(key))) : UNKNOWN;
};

export const javascript: UsageRules = {
  infersResults: true,
  wrappers: words("Readonly Partial Required NonNullable Omit Pick Awaited"),
  builtins:
    words(`console Math Object JSON Array Number String Boolean Symbol Reflect Date RegExp Error TypeError Promise
    Map Set WeakMap WeakSet Record ReadonlyArray parseInt parseFloat setTimeout clearTimeout fetch process document
    require module exports describe it test expect beforeEach afterEach arguments`),
  values: {
    ...r.each("identifier type_identifier shorthand_property_identifier", r.identifier),
    ...r.each("string number regex true false predefined_type template_literal_type", r.primitive),
    ...r.each("null undefined", r.nothing),
    ...r.each("template_string unary_expression update_expression", r.literal()),
    ...r.each("this this_type", r.keyword("this")),
    super: r.keyword("super"),
    ...r.each(
      "parenthesized_expression non_null_expression satisfies_expression instantiation_expression",
      r.through(r.first),
    ),
    sequence_expression: r.through(r.last),
    ...r.each("statement_block for_statement switch_body", r.block),
    for_in_statement: forIn,
    catch_clause: r.binding("parameter"),
    return_statement: r.returns,
    yield_expression: (w, node) => void w.results.push(arrayOf(w.read(w.tree.first(node)))),
    member_expression: r.access("object", "property"),
    subscript_expression: r.derive("object", element),
    await_expression: awaitExpression,
    spread_element: r.derive(r.first, iterated),
    ...r.each("if_statement ternary_expression", conditional),
    binary_expression: binary,
    as_expression: (w, node) =>
      (w.tree.first(node) === w.tree.last(node) ? r.through(r.first) : r.cast(r.last))(w, node),
    type_assertion: r.cast(r.inside(r.first, r.first)),
    call_expression: callExpression,
    new_expression: newExpression,
    decorator: (w, node) => w.call(w.denote(w.tree.first(node))),
    ...r.each("jsx_opening_element jsx_self_closing_element", jsxElement),
    jsx_closing_element: r.skip,
    array: r.arrayValue,
    assignment_expression: assignment,
    ...r.each("lexical_declaration variable_declaration", variables),
    ...DEFINITIONS,
    import_statement: importStatement,
    export_statement: exportStatement,
    nested_type_identifier: r.qualified("module", "name"),
    generic_type: genericType,
    lookup_type: lookupType,
    ...r.each("type_annotation parenthesized_type readonly_type constraint", r.throughType(r.first)),
    type_query: r.only(r.first),
    array_type: r.arrayType(r.first),
    tuple_type: r.tupleType,
    union_type: r.unionType,
    intersection_type: intersectionType,
    literal_type: r.through(r.first),
    index_signature: r.only("type"),
    type_predicate_annotation: r.throughType(r.inside(r.first, "type")),
  },
  types: {
    predefined_type: (w, node) => (/^(?:any|unknown|object)$/.test(w.tree.text(node)) ? UNKNOWN : PRIMITIVE),
  },
  patterns: {
    ...r.each("identifier shorthand_property_identifier_pattern this", r.bindName),
    ...r.each("required_parameter optional_parameter", parameter),
    ...r.each("assignment_pattern object_assignment_pattern", r.bindTyped({ pattern: "left", value: "right" })),
    ...r.each("member_expression subscript_expression", r.bindNothing),
    rest_pattern: r.bindThrough(r.first),
    object_pattern: objectPattern,
    array_pattern: (w, node, value, bind) => {
      // A hole has no node, so positions are counted by commas.
      let position = 0;
      let end = w.tree.start(node);
      for (const child of w.tree.children(node)) {
        position += w.tree.source.slice(end, w.tree.start(child)).split(",").length - 1;
        end = w.tree.end(child);
        w.bind(child, w.tree.type(child) === "rest_pattern" ? value : item(value, position), bind);
      }
    },
  },
};
