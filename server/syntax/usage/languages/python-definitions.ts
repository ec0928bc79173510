import type { Node } from "../../tree/flat-tree.ts";
import { foldOverloads, readClass, readFunction } from "../definitions.ts";
import { type Expression, functionOf, instance, iterated, tableValue, UNKNOWN } from "../expression.ts";
import type { Binding } from "../scope.ts";
import type { Rule, Walker } from "../walker.ts";
import { declareFixture, isFixture, requestFixtures } from "./pytest.ts";

/** Makes way for a `def`, `class` or import. One that is sure to run takes the name from those before it. */
export function defining(w: Walker, name: string, node: Node): Pick<Binding, "from" | "until"> {
  const { home } = w.scope;
  const from = w.tree.end(node);
  if (home.kind === "open" && w.blockEnd === Infinity) {
    for (const earlier of home.get(name) ?? [])
      if (earlier.symbol ? !earlier.symbol.foldedInto : earlier.role) earlier.replacedAt ??= from;
  }
  return { from, until: w.blockEnd };
}

/** In the scope around a fixture. */
export const GIVES_WHAT_IT_YIELDS = "(fixture)";
export function defineFunction(w: Walker, node: Node, decorators: string): void {
  const name = w.tree.child(node, "name");
  const symbol = w.symbolAt(name);
  const owner =
    w.scope.home.kind === "closed" && !decorators.includes("@staticmethod")
      ? tableValue(w.scope.home.table!)
      : undefined;
  const takesClass = decorators.includes("@classmethod") || w.tree.text(name) === "__new__";
  const isProvider = symbol !== undefined && decorators !== "" && isFixture(decorators);
  const documented =
    symbol && (isProvider || symbol.testCase) ? requestFixtures(w, node, symbol, decorators) : undefined;
  const value = w.within("block", undefined, () => {
    if (owner) w.scope.add("__class__", { value: owner });
    if (isProvider) w.scope.add(GIVES_WHAT_IT_YIELDS, { value: UNKNOWN });
    const receiver = owner && !takesClass ? instance(owner) : owner;
    const read = readFunction(w, node, { result: "return_type", headerIsOutside: true }, { receiver, documented });
    const yields = isProvider && /Iterator|Generator/.test(w.tree.text(w.tree.child(node, "return_type")));
    return yields ? functionOf(iterated(read.a as Expression), []) : read;
  });
  if (isProvider) declareFixture(w, symbol, decorators);
  if (symbol) symbol.bodiless = /@(?:\w+\.)?overload\b/.test(decorators);
  foldOverloads(w, symbol);
  const held = /^@[\w.]*property\b/m.test(decorators) ? (value.a as Expression) : value;
  if (/^@\w+\.(?:setter|deleter)/m.test(decorators)) w.bindSymbol(symbol, { value });
  else w.declare(name, { value: held, typed: true, ...defining(w, w.tree.text(name), node) }, w.scope.home);
}

export const decorated: Rule = (w, node) => {
  const decorators = w.tree.all(node, "decorator");
  for (const decorator of decorators) w.call(w.denote(w.tree.first(decorator)));
  const definition = w.tree.child(node, "definition");
  if (w.tree.type(definition) !== "function_definition") w.read(definition);
  else defineFunction(w, definition, decorators.map((decorator) => w.tree.text(decorator)).join("\n"));
};

export const classDefinition: Rule = (w, node) => {
  const value = readClass(w, node, { scope: "closed", bases: { superclasses: "extends" } });
  const name = w.tree.child(node, "name");
  w.declare(name, { value, role: "type", typed: true, ...defining(w, w.tree.text(name), node) }, w.scope.home);
};
