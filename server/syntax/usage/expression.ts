// Terms as they are while a file is being read: objects, whose names may still turn out to be local.
import type { Lookup, Scope, Table } from "./scope.ts";
import type { FoundSymbol } from "./symbols.ts";
import { Op } from "./terms.ts";

type Part = Expression | Scope | Table | FoundSymbol | string | number;

/** How a name is used, which decides between a type, a function and a variable that share it. */
export type Use = "value" | "type" | "call";

export class Expression {
  readonly op: Op;
  readonly a: Part;
  readonly b: Part;
  /** The offset of a name or member that is written in the source and is not yet a site; else -1. */
  written = -1;
  /** The offset from which a name is looked up. */
  at = 0;
  use: Use = "value";
  /** Its number among the file's terms, once it has one. */
  term = -1;
  /** Where a name leads, once the whole file has been read. */
  found: Lookup | undefined = undefined;

  constructor(op: Op, a: Part = 0, b: Part = 0) {
    this.op = op;
    this.a = a;
    this.b = b;
  }
}

export const UNKNOWN: Expression = new Expression(Op.unknown);
export const NIL: Expression = new Expression(Op.nil);

export const library = (name: string): Expression => new Expression(Op.library, name);
export const moduleAt = (specifier: string): Expression => new Expression(Op.module, specifier);
export const space = (name: string): Expression => new Expression(Op.space, name);
export const tableValue = (table: Table): Expression => new Expression(Op.table, table);
export const symbolValue = (symbol: FoundSymbol): Expression => new Expression(Op.symbol, symbol);
export const basesOf = (table: Table): Expression => new Expression(Op.super, table);
export const generic = (table: Table, index: number): Expression => new Expression(Op.generic, table, index);
export const member = (object: Expression, name: string): Expression => new Expression(Op.member, object, name);
export const namesake = (value: Expression, type: string): Expression => new Expression(Op.namesake, value, type);
export const tuple = (items: readonly Expression[]): Expression => new Expression(Op.tuple, list(items));

/** A string, number or other value with nothing of the project's inside. */
export const PRIMITIVE: Expression = library("");

export function name(scope: Scope, text: string, at: number): Expression {
  const expression = new Expression(Op.name, scope, text);
  expression.at = at;
  return expression;
}

export function writtenAt(expression: Expression, offset: number): Expression {
  expression.written = offset;
  return expression;
}

/** Longer lists of parameters, arguments or bases are cut. */
const MAX_LIST = 24;

export function list(items: readonly Expression[]): Expression {
  let rest = NIL;
  for (let at = Math.min(items.length, MAX_LIST) - 1; at >= 0; at--) rest = new Expression(Op.pair, items[at]!, rest);
  return rest;
}

function usedAs(use: Use, expression: Expression): Expression {
  if (expression.op === Op.name) expression.use = use;
  return expression;
}

export function call(callee: Expression, values: readonly Expression[] = []): Expression {
  return callee === UNKNOWN ? UNKNOWN : new Expression(Op.call, usedAs("call", callee), list(values));
}

/** Whether it is a name or a member, whose text is then its second operand. */
export function isNamed({ op }: Expression): boolean {
  return op === Op.name || op === Op.member;
}

export function asType(type: Expression): Expression {
  return isNamed(type) ? new Expression(Op.type, usedAs("type", type)) : type;
}

const NEEDS_INSTANCE: ReadonlySet<Op> = new Set([Op.name, Op.member, Op.type, Op.table, Op.symbol, Op.call]);

export function instance(type: Expression, typeArguments: readonly Expression[] = []): Expression {
  if (type === UNKNOWN || (typeArguments.length === 0 && !NEEDS_INSTANCE.has(type.op))) return type;
  return new Expression(Op.instance, usedAs("type", type), list(typeArguments));
}

/** The result of `new`, whose type is named as a value and so may be a variable. */
export function constructed(type: Expression, typeArguments: readonly Expression[]): Expression {
  return new Expression(Op.instance, type, list(typeArguments));
}

/** The same, of exactly that class. */
export function made(type: Expression, typeArguments: readonly Expression[]): Expression {
  return typeArguments.length > 0 ? constructed(type, typeArguments) : new Expression(Op.instance, type, UNKNOWN);
}

export const labelled = (value: Expression, label: string): Expression => new Expression(Op.labelled, value, label);
export const arrayOf = (held: Expression): Expression => instance(library("Array"), [held]);
export const mapOf = (key: Expression, value: Expression): Expression => instance(library("Map"), [key, value]);

export function functionOf(result: Expression, parameters: readonly Expression[]): Expression {
  return new Expression(Op.function, result, list(parameters.slice(0, parameters.findLastIndex(isKnown) + 1)));
}

function isKnown(expression: Expression): boolean {
  return expression !== UNKNOWN;
}

function derived(op: Op): (of: Expression, index?: number) => Expression {
  return (of, index = 0) => (of === UNKNOWN ? UNKNOWN : new Expression(op, of, index));
}

export const element = derived(Op.element);
export const iterated = derived(Op.iterated);
export const awaited = derived(Op.awaited);
export const optional = derived(Op.optional);
export const likely = derived(Op.likely);
export const item = derived(Op.item);
export const parameter = derived(Op.parameter);

/** With more alternatives than this, a value counts as unknown. */
export const MAX_ALTERNATIVES = 8;

export function either(options: readonly Expression[]): Expression {
  if (options.length === 1) return options[0]!;
  const distinct = [...new Set(options)].filter((option) => option !== NIL);
  if (distinct.length > MAX_ALTERNATIVES || distinct.includes(UNKNOWN)) return UNKNOWN;
  return distinct.length === 0 ? NIL : distinct.reduce((a, b) => new Expression(Op.either, a, b));
}

/** What a name holds, and not the symbol that it names. `both` opens its parts. */
export function contentsOf(named: Expression): Expression {
  return both([named, named]);
}

export function both(parts: readonly Expression[]): Expression {
  const known = parts.filter(isKnown).slice(0, MAX_LIST);
  return known.length === 0 ? UNKNOWN : known.reduce((a, b) => new Expression(Op.both, a, b));
}
