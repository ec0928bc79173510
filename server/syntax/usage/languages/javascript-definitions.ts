// Functions, classes, objects and namespaces of JavaScript and TypeScript.

import { NONE, type Node } from "../../tree/flat-tree.ts";
import {
  addBase,
  describeFunction,
  type FunctionShape,
  foldOverloads,
  readClass,
  readFunction,
  typeAlias,
} from "../definitions.ts";
import {
  both,
  constructed,
  type Expression,
  instance,
  member,
  NIL,
  PRIMITIVE,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import * as r from "../rules.ts";
import { addBinding, Table } from "../scope.ts";
import { CALL_SIGNATURE } from "../terms.ts";
import type { Rule, Walker } from "../walker.ts";
import { joinOptions } from "./components.ts";
import { documentedFunction, documentedType } from "./jsdoc.ts";

const FUNCTION: FunctionShape = {
  parameters: (w: Walker, node: Node) => {
    const list = w.tree.child(node, "parameters");
    // A `this` parameter has no position. It is put last, where it disturbs none.
    const all = list ? w.tree.children(list) : [w.tree.child(node, "parameter")];
    return w.tree.type(w.tree.first(all[0] ?? NONE)) === "this" ? [...all.slice(1), all[0]!] : all;
  },
  result: "return_type",
  yieldsBody: true,
};
/** Larger objects are data, and keep only the members that are not plain values. */
const MAX_PLAIN_MEMBERS = 16;
/** An exported object with no more members than this is much like an enum, and they are symbols. */
const MAX_FIELDS = 100;
const STATIC = /\bstatic\s/;

function isJavaScript(w: Walker): boolean {
  return /\.[cm]?jsx?$/.test(w.source.path);
}

function readCallable(w: Walker, node: Node, self?: Expression): Expression {
  const documented = isJavaScript(w) ? documentedFunction(w, w.tree.start(node)) : undefined;
  return readFunction(w, node, FUNCTION, { ...documented, self });
}

/** A function with a capital is taken for a constructor, whose `this` gathers members. */
const functionDeclaration: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const table = /^[A-Z]/.test(w.tree.text(name)) ? new Table() : undefined;
  const value = readCallable(w, node, table ? instance(tableValue(table)) : UNKNOWN);
  if (table) table.symbol = w.symbolAt(name);
  declareFunction(w, node, name, table ? both([value, tableValue(table)]) : value);
};

function declareFunction(w: Walker, node: Node, name: Node, value: Expression): void {
  describeFunction(w, node, FUNCTION, w.symbolAt(name));
  foldOverloads(w, w.symbolAt(name));
  w.declare(name, { value, typed: true });
}

function functionExpression(w: Walker, node: Node, self: Expression = UNKNOWN): Expression {
  const name = w.tree.child(node, "name");
  if (!name) return readCallable(w, node, self);
  return w.within("block", undefined, () => {
    const value = readCallable(w, node, self);
    w.declare(name, { value });
    return w.symbolAt(name) ? r.keyword(w.tree.text(name))(w, name)! : value;
  });
}

/** Reads a value which, if it is a `function`, has the given `this`. */
export function readWithSelf(w: Walker, node: Node, self: Expression, expected: Expression): Expression {
  w.expect(node, expected);
  return w.tree.type(node) === "function_expression"
    ? w.denote(node, () => functionExpression(w, node, self))
    : w.read(node);
}

/** The type that an object's own type gives one of its members. Plain JavaScript seldom has one. */
export function expectedMember(w: Walker, object: Expression, key: Node): Expression {
  return object === UNKNOWN || isJavaScript(w) ? UNKNOWN : member(object, w.tree.text(key));
}

const method: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const keywords = w.tree.textBefore(node, name);
  const accessor = /\b([gs])et\s+$/.exec(keywords)?.[1];
  const symbol = w.symbolAt(name);
  if (symbol) symbol.static = STATIC.test(keywords);
  const value = readCallable(w, node, symbol?.static && w.scope.table ? tableValue(w.scope.table) : undefined);
  if (accessor === "s") w.bindSymbol(symbol, { value });
  else declareFunction(w, node, name, accessor ? (value.a as Expression) : value);
};

const field: Rule = (w, node) => {
  const { tree } = w;
  const type = tree.child(node, "type");
  const initial = tree.child(node, "value");
  for (const decorator of tree.all(node, "decorator")) w.read(decorator);
  const value = r.variableValue(w, type, initial);
  const stated = type ? value : documentedType(w, tree.start(node));
  const name = tree.child(node, "name") || tree.child(node, "property");
  const symbol = w.symbolAt(name);
  if (symbol) symbol.static = STATIC.test(tree.textBefore(node, name));
  w.declare(name, { value: stated ?? (initial ? value : NIL), typed: stated !== undefined });
};

function heritage(w: Walker, table: Table, node: Node): void {
  const { tree } = w;
  for (const clause of tree.children(node)) {
    const type = tree.type(clause);
    if (type === "implements_clause") for (const base of tree.children(clause)) addBase(w, table, base, "implements");
    else {
      const base = w.denote(type === "extends_clause" ? tree.first(clause) : clause);
      const typeArguments = type === "extends_clause" ? r.typesOf(w, tree.child(clause, "type_arguments")) : [];
      w.inherit(table, "extends", base, constructed(base, typeArguments));
    }
  }
}

const classLike: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const read = (): Expression => {
    const value = readClass(w, node, { scope: "members", bases: { extends_type_clause: "extends" } });
    w.declare(name, { value, role: "type", typed: true });
    return w.symbolAt(name) ? r.keyword(w.tree.text(name))(w, name)! : value;
  };
  return w.tree.type(node) === "class" ? w.within("block", undefined, read) : read();
};

const objectType: Rule = (w, node) => {
  const table = new Table();
  w.within("members", table, () => w.readChildren(node));
  return instance(tableValue(table));
};

function isExportedAs({ tree }: Walker, node: Node): boolean {
  return /\bexport const \w+ = $/.test(tree.source.slice(Math.max(0, tree.start(node) - 80), tree.start(node)));
}

const object: Rule = (w, node) => {
  const { tree } = w;
  const table = new Table();
  const self = instance(tableValue(table));
  const expected = isJavaScript(w) ? UNKNOWN : w.expected(node);
  // An object that is written where a type is expected implements that type.
  if (expected !== UNKNOWN && tree.child(node, "method_definition")) {
    table.bases.push(expected);
    w.shared.push(table);
  }
  const children = tree.children(node);
  const hasFields = w.scope.table === w.top && children.length <= MAX_FIELDS && isExportedAs(w, node);
  for (const child of children) {
    const type = tree.type(child);
    if (type === "spread_element") table.bases.unshift(w.read(tree.first(child)));
    else if (type === "method_definition") {
      w.within("block", undefined, () => {
        w.scope.add("this", { value: self });
        w.within("members", table, () => w.readAs(child, expectedMember(w, expected, tree.child(child, "name"))));
      });
    } else {
      const key = type === "pair" ? tree.child(child, "key") : child;
      if (tree.type(key) === "computed_property_name") w.read(key);
      const value = readWithSelf(
        w,
        type === "pair" ? tree.child(child, "value") : child,
        self,
        expectedMember(w, expected, key),
      );
      if (hasFields && tree.type(key) === "property_identifier" && !w.symbolAt(key)) {
        const origin = { start: tree.start(child), nameEnd: tree.end(key), end: tree.end(child) };
        w.store(table, tree.text(key), { value, origin });
        continue;
      }
      if (value === PRIMITIVE && table.members.size > MAX_PLAIN_MEMBERS) continue;
      addBinding(
        table.members,
        r.unquote(tree.text(key)),
        w.bindSymbol(type === "pair" ? w.symbolAt(key) : undefined, { value }),
      );
    }
  }
  joinOptions(table);
  return tableValue(table);
};

function enumMembers(w: Walker, body: Node): void {
  for (const child of w.tree.children(body)) {
    const name = w.tree.type(child) === "enum_assignment" ? w.tree.first(child) : child;
    w.read(w.tree.child(child, "value"));
    w.declare(name, {
      value: PRIMITIVE,
      origin: { ...w.originOf(name, "constant"), start: w.tree.start(child), end: w.tree.end(child) },
    });
  }
}

const enumDeclaration: Rule = (w, node) => {
  const table = new Table();
  w.within("members", table, () => enumMembers(w, w.tree.child(node, "body")));
  w.declare(w.tree.child(node, "name"), { value: tableValue(table), role: "type", typed: true });
};

const namespace: Rule = (w, node) => {
  const table = new Table();
  const name = w.tree.child(node, "name");
  w.within("open", table, () => w.readChildren(w.tree.child(node, "body")));
  w.declare(name, { value: tableValue(table), role: "type", typed: true });
};

export const DEFINITIONS: Readonly<Record<string, Rule>> = {
  ...r.each("function_declaration generator_function_declaration function_signature", functionDeclaration),
  ...r.each("function_expression generator_function", (w: Walker, node: Node) => functionExpression(w, node)),
  arrow_function: (w, node) => readCallable(w, node),
  ...r.each("method_definition method_signature abstract_method_signature", method),
  ...r.each("field_definition public_field_definition property_signature", field),
  ...r.each("class class_declaration abstract_class_declaration interface_declaration", classLike),
  enum_declaration: enumDeclaration,
  class_heritage: (w, node) => heritage(w, w.scope.table!, node),
  ...r.each("internal_module module", namespace),
  type_alias_declaration: typeAlias("name", "value"),
  object_type: objectType,
  call_signature: (w, node) => w.scope.add(CALL_SIGNATURE, { value: readFunction(w, node, FUNCTION), typed: true }),
  ...r.each("function_type construct_signature constructor_type", (w: Walker, node: Node) =>
    readFunction(w, node, FUNCTION),
  ),
  object,
};
