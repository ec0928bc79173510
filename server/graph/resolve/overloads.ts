// Tells overloads apart by the number of arguments, and then by those whose types are known.
import { Symbols, Tables } from "../../syntax/usage/summary.ts";
import { MANY_ARGUMENTS } from "../../syntax/usage/symbols.ts";
import { NIL_TERM } from "../../syntax/usage/terms.ts";
import type { Place } from "../file.ts";
import { ancestry, derives } from "./bases.ts";
import type { Evaluator } from "./evaluator.ts";
import { isDistinctive } from "./infer.ts";
import { type Holder, type Named, NOTHING, OPAQUE, same, symbolAt, type Value, type Want } from "./values.ts";

type Fit = "exact" | "possible" | "impossible";
type Arguments = readonly (() => Value)[];

const NUMBER = /^(?:byte|short|char|int|long|float|double|Character|Integer)$/i;
/** Types that nothing derives from. */
const FINAL = new RegExp(`${NUMBER.source}|^(?:String|bool(?:ean)?|Array)$`, "i");
/** No type parameter of Java stands for these. */
const PRIMITIVE = /^(?:byte|short|char|int|long|float|double|boolean)$/;
const MAX_COMPARED = 24;

const fewest = ({ file, symbol }: Place): number => file.summary.get(Symbols.fewest, symbol);
const most = ({ file, symbol }: Place): number => file.summary.get(Symbols.most, symbol);

export function takes(overload: Place, count: number): boolean {
  return fewest(overload) <= count && count <= most(overload);
}

/** Whether a definition can be that of a prototype. */
export function takesAsMany(prototype: Place, definition: Place): boolean {
  return (
    !prototype.file.conventions.overloads || most(prototype) === most(definition) || most(definition) === MANY_ARGUMENTS
  );
}

/** The overloads that a call may mean. None, if it must be an inherited one. */
export function chooseOverload(evaluator: Evaluator, overloads: readonly Named[], want: Want): readonly Named[] {
  const { file, holder } = overloads[0]!;
  const values = argumentsFor(overloads[0]!, want.values!);
  const counted = overloads.filter((each) => takes(each, values.length) && hasLabels(evaluator, each, want.labels));
  // A definition may leave out the defaults that its prototype gives.
  if (counted.length === 0) return file.conventions.overloads === "hiding" ? overloads : [];
  if (counted.length === 1 && !file.summary.hasBases(holder!.table)) return counted;
  const possible = counted.filter((overload) => !fits(evaluator, overload, values).includes("impossible"));
  const exact = possible.filter((overload) => fitsExactly(evaluator, overload, values));
  return exact.length > 0 ? exact : possible;
}

function argumentsFor({ file, holder }: Named, values: Arguments): Arguments {
  const isAdded = file.conventions.receiverIsParameter && file.summary.get(Tables.target, holder!.table) !== NIL_TERM;
  return isAdded ? [() => OPAQUE, ...values] : values;
}

/** Whether a call's labels are among a function's, in order. */
function hasLabels(evaluator: Evaluator, overload: Named, written: readonly string[] = []): boolean {
  const value = written.length > 0 ? evaluator.open(overload) : undefined;
  const declared = value?.is === "function" ? (value.labels?.() ?? []) : [];
  let at = 0;
  for (const label of declared) if (written[at] === label) at++;
  // A variable list takes further arguments without labels.
  return declared.length === 0 || written.slice(at).every((label) => label === "_" && most(overload) > declared.length);
}

/** Whether a method that a class declares may yield to another overload that it inherits. */
export function isRivalled(
  evaluator: Evaluator,
  own: Named,
  values: Arguments,
  inherited: () => Value | undefined,
): boolean {
  const { conventions, summary } = own.file;
  const competes = conventions.overloads === "inherited" && summary.kindOf(own.symbol) === "method";
  if (!competes || fitsExactly(evaluator, own, values)) return false;
  const rival = inherited();
  if (rival) return rival.is === "symbol" ? !hasSameParameters(evaluator, own, rival) : rival.is === "opaque";
  return (
    (conventions.implicitMethods && mayMeanObjectEquals(evaluator, own, values)) ||
    mayMeanLibrary(evaluator, own, values)
  );
}

/**
 * The overloads of a library's base are not known. One may be meant if an argument is a library's and seems not to fit.
 * A superclass has many, so with a common name it is enough that an argument is not known to fit.
 */
function mayMeanLibrary(evaluator: Evaluator, own: Named, values: Arguments): boolean {
  const inheritsLibrary = (basesOf?: (of: Holder) => readonly Value[]): boolean =>
    ancestry(evaluator, own.holder!, basesOf).others.some(({ is }) => is === "library");
  if (!inheritsLibrary()) return false;
  const isCommon = !isDistinctive(own.file.summary.getString(Symbols.name, own.symbol));
  const isWary = isCommon && inheritsLibrary((of) => (isRootClass(of) ? [] : evaluator.basesOf(of).slice(0, 1)));
  return parametersOf(evaluator, own, values.length).some((parameter, at) => {
    const value = values[at]!();
    const isLibrarys = value.is === "library" && value.name !== "";
    if (parameter.is === "table")
      return value.is === "table" ? !derives(evaluator, value, parameter) : isLibrarys || (isWary && value !== NOTHING);
    if (parameter.is !== "library" || parameter.name === "Object" || value === NOTHING) return false;
    if (isLibrarys && value.name === parameter.name) return false;
    return isWary || (isCommon && isLibrarys && FINAL.test(parameter.name) && !FINAL.test(value.name));
  });
}

function isRootClass({ file: { summary }, table }: Holder): boolean {
  return summary.ownerOf(table) < 0 || summary.is("rootClass", summary.ownerOf(table));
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
    if (method.file.conventions.exactArguments && other?.is === "library" && PRIMITIVE.test(other.name)) return true;
    return (
      type.is === "table" && (other?.is === "library" || (other?.is === "table" && !derives(evaluator, other, type)))
    );
  };
  return most(method) === most(inherited) && !parametersOf(evaluator, inherited).some(differs);
}

function parametersOf(
  evaluator: Evaluator,
  place: Place & Partial<Pick<Named, "holder">>,
  count: number = most(place),
): Value[] {
  const value = evaluator.open(symbolAt(place.file, place.symbol, place.holder));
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
    if (!parameter.file.conventions.exactArguments) return "possible";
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
