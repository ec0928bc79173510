// What a name at the top level of a C or C++ file means, where the preprocessor and the linker have a say.
import { isSourceFile } from "../../syntax/usage/languages/c-macros.ts";
import { isCallableKind } from "../../syntax/usage/symbols.ts";
import { TOP_TABLE } from "../../syntax/usage/terms.ts";
import type { GraphFile, Place } from "../file.ts";
import { isInCLibrary } from "./c-library.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Holder, Value } from "./values.ts";

/** A function that is declared here and may be defined elsewhere. */
export function isPrototype(value: Value): boolean {
  return (
    value.is === "symbol" &&
    value.file.conventions.hasPrototypes === true &&
    value.file.summary.is("bodiless", value.symbol)
  );
}

export function isMacro({ file, symbol }: Place): boolean {
  return symbol >= 0 && file.summary.kindOf(symbol) === "macro";
}

export function isDefinedFunction(value: Value | undefined): boolean {
  return value?.is === "symbol" && value.file.summary.kindOf(value.symbol) === "function" && !isPrototype(value);
}

/** The top levels of the source files that a file includes, as by `#include "dict.c"`. */
export function includedSources(evaluator: Evaluator, top: Holder): Holder[] {
  const sources: Holder[] = [];
  for (const base of evaluator.basesOf(top))
    if (base.is === "module" && base.file && isSourceFile(base.file.path))
      sources.push(evaluator.holder(base.file, TOP_TABLE));
  return sources;
}

/** A project has its own `read` or `snprintf` for one platform or one test, and other builds call the system's. */
export function mayBeSystemFunction(found: Value, name: string, asker: GraphFile): boolean {
  if (!asker.conventions.hasPrototypes || found.is !== "symbol" || found.holder?.table !== TOP_TABLE) return false;
  const isOverload = asker.conventions.overloads && found.file.conventions.overloads;
  if ((found.file === asker || isOverload) && isDefinedFunction(found)) return false;
  return isCallableKind(found.file.summary.kindOf(found.symbol)) && isInCLibrary(name);
}
