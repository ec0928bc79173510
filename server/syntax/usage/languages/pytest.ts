// pytest's fixtures, which a test calls by naming a parameter after one.

import type { Node } from "../../tree/flat-tree.ts";
import {
  both,
  call,
  type Expression,
  member,
  moduleAt,
  optional,
  space,
  symbolValue,
  tableValue,
} from "../expression.ts";
import { addBinding, Table } from "../scope.ts";
import type { FoundSymbol } from "../symbols.ts";
import { CONFTESTS } from "../terms.ts";
import type { Walker } from "../walker.ts";

/** Where the fixtures of plugins and helper modules are, however they come to be loaded. */
const LOOSE_FIXTURES = "(fixtures)";
const FIXTURE = /^@(?:\w+\.)?(?:yield_)?fixture\b(?:.*?\bname=["'](\w+))?/ms;

/** The name of a fixture's entry, which nothing else can have. */
function keyOf(name: string): string {
  return `(fixture) ${name}`;
}

export function isFixture(decorators: string): boolean {
  return FIXTURE.test(decorators);
}

export function declareFixture(w: Walker, symbol: FoundSymbol, decorators: string): void {
  const key = keyOf(FIXTURE.exec(decorators)?.[1] ?? symbol.name);
  const { table } = w.scope.home;
  const isLoose = table === w.top && !/(?:^|\/)(?:conftest|test_\w+|\w+_test)\.py$/.test(w.source.path);
  const loose =
    isLoose && (w.shared.find((shared) => shared.space === LOOSE_FIXTURES) ?? w.share(new Table(), LOOSE_FIXTURES));
  for (const holder of [table, loose])
    if (holder) addBinding(holder.members, key, { value: symbolValue(symbol), role: "import" });
}

/** Records the fixtures that a test or fixture asks for. Gives the values of the parameters that have no written type. */
export function requestFixtures(
  w: Walker,
  node: Node,
  symbol: FoundSymbol,
  decorators: string,
): Map<string, Expression> {
  const { tree } = w;
  const values = new Map<string, Expression>();
  const request = (name: string, offset: number): Expression => {
    // A fixture that asks for its own name gets the one that it overrides.
    const own = name === symbol.name ? [] : [w.scope.home.table ?? w.top, w.top].map(tableValue);
    const fixture = member(both([...own, moduleAt(CONFTESTS), space(LOOSE_FIXTURES)]), keyOf(name));
    w.site("calls", offset, optional(fixture));
    return call(fixture);
  };
  const given = Array.from(decorators.matchAll(/parametrize\(\s*([[(][^\])]*|"[^"]*|'[^']*)/g), ([, names]) => names!);
  const parametrized = new Set(decorators.includes("indirect") ? [] : given.join().match(/\w+/g));
  for (const parameter of tree.children(tree.child(node, "parameters"))) {
    const isTyped = tree.type(parameter) === "typed_parameter";
    const name = tree.text(isTyped ? tree.first(parameter) : parameter);
    if (!/^\w+$/.test(name) || name === "self" || parametrized.has(name)) continue;
    const value = request(name, tree.start(parameter));
    if (!isTyped) values.set(name, value);
  }
  const header = w.source.text.slice(symbol.start, tree.start(node));
  for (const { 0: list, index } of header.matchAll(/(?<=usefixtures\()[^)]*/g))
    for (const name of list.matchAll(/\w+/g)) request(name[0], symbol.start + index + name.index);
  return values;
}
