// C, and the declarations of C++.

import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { declareConstructor, describeFunction, type FunctionShape, readClass, readFunction } from "../definitions.ts";
import {
  asType,
  call,
  contentsOf,
  type Expression,
  functionOf,
  instance,
  member,
  moduleAt,
  name,
  PRIMITIVE,
  space,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import { namespace, segments, shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import { Scope, Table } from "../scope.ts";
import { CONSTRUCTOR, Op } from "../terms.ts";
import { type PatternRule, type Rule, typeName, type UsageRules, type Walker } from "../walker.ts";
import { isSourceFile, macroDefinition } from "./c-macros.ts";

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
  const isSource = isSourceFile(w.source.path) && w.scope.table?.space !== undefined;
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

function declareUntyped(w: Walker, declared: Node, value: Expression): void {
  const symbol = w.symbolAt(declared);
  if (symbol?.kind === "constructor") declareConstructor(w, symbol, value);
  else w.bindSymbol(symbol, { value });
}

/** The types of the variables that hold an object itself, where pointers to it would have the same members. */
const objects = new WeakSet<Expression>();

function noteObject({ tree }: Walker, written: Node, declarator: Node, type: Expression): boolean {
  const inner = /^(?:init|function)_declarator$/.test(tree.type(declarator)) ? tree.first(declarator) : declarator;
  const isObject =
    type.op === Op.instance && /identifier$|^reference/.test(tree.type(inner)) && !tree.text(written).includes("_ptr");
  if (isObject) objects.add(type);
  return isObject && !tree.type(inner).startsWith("reference");
}

/** The operand as an object whose class may define operators. */
export function objectAt(w: Walker, node: Node, value: Expression): Expression {
  const isObject = value.op === Op.name && objects.has(w.bindingsOf(value)[0]?.value ?? UNKNOWN);
  return isObject || w.tree.text(node) === "*this" ? value : UNKNOWN;
}

/** `T x(a, b)`, `T x{a}` and `T x` run a constructor, if the class has one. */
function constructorArguments(w: Walker, declared: Declarator): Expression[] | undefined {
  if (!declared.parameters)
    return !declared.initial || w.tree.type(declared.initial) === "argument_list" || isBraced(w, declared)
      ? r.readAll(w, declared.initial)
      : undefined;
  // The grammar takes plain names there for the types of parameters.
  return w.tree.children(declared.parameters).map((child) => w.read(w.tree.first(child)));
}

function isBraced({ tree }: Walker, { name: declared, initial }: Declarator): boolean {
  return (
    tree.type(initial) === "initializer_list" &&
    tree.textBetween(declared, initial) === "" &&
    !tree.child(initial, "initializer_pair")
  );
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
  else declareUntyped(w, last, value);
  w.scope = outer;
};

const declaration: Rule = (w, node) => {
  const { tree } = w;
  const written = tree.child(node, "type");
  const type = w.readType(written);
  w.read(tree.child(node, "default_value"));
  for (const declarator of tree.all(node, "declarator")) {
    const declared = declaratorOf(w, declarator);
    // Inside a function, `T x(a)` makes a variable.
    const isFunction = declared.parameters !== NONE && w.scope.table !== undefined;
    const isExtern = tree.startsWith(node, "extern");
    const isMade =
      !isFunction &&
      w.rules.callsObjects &&
      noteObject(w, written, declarator, type) &&
      tree.type(node) === "declaration";
    const values = isMade && !isExtern ? constructorArguments(w, declared) : undefined;
    if (values?.length) w.site("calls", tree.start(declared.name), call(asType(typeName(type)), values));
    else if (values) w.imply(tree.start(declared.name), type, CONSTRUCTOR, values);
    const initial = values ? UNKNOWN : w.readAs(declared.initial, type);
    if (!values) w.within("function", undefined, () => w.bind(declared.parameters, UNKNOWN, w.declaring()));
    if (isFunction) describeFunction(w, node, shapeWith(declared.parameters, declarator), w.symbolAt(declared.name));
    const value = isFunction ? functionOf(type, []) : type === UNKNOWN ? initial : type;
    const role = tree.type(node) === "type_definition" ? "type" : undefined;
    const origin = isExtern && w.scope.table ? { ...w.originOf(declared.name), bodiless: true } : undefined;
    if (!written) declareUntyped(w, declared.name, value);
    // `int Type::count = 0` defines what the class declares.
    else if (tree.type(declared.name) === "qualified_identifier" && !w.symbolAt(declared.name)) w.read(declared.name);
    else w.declare(declared.name, { value, role, origin, from: tree.start(declarator), private: isStatic(w, node) });
  }
};

/** `{ .field = value }`, where an array has the type of its elements. */
const initializerList: Rule = (w, node) => {
  const { tree } = w;
  const type = w.expected(node);
  for (const child of tree.children(node)) {
    let held = type;
    for (const designator of tree.all(child, "designator")) {
      if (tree.type(designator) !== "field_designator") w.read(designator);
      else {
        r.setsField(w, held, tree.first(designator));
        held = held === UNKNOWN ? held : member(held, tree.text(tree.first(designator)));
      }
    }
    w.readAs(tree.type(child) === "initializer_pair" ? tree.child(child, "value") : child, held);
  }
};

/** The members of a plain enum are in the scope around it too. */
const enumeration: Rule = (w, node) => {
  const { tree } = w;
  const [declared, body] = [tree.child(node, "name"), tree.child(node, "body")];
  if (!body) return w.denoteType(declared);
  const table = new Table();
  const isScoped = /^enum\s+(?:class|struct)\b/.test(tree.textBefore(node, body));
  const isQualified = w.rules.callsObjects && declared;
  for (const enumerator of tree.all(body, "enumerator")) {
    const key = tree.first(enumerator);
    const binding = { value: PRIMITIVE, origin: w.originOf(key, "constant") };
    w.read(tree.child(enumerator, "value"));
    if (isQualified) w.store(table, tree.text(key), binding);
    else w.declare(key, binding);
    if (isQualified && !isScoped)
      w.scope.add(tree.text(key), { value: member(tableValue(table), tree.text(key)), role: "import" });
  }
  w.declare(declared, { value: tableValue(table), role: "type", typed: true });
  return tableValue(table);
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
  if (w.rules.callsObjects) noteObject(w, w.tree.child(node, "type"), w.tree.child(node, "declarator"), type);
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
    ...r.each("preproc_def preproc_function_def", macroDefinition),
    enum_specifier: enumeration,
    initializer_list: initializerList,
    subscript_expression: r.derive(r.first, contentsOf),
    compound_literal_expression: (w, node) => {
      const type = w.readType(w.tree.child(node, "type"));
      w.readAs(w.tree.child(node, "value"), type);
      return type;
    },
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
    new_expression: r.creation("type", "arguments"),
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
