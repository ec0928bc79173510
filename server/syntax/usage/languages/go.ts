import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { addBase, declareTypeParameters, type FunctionShape, readFunction, typeAlias } from "../definitions.ts";
import {
  both,
  type Expression,
  element,
  generic,
  instance,
  item,
  iterated,
  library,
  mapOf,
  moduleAt,
  name,
  tableValue,
  tuple,
  UNKNOWN,
} from "../expression.ts";
import * as r from "../rules.ts";
import { addBinding, Table } from "../scope.ts";
import { Op } from "../terms.ts";
import type { PatternRule, Rule, UsageRules, Walker } from "../walker.ts";

const FUNCTION: FunctionShape = { result: "result" };

/** `a, b T`, as a parameter or a result. */
const parameter: PatternRule = (w, node, _, bind) => {
  const stated = w.readType(w.tree.child(node, "type"));
  const type = w.tree.type(node) === "variadic_parameter_declaration" ? instance(library("Array"), [stated]) : stated;
  for (const declared of w.tree.all(node, "name")) bind(declared, type, true);
  return type;
};

/** One type for each name that a list of parameters declares. */
function bindAll(w: Walker, list: Node): Expression[] {
  return w.tree
    .children(list)
    .flatMap((child) => Array(widthOf(w, child)).fill(w.bind(child, UNKNOWN, w.declaring(w.tree.end(list)))));
}

function widthOf(w: Walker, parameters: Node): number {
  return Math.max(1, w.tree.all(parameters, "name").length);
}

function readNamed(w: Walker, node: Node): Expression {
  const symbol = w.symbolAt(w.tree.child(node, "name"));
  const count = w.tree.children(w.tree.child(node, "parameters")).reduce((sum, child) => sum + widthOf(w, child), 0);
  if (symbol) symbol.arity = [count, count];
  return readFunction(w, node, FUNCTION);
}

const functionRule: Rule = (w, node) =>
  w.declare(w.tree.child(node, "name"), { value: readNamed(w, node), typed: true });

const method: Rule = (w, node) => {
  const declared = w.tree.child(node, "name");
  const written = w.tree.text(w.tree.child(w.tree.first(w.tree.child(node, "receiver")), "type"));
  const [typeName = "", ...typeParameters] = written.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const table = w.extensionNamed(typeName, () => name(w.scope, typeName, 0));
  const value = w.within("block", undefined, () => {
    for (const [index, text] of typeParameters.entries())
      w.scope.add(text, { value: generic(table, index), role: "type" });
    return readNamed(w, node);
  });
  addBinding(table.members, w.tree.text(declared), w.bindSymbol(w.symbolAt(declared), { value }));
};

function readMembers(w: Walker, type: Node, table: Table): void {
  const { tree } = w;
  w.within("members", table, () => {
    for (const child of tree.children(tree.child(type, "field_declaration_list") || type)) {
      const names = tree.all(child, "name");
      const written = tree.child(child, "type") || tree.first(child);
      if (tree.type(child) === "method_elem") w.read(child);
      else if (names.length > 0) w.bind(child, UNKNOWN, w.declaring());
      else if (tree.next(child, written) && tree.type(child) === "type_elem") r.typesOf(w, child);
      else {
        addBase(w, table, written, "extends");
        // In a struct it is a field too, named after its type.
        if (tree.type(child) === "type_elem") continue;
        w.scope.add(tree.text(written).replace(/^.*\.|\[.*/gs, ""), { value: table.bases.at(-1)! });
      }
    }
  });
}

const HAS_MEMBERS = /^(?:struct|interface)_type$/;

const typeSpec: Rule = (w, node) => {
  const table = new Table();
  const type = w.tree.child(node, "type");
  w.within("block", undefined, () => {
    declareTypeParameters(w, node, (_, index) => generic(table, index));
    if (HAS_MEMBERS.test(w.tree.type(type))) return readMembers(w, type, table);
    // A type that is defined as another has that one's elements but not its methods.
    const underlying = w.readType(type);
    if (/^(?:slice|array|map)_type$/.test(w.tree.type(type))) table.bases.push(underlying);
    return undefined;
  });
  w.declare(w.tree.child(node, "name"), { value: tableValue(table), role: "type", typed: true });
};

function declareAll(w: Walker, names: readonly Node[], values: readonly Expression[], from: number): void {
  for (const [index, declared] of names.entries()) {
    const text = w.tree.text(declared);
    // `:=` only assigns to a name that its block has already.
    const earlier = w.scope.kind === "block" && w.scope.get(text)?.[0];
    if (earlier) r.reassign(earlier);
    else if (text !== "_") w.declare(declared, { value: values[index] ?? UNKNOWN, from, typed: true });
  }
}

/** `a, b := f()`, `a, b := x, y`, `v, ok := m[k]` and the same with `var`. */
function variables(namesOf: (w: Walker, node: Node) => Node[], initial: string): Rule {
  return (w, node) => {
    const names = namesOf(w, node);
    const list = w.tree.child(node, initial);
    const sources = w.tree.type(list) === "expression_list" ? w.tree.children(list) : [list];
    const values = sources.map((source) => w.read(source));
    const type = w.tree.child(node, "type");
    const stated = type && w.readType(type);
    const spreads = names.length > 1 && sources.length === 1 && w.tree.type(sources[0]!) === "call_expression";
    declareAll(
      w,
      names,
      names.map((_, at) => stated || (spreads ? item(values[0]!, at) : (values[at] ?? UNKNOWN))),
      w.tree.end(node),
    );
  };
}

function leftNames(w: Walker, node: Node): Node[] {
  const left = w.tree.child(node, "left");
  if (w.tree.textBetween(left, w.tree.child(node, "right")).startsWith(":=")) return w.tree.children(left);
  w.read(left);
  return [];
}

const typeSwitch: Rule = (w, node) => {
  const { tree } = w;
  const alias = tree.first(tree.child(node, "alias"));
  w.within("block", undefined, () => {
    w.read(tree.child(node, "initializer"));
    const subject = w.read(tree.child(node, "value"));
    for (const clause of [...tree.all(node, "type_case"), ...tree.all(node, "default_case")]) {
      const types = tree.all(clause, "type").map((type) => w.readType(type));
      w.within("block", undefined, () => {
        w.declare(alias, { value: types.length === 1 ? types[0]! : subject });
        w.read(tree.child(clause, "statement_list"));
      });
    }
  });
};

const callRule: Rule = (w, node) => {
  const callee = w.tree.child(node, "function");
  const values = w.tree.children(w.tree.child(node, "arguments"));
  w.read(w.tree.child(node, "type_arguments"));
  const builtIn = w.tree.type(callee) === "identifier" && /^(?:new|make|append)$/.exec(w.tree.text(callee))?.[0];
  if (!builtIn)
    return r.invoke(
      w,
      w.tree.type(callee) === "index_expression" ? r.through("operand")(w, callee)! : w.denote(callee),
      values,
    );
  w.call(w.denote(callee));
  for (const value of values.slice(1)) w.read(value);
  return builtIn === "append" ? w.read(values[0] ?? NONE) : w.readType(values[0] ?? NONE);
};

/** A bare key is a struct's field, unless the type is written as a map or an array. */
const literalValue: Rule = (w, node) => {
  const { tree } = w;
  const type = w.expected(node);
  const isCollection = type.op === Op.instance && (type.a as Expression).op === Op.library;
  for (const child of tree.children(node)) {
    const isKeyed = tree.type(child) === "keyed_element";
    const key = isKeyed ? tree.first(child) : NONE;
    if (isCollection || tree.type(tree.first(key)) !== "identifier") w.read(key);
    else r.setsField(w, type, key);
    w.readAs(isKeyed ? tree.last(child) : child, element(type));
  }
};

const importSpec: Rule = (w, node) => {
  const path = r.unquote(w.tree.text(w.tree.child(node, "path")));
  const usual = path.replace(/[/.]v\d+$/, "").replace(/^.*\/(?:go-)?|[-.]go$/g, "");
  const alias = w.tree.text(w.tree.child(node, "name")) || usual;
  if (alias === ".") w.importAll(w.tree.start(node), moduleAt(path));
  else w.import(w.tree.start(node), moduleAt(path), alias);
};

export const go: UsageRules = {
  builtins:
    words(`append cap close copy delete len make new panic recover bool byte error float32 float64 int int8 int16
    int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr _`),
  isTestCase: ({ name: declared, owner }, _, inTestFile) =>
    inTestFile && (owner ? /^Test/ : /^(?:Test|Benchmark|Fuzz|Example)(?![a-z])/).test(declared),
  begin: (w) => {
    const folder = w.source.path.replace(/\/?[^/]*$/, "");
    const isExternalTest = w.tree.text(w.tree.child(w.tree.root, "package_clause")).endsWith("_test");
    w.share(w.top, isExternalTest ? `${folder}/_test` : folder);
  },
  values: {
    ...r.each("identifier type_identifier package_identifier", r.identifier),
    ...r.each(
      "int_literal float_literal interpreted_string_literal raw_string_literal rune_literal true false",
      r.primitive,
    ),
    nil: r.nothing,
    package_clause: r.skip,
    import_spec: importSpec,
    ...r.each(
      "block if_statement for_statement expression_switch_statement expression_case default_case communication_case",
      r.block,
    ),
    assignment_statement: r.reassignment,
    type_switch_statement: typeSwitch,
    ...r.each("short_var_declaration receive_statement", variables(leftNames, "right")),
    ...r.each(
      "var_spec const_spec",
      variables((w, node) => w.tree.all(node, "identifier"), "value"),
    ),
    range_clause: (w, node) => {
      const collection = w.read(w.tree.child(node, "right"));
      declareAll(w, leftNames(w, node), [iterated(collection), element(collection)], w.tree.end(node));
    },
    selector_expression: r.access("operand", "field"),
    qualified_type: r.qualified("package", "name"),
    index_expression: r.derive("operand", element),
    slice_expression: r.through("operand"),
    unary_expression: (w, node) =>
      (w.tree.startsWith(node, "<-") ? r.derive("operand", element) : r.through("operand"))(w, node),
    parenthesized_expression: r.through(r.first),
    type_assertion_expression: r.cast("type"),
    composite_literal: (w, node) => {
      const type = w.readType(w.tree.child(node, "type"));
      w.readAs(w.tree.child(node, "body"), type);
      return type;
    },
    literal_value: literalValue,
    literal_element: (w, node) => w.readAs(w.tree.first(node), w.expected(node)),
    // `f[T](x)` reads as a conversion, and is more often a call.
    type_conversion_expression: (w, node) => {
      const type = w.tree.child(node, "type");
      if (w.tree.type(type) !== "generic_type") return r.cast("type")(w, node);
      return r.invoke(w, r.through("type")(w, type)!, [w.tree.child(node, "operand")]);
    },
    call_expression: callRule,
    ...r.each("function_declaration method_elem", functionRule),
    method_declaration: method,
    ...r.each("func_literal function_type", (w: Walker, node: Node) => readFunction(w, node, FUNCTION)),
    parameter_list: (w, node) => {
      const types = bindAll(w, node);
      return types.length === 1 ? both(types) : tuple(types);
    },
    type_spec: typeSpec,
    type_alias: typeAlias("name", "type"),
    ...r.each("struct_type interface_type", (w: Walker, node: Node) => {
      const table = new Table();
      readMembers(w, node, table);
      return instance(tableValue(table));
    }),
    ...r.each("pointer_type parenthesized_type", r.throughType(r.first)),
    ...r.each("type_elem type_constraint", r.unionType),
    generic_type: r.genericType("type", "type_arguments"),
    ...r.each("slice_type array_type implicit_length_array_type", r.arrayType("element")),
    map_type: (w, node) => mapOf(w.readType(w.tree.child(node, "key")), w.readType(w.tree.child(node, "value"))),
    channel_type: (w, node) => instance(library("chan"), r.typesOf(w, node)),
  },
  patterns: r.each("parameter_declaration variadic_parameter_declaration field_declaration", parameter),
};
