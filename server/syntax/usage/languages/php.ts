import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { addBase, lambda, namedClass, namedFunction } from "../definitions.ts";
import {
  call,
  type Expression,
  instance,
  member,
  moduleAt,
  NIL,
  name,
  optional,
  space,
  UNKNOWN,
  writtenAt,
} from "../expression.ts";
import { segments, shareGlobally } from "../packages.ts";
import { path } from "../recorder.ts";
import * as r from "../rules.ts";
import { type Binding, Scope, Table } from "../scope.ts";
import type { PatternRule, Rule, UsageRules, Walker } from "../walker.ts";

const CONTAINS = words("app resolve make get");

function inSpace(parts: readonly string[]): Expression {
  return member(space(parts.slice(0, -1).join(".")), parts.at(-1) ?? "");
}

/** A namespace sees itself and, for functions and constants, the global one, but not those in between. */
const namespace: Rule = (w, node) => {
  const declared = w.tree.child(node, "name");
  const table = w.share(new Table(), segments(w.tree.text(declared)).join("."));
  table.outer = w.top;
  w.bindSymbol(w.symbolAt(declared), { value: space(table.space!) });
  w.scope = new Scope(undefined, "open", table);
  w.readChildren(w.tree.child(node, "body"));
};

const useDeclaration: Rule = (w, node) => {
  const { tree } = w;
  const group = tree.child(node, "namespace_use_group");
  const prefix = segments(tree.text(tree.child(node, "namespace_name")));
  for (const clause of tree.all(group || node, "namespace_use_clause")) {
    const parts = [...prefix, ...segments(tree.text(tree.first(clause)))];
    w.import(tree.start(clause), inSpace(parts), tree.text(tree.child(clause, "alias")) || parts.at(-1));
  }
};

const qualifiedName: Rule = (w, node) => {
  const parts = segments(w.tree.text(node));
  const isAbsolute = w.tree.startsWith(node, "\\");
  const isImported = !isAbsolute && w.scope.openTable().members.has(parts[0] ?? "");
  const target = isImported
    ? path(name(w.scope, parts[0]!, 0), parts.slice(1))
    : inSpace(isAbsolute ? parts : [...segments(w.scope.openTable().space ?? ""), ...parts]);
  return writtenAt(target, w.tree.start(node));
};

const nameRule: Rule = (w, node) => {
  const text = w.tree.text(node);
  return (
    text === "self" || text === "static" ? r.keyword("this") : text === "parent" ? r.keyword("super") : r.identifier
  )(w, node);
};

function method(object: string): Rule {
  return (w, node) => {
    const declared = w.tree.child(node, "name");
    const receiver = w.read(w.tree.child(node, object));
    return r.invoke(
      w,
      w.tree.type(declared) === "name" ? w.memberAt(receiver, declared) : w.read(declared) && UNKNOWN,
      w.tree.children(w.tree.child(node, "arguments")),
    );
  };
}

/** `$a->b`, `A::$b` and `A::B`. A property's name has no `$`. */
const property: Rule = (w, node) => {
  const [object, key] = [w.read(w.tree.first(node)), w.tree.last(node)];
  const isStatic = w.tree.type(node) === "scoped_property_access_expression";
  if (!isStatic && w.tree.type(key) !== "name") return void w.read(key);
  if (w.tree.text(key) === "class") return UNKNOWN;
  return w.memberAt(object, isStatic ? w.tree.first(key) : key);
};

function declareProperty(w: Walker, table: Table | undefined, variable: Node, binding: Binding): void {
  const declared = w.tree.first(variable);
  if (table)
    w.store(
      table,
      w.tree.text(declared),
      w.bindSymbol(w.symbolAt(declared), { ...binding, origin: w.originOf(declared) }),
    );
}

const constant: Rule = (w, node) => {
  const declared = w.tree.child(node, "name");
  w.readChildren(node, declared);
  const value = w.tree.type(node) === "enum_case" ? r.keyword("this")(w, node)! : UNKNOWN;
  w.declare(declared, { value, origin: w.originOf(declared, "constant") });
};

/** The class in an argument or item that is `Name::class`. */
function classIn(w: Walker, holder: Node): Expression | undefined {
  const value = w.tree.first(holder);
  if (w.tree.type(value) !== "class_constant_access_expression" || !w.tree.text(value).endsWith("::class"))
    return undefined;
  const type = w.denote(w.tree.first(value));
  type.written = -1;
  return type;
}

/** A container's `app(Name::class)` or `->make(Name::class)` gives one of that class. */
function orFromContainer(rule: Rule, callee: string): Rule {
  return (w, node) => {
    const result = rule(w, node);
    const [head = NONE] = CONTAINS.has(w.tree.text(w.tree.child(node, callee)))
      ? w.tree.children(w.tree.last(node))
      : [];
    const type = classIn(w, head);
    return type ? instance(type) : result;
  };
}

const callFunction = r.calling("function", "arguments");

/** Pest's `test("title", function () { … })`. */
const functionCall: Rule = (w, node) => {
  const { tree } = w;
  const callee = tree.text(tree.child(node, "function"));
  const [title = NONE, body = NONE] = callee === "test" || callee === "it" ? tree.children(tree.last(node)) : [];
  if (/string$/.test(tree.type(tree.first(title))) && /function$/.test(tree.type(tree.first(body))))
    w.testCase(r.unquote(tree.text(title)), `${callee}(${tree.text(title)})`, tree.start(node), tree.end(node));
  return callFunction(w, node);
};

const anyArray = r.literal();

/** `[Name::class, "method"]` and `[$this, "method"]` name a method. */
const array: Rule = (w, node) => {
  const { tree } = w;
  const first = tree.first(node);
  const second = first && tree.next(node, first);
  const method = second && !tree.next(node, second) && /^["'](\w+)["']$/.exec(tree.text(second))?.[1];
  const owner = method && (tree.text(first) === "$this" ? r.keyword("this")(w, first) : classIn(w, first));
  if (owner) w.site("references", tree.start(second), call(optional(member(instance(owner), method))));
  return anyArray(w, node);
};

const assignment: Rule = (w, node) => {
  const value = w.read(w.tree.last(node));
  w.bind(w.tree.first(node), value, (target, part) => {
    if (w.tree.type(target) === "variable_name")
      w.declare(target, { value: part, from: w.tree.end(node), until: w.blockEnd, private: true }, w.scope.home);
    else {
      const field = w.read(target);
      const origin = w.tree.startsWith(target, "$this->") ? w.originOf(w.tree.last(target)) : undefined;
      if (field !== UNKNOWN) w.attach(field.a as Expression, field.b as string, { value: part, origin });
    }
  });
  return value;
};

const parameter = r.bindTyped({ pattern: "name", type: "type", value: "default_value" });
const promotedParameter: PatternRule = (w, node, value, bind) =>
  parameter(w, node, value, (declared, type) => {
    bind(declared, type, true);
    declareProperty(w, w.scope.parent?.table, declared, { value: type, typed: true });
  });

export const php: UsageRules = {
  assignmentDeclares: true,
  fieldsAreApart: true,
  isTestCase: ({ name: declared }, header, inTestFile) =>
    /#\[Test\b/.test(header) || (inTestFile && declared.startsWith("test")),
  begin: shareGlobally,
  values: {
    ...r.each("name relative_scope", nameRule),
    variable_name: (w, node) => (w.tree.text(node) === "$this" ? r.keyword("this") : r.identifier)(w, node),
    ...r.each("string encapsed_string integer primitive_type", r.literal()),
    array_creation_expression: array,
    null: r.nothing,
    qualified_name: qualifiedName,
    namespace_definition: namespace,
    namespace_use_declaration: useDeclaration,
    ...r.each(
      "require_expression require_once_expression include_expression include_once_expression",
      (w: Walker, node: Node) => {
        const file = /["']\/?([^"'$]+\.php)["']\)?$/.exec(w.tree.text(node))?.[1];
        if (file) w.import(w.tree.start(node), moduleAt(file));
      },
    ),
    ...r.each(
      "class_declaration interface_declaration trait_declaration enum_declaration anonymous_class",
      namedClass({
        scope: "members",
        name: (w, node) => w.tree.all(node, "name")[0] ?? 0,
        bases: { base_clause: "extends", class_interface_clause: "implements" },
      }),
    ),
    use_declaration: (w, node) => {
      for (const trait of [...w.tree.all(node, "name"), ...w.tree.all(node, "qualified_name")])
        if (w.scope.table) addBase(w, w.scope.table, trait, "implements");
    },
    property_declaration: (w, node) => {
      const type = w.tree.child(node, "type");
      const value = w.readType(type);
      for (const element of w.tree.all(node, "property_element")) {
        w.readChildren(element, w.tree.first(element));
        declareProperty(w, w.scope.table, w.tree.first(element), { value: type ? value : NIL, typed: type !== NONE });
      }
    },
    ...r.each("const_element enum_case", constant),
    ...r.each("function_definition method_declaration", namedFunction({ result: "return_type" })),
    ...r.each("anonymous_function arrow_function", lambda({ name: () => 0, result: "return_type" })),
    compound_statement: r.statements,
    assignment_expression: assignment,
    foreach_statement: (w, node) => {
      const names = w.tree.next(node, w.tree.first(node));
      w.bind(names, UNKNOWN, (target) =>
        w.declare(target, { value: UNKNOWN, from: w.tree.start(names), until: w.tree.end(node), private: true }),
      );
      w.readChildren(node, names);
    },
    function_call_expression: orFromContainer(functionCall, "function"),
    ...r.each("member_call_expression nullsafe_member_call_expression", orFromContainer(method("object"), "name")),
    scoped_call_expression: orFromContainer(method("scope"), "name"),
    ...r.each("member_access_expression nullsafe_member_access_expression", property),
    ...r.each("class_constant_access_expression scoped_property_access_expression", property),
    object_creation_expression: r.creation(r.first),
    argument: r.only(r.last),
    parenthesized_expression: r.through(r.first),
    ...r.each("named_type optional_type", r.throughType(r.first)),
    union_type: r.unionType,
  },
  patterns: {
    ...r.each("variable_name member_access_expression", r.bindName),
    ...r.each("subscript_expression scoped_property_access_expression", r.bindNothing),
    ...r.each("simple_parameter variadic_parameter", parameter),
    property_promotion_parameter: promotedParameter,
  },
};
