import { Tables } from "../../syntax/usage/summary.ts";
import { ADDED_BASES, NIL_TERM } from "../../syntax/usage/terms.ts";
import type { Evaluator } from "./evaluator.ts";
import { addedTo } from "./extensions.ts";
import { type Holder, same, type Value } from "./values.ts";

/** What a table inherits from, with the traits that are implemented for it and the type that it adds to. */
export function allBases(evaluator: Evaluator, holder: Holder): readonly Value[] {
  const { file, table } = holder;
  const added = addedTo(evaluator, holder, ADDED_BASES).flatMap((extension) => evaluator.basesOf(extension.holder));
  const target = file.summary.get(Tables.target, table);
  const extended = target === NIL_TERM ? [] : [evaluator.contents(evaluator.frameOf(file), target)];
  return added.length + extended.length === 0
    ? evaluator.basesOf(holder)
    : [...extended, ...evaluator.basesOf(holder), ...added];
}

export function derives(evaluator: Evaluator, holder: Holder, ancestor: Holder): boolean {
  const reached = [holder];
  for (const next of reached) {
    if (same(next, ancestor)) return true;
    for (const base of evaluator.step([], () => allBases(evaluator, next))) {
      if (base.is === "table" && !reached.some((seen) => same(seen, base))) reached.push(base);
    }
  }
  return false;
}
