import { pascalCase } from "../../embedded/statements.ts";
import { NONE, type Node } from "../../tree/flat-tree.ts";
import { words } from "../../words.ts";
import { readFunction } from "../definitions.ts";
import {
  basesOf,
  constructed,
  contentsOf,
  type Expression,
  instance,
  member,
  moduleAt,
  namesake,
  optional,
  space,
  tableValue,
  UNKNOWN,
  writtenAt,
} from "../expression.ts";
import { nestedSpace, segments, shareGlobally } from "../packages.ts";
import { callAt } from "../routes/call.ts";
import * as r from "../rules.ts";
import { Scope, Table } from "../scope.ts";
import type { Rule, UsageRules, Walker } from "../walker.ts";
import { offerToViews, readMacro, seeHelpers } from "./ruby-macros.ts";

/** Active Record's queries that give a relation, which has the class's own methods, and those that give one record. */
const RELATION = words(
  "all where order includes joins left_joins preload eager_load limit offset distinct unscoped not",
);
const RECORD = words(
  "find find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by first last create create!",
);
/** What has a queue or a mailer call `perform`. */
const ENQUEUES = words("perform_later perform_now perform_async perform_in perform_at");

/** A method that is called with no receiver: one of `self`'s, or outside all classes one of the top level's. */
function ownMethod(w: Walker, name: Node): Expression {
  return w.scope.openTable() === w.top ? r.identifier(w, name)! : w.memberAt(r.keyword("this")(w, name)!, name);
}

const identifier: Rule = (w, node) => {
  const variable = r.identifier(w, node)!;
  return variable === UNKNOWN || w.isLocal(variable) ? variable : w.call(ownMethod(w, node));
};

/** Classes and modules are open: each is a namespace that any file may add to. */
const classOrModule: Rule = (w, node) => {
  const name = w.tree.child(node, "name");
  const parts = segments(w.tree.text(name));
  const outerSpace = parts.slice(0, -1).reduce(nestedSpace, w.scope.openTable().space ?? "");
  const table = w.share(new Table(), nestedSpace(outerSpace, parts.at(-1) ?? ""));
  const home = parts.length > 1 ? w.share(new Table(), outerSpace) : w.scope.openTable();
  w.declare(
    w.tree.child(name, "name") || name,
    { value: tableValue(table), role: "type" },
    new Scope(undefined, "open", home),
  );
  const superclass = w.denote(w.tree.first(w.tree.child(node, "superclass")));
  w.within("block", undefined, () => {
    w.scope.add("this", { value: tableValue(table) });
    w.within("open", table, () => w.readChildren(w.tree.child(node, "body")));
  });
  if (superclass !== UNKNOWN) w.inherit(table, "extends", superclass, instance(superclass));
  seeHelpers(w, table);
  table.bases.push(space(""));
};

function defineMethod(w: Walker, node: Node, isStatic: boolean): void {
  const name = w.tree.child(node, "name");
  const table = w.scope.openTable();
  const symbol = w.symbolAt(name);
  if (symbol) symbol.static = isStatic;
  const value = w.within("block", undefined, () => {
    w.scope.add("super", { value: member(basesOf(table), w.tree.text(name)) });
    return readFunction(w, node, {}, { self: isStatic ? tableValue(table) : instance(tableValue(table)) });
  });
  w.declare(name, { value }, new Scope(undefined, "open", table));
  offerToViews(w, symbol);
}

const singletonClass: Rule = (w, node) => {
  for (const child of w.tree.children(w.tree.child(node, "body"))) {
    if (w.tree.type(child) === "method") defineMethod(w, child, true);
    else w.read(child);
  }
};

/** Handles the calls that are declarations, and says whether this was one. */
function directive(w: Walker, node: Node, name: string, values: readonly Node[]): boolean {
  const [head = NONE] = values;
  const text = w.tree.type(head) === "string" ? r.unquote(w.tree.text(head)) : undefined;
  if (text !== undefined && /^(?:it|test|specify|scenario)$/.test(name) && w.tree.child(node, "block")) {
    w.testCase(text, `${name} ${w.tree.text(head)}`, w.tree.start(node), w.tree.end(node));
  }
  if (text !== undefined && /^(?:require|require_relative|load)$/.test(name)) {
    w.site("imports", w.tree.start(node), moduleAt(name === "require_relative" ? `./${text}` : text));
    return true;
  }
  if (!/^(?:include|extend|prepend)$/.test(name) || !w.scope.table) return false;
  for (const value of values) {
    const mixin = w.denote(value);
    w.inherit(w.scope.table, "implements", mixin, instance(mixin));
  }
  return true;
}

/** `story`, `@story` and `current_story` are usually a `Story`. */
function asNamed({ tree }: Walker, receiver: Node, value: Expression): Expression {
  const name = tree.type(receiver) === "call" ? tree.child(receiver, "method") : receiver;
  if (tree.type(name) !== "identifier" && tree.type(name) !== "instance_variable") return value;
  return namesake(value, pascalCase(tree.text(name).replace(/^current_/, "")));
}

function readSend(w: Walker, receiver: Node, name: Node): Expression {
  const [object, text] = [w.read(receiver), w.tree.text(name)];
  const result = w.call(w.memberAt(asNamed(w, receiver, object), name));
  if (!/^[A-Z][a-z]/.test(w.source.text.slice(w.tree.start(receiver), w.tree.start(receiver) + 2))) return result;
  if (ENQUEUES.has(text)) w.site("calls", w.tree.start(name), optional(member(instance(object), "perform")));
  return RELATION.has(text) ? contentsOf(object) : RECORD.has(text) ? instance(object) : result;
}

/** `@name` is the field `name`. Outside a class, as in a view, it belongs to an object that is not known. */
const instanceVariable: Rule = (w, node) =>
  w.scope.openTable() === w.top
    ? UNKNOWN
    : writtenAt(member(r.keyword("this")(w, node)!, w.tree.text(node).replace(/^@+/, "")), w.tree.start(node));

const callRule: Rule = (w, node) => {
  const { tree } = w;
  const [receiver, name] = [tree.child(node, "receiver"), tree.child(node, "method")];
  const values = tree.children(tree.child(node, "arguments"));
  if (!receiver && directive(w, node, tree.text(name), values)) return UNKNOWN;
  if (!receiver && values.length > 0 && w.scope.home.kind !== "function" && readMacro(w, callAt(tree, node)))
    return UNKNOWN;
  const [subject] = values.map((value) => w.read(value));
  const block = tree.child(node, "block");
  if (tree.text(name) === "describe" && /^(?:constant|scope_resolution)$/.test(tree.type(values[0] ?? NONE))) {
    w.within("block", undefined, () => {
      w.scope.add("described_class", { value: subject! });
      w.read(block);
    });
  } else w.read(block);
  if (!receiver) return tree.type(name) === "super" ? w.denote(name) : w.call(ownMethod(w, name));
  if (tree.text(name) !== "new") return readSend(w, receiver, name);
  const type = w.denote(receiver);
  w.call(type);
  return constructed(type, []);
};

const assignment: Rule = (w, node) => {
  const value = w.read(w.tree.child(node, "right"));
  w.bind(w.tree.child(node, "left"), value, (name, part) => {
    if (/_variable$/.test(w.tree.type(name))) {
      const field = w.read(name);
      if (field !== UNKNOWN)
        w.attach(field.a as Expression, field.b as string, { value: part, origin: w.originOf(name) });
    } else if (w.tree.type(name) === "constant") {
      const origin = w.originOf(name, "constant");
      w.declare(name, { value: part, origin }, new Scope(undefined, "open", w.scope.openTable()));
    } else {
      // Variables outside methods are no members of the class or file.
      if (w.scope.table) w.enter("block");
      w.declare(name, { value: part, from: w.tree.end(node), until: w.blockEnd });
    }
  });
  return value;
};

export const ruby: UsageRules = {
  isTestCase: ({ name }, _, inTestFile) => inTestFile && name.startsWith("test_"),
  fieldsAreApart: true,
  begin: (w) => {
    shareGlobally(w);
    seeHelpers(w, w.top);
  },
  values: {
    identifier,
    constant: r.identifier,
    self: r.keyword("this"),
    super: (w, node) => w.call(writtenAt(r.keyword("super")(w, node)!, w.tree.start(node))),
    ...r.each("instance_variable class_variable", instanceVariable),
    ...r.each("string array hash integer", r.literal()),
    nil: r.nothing,
    scope_resolution: (w, node) =>
      w.memberAt(w.tree.child(node, "scope") ? w.read(w.tree.first(node)) : space(""), w.tree.last(node)),
    ...r.each("class module", classOrModule),
    singleton_class: singletonClass,
    method: (w, node) => defineMethod(w, node, false),
    singleton_method: (w, node) => defineMethod(w, node, true),
    ...r.each("block do_block lambda", r.binding("parameters")),
    ...r.each("then else do", r.statements),
    rescue: r.binding("variable"),
    for: r.loop("pattern", "value"),
    in_clause: r.binding("pattern"),
    ...r.each("alias undef", r.skip),
    call: callRule,
    ...r.each("assignment operator_assignment", assignment),
  },
  patterns: {
    ...r.each("identifier constant instance_variable class_variable", r.bindName),
    ...r.each("optional_parameter keyword_parameter", r.bindTyped({ pattern: "name", value: "value" })),
    element_reference: (w, node) => w.readChildren(node),
    call: (w, node) => {
      const name = w.tree.last(node);
      w.site(
        "writes",
        w.tree.start(name),
        member(asNamed(w, w.tree.first(node), w.read(w.tree.first(node))), `${w.tree.text(name)}=`),
      );
    },
  },
};
