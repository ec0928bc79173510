// Finding a bare name: in a table, then in those around it, then among packages and crates.

import { Tables } from "../../syntax/usage/summary.ts";
import { words } from "../../syntax/words.ts";
import type { GraphFile } from "../file.ts";
import { resolveRootName } from "../modules/resolve-module.ts";
import type { Evaluator } from "./evaluator.ts";
import { findInTable, type Search } from "./members.ts";
import { library, MISSING, UNBOUND, type Value, type Want } from "./values.ts";

/** What every Java class has, and every enum. They hide the methods of the classes around it. */
const OBJECT_METHODS = words("toString equals hashCode getClass clone notify notifyAll wait");
const ENUM_METHODS = words("values valueOf name ordinal compareTo");

/** A name in the scope of a table. */
export function findName(evaluator: Evaluator, file: GraphFile, innermost: number, name: string, want: Want): Value {
  const search: Search = { evaluator, name, want, asker: file, visited: new Set() };
  for (let table = innermost; table >= 0; table = file.summary.get(Tables.outer, table) - 1) {
    const found = findInTable(search, evaluator.holder(file, table));
    // In `use log::log` the first name finds the import itself, and means the crate.
    if (found) return (found === MISSING && resolveRootName(evaluator.view, file, name, want)) || found;
    if (want.use === "call" && isImplicitMethod(file, table, name)) return library(name);
  }
  return resolveRootName(evaluator.view, file, name, want) ?? UNBOUND;
}

function isImplicitMethod({ summary }: GraphFile, table: number, name: string): boolean {
  if (summary.language !== "java") return false;
  const symbol = summary.get(Tables.symbol, table) - 1;
  return OBJECT_METHODS.has(name) || (ENUM_METHODS.has(name) && symbol >= 0 && summary.kindOf(symbol) === "enum");
}
