// What a table inherits from: its bases or wildcard imports, and those that other files give it.
import { Tables, Terms } from "../../syntax/usage/summary.ts";
import { ADDED_BASES, NIL_TERM, Op } from "../../syntax/usage/terms.ts";
import { dataName, Key } from "../keys.ts";
import type { Evaluator } from "./evaluator.ts";
import { addedTo, offered } from "./extensions.ts";
import { basesEndingIn } from "./lookups.ts";
import { type Holder, instanceOf, same, type Value } from "./values.ts";

/** A module that re-exports more than this is first searched where the name's declarations are. */
const MAX_BASES_IN_ORDER = 32;

/** With the traits that are implemented for it, the bases of its other parts, and the type that it adds to. */
export function allBases(evaluator: Evaluator, holder: Holder): readonly Value[] {
  if (holder.allBases) return holder.allBases;
  const { file, table } = holder;
  const added = [...addedTo(evaluator, holder, ADDED_BASES).map((row) => row.holder), ...otherParts(evaluator, holder)];
  const target = file.summary.get(Tables.target, table);
  const extended = target === NIL_TERM ? [] : [evaluator.contents(evaluator.frameOf(file), target)];
  const bases = [...extended, ...evaluator.basesOf(holder), ...added.flatMap((part) => evaluator.basesOf(part))];
  if (evaluator.isSettled) holder.allBases = bases;
  return bases;
}

function otherParts(evaluator: Evaluator, holder: Holder): Holder[] {
  const { family, summary, conventions } = holder.file;
  const space = conventions.reopensTypes ? summary.spaceOf(holder.table) : undefined;
  if (space === undefined) return [];
  const parts = offered(evaluator, Key.spaceMember(family, space, ADDED_BASES), ADDED_BASES, (file, table) => {
    if (file.summary.spaceOf(table) !== space) return undefined;
    return holder.instance ? instanceOf({ file, table }, holder.typeArguments, holder) : evaluator.holder(file, table);
  });
  return parts.map((part) => part.holder).filter((part) => !same(part, holder));
}

/** Of very many wildcard imports, those that are named like a file or folder in which a name is declared. */
export function likelyBases(evaluator: Evaluator, { file, table }: Holder, name: string): Value[] {
  const { summary } = file;
  let rest = summary.get(Tables.bases, table);
  for (let count = 0; count < MAX_BASES_IN_ORDER && rest !== NIL_TERM; count++) rest = summary.get(Terms.b, rest);
  if (summary.get(Terms.op, rest) !== Op.pair) return [];
  const declaring = [...evaluator.view.declaring(name), ...evaluator.view.declaring(dataName(name))];
  const parts = new Set(declaring.flatMap(({ path }) => path.replace(/\.\w+$/, "").split(/[./]/)));
  const lists = [...parts].map((part) => basesEndingIn(summary, `${table} ${part}`));
  const pairs = new Set(lists.filter(({ length }) => length <= MAX_BASES_IN_ORDER).flat());
  // A list's later pairs are its earlier terms.
  return [...pairs]
    .sort((a, b) => b - a)
    .map((pair) => evaluator.contents(evaluator.frameOf(file), summary.get(Terms.a, pair)));
}

/** A table and all that it inherits from, the nearest first, and the libraries' types among those. */
export function ancestry(
  evaluator: Evaluator,
  holder: Holder,
  basesOf: (of: Holder) => readonly Value[] = (of) => allBases(evaluator, of),
): { tables: Holder[]; others: Value[] } {
  const [tables, others] = [[holder], [] as Value[]];
  const seen = new Set([evaluator.holder(holder.file, holder.table)]);
  for (const next of tables) {
    for (const base of evaluator.step([], () => basesOf(next))) {
      if (base.is !== "table") others.push(base);
      else if (seen.size < seen.add(evaluator.holder(base.file, base.table)).size) tables.push(base);
    }
  }
  return { tables, others };
}

export function derives(evaluator: Evaluator, holder: Holder, ancestor: Holder): boolean {
  return same(holder, ancestor) || ancestry(evaluator, holder).tables.some((table) => same(table, ancestor));
}
