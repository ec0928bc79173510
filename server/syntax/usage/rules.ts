// The parts that languages build their rules from. A `Part` is a child's field or type, or a way to find it.

import { NONE, type Node } from "../tree/flat-tree.ts";
import { words } from "../words.ts";
import {
  arrayOf,
  asType,
  basesOf,
  call,
  constructed,
  contentsOf,
  type Expression,
  either,
  element,
  instance,
  isNamed,
  item,
  iterated,
  library,
  member,
  NIL,
  optional,
  PRIMITIVE,
  parameter,
  tableValue,
  tuple,
  UNKNOWN,
} from "./expression.ts";
import { mention } from "./narrowing.ts";
import type { Binding } from "./scope.ts";
import { Op } from "./terms.ts";
import { type PatternRule, type Rule, typeName, type Walker } from "./walker.ts";

export type Part = string | ((w: Walker, node: Node) => Node);

export function find(w: Walker, node: Node, part: Part | undefined): Node {
  if (part === undefined) return NONE;
  return typeof part === "string" ? w.tree.child(node, part) : part(w, node);
}

export const first: Part = (w, node) => w.tree.first(node);
export const last: Part = (w, node) => w.tree.last(node);
export const itself: Part = (_, node) => node;

export function anyOf(...parts: Part[]): Part {
  return (w, node) => parts.reduce((found, part) => found || find(w, node, part), NONE);
}

/** The part of a part. */
export function inside(...parts: Part[]): Part {
  return (w, node) => parts.reduce((parent: Node, part) => find(w, parent, part), node);
}

/** The same rule for several node types. */
export function each<R>(types: string, rule: R): Record<string, R> {
  return Object.fromEntries([...words(types)].map((type) => [type, rule]));
}

export function unquote(text: string): string {
  return text.replace(/^["'`<]+|["'`>]+$/g, "");
}

export const skip: Rule = () => UNKNOWN;
export const nothing: Rule = () => NIL;
export const primitive: Rule = () => PRIMITIVE;

export const identifier: Rule = (w, node) =>
  w.symbolAt(node) ? UNKNOWN : w.nameAt(w.tree.text(node), w.tree.start(node));

/** `this`, `self` or `super`: a name that a class binds, and no site. */
export function keyword(text: string): Rule {
  return (w, node) => {
    const value = w.nameAt(text, w.tree.start(node));
    value.written = -1;
    return value;
  };
}

/** A value of one of the language's own types, whose parts may hold sites. */
export function literal(type = ""): Rule {
  const value = library(type);
  return (w, node) => {
    w.readChildren(node);
    return value;
  };
}

/** A node that denotes what a part of it does. */
export function through(part: Part): Rule {
  return (w, node) => {
    const inner = find(w, node, part);
    w.readChildren(node, inner);
    return w.denote(inner);
  };
}

export function throughType(part: Part): Rule {
  return (w, node) => w.denoteType(find(w, node, part));
}

/** Only this part holds sites; the rest are labels. */
export function only(part: Part): Rule {
  return (w, node) => w.read(find(w, node, part));
}

export function derive(part: Part, make: (value: Expression) => Expression): Rule {
  const inner = through(part);
  return (w, node) => {
    const value = inner(w, node) ?? UNKNOWN;
    w.use("references", value);
    return make(value);
  };
}

export function oneOf(...parts: Part[]): Rule {
  return (w, node) => {
    const options = parts.map((part) => find(w, node, part));
    w.readChildren(node, options[0], options[1]);
    return either(options.map((option) => w.read(option)));
  };
}

export const block: Rule = (w, node) => w.within("block", undefined, () => w.readChildren(node));

/** A run of statements that is no scope, in a language where assignment declares. */
export const statements: Rule = (w, node) => {
  const outer = w.blockEnd;
  w.blockEnd = w.tree.end(node);
  w.readChildren(node);
  w.blockEnd = outer;
};

export const returns: Rule = (w, node) => {
  const value = w.tree.first(node);
  w.results.push(value ? w.read(value) : NIL);
};

export function access(object: Part, key: Part): Rule {
  return (w, node) => w.memberAt(w.read(find(w, node, object)), find(w, node, key));
}

/** `a::b`, where `a` is a type or module whatever variables there are. */
export function qualified(scope: Part, key: Part): Rule {
  return (w, node) => {
    const outer = w.denoteType(find(w, node, scope));
    const type = asType(outer);
    w.use("references", outer, type);
    return w.memberAt(type, find(w, node, key));
  };
}

/** Records a call and reads its arguments, giving callbacks the types that the callee declares. */
export function invoke(w: Walker, callee: Expression, values: readonly Node[]): Expression {
  const read = values.map((value, index) => w.readAs(value, w.tree.first(value) ? parameter(callee, index) : UNKNOWN));
  return w.call(callee, w.rules.overloads ? read : undefined);
}

export function calling(callee: Part, values: Part): Rule {
  return (w, node) => invoke(w, w.denote(find(w, node, callee)), w.tree.children(find(w, node, values)));
}

/** `new Type(…)`, which is a call of the type. */
export function construct(w: Walker, type: Expression, values?: readonly Expression[]): Expression {
  const written = typeName(type);
  w.use("calls", written, values ? call(asType(written), values) : asType(written));
  return instance(type);
}

export function readAll(w: Walker, list: Node): Expression[] {
  return w.tree.children(list).map((child) => w.read(child));
}

export function creation(type: Part, values?: Part): Rule {
  return (w, node) => {
    const [written, list] = [find(w, node, type), find(w, node, values)];
    w.readChildren(node, written, list);
    return construct(w, w.denoteType(written), values ? readAll(w, list) : undefined);
  };
}

/** `this(…)` or `super(…)` in a constructor, which is a call of that class. */
export function delegate(w: Walker, at: Node, toBase: boolean, list: Node): void {
  const table = w.scope.openTable();
  const type = toBase ? basesOf(table) : (table.extension?.target ?? tableValue(table));
  w.site("calls", w.tree.start(at), call(type, readAll(w, list)));
}

/** `a + b`, which calls a method of `a` if its type has one for that operator. */
export function operator(methodOf: (sign: string) => string | undefined, result: Expression = UNKNOWN): Rule {
  return (w, node) => {
    const [left, right] = [w.tree.first(node), w.tree.last(node)];
    const [object, ...values] = w.tree.children(node).map((child) => w.read(child));
    const method = left !== right && methodOf(w.tree.textBetween(left, w.tree.next(node, left)));
    if (method) w.imply(w.tree.end(left), object!, method, w.rules.overloads ? values : undefined);
    return result;
  };
}

/** `a[i]`, which is an element or else a call of the method given for reading, or for writing. */
export function subscript(object: Part, reads: string, writes: string = reads): Rule {
  return (w, node) =>
    derive(object, (value) => {
      const after = w.tree.source.slice(w.tree.end(node), w.tree.end(node) + 3);
      w.imply(w.tree.end(node) - 1, value, /^ ?=(?!=)/.test(after) ? writes : reads);
      return element(value);
    })(w, node);
}

/** From `sign method sign method …`. */
export function methodsBySign(text: string): (sign: string) => string | undefined {
  const parts = text.trim().split(/\s+/);
  const methods = new Map(parts.flatMap((sign, at) => (at % 2 === 0 ? [[sign, parts[at + 1]!] as const] : [])));
  return (sign) => methods.get(sign);
}

/** A member that a literal or an initialiser sets by its bare name. */
export function setsField(w: Walker, object: Expression, key: Node): void {
  if (key && object !== UNKNOWN) w.site("writes", w.tree.start(key), optional(member(object, w.tree.text(key))));
}

/** A member of an enum, which is a value of that enum. */
export function enumMember(name: Part): Rule {
  return (w, node) => {
    const declared = find(w, node, name);
    w.declare(declared, { value: keyword("this")(w, node)!, origin: w.originOf(declared, "constant") });
    w.readChildren(node, declared);
  };
}

export function cast(type: Part): Rule {
  return (w, node) => {
    const written = find(w, node, type);
    w.readChildren(node, written);
    return w.readType(written);
  };
}

/** `Type<Arguments>`. */
export function applyType(w: Walker, type: Expression, typeArguments: readonly Node[]): Expression {
  const values = typeArguments.map((argument) => w.readType(argument));
  const wraps = isNamed(type) && w.rules.wrappers?.has(type.b as string);
  return wraps ? (values[0] ?? UNKNOWN) : instance(type, values);
}

export function genericType(type: Part, typeArguments: Part): Rule {
  return (w, node) => applyType(w, w.denoteType(find(w, node, type)), w.tree.children(find(w, node, typeArguments)));
}

export function arrayType(held: Part): Rule {
  return (w, node) => arrayOf(w.readType(find(w, node, held)));
}

export function typesOf(w: Walker, node: Node): Expression[] {
  return w.tree.children(node).map((child) => w.readType(child));
}

export const unionType: Rule = (w, node) => either(typesOf(w, node));
export const tupleType: Rule = (w, node) => tuple(typesOf(w, node));
export const tupleValue: Rule = (w, node) => tuple(w.tree.children(node).map((child) => w.read(child)));

export const arrayValue: Rule = (w, node) => {
  const held = w.tree.children(node).map((child) => w.read(child));
  return arrayOf(held.length === 0 ? UNKNOWN : either(held));
};

interface VariableShape {
  readonly pattern: Part;
  readonly type?: Part;
  readonly value?: Part;
}

/** The written type of a variable if it has one, else its initial value. */
export function variableValue(w: Walker, type: Node, initial: Node): Expression {
  const stated = w.readType(type);
  const value = w.readAs(initial, stated);
  return stated === UNKNOWN && !(type && w.rules.infersResults) ? value : stated;
}

/** A variable that is in scope from the end of its declaration. */
export function variable(shape: VariableShape): Rule {
  return (w, node) => {
    const [pattern, type, initial] = [shape.pattern, shape.type, shape.value].map((part) => find(w, node, part));
    w.bind(pattern!, variableValue(w, type!, initial!), w.declaring(w.tree.end(node), true));
  };
}

/** `a, b = …`, where a local variable keeps its first type. It no longer stands for the function that it first named. */
export const reassignment: Rule = (w, node) => {
  const left = w.tree.first(node);
  for (const target of w.tree.type(left) === "expression_list" ? w.tree.children(left) : [left]) {
    if (w.tree.type(target) !== "identifier") continue;
    const {
      bindings: [local],
      table,
    } = w.lookUp(mention(w, target));
    if (local && !table) reassign(local);
  }
  w.readChildren(node);
};

export function reassign(local: Binding): void {
  if (isNamed(local.value)) local.value = contentsOf(local.value);
}

/** `for pattern in collection`. */
export function loop(pattern: Part, collection: Part, type?: Part): Rule {
  return (w, node) => {
    const [names, source] = [find(w, node, pattern), find(w, node, collection)];
    const held = iterated(w.read(source));
    const stated = w.readType(find(w, node, type));
    w.within("block", undefined, () => {
      w.bind(names, stated === UNKNOWN ? held : stated, w.declaring());
      w.readChildren(node, names, source);
    });
  };
}

/** A block that binds a pattern to something unknown, as `catch` does. */
export function binding(pattern: Part): Rule {
  return (w, node) => {
    const names = find(w, node, pattern);
    w.within("block", undefined, () => {
      w.bind(names, UNKNOWN, w.declaring());
      w.readChildren(node, names);
    });
  };
}

export const bindName: PatternRule = (_, node, value, bind) => bind(node, value);
export const bindNothing: PatternRule = (w, node) => void w.read(node);

export function bindThrough(part: Part): PatternRule {
  return (w, node, value, bind) => w.bind(find(w, node, part), value, bind);
}

export const bindItems: PatternRule = (w, node, value, bind) => {
  for (const [index, child] of w.tree.children(node).entries()) w.bind(child, item(value, index), bind);
};

/** A value of the type that `new` made, or of a subtype. */
function anyLike(value: Expression): Expression {
  return value.b === UNKNOWN ? constructed(typeName(value), []) : value;
}

/** A parameter, with perhaps a type and a default. */
export function bindTyped(shape: VariableShape): PatternRule {
  return (w, node, value, bind) => {
    const type = find(w, node, shape.type);
    const stated = w.readType(type);
    const fallback = w.read(find(w, node, shape.value));
    // A default that is constructed on the spot says as much as a written type.
    const given =
      value === UNKNOWN && fallback.op === Op.instance && typeName(fallback).op === Op.name ? anyLike(fallback) : value;
    w.bind(find(w, node, shape.pattern), type ? stated : given, type ? (name, part) => bind(name, part, true) : bind);
    return stated;
  };
}
