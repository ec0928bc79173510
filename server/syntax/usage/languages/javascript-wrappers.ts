// Calls of libraries that hand back what they were given: wrapped components, lazy imports and stores.

import { NONE, type Node } from "../../tree/flat-tree.ts";
import {
  call,
  type Expression,
  functionOf,
  instance,
  isNamed,
  likely,
  member,
  moduleAt,
  tableValue,
} from "../expression.ts";
import { unquote } from "../rules.ts";
import { addBinding, Table } from "../scope.ts";
import { CALL_SIGNATURE, Op } from "../terms.ts";
import type { Walker } from "../walker.ts";

/** What is called in the place of the function that it is given. */
const WRAPPER =
  /^(?:(?:React|_|lodash)\.)?(?:memo|memoi[sz]e|forwardRef|observer|markRaw|useCallback|debounce|throttle|once)$/;
/** The same, if that is a component. The last three take their options first. */
const COMPONENT_WRAPPER = /^(?:with[A-Z]\w*|styled|(?:connect|compose|inject)\()/;
const LAZY = /^(?:lazy|dynamic|loadable|defineAsyncComponent)$/;
const LAZY_IMPORT =
  /^(?:async )?\(\) =>\s*import\(\s*(?:\/\*.*?\*\/\s*)?(["'][^"']+["']),?\s*\)(?:\s*\.then\(.*?=>.*?\w\.(\w+))?/s;
const SELECTOR = /^\(?(\w+)(?:: \w+)?\)? => \1(?:\??\.\w+)+$/;
const ZUSTAND = /^(?:create|createStore|createWithEqualityFn)$/;
const ZUSTAND_MIDDLEWARE = /^(?:persist|devtools|immer|subscribeWithSelector)$/;
const MAX_CALLEE_LENGTH = 30;
const MAX_TEXT_LENGTH = 400;

export type Result = (values: readonly Expression[]) => Expression | undefined;

/** How the call's result follows from its arguments, if it is one of these. */
export function resultFromArguments(w: Walker, callee: Node, values: readonly Node[]): Result | undefined {
  const { tree } = w;
  const [head = NONE] = values;
  const isCurried = tree.type(callee) === "call_expression";
  const named = isCurried ? tree.first(callee) : callee;
  // A long chain of calls is none of these, and its text is not worth a look.
  if (!head || tree.end(named) - tree.start(named) > MAX_CALLEE_LENGTH) return undefined;
  const name = tree.text(tree.lastLeaf(named));
  const text = (): string =>
    tree.source.slice(tree.start(head), Math.min(tree.end(head), tree.start(head) + MAX_TEXT_LENGTH));
  const isComponent = (): boolean => /^[A-Z][a-z]/.test(text()) || tree.type(head) === "call_expression";
  // Angular's.
  if (name === "inject" && !isCurried && /^[A-Z][a-z]\w*$/.test(text()) && w.has(/@angular\//))
    return ([type]) => instance(type!);
  if (WRAPPER.test(tree.text(callee)) || (COMPONENT_WRAPPER.test(tree.text(callee)) && isComponent()))
    return ([inner]) => (isNamed(inner!) ? likely(inner!) : inner!.op === Op.likely ? inner : undefined);
  if (LAZY.test(name)) {
    const [, specifier, exported = "default"] = LAZY_IMPORT.exec(text()) ?? [];
    return specifier ? () => member(moduleAt(unquote(specifier)), exported) : undefined;
  }
  if (name === "defineComponent") return ([options]) => (options!.op === Op.table ? options : undefined);
  // Pinia's store is its options, or what its setup function returns.
  if (name === "defineStore")
    return (read) => functionOf((read.at(-1)!.op === Op.table ? instance : call)(read.at(-1)!), []);
  if (ZUSTAND_MIDDLEWARE.test(name) && w.has(/zustand/)) return ([creator]) => creator;
  if (ZUSTAND.test(name) && w.has(/zustand/)) return ([creator]) => zustandStore(call(creator!));
  const selects = name.startsWith("use") && tree.type(head) === "arrow_function" && SELECTOR.test(text());
  return selects ? ([selector]) => (selector!.op === Op.function ? (selector!.a as Expression) : undefined) : undefined;
}

/** A hook that gives its state, or hands it to a selector. */
function zustandStore(state: Expression): Expression {
  const store = new Table();
  addBinding(store.members, CALL_SIGNATURE, { value: functionOf(state, [functionOf(state, [state])]) });
  addBinding(store.members, "getState", { value: functionOf(state, []) });
  return instance(tableValue(store));
}
