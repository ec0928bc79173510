// Tells overloads apart by the number of arguments, and then by those whose types are known.
import { Symbols } from "../../syntax/usage/summary.ts";
import type { Evaluator } from "./evaluator.ts";
import { derives } from "./members.ts";
import { type Named, same, type Value } from "./values.ts";

type Fit = "exact" | "possible" | "impossible";

const NUMBER = /^(?:byte|short|char|int|long|float|double|Byte|Short|Character|Integer|Long|Float|Double)$/;
/** Types that nothing derives from. */
const FINAL = new RegExp(`${NUMBER.source}|^(?:String|boolean|Boolean|Array)$`);

export function chooseOverload(
  evaluator: Evaluator,
  overloads: readonly Named[],
  values: readonly (() => Value)[],
): Named[] {
  const counted = overloads.filter(
    ({ file: { summary }, symbol }) =>
      summary.get(Symbols.fewest, symbol) <= values.length && values.length <= summary.get(Symbols.most, symbol),
  );
  // Elsewhere defaults, trailing blocks and spreads make the count a hint only.
  if (counted.length === 0 && overloads[0]!.file.summary.language !== "java") return [...overloads];
  if (counted.length === 0 || (counted.length === 1 && !counted[0]!.file.summary.hasBases(counted[0]!.holder!.table)))
    return counted;
  const given = values.map((value) => value());
  const rated = counted.map((overload) => {
    const callable = evaluator.open(overload);
    const { summary } = overload.file;
    const fixed =
      summary.get(Symbols.most, overload.symbol) === values.length
        ? values.length
        : summary.get(Symbols.fewest, overload.symbol);
    const fits = given.map(
      (value, at): Fit =>
        callable.is === "function" && at < fixed ? fit(evaluator, value, callable.parameter(at)) : "possible",
    );
    return { overload, fits };
  });
  const possible = rated.filter(({ fits }) => !fits.includes("impossible"));
  const exact = possible.filter(({ fits }) => fits.every((rating) => rating === "exact"));
  const isFixed = ({ overload: { file, symbol } }: (typeof rated)[number]): boolean =>
    file.summary.get(Symbols.most, symbol) === values.length;
  const best = exact.some(isFixed) ? exact.filter(isFixed) : possible;
  return best.map(({ overload }) => overload);
}

function fit(evaluator: Evaluator, value: Value, parameter: Value): Fit {
  if (value.is === "table" && parameter.is === "table") {
    return same(value, parameter)
      ? "exact"
      : derives(evaluator, value, parameter) || value.file.summary.language !== "java"
        ? "possible"
        : "impossible";
  }
  if (value.is === "table" && parameter.is === "library") return FINAL.test(parameter.name) ? "impossible" : "possible";
  if (value.is !== "library" || value.name === "") return "possible";
  if (parameter.is === "table")
    return FINAL.test(value.name) && parameter.file.summary.language === "java" ? "impossible" : "possible";
  if (parameter.is !== "library") return "possible";
  if (value.name === parameter.name) return value.name === "Array" ? "possible" : "exact";
  const converts =
    (NUMBER.test(value.name) && NUMBER.test(parameter.name)) ||
    value.name.toLowerCase() === parameter.name.toLowerCase();
  return FINAL.test(value.name) && FINAL.test(parameter.name) && !converts ? "impossible" : "possible";
}
