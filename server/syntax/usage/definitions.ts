// Rules for functions, classes and namespaces, which open scopes and usually are symbols.

import { NONE, type Node } from "../tree/flat-tree.ts";
import {
  basesOf,
  both,
  type Expression,
  either,
  functionOf,
  generic,
  instance,
  parameter,
  tableValue,
  UNKNOWN,
} from "./expression.ts";
import { find, type Part } from "./rules.ts";
import { type Binding, type ScopeKind, Table } from "./scope.ts";
import type { SiteKind } from "./summary.ts";
import { type FoundSymbol, MANY_ARGUMENTS } from "./symbols.ts";
import { CONSTRUCTOR, Op } from "./terms.ts";
import { type Rule, typeName, type Walker } from "./walker.ts";

export interface FunctionShape {
  readonly name?: Part;
  /** The node that holds the parameters, or is the only one. */
  readonly parameters?: Part | ((w: Walker, node: Node) => Node[]);
  readonly result?: Part;
  readonly body?: Part;
  /** The body is an expression whose value is returned. */
  readonly yieldsBody?: boolean;
  /** Annotations and defaults do not see the parameters. */
  readonly headerIsOutside?: boolean;
}

export interface FunctionContext {
  /** The value of `this`, where the function has its own. */
  readonly self?: Expression | undefined;
  /** The value of a first parameter that callers do not write. */
  readonly receiver?: Expression | undefined;
  /** The result, where a comment states it. */
  readonly result?: Expression | undefined;
  /** The types of parameters by name, where a comment states them. */
  readonly documented?: ReadonlyMap<string, Expression> | undefined;
}

function parametersOf(w: Walker, node: Node, { parameters = "parameters" }: FunctionShape): Node[] {
  const found = typeof parameters === "string" ? find(w, node, parameters) : parameters(w, node);
  if (Array.isArray(found)) return found;
  return w.tree.type(found).endsWith("identifier") ? [found] : w.tree.children(found);
}

/** Reads a function in a scope of its own, and returns it as a value. */
export function readFunction(w: Walker, node: Node, shape: FunctionShape, context: FunctionContext = {}): Expression {
  const expected = w.expected(node);
  const { results, blockEnd } = w;
  w.results = [];
  w.blockEnd = Infinity;
  const value = w.within("function", undefined, () => {
    if (shape.headerIsOutside) w.scope.bodyStart = w.tree.start(find(w, node, shape.body ?? "body"));
    if (context.self) w.scope.add("this", { value: context.self });
    declareTypeParameters(w, node);
    const parameters = parametersOf(w, node, shape);
    const types = bindParameters(w, parameters, expected, context);
    const [name, result, body] = [shape.name ?? "name", shape.result, shape.body ?? "body"].map((part) =>
      find(w, node, part),
    );
    const stated = result ? w.readType(result) : context.result;
    readHeader(w, node, [name!, result!, body!], parameters);
    const last = w.read(body!);
    if (shape.yieldsBody && !w.tree.startsWith(body!, "{")) w.results.push(last);
    const inferred = w.rules.infersResults && w.results.length > 0 ? either(w.results) : UNKNOWN;
    return functionOf(stated ?? inferred, types);
  });
  w.results = results;
  w.blockEnd = blockEnd;
  return value;
}

/** Reads what else a function has, such as annotations and constraints. */
function readHeader(w: Walker, node: Node, read: readonly Node[], parameters: readonly Node[]): void {
  const { tree } = w;
  const [first = NONE] = parameters;
  for (let child = tree.first(node); child; child = tree.next(node, child)) {
    const holdsParameters =
      first !== NONE && tree.start(child) <= tree.start(first) && tree.end(first) <= tree.end(child);
    if (holdsParameters || read.includes(child) || tree.type(child).startsWith("type_param")) continue;
    if (!parameters.includes(child)) w.read(child);
  }
}

function bindParameters(
  w: Walker,
  parameters: readonly Node[],
  expected: Expression,
  { receiver, documented }: FunctionContext,
): Expression[] {
  // A parameter does not hide a type of its name from the rest of the header, as in `url url.URL`.
  const declare = w.declaring(w.rules.infersResults ? 0 : w.tree.end(parameters.at(-1) ?? NONE));
  const types = parameters.map((node, index) => {
    let stated: Expression | undefined;
    const given = index === 0 && receiver ? receiver : parameter(expected, index);
    const written = w.bind(node, given, (name, value, typed) => {
      stated = documented?.get(w.tree.text(name));
      declare(name, stated ?? value, typed || stated !== undefined);
    });
    return stated ?? written;
  });
  return receiver ? types.slice(1) : types;
}

/** Binds `<T extends Bound>`. Those of a class stand for the arguments that an instance was given. */
export function declareTypeParameters(
  w: Walker,
  node: Node,
  position?: (name: string, index: number) => Expression,
): void {
  const { tree } = w;
  const list = tree.child(node, "type_parameters") || tree.child(node, "type_parameter_list");
  const declared = tree.children(list).filter((child) => !tree.startsWith(child, "'"));
  for (const [index, child] of declared.entries()) {
    const name = tree.child(child, "name") || tree.first(child) || child;
    const bounds = tree.children(child).filter((part) => part !== name && tree.role(part) !== "value");
    const binding: Binding = { value: UNKNOWN, role: "type" };
    w.scope.add(tree.text(name), binding);
    binding.value = both([position?.(tree.text(name), index) ?? UNKNOWN, ...bounds.map((bound) => w.readType(bound))]);
  }
}

const VARIADIC = /\.\.\.|^(?:vararg|params) |^\w+ ?:.*\*$/;
const DEFAULT_FOLLOWS = /^ ?=/;
const OPTIONAL = /^[^(]*=(?!>)|=$/;

/** Notes what tells a function from others of its name. */
export function describeFunction(w: Walker, node: Node, shape: FunctionShape, symbol: FoundSymbol | undefined): void {
  if (!symbol) return;
  symbol.bodiless = !find(w, node, shape.body ?? "body");
  if (!w.rules.overloads) return;
  symbol.private = /\bprivate\b/.test(w.tree.text(w.tree.child(node, "modifiers")));
  const texts = parametersOf(w, node, shape)
    .map(
      (child) =>
        w.tree.text(child) +
        (DEFAULT_FOLLOWS.test(w.source.text.slice(w.tree.end(child), w.tree.end(child) + 2)) ? "=" : ""),
    )
    .filter((text) => text !== "void");
  const required = texts.filter((text) => !VARIADIC.test(text) && !OPTIONAL.test(text));
  symbol.arity = [required.length, texts.some((text) => VARIADIC.test(text)) ? MANY_ARGUMENTS : texts.length];
}

/** A function that declares its name where it stands. Constructors are reached through their class instead. */
export function namedFunction(shape: FunctionShape): Rule {
  return (w, node) => {
    const name = find(w, node, shape.name ?? "name");
    const symbol = w.symbolAt(name);
    const value = readFunction(w, node, shape);
    describeFunction(w, node, shape, symbol);
    if (symbol?.kind !== "constructor") w.declare(name, { value, typed: true });
    else declareConstructor(w, symbol, value);
  };
}

export function declareConstructor(w: Walker, symbol: FoundSymbol | undefined, value: Expression): void {
  if (symbol) w.scope.add(CONSTRUCTOR, w.bindSymbol(symbol, { value, typed: true }));
}

/** A constructor that is declared by a keyword, which then is its name. */
export function keywordConstructor(word: string, shape: FunctionShape): Rule {
  return (w, node) => {
    const { tree } = w;
    const modifiers = tree.child(node, "modifiers");
    const symbol = w.symbolEndingAt(
      tree.source.indexOf(word, modifiers ? tree.end(modifiers) : tree.start(node)) + word.length,
    );
    const value = readFunction(w, node, shape);
    describeFunction(w, node, shape, symbol);
    declareConstructor(w, symbol, value);
  };
}

export function lambda(shape: FunctionShape): Rule {
  return (w, node) => readFunction(w, node, { yieldsBody: true, ...shape });
}

/** Makes one symbol of a function and the bodiless signatures of it that come just before. */
export function foldOverloads(w: Walker, symbol: FoundSymbol | undefined): void {
  const previous = symbol && w.scope.get(symbol.name)?.at(-1)?.symbol;
  if (!symbol || !previous?.bodiless || previous.kind !== symbol.kind || previous.nameEnd >= symbol.nameEnd) return;
  previous.foldedInto = symbol;
  symbol.start = previous.start;
}

export interface ClassShape {
  readonly name?: Part;
  readonly body?: Part;
  /** Whether members can be named without `this`. */
  readonly scope: ScopeKind;
  /** The children that list bases, by field or type, and the edge that each gives. */
  readonly bases?: Readonly<Record<string, SiteKind>>;
}

/** Nodes between a list of bases and the types in it. */
const BASE_WRAPPER = /^(?:type_list|delegation_specifier|constructor_invocation|primary_constructor_base_type)$/;
const NOT_A_BASE = /^(?:access_specifier|(?:value|type)_arguments|arguments|argument_list|keyword_argument)$/;

function readBases(w: Walker, table: Table, list: Node, kind: SiteKind): void {
  for (const child of w.tree.children(list)) {
    const type = w.tree.type(child);
    if (BASE_WRAPPER.test(type)) readBases(w, table, child, kind);
    else if (NOT_A_BASE.test(type)) w.read(child);
    else addBase(w, table, child, kind);
  }
}

/** `from` names the derived type, where the base is written outside it. */
export function addBase(w: Walker, table: Table, node: Node, kind: SiteKind, from?: Expression): void {
  const type = w.denoteType(node);
  const isSite = typeName(type).written >= 0;
  w.inherit(table, kind, typeName(type), instance(type));
  if (isSite && from?.op === Op.name) w.sites.at(-1)!.from = from;
}

/** Reads a class's bases and members into a table. */
export function readClass(w: Walker, node: Node, shape: ClassShape, table: Table = new Table()): Expression {
  const { tree } = w;
  const name = find(w, node, shape.name ?? "name");
  const body = find(w, node, shape.body ?? "body");
  const self = table.extension?.target ?? tableValue(table);
  w.within("block", undefined, () => {
    declareTypeParameters(w, node, (_, index) => generic(table, index));
    const rest = tree.children(node).filter((child) => {
      const kind = shape.bases?.[tree.role(child)] ?? shape.bases?.[tree.type(child)];
      if (kind) readBases(w, table, child, kind);
      return !kind && body !== node && child !== name && child !== body && !tree.type(child).startsWith("type_param");
    });
    w.scope.add("this", { value: instance(self), role: "type" });
    w.scope.add("super", { value: basesOf(table), role: "type" });
    w.within(shape.scope, table, () => {
      for (const child of rest) w.read(child);
      w.readChildren(body);
    });
  });
  return tableValue(table);
}

export function namedClass(shape: ClassShape): Rule {
  return (w, node) => {
    const value = readClass(w, node, shape);
    w.declare(find(w, node, shape.name ?? "name"), { value, role: "type", typed: true });
    return value;
  };
}

export function typeAlias(name: Part, type: Part): Rule {
  return (w, node) => {
    const value = w.within("block", undefined, () => {
      declareTypeParameters(w, node);
      return w.readType(find(w, node, type));
    });
    w.declare(find(w, node, name), { value, role: "type", typed: true });
  };
}
