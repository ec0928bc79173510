// The values that Vue and Svelte watch, which have the members of what they hold.

import type { Node } from "../../tree/flat-tree.ts";
import { call, type Expression, instance, tableValue, UNKNOWN } from "../expression.ts";
import { addBinding, Table } from "../scope.ts";
import type { Walker } from "../walker.ts";
import type { Result } from "./javascript-wrappers.ts";

type Make = (w: Walker, stated: Expression | undefined, given: Expression) => Expression;

const itself: Make = (_, stated, given) => stated ?? given;

const MAKERS: ReadonlyMap<string, Make> = new Map<string, Make>([
  ...["reactive", "toRefs", "storeToRefs", "withDefaults", "$state", "$derived"].map((name) => [name, itself] as const),
  ["ref", (_, stated, given) => refTo(stated ?? given)],
  ["shallowRef", (_, stated, given) => refTo(stated ?? given)],
  ["computed", (_, stated, given) => refTo(stated ?? call(given))],
  ["defineProps", (w, stated) => props(w, stated ?? UNKNOWN)],
]);

/** `stated` is the call's type argument. */
export function reactiveResult(w: Walker, callee: Node, stated: Expression | undefined): Result | undefined {
  const make = w.tree.type(callee) === "identifier" ? MAKERS.get(w.tree.text(callee)) : undefined;
  if (!make || !(/\.(?:vue$|svelte\b)/.test(w.source.path) || w.has(/from ["']vue["']/))) return undefined;
  return ([given = UNKNOWN]) => make(w, stated, given);
}

/** A script reaches what it holds through `value`, and a template directly. */
function refTo(held: Expression): Expression {
  const table = new Table();
  addBinding(table.members, "value", { value: held });
  table.bases.push(held);
  return instance(tableValue(table));
}

/** A template sees them by their bare names. */
function props(w: Walker, type: Expression): Expression {
  w.top.bases.push(type);
  return type;
}
