// Finding a bare name: in a table, then in those around it, then among packages and crates.

import { Tables } from "../../syntax/usage/summary.ts";
import { TOP_TABLE } from "../../syntax/usage/terms.ts";
import { words } from "../../syntax/words.ts";
import type { GraphFile } from "../file.ts";
import type { Evaluator } from "./evaluator.ts";
import { mayBeSystemFunction } from "./linkage.ts";
import { findInTable, mayBeMiscounted } from "./members.ts";
import { resolveRootName } from "./modules/resolve-module.ts";
import { searchFor } from "./search.ts";
import { AS_CALLEE, inferred, library, MISSING, type Named, OPAQUE, UNBOUND, type Value, type Want } from "./values.ts";

/** What every Java class has, and every enum. They hide the methods of the classes around it. */
const OBJECT_METHODS = words("toString equals hashCode getClass clone notify notifyAll wait");
const ENUM_METHODS = words("values valueOf name ordinal compareTo");

/** A name in the scope of a table. */
export function findName(evaluator: Evaluator, file: GraphFile, innermost: number, name: string, want: Want): Value {
  const search = searchFor(evaluator, name, want, file);
  for (let table = innermost; table >= 0; table = file.summary.get(Tables.outer, table) - 1) {
    if (!evaluator.spend()) return OPAQUE;
    const { passedLibrary } = search;
    const found = findInTable(search, evaluator.holder(file, table));
    const isJavaMethod = found?.is === "symbol" && want.use === "call" && file.conventions.implicitMethods;
    if (isJavaMethod && isPrivateToBase(found, file, table)) {
      // That base may also be a class around this one.
      search.visited.clear();
    } else if (isJavaMethod && passedLibrary) {
      // A library's class that an inner class extends may have the method too.
      return inferred(found);
    } else if (found) {
      if (mayBeSystemFunction(found, name, file)) return OPAQUE;
      // In `use log::log` the first name finds the import itself, and means the crate.
      return (found === MISSING && resolveRootName(evaluator.view, file, name, want)) || found;
    }
    if (want.use === "call" && isImplicitMethod(file, table, name)) return library(name);
  }
  if (mayBeMiscounted(search, file))
    return search.library ? OPAQUE : findName(evaluator, file, innermost, name, AS_CALLEE);
  return resolveRootName(evaluator.view, file, name, want) ?? UNBOUND;
}

function isPrivateToBase({ file, symbol, holder }: Named, asker: GraphFile, table: number): boolean {
  return file.summary.is("private", symbol) && table !== TOP_TABLE && (file !== asker || holder?.table !== table);
}

function isImplicitMethod({ summary, conventions }: GraphFile, table: number, name: string): boolean {
  if (!conventions.implicitMethods) return false;
  const symbol = summary.ownerOf(table);
  return OBJECT_METHODS.has(name) || (ENUM_METHODS.has(name) && symbol >= 0 && summary.kindOf(symbol) === "enum");
}
