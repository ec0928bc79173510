import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { readFunction } from "../definitions.ts";
import {
  both,
  constructed,
  type Expression,
  moduleAt,
  NIL,
  name as nameIn,
  tableValue,
  UNKNOWN,
} from "../expression.ts";
import { shareGlobally } from "../packages.ts";
import * as r from "../rules.ts";
import { addBinding, Scope, Table } from "../scope.ts";
import { Op, WHOLE_MODULE } from "../terms.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";

/** Any file may add to a global table, so it is a namespace of its path. */
function shared(w: Walker, value: Expression, path: string): Expression {
  if (value.op === Op.table) w.share(value.a as Table, path);
  return value;
}

function isGlobalPath(w: Walker, node: Node): boolean {
  const [, root] = /^(\w+)[\w.]*$/.exec(w.tree.text(node)) ?? [];
  return root !== undefined && !w.isLocal(nameIn(w.scope, root, w.tree.start(node)));
}

/** `name = value` or `table.name = value`, without `local`. */
function store(w: Walker, target: Node, value: Expression): void {
  const { tree } = w;
  if (tree.type(target) === "identifier") {
    const variable = w.nameAt(tree.text(target), tree.start(target));
    if (!w.isLocal(variable))
      w.declare(target, { value: shared(w, value, tree.text(target)) }, new Scope(undefined, "open", w.top));
    else if (w.symbolAt(target)) w.bindSymbol(w.symbolAt(target), Object.assign(w.bindingsOf(variable)[0]!, { value }));
    else w.assign(variable, value);
  } else if (tree.type(target) === "bracket_index_expression") w.read(target);
  else if (isGlobalPath(w, tree.first(target))) {
    const [owner, key] = [tree.text(tree.first(target)), tree.last(target)];
    const object = w.read(tree.first(target));
    const binding = w.bindSymbol(w.symbolAt(key), { value: shared(w, value, `${owner}.${tree.text(key)}`) });
    if (!binding.symbol) w.use("references", w.memberAt(object, key));
    const last = w.shared.at(-1);
    w.store(last?.space === owner ? last : w.share(new Table(), owner), tree.text(key), binding);
  } else
    w.attach(
      w.read(tree.first(target)),
      tree.text(tree.last(target)),
      w.bindSymbol(w.symbolAt(tree.last(target)), { value }),
    );
}

const functionDeclaration: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const value = w.within("block", undefined, () => {
    if (w.tree.type(name) === "method_index_expression")
      w.scope.add("self", { value: constructed(w.denote(w.tree.first(name)), []) });
    return readFunction(w, node, {});
  });
  if (w.tree.startsWith(node, "local")) w.declare(name, { value, from: w.tree.start(node) });
  else store(w, name, value);
};

function pairs(w: Walker, assignment: Node): [Node, Expression][] {
  const values = w.tree.children(w.tree.child(assignment, "expression_list")).map((value) => w.read(value));
  return w.tree
    .all(w.tree.child(assignment, "variable_list"), "name")
    .map((target, at) => [target, values[at] ?? (values.length > 0 ? UNKNOWN : NIL)]);
}

const localDeclaration: Rule = (w, node) => {
  for (const [name, value] of pairs(w, w.tree.child(node, "assignment_statement") || node)) {
    w.declare(name, { value, from: w.tree.end(node), role: value.op === Op.module ? "import" : undefined });
  }
};

const callRule: Rule = (w, node) => {
  const { tree } = w;
  const callee = tree.child(node, "name");
  const values = tree.children(tree.child(node, "arguments"));
  const [head = NONE, second = NONE] = values;
  const name = tree.type(callee) === "identifier" ? tree.text(callee) : "";
  const text = tree.type(head) === "string" ? tree.text(tree.first(head)) : undefined;
  if (name === "setmetatable") return both([w.read(head), constructed(w.read(second), [])]);
  if (name === "require" && text) {
    const module = moduleAt(text.replaceAll(".", "/"));
    w.import(tree.start(node), module);
    return module;
  }
  if (text && /^(?:it|test)$/.test(name) && second)
    w.testCase(text, `${name}(${tree.text(head)})`, tree.start(node), tree.end(node));
  return r.invoke(w, w.denote(callee), values);
};

const tableConstructor: Rule = (w, node) => {
  const table = new Table();
  for (const field of w.tree.children(node)) {
    const key = w.tree.child(field, "name");
    const value = w.read(w.tree.child(field, "value"));
    if (w.tree.startsWith(field, "[")) w.read(key);
    else if (key) addBinding(table.members, w.tree.text(key), w.bindSymbol(w.symbolAt(key), { value }));
  }
  return tableValue(table);
};

const chunk: Rule = (w, node) =>
  w.within("function", undefined, () => {
    w.readChildren(node);
    if (w.tree.type(w.tree.last(node)) === "return_statement")
      addBinding(w.exports.members, WHOLE_MODULE, { value: w.results.at(-1) ?? UNKNOWN });
  });

export const lua: UsageRules = {
  infersResults: true,
  begin: shareGlobally,
  builtins: words("string table math io os pairs ipairs type tostring tonumber print error assert pcall select"),
  values: {
    chunk,
    identifier: r.identifier,
    ...r.each("string number", r.primitive),
    nil: r.nothing,
    ...r.each("goto_statement label_statement", r.skip),
    ...r.each("dot_index_expression method_index_expression", r.access(r.first, r.last)),
    function_call: callRule,
    function_declaration: functionDeclaration,
    function_definition: (w, node) => readFunction(w, node, {}),
    variable_declaration: localDeclaration,
    assignment_statement: (w, node) => {
      for (const [target, value] of pairs(w, node)) store(w, target, value);
    },
    table_constructor: tableConstructor,
    // `Name = Name or {}` makes the table unless another file did.
    binary_expression: (w, node) => {
      const [left, right] = r.readAll(w, node);
      return left && right?.op === Op.table && w.tree.textBetween(w.tree.first(node), w.tree.last(node)) === "or"
        ? right
        : UNKNOWN;
    },
    block: r.block,
    for_statement: r.binding("clause"),
    return_statement: r.returns,
    expression_list: r.through(r.first),
  },
  patterns: {
    identifier: r.bindName,
    expression_list: r.bindNothing,
    for_numeric_clause: (w, node, _, bind) => {
      w.readChildren(node, w.tree.first(node));
      bind(w.tree.first(node), UNKNOWN);
    },
  },
};
