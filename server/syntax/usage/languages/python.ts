import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { readFunction } from "../definitions.ts";
import {
  arrayOf,
  awaited,
  call,
  type Expression,
  instance,
  iterated,
  library,
  likely,
  member,
  moduleAt,
  name as nameIn,
  optional,
  PRIMITIVE,
  tuple,
  UNKNOWN,
} from "../expression.ts";
import { type Guards, mention, readGuarded } from "../narrowing.ts";
import * as r from "../rules.ts";
import { Scope } from "../scope.ts";
import type { Binder, Rule, UsageRules, Walker } from "../walker.ts";
import { modelOf, modelResult } from "./django.ts";
import { PYTHON_BUILTINS } from "./python-builtins.ts";
import { classDefinition, decorated, defineFunction, defining, GIVES_WHAT_IT_YIELDS } from "./python-definitions.ts";
import { noteSearchPath } from "./python-path.ts";
import { TYPES } from "./python-types.ts";

/** A name that is assigned to belongs to the function, wherever in it that happens. */
function assigning(w: Walker, from: number, until: number = w.blockEnd): Binder {
  return (target, value, typed) => {
    if (w.tree.type(target) !== "attribute") {
      const text = w.tree.text(target);
      const [first] = w.scope.home.get(text) ?? [];
      if (!first?.global) w.declare(target, { value, from, until, typed }, w.scope.get(text) ? w.scope : w.scope.home);
      else {
        w.read(target);
        w.assign(first.value, value);
      }
      return;
    }
    const object = w.read(w.tree.first(target));
    w.use("references", w.memberAt(object, w.tree.last(target)));
    w.attach(object, w.tree.text(w.tree.last(target)), { value, typed, origin: w.originOf(w.tree.last(target)) });
  };
}

const globalStatement: Rule = (w, node) => {
  if (w.scope.home.kind !== "function") return;
  const module = new Scope(undefined, "open", w.top);
  for (const text of w.tree.children(node).map((child) => w.tree.text(child)))
    w.scope.home.add(text, { value: nameIn(module, text, Infinity), role: "import", global: true });
};

const assignment: Rule = (w, node) => {
  const type = w.tree.child(node, "type");
  const value = r.variableValue(w, type, w.tree.child(node, "right"));
  const bind = assigning(w, w.tree.end(node));
  w.bind(w.tree.first(node), value, (target, part) => bind(target, part, type !== NONE));
  return value;
};

/** The methods of a task that have a queue call it. */
const ENQUEUES = words("delay apply_async delay_on_commit");

const OPERATORS = r.methodsBySign(`+ __add__ - __sub__ * __mul__ / __truediv__ // __floordiv__ % __mod__ @ __matmul__
  | __or__ & __and__ ^ __xor__ << __lshift__ >> __rshift__ == __eq__ != __ne__ < __lt__ <= __le__ > __gt__ >= __ge__`);
const BUILT_IN_CALLS = r.methodsBySign(`len __len__ str __str__ repr __repr__ iter __iter__ next __next__ hash __hash__
  bool __bool__ abs __abs__ int __int__ float __float__`);

/** Not even a comparison must give a truth value: query builders and arrays give their own objects. */
const bySign = r.operator(OPERATORS);

const comparison: Rule = (w, node) => {
  const [left, right] = [w.tree.first(node), w.tree.last(node)];
  if (!/^(?:not\s+)?in$/.test(w.tree.textBetween(left, right))) return bySign(w, node);
  w.read(left);
  w.imply(w.tree.start(right), w.read(right), "__contains__");
  return PRIMITIVE;
};

const ownClass: Rule = (w, node) => w.nameAt("__class__", w.tree.start(node));
const attribute = r.access("object", "attribute");

const callRule: Rule = (w, node) => {
  const callee = w.tree.first(node);
  const list = w.tree.child(node, "arguments");
  const values = w.tree.type(list) === "argument_list" ? w.tree.children(list) : [list];
  const name = w.tree.type(callee) === "identifier" ? w.tree.text(callee) : "";
  if (name === "type" && w.tree.text(list) === "(self)") return ownClass(w, node);
  if (name === "cast" && values.length === 2) {
    w.read(values[1]!);
    return w.readType(values[0]!);
  }
  if (!name && w.tree.type(callee) === "attribute" && ENQUEUES.has(w.tree.text(w.tree.last(callee)))) {
    const task = w.denote(w.tree.first(callee));
    w.use("references", task);
    w.site("calls", w.tree.start(callee), optional(likely(task)));
    return r.invoke(w, w.memberAt(task, w.tree.last(callee)), values);
  }
  const special = values.length === 1 && BUILT_IN_CALLS(name);
  if (special) {
    w.imply(w.tree.start(node), w.read(values[0]!), special);
    return w.call(w.denote(callee));
  }
  if (!/^(?:super|enumerate|sorted|reversed|list)$/.test(name)) {
    const result = r.invoke(w, w.denote(callee), values);
    return modelResult(w, callee, values) ?? result;
  }
  const [first = UNKNOWN] = values.map((value) => w.read(value));
  if (name === "super") return skipsBases(w, node, values[0]) ? UNKNOWN : r.keyword("super")(w, callee);
  w.call(w.denote(callee));
  return arrayOf(name === "enumerate" ? tuple([PRIMITIVE, iterated(first)]) : iterated(first));
};

const MAX_CLASS_NODES = 20_000;

/** `super(Base, self)` starts its search after another class than the one that it is in. */
function skipsBases(w: Walker, call: Node, start: Node | undefined): boolean {
  if (start === undefined) return false;
  const owner = w.tree.ancestors(call, MAX_CLASS_NODES).find((node) => w.tree.type(node) === "class_definition");
  return owner !== undefined && w.tree.text(w.tree.child(owner, "name")) !== w.tree.text(start);
}

const importStatement: Rule = (w, node) => {
  const { tree } = w;
  const source = tree.child(node, "module_name");
  const from = source ? moduleAt(tree.text(source).replace(/\s/g, "")) : undefined;
  if (from) w.import(tree.start(source), from);
  // Each `*` overwrites the names of those before it.
  if (from && tree.child(node, "wildcard_import")) w.scope.openTable().bases.unshift(from);
  for (const imported of tree.all(node, "name")) {
    const alias = tree.text(tree.child(imported, "alias"));
    const name = tree.text(alias ? tree.first(imported) : imported);
    const [root = name] = name.split(".");
    const target = from ? member(from, name) : moduleAt(name);
    w.import(tree.start(imported), target);
    const value = from || alias ? target : moduleAt(root);
    w.scope.home.add(alias || root, { value, role: "import", ...defining(w, alias || root, node) });
  }
};

const forStatement: Rule = (w, node) => {
  const [left, right] = [w.tree.child(node, "left"), w.tree.child(node, "right")];
  const collection = w.read(right);
  w.imply(w.tree.start(right), collection, w.tree.startsWith(node, "async") ? "__aiter__" : "__iter__");
  w.bind(left, modelOf(w, right) ?? iterated(collection), assigning(w, w.tree.end(right), w.tree.end(node)));
  w.readChildren(node, left, right);
};

const comprehension: Rule = (w, node) => {
  const outer = w.scope;
  const body = w.tree.first(node);
  for (const clause of w.tree.children(node).slice(1)) {
    if (w.tree.type(clause) !== "for_in_clause") w.read(clause);
    else {
      const held = iterated(w.read(w.tree.last(clause)));
      w.enter("block");
      w.bind(w.tree.first(clause), held, w.declaring());
    }
  }
  const value = w.read(body);
  w.scope = outer;
  return w.tree.type(node) === "dictionary_comprehension" ? library("dict") : arrayOf(value);
};

/** `with value as name` and `except Type as name`. */
function binding(bound: (subject: Expression) => Expression): Rule {
  return (w, node) => {
    const pattern = w.tree.first(node);
    if (w.tree.type(pattern) !== "as_pattern") return w.readChildren(node);
    const value = bound(w.read(w.tree.first(pattern)));
    w.bind(w.tree.first(w.tree.last(pattern)), value, assigning(w, w.tree.end(pattern)));
    return w.readChildren(node, pattern);
  };
}

const withStatement: Rule = (w, node) => {
  const enter = w.tree.startsWith(node, "async") ? "__aenter__" : "__enter__";
  for (const child of w.tree.children(w.tree.first(node))) {
    const entered = (subject: Expression): Expression => {
      for (const method of [enter, enter.replace("enter", "exit")]) w.imply(w.tree.start(child), subject, method);
      return call(member(subject, enter));
    };
    if (w.tree.type(w.tree.first(child)) === "as_pattern") w.denote(child, binding(entered));
    else entered(w.read(w.tree.first(child)));
  }
  w.read(w.tree.child(node, "body"));
};

const guards: Guards = (w, condition) => {
  const { tree } = w;
  const [left, right] = [tree.first(condition), tree.last(condition)];
  if (tree.type(condition) === "boolean_operator")
    return tree.textBetween(left, right) === "and"
      ? [left, right].filter((side) => tree.type(side) === "call").flatMap((side) => guards(w, side))
      : [];
  const [variable = NONE, type = NONE] =
    tree.startsWith(condition, "isinstance(") && tree.type(condition) === "call" ? tree.children(right) : [];
  return tree.type(variable) === "identifier" && tree.type(type) === "identifier"
    ? [[variable, instance(mention(w, type))]]
    : [];
};

const conditional: Rule = (w, node) => {
  const [condition, consequence] = [w.tree.child(node, "condition"), w.tree.child(node, "consequence")];
  w.read(condition);
  readGuarded(w, guards(w, condition), consequence);
  w.readChildren(node, condition, consequence);
};

const caseClause: Rule = (w, node) => {
  for (const child of w.tree.children(node)) {
    if (w.tree.type(child) === "case_pattern")
      w.bind(child, UNKNOWN, assigning(w, w.tree.end(child), w.tree.end(node)));
    else w.read(child);
  }
};

export const python: UsageRules = {
  assignmentDeclares: true,
  infersResults: true,
  callsObjects: true,
  wrappers: words("Optional Annotated Final ClassVar Type type"),
  builtins: PYTHON_BUILTINS,
  isTestCase: ({ name }, _, inTestFile) => inTestFile && name.startsWith("test"),
  begin: noteSearchPath,
  values: {
    identifier: r.identifier,
    ...r.each("integer float true false", r.primitive),
    ...r.each("string concatenated_string not_operator", r.literal()),
    binary_operator: bySign,
    comparison_operator: comparison,
    ...r.each("dictionary set", r.literal("dict")),
    none: r.nothing,
    list: r.arrayValue,
    ...r.each("tuple expression_list", r.tupleValue),
    parenthesized_expression: r.through(r.first),
    attribute: (w, node) => (w.tree.text(node) === "self.__class__" ? ownClass : attribute)(w, node),
    subscript: (w, node) =>
      (w.tree.child(node, "slice") ? r.through("value") : r.subscript("value", "__getitem__", "__setitem__"))(w, node),
    await: r.derive(r.first, awaited),
    conditional_expression: r.oneOf(r.first, r.last),
    boolean_operator: r.oneOf("left", "right"),
    call: callRule,
    keyword_argument: r.only("value"),
    assignment,
    named_expression: (w, node) => {
      const value = w.read(w.tree.last(node));
      assigning(w, w.tree.end(node))(w.tree.first(node), value);
      return value;
    },
    block: r.statements,
    ...r.each("if_statement elif_clause", conditional),
    for_statement: forStatement,
    with_statement: withStatement,
    except_clause: binding(instance),
    case_clause: caseClause,
    ...r.each("list_comprehension set_comprehension dictionary_comprehension generator_expression", comprehension),
    return_statement: r.returns,
    yield: (w, node) => {
      const value = w.read(w.tree.first(node));
      w.results.push(w.scope.home.parent?.get(GIVES_WHAT_IT_YIELDS) ? value : UNKNOWN);
    },
    lambda: (w, node) => readFunction(w, node, { yieldsBody: true, headerIsOutside: true }),
    function_definition: (w, node) => defineFunction(w, node, ""),
    decorated_definition: decorated,
    class_definition: classDefinition,
    ...r.each("import_statement import_from_statement", importStatement),
    global_statement: globalStatement,
    ...r.each("future_import_statement nonlocal_statement", r.skip),
  },
  types: TYPES,
  patterns: {
    ...r.each("identifier attribute", r.bindName),
    subscript: r.bindNothing,
    ...r.each("pattern_list tuple_pattern list_pattern tuple", r.bindItems),
    typed_parameter: (w, node, value, bind) => {
      const isRest = w.tree.startsWith(node, "*");
      return r.bindTyped({ pattern: r.first, type: "type" })(
        w,
        node,
        value,
        isRest ? (name) => bind(name, library("dict")) : bind,
      );
    },
    ...r.each(
      "default_parameter typed_default_parameter",
      r.bindTyped({ pattern: "name", type: "type", value: "value" }),
    ),
    ...r.each("list_splat_pattern dictionary_splat_pattern", (w: Walker, node: Node, _: Expression, bind: Binder) =>
      w.bind(w.tree.first(node), library("dict"), bind),
    ),
    class_pattern: (w, node, _, bind) => {
      const [type = NONE, ...parts] = w.tree.children(node);
      w.read(w.tree.first(type));
      for (const part of parts) w.bind(part, UNKNOWN, bind);
    },
    keyword_pattern: r.bindThrough(r.last),
    dotted_name: (w, node, _, bind) =>
      w.tree.text(node).includes(".") ? void w.read(w.tree.first(node)) : bind(node, UNKNOWN),
  },
};
