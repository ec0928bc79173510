// Tells overloads apart by the number of arguments, and then by those whose types are known.
import { Symbols } from "../../syntax/usage/summary.ts";
import type { Place } from "../file.ts";
import { derives } from "./bases.ts";
import type { Evaluator } from "./evaluator.ts";
import { type Named, same, type Value } from "./values.ts";

type Fit = "exact" | "possible" | "impossible";
type Arguments = readonly (() => Value)[];

const NUMBER = /^(?:byte|short|char|int|long|float|double|Byte|Short|Character|Integer|Long|Float|Double)$/;
/** Types that nothing derives from. */
const FINAL = new RegExp(`${NUMBER.source}|^(?:String|boolean|Boolean|Array)$`);
const MAX_COMPARED = 24;

const fewest = ({ file, symbol }: Place): number => file.summary.get(Symbols.fewest, symbol);
const most = ({ file, symbol }: Place): number => file.summary.get(Symbols.most, symbol);

/** The overloads that a call may mean. None, if it must be an inherited one. */
export function chooseOverload(evaluator: Evaluator, overloads: readonly Named[], values: Arguments): readonly Named[] {
  const counted = overloads.filter((overload) => fewest(overload) <= values.length && values.length <= most(overload));
  const [first] = counted;
  // Outside Java, trailing blocks and spreads make the count a hint only.
  if (!first) return overloads[0]!.file.summary.language === "java" ? [] : overloads;
  if (counted.length === 1 && !first.file.summary.hasBases(first.holder!.table)) return counted;
  const possible = counted.filter((overload) => !fits(evaluator, overload, values).includes("impossible"));
  const exact = possible.filter((overload) => fitsExactly(evaluator, overload, values));
  return exact.length > 0 ? exact : possible;
}

/** Whether a method that a class declares may yield to another overload that it inherits. */
export function isRivalled(
  evaluator: Evaluator,
  own: Named,
  values: Arguments,
  inherited: () => Value | undefined,
): boolean {
  if (own.file.summary.language !== "java" || fitsExactly(evaluator, own, values)) return false;
  const rival = inherited();
  if (!rival) return mayMeanObjectEquals(evaluator, own, values);
  return rival.is === "symbol" ? !hasSameParameters(evaluator, own, rival) : rival.is === "opaque";
}

/** Every class inherits `equals(Object)`, which takes whatever its own `equals(A)` does not. */
function mayMeanObjectEquals(evaluator: Evaluator, own: Named, values: Arguments): boolean {
  if (values.length !== 1 || own.file.summary.getString(Symbols.name, own.symbol) !== "equals") return false;
  const [[parameter], value] = [parametersOf(evaluator, own), values[0]!()];
  if (parameter?.is === "library") return parameter.name !== "Object";
  return !(parameter?.is === "table" && value.is === "table" && derives(evaluator, value, parameter));
}

/** False only if they are known to differ. A base's type parameter may stand for anything. */
export function hasSameParameters(evaluator: Evaluator, method: Place, inherited: Place): boolean {
  const own = parametersOf(evaluator, method);
  const differs = (type: Value, at: number): boolean => {
    const other = own[at];
    if (type.is === "library") return other?.is === "table" || (other?.is === "library" && type.name !== other.name);
    return (
      type.is === "table" && (other?.is === "library" || (other?.is === "table" && !derives(evaluator, other, type)))
    );
  };
  return most(method) === most(inherited) && !parametersOf(evaluator, inherited).some(differs);
}

function parametersOf(evaluator: Evaluator, place: Place, count: number = most(place)): Value[] {
  const value = evaluator.open({ is: "symbol", resolution: "static", ...place });
  return value.is === "function"
    ? Array.from({ length: Math.min(count, MAX_COMPARED) }, (_, at) => value.parameter(at))
    : [];
}

function fitsExactly(evaluator: Evaluator, overload: Named, values: Arguments): boolean {
  return most(overload) === values.length && fits(evaluator, overload, values).every((rating) => rating === "exact");
}

/** How each argument suits its parameter, but for those that a variable list takes. */
function fits(evaluator: Evaluator, overload: Named, values: Arguments): Fit[] {
  const fixed = most(overload) === values.length ? values.length : fewest(overload);
  return parametersOf(evaluator, overload, fixed).map((parameter, at) => fit(evaluator, values[at]?.(), parameter));
}

function fit(evaluator: Evaluator, value: Value | undefined, parameter: Value): Fit {
  if (parameter.is === "table") {
    if (value && same(value, parameter)) return "exact";
    // Other languages convert implicitly.
    if (parameter.file.summary.language !== "java") return "possible";
    const isOther =
      value?.is === "table" ? !derives(evaluator, value, parameter) : value?.is === "library" && FINAL.test(value.name);
    return isOther ? "impossible" : "possible";
  }
  if (parameter.is !== "library") return "possible";
  if (value?.is === "table" || value?.is === "function") return FINAL.test(parameter.name) ? "impossible" : "possible";
  if (value?.is !== "library" || value.name === "") return "possible";
  if (value.name === parameter.name) return value.name === "Array" ? "possible" : "exact";
  const converts =
    (NUMBER.test(value.name) && NUMBER.test(parameter.name)) ||
    value.name.toLowerCase() === parameter.name.toLowerCase();
  return FINAL.test(value.name) && FINAL.test(parameter.name) && !converts ? "impossible" : "possible";
}
