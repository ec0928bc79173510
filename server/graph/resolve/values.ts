// What a term turns out to be. Each kind is made in one place with all its fields, which keeps V8's code for it fast.
import type { GraphFile, Place } from "../file.ts";
import type { Resolution } from "../model.ts";

export type Value = Unknown | Library | Named | Module | Space | Holder | Super | Callable | Compound;

export interface Unknown {
  /**
   * `untyped`: nothing says what it is. `opaque`: it came out of a library, or has several readings.
   * `missing`: the project should have it and does not. `unbound`: no scope has the name. `nil`: null.
   */
  readonly is: "untyped" | "opaque" | "missing" | "unbound" | "nil";
}

export interface Library {
  readonly is: "library";
  readonly name: string;
  readonly typeArguments: readonly Value[];
  /** What was imported to reach it. */
  readonly package?: string | undefined;
}

/** A symbol, before looking at what it holds. */
export interface Named extends Place {
  readonly is: "symbol";
  readonly resolution: Exclude<Resolution, "unresolved">;
  /** The table that it was found in. */
  readonly holder: Holder | undefined;
  /** Reached in a way that no override can intercept. */
  readonly direct: boolean;
}

export interface Module {
  readonly is: "module";
  /** Absent for a Python package without `__init__.py`. */
  readonly file: GraphFile | undefined;
  /** Where its submodules are. */
  readonly folder?: string | undefined;
}

export interface Space {
  readonly is: "space";
  readonly family: string;
  readonly name: string;
  /** The file that an import of it points at. */
  readonly file?: GraphFile | undefined;
}

/** A table: a class or one of its instances, a namespace, an object, or the top level of a file. */
export interface Holder {
  readonly is: "table";
  readonly file: GraphFile;
  readonly table: number;
  readonly instance: boolean;
  readonly typeArguments: readonly Value[];
  /** The instance of a derived class, when this is one of its bases. */
  readonly self: Holder | undefined;
  frame: Frame | undefined;
  plainInstance: Holder | undefined;
  bases: readonly Value[] | undefined;
  allBases: readonly Value[] | undefined;
}

interface Super {
  readonly is: "super";
  readonly of: Holder;
}

export interface Callable {
  readonly is: "function";
  result(): Value;
  parameter(index: number): Value;
  /** Those of its parameters, where a call must write them. */
  labels?(): readonly string[];
}

interface Compound {
  readonly is: "either" | "both" | "tuple";
  readonly parts: readonly Value[];
}

/** Where a term is evaluated: in a file, and perhaps for one instance, which gives `this` and type parameters. */
export interface Frame {
  readonly file: GraphFile;
  readonly holder: Holder | undefined;
  /** The terms evaluated so far; for one still under way, the depth at which it began. */
  readonly memo: Map<number, Value | number>;
}

/** What a name is wanted for. */
export interface Want {
  readonly use: "value" | "type" | "call";
  /** The field or variable of that name is wanted, rather than what it holds. */
  readonly stored?: boolean;
  /** A call's arguments, in a language with overloads. */
  readonly values?: readonly (() => Value)[];
  readonly labels?: readonly string[];
}

export const AS_VALUE: Want = { use: "value" };
export const AS_TYPE: Want = { use: "type" };
export const AS_CALLEE: Want = { use: "call" };

export const UNTYPED: Unknown = { is: "untyped" };
export const OPAQUE: Unknown = { is: "opaque" };
export const MISSING: Unknown = { is: "missing" };
export const UNBOUND: Unknown = { is: "unbound" };
export const NOTHING: Unknown = { is: "nil" };

export function isUnknown(value: Value): value is Unknown {
  return value === UNTYPED || value === OPAQUE || value === MISSING || value === UNBOUND || value === NOTHING;
}

export function library(name: string, typeArguments: readonly Value[] = [], from?: string): Library {
  return { is: "library", name, typeArguments, package: from };
}

export function external(name: string): Library {
  return library(name, [], name);
}

export function moduleOf(file: GraphFile | undefined, folder?: string): Module | undefined {
  return file && { is: "module", file, folder };
}

export function symbolAt(
  file: GraphFile,
  symbol: number,
  holder?: Holder,
  resolution: Named["resolution"] = "static",
  direct: boolean = false,
): Named {
  return { is: "symbol", file, symbol, resolution, holder, direct };
}

export function inferred({ file, symbol, holder, direct }: Named): Named {
  return symbolAt(file, symbol, holder, "inferred", direct);
}

export function holderOf(
  file: GraphFile,
  table: number,
  instance: boolean = false,
  typeArguments: readonly Value[] = [],
  self?: Holder,
): Holder {
  return {
    is: "table",
    file,
    table,
    instance,
    typeArguments,
    self,
    frame: undefined,
    plainInstance: undefined,
    bases: undefined,
    allBases: undefined,
  };
}

export function instanceOf(
  { file, table }: Pick<Holder, "file" | "table">,
  typeArguments: readonly Value[],
  self?: Holder,
): Holder {
  return holderOf(file, table, true, typeArguments, self);
}

export function same(a: Value, b: Value): boolean {
  if (a.is === "symbol" && b.is === "symbol") return a.file === b.file && a.symbol === b.symbol;
  if (a.is === "table" && b.is === "table") return a.file === b.file && a.table === b.table;
  if (a.is === "module" && b.is === "module") return a.file === b.file && a.folder === b.folder;
  if (a.is === "library" && b.is === "library")
    return a.name === b.name && a.typeArguments.length + b.typeArguments.length === 0;
  return a === b;
}

const MAX_PARTS = 12;

/** One of several values. If any is unknown, so is the whole. */
export function eitherOf(options: readonly Value[]): Value {
  const parts: Value[] = [];
  for (const option of options.flatMap((value) => (value.is === "either" ? value.parts : value))) {
    if (option === NOTHING || parts.some((part) => same(part, option))) continue;
    if (isUnknown(option)) return options.every(isUnknown) ? option : OPAQUE;
    parts.push(option);
  }
  return parts.length > MAX_PARTS ? OPAQUE : parts.length > 1 ? { is: "either", parts } : (parts[0] ?? NOTHING);
}

export function bothOf(values: readonly Value[]): Value {
  const parts = values.flatMap((value) => (value.is === "both" ? value.parts : isUnknown(value) ? [] : value));
  return parts.length > 1 ? { is: "both", parts: parts.slice(0, MAX_PARTS) } : (parts[0] ?? values[0] ?? UNTYPED);
}
