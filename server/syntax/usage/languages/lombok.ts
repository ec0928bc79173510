// The accessors that Lombok writes for a field. Each is a symbol on the field's line.

import type { Node } from "../../tree/flat-tree.ts";
import { type Expression, functionOf, library } from "../expression.ts";
import { addBinding } from "../scope.ts";
import { FoundSymbol } from "../symbols.ts";
import type { Walker } from "../walker.ts";

const GETTER = /@(?:lombok\.)?(?:Getter|Data|Value(?!\())\b(?!\([\w.]*NONE)/;
const SETTER = /@(?:lombok\.)?(?:Setter|Data)\b(?!\([\w.]*NONE)/;

/** `modifiers` are the field's. Its class may ask for accessors too. */
export function addAccessors(w: Walker, name: Node, modifiers: string, type: Expression): void {
  const { table } = w.scope;
  if (!table) return;
  const field = w.tree.text(name);
  const origin = w.originOf(name);
  w.later(() => {
    const owner = table.symbol;
    const ofClass = owner && !/\bstatic\b/.test(modifiers) ? w.source.text.slice(owner.start, owner.nameEnd) : "";
    const isBoolean = type.a === "boolean";
    const stem = (isBoolean ? field.replace(/^is(?=[A-Z])/, "") : field).replace(/^./, (first) => first.toUpperCase());
    const add = (wanted: RegExp, method: string, value: Expression, count: number): void => {
      if (!wanted.test(modifiers + ofClass) || table.members.get(method)?.some(({ symbol }) => symbol)) return;
      const symbol = new FoundSymbol(
        { kind: "method", name: method, signature: "" },
        origin.start,
        origin.nameEnd,
        origin.end,
      );
      Object.assign(symbol, { data: true, parent: owner, arity: [count, count] });
      w.symbols.push(symbol);
      addBinding(table.members, method, w.bindSymbol(symbol, { value }));
    };
    add(GETTER, (isBoolean ? "is" : "get") + stem, functionOf(type, []), 0);
    if (!/\bfinal\b/.test(modifiers)) add(SETTER, `set${stem}`, functionOf(library("void"), [type]), 1);
  });
}
