// Finding a name in a value: among its own members, those that other files add to it, and those that it inherits.

import { EXPORTS_TABLE, TOP_TABLE, WHOLE_MODULE } from "../../syntax/usage/terms.ts";
import { words } from "../../syntax/words.ts";
import { tableName } from "../changes.ts";
import { HAS_EXPORTS } from "../families.ts";
import type { GraphFile } from "../file.ts";
import { Key } from "../keys.ts";
import { resolveSubmodule } from "../modules/resolve-module.ts";
import { allBases, derives } from "./bases.ts";
import { type Candidate, choose, isOfOtherSide, type Side } from "./choose.ts";
import { dereferenced, memberOfLibrary } from "./collections.ts";
import type { Evaluator } from "./evaluator.ts";
import { addedTo, offered } from "./extensions.ts";
import { isRivalled } from "./overloads.ts";
import {
  AS_CALLEE,
  AS_VALUE,
  eitherOf,
  type Holder,
  instanceOf,
  isUnknown,
  library,
  MISSING,
  type Module,
  type Named,
  NOTHING,
  OPAQUE,
  type Space,
  UNBOUND,
  UNTYPED,
  type Value,
  type Want,
} from "./values.ts";

/** One search for a name. */
export interface Search {
  readonly evaluator: Evaluator;
  readonly name: string;
  readonly want: Want;
  /** The file that asks, where that may settle a tie. */
  readonly asker?: GraphFile;
  readonly visited: Set<string>;
  /** A library that was among the bases, and so may have the name. */
  library?: Value;
  /** Whether a library that has members of its own has been passed over. */
  passedLibrary?: boolean;
  /** In JavaScript, a class and its instances each inherit methods of their own. */
  side?: Side | undefined;
  passedOtherSide?: boolean;
  /** In Go, the embedded types still to be searched. */
  embedded?: Value[] | undefined;
}

/** Rust's methods that every type may derive, and that give the same type. */
const DERIVED_COPIES = /^(?:clone|to_owned|default)$/;

/** Python's bases that bring no methods. */
const MARKER_BASES = words("object ABC Generic Protocol");

export function memberOf(evaluator: Evaluator, object: Value, name: string, want: Want, family: string): Value {
  const owner = dereferenced(evaluator.open(object), family, name);
  if (isUnknown(owner)) return owner === UNBOUND ? library(name) : owner === NOTHING ? UNTYPED : owner;
  if (owner.is === "either") return memberOfEither(evaluator, owner.parts, name, want, family);
  if (owner.is === "tuple" && /^\d+$/.test(name)) return owner.parts[Number(name)] ?? OPAQUE;
  if (owner.is === "library") return memberOfLibrary(owner, name, family);
  const isClass = owner.is === "table" && !owner.instance && isClassTable(owner);
  const isInstance = owner.is === "table" && owner.instance;
  const side = family !== "javascript" ? undefined : isClass ? "class" : isInstance ? "instance" : undefined;
  const search: Search = { evaluator, name, want, side, visited: new Set() };
  let found = findIn(search, owner);
  // The side is not always known, as of `this` in a static block.
  if (!found && search.passedOtherSide && !search.library)
    found = findIn({ evaluator, name, want, visited: new Set() }, owner);
  if (!found) return absent(search, owner, family);
  if (found.is !== "symbol") return found;
  const isNamed = object.is === "symbol";
  const isTyped = owner.is === "super" || owner.is === "both" || isInstance || (isClass && !isNamed);
  const resolution = found.resolution === "static" && isTyped ? "typed" : found.resolution;
  return { ...found, resolution, direct: (isClass && isNamed) || owner.is === "super" };
}

function isClassTable({ file: { summary }, table }: Holder): boolean {
  const symbol = summary.ownerOf(table);
  return symbol >= 0 && summary.kindOf(symbol) === "class";
}

/** Code that uses a member has ruled out the alternatives that lack it. */
function memberOfEither(
  evaluator: Evaluator,
  parts: readonly Value[],
  name: string,
  want: Want,
  family: string,
): Value {
  const mayHave = (part: Value): boolean =>
    part.is === "library"
      ? part.name !== ""
      : findIn({ evaluator, name, want, visited: new Set() }, part) !== undefined;
  const having = parts.filter(mayHave);
  return eitherOf((having.length > 0 ? having : parts).map((part) => memberOf(evaluator, part, name, want, family)));
}

function absent({ evaluator, name, want, library: base }: Search, owner: Value, family: string): Value {
  if (owner.is === "space") {
    const isOurs = evaluator.view.exists(Key.space(owner.family, owner.name)) && owner.name !== "";
    return isOurs ? MISSING : library(name, [], owner.name || name);
  }
  const target = family === "rust" && name !== "deref" && !DERIVED_COPIES.test(name) && derefTarget(evaluator, owner);
  if (target) return evaluator.step(OPAQUE, () => memberOf(evaluator, target, name, want, family));
  if (base?.is === "library") return memberOfLibrary(base, name, family);
  if (owner.is === "module") return MISSING;
  if ((owner.is === "function" && family === "javascript") || owner.is === "tuple") return library(name);
  if (owner.is !== "table" || family !== "rust" || !DERIVED_COPIES.test(name)) return OPAQUE;
  return { is: "function", result: () => instanceOf(owner, owner.typeArguments), parameter: () => OPAQUE };
}

/** What a value of the project's own gives through Rust's `Deref`. */
function derefTarget(evaluator: Evaluator, owner: Value): Value | undefined {
  if (owner.is !== "table" || !owner.instance) return undefined;
  const method = findIn({ evaluator, name: "deref", want: AS_CALLEE, visited: new Set() }, owner);
  const opened = method && evaluator.open(method);
  return opened?.is === "function" ? opened.result() : undefined;
}

function findIn(search: Search, owner: Value): Value | undefined {
  switch (owner.is) {
    case "table":
      return findInTable(search, owner);
    case "module":
      return findInModuleOnce(search, owner);
    case "space":
      return findInSpace(search, owner);
    case "super":
      return findInBases(search, search.evaluator.basesOf(owner.of));
    case "both":
      return findInBases(search, owner.parts);
    case "library":
      search.library ??= owner;
      search.passedLibrary ||= !MARKER_BASES.has(owner.name);
      return undefined;
    default:
      return undefined;
  }
}

function candidatesIn(search: Search, holder: Holder): Candidate[] {
  const { evaluator, name, side } = search;
  const all = evaluator.view.entries(holder.file, holder.table, name).map((row) => ({ holder, row }));
  if (!side) return all;
  const fitting = all.filter((candidate) => !isOfOtherSide(candidate, side));
  search.passedOtherSide ||= fitting.length < all.length;
  return fitting;
}

function pick({ evaluator, want, asker }: Search, candidates: readonly Candidate[]): Value | undefined {
  return candidates.length === 0 ? undefined : choose(evaluator, candidates, want, asker);
}

export function findInTable(search: Search, holder: Holder): Value | undefined {
  const { evaluator, visited } = search;
  const { file, table } = holder;
  const key = `${table} ${file.path}`;
  if (visited.has(key)) return undefined;
  visited.add(key);
  return evaluator.step(undefined, () => {
    evaluator.view.read(file, tableName(file.summary, table));
    const own = pick(search, candidatesIn(search, holder));
    const { values } = search.want;
    if (
      own?.is === "symbol" &&
      values &&
      table !== TOP_TABLE &&
      isRivalled(evaluator, own, values, () => findInBases(search, evaluator.basesOf(holder)))
    )
      return OPAQUE;
    if (own && own !== UNTYPED && !isPrototype(own)) return own;
    const space = file.summary.spaceOf(table);
    const shared =
      space === undefined || (own && !isPrototype(own))
        ? undefined
        : findInSpace(search, { is: "space", family: file.family, name: space });
    const added = shared ?? pick(search, addedTo(evaluator, holder, search.name));
    if (added || (own && own !== UNTYPED)) return added ?? own;
    // What a file of a shared namespace includes is in that namespace already.
    const bases = allBases(evaluator, holder).filter((base) => space === undefined || base.is !== "module");
    return (file.family === "go" ? findInEmbedded : findInBases)(search, bases) ?? own;
  });
}

/** Breadth first, since in Go the least deeply embedded member wins. */
function findInEmbedded(search: Search, types: readonly Value[]): Value | undefined {
  if (search.embedded) return void search.embedded.push(...types);
  search.embedded = [...types];
  let found: Value | undefined;
  for (const type of search.embedded) found ??= findIn(search, type);
  search.embedded = undefined;
  return found;
}

/** A function that C or C++ declares here and may define elsewhere. */
function isPrototype(value: Value): boolean {
  return value.is === "symbol" && value.file.family === "c" && value.file.summary.is("bodiless", value.symbol);
}

/** The first base to have the name wins, unless a later one overrides that very member. */
function findInBases(search: Search, bases: readonly Value[]): Value | undefined {
  let best: Value | undefined;
  for (const base of bases) {
    const { passedLibrary } = search;
    const found = findIn(search, base);
    if (!best && passedLibrary && found?.is === "symbol" && found.file.family === "python")
      return behindLibrary(found, search.name);
    // A module may itself have imported the name from the one that asks, so the next may still have it.
    if (found && (!best || best === MISSING || overrides(search.evaluator, found, best))) best = found;
    if (best && best !== MISSING && (best.is !== "symbol" || base.is !== "table")) break;
  }
  return best;
}

/** A library's class that comes earlier among Python's bases may have the name too, and likely has a special one. */
function behindLibrary(found: Named, name: string): Value {
  return name.startsWith("__") ? OPAQUE : { ...found, resolution: "inferred" };
}

function overrides(evaluator: Evaluator, later: Value, earlier: Value): boolean {
  return (
    later.is === "symbol" &&
    earlier.is === "symbol" &&
    !!later.holder &&
    !!earlier.holder &&
    derives(evaluator, later.holder, earlier.holder)
  );
}

function findInSpace(search: Search, { family, name: space }: Space): Value | undefined {
  const { evaluator, name } = search;
  const inSpace = (file: GraphFile, table: number): Holder | undefined =>
    file.summary.spaceOf(table) === space ? evaluator.holder(file, table) : undefined;
  const found = pick(search, offered(evaluator, Key.spaceMember(family, space, name), name, inSpace));
  if (found || family === "go" || search.want.use === "call") return found;
  const inner = space ? `${space}.${name}` : name;
  // A Java package's children are not in scope in it, as a namespace's are.
  const isNested = !(search.asker && family === "java") && evaluator.view.exists(Key.spaceOrParent(family, inner));
  return isNested ? { is: "space", family, name: inner } : undefined;
}

export function findInModule(evaluator: Evaluator, module: Module, name: string, want: Want): Value | undefined {
  return (
    module.file &&
    pick(
      { evaluator, name, want, visited: new Set() },
      evaluator.view
        .entries(module.file, EXPORTS_TABLE, name)
        .map((row) => ({ holder: evaluator.holder(module.file!, EXPORTS_TABLE), row })),
    )
  );
}

function findInModuleOnce(search: Search, module: Module): Value | undefined {
  const { evaluator, name, want } = search;
  const { file } = module;
  if (!file || !HAS_EXPORTS.has(file.family)) {
    const found = file && findInTable(search, evaluator.holder(file, TOP_TABLE));
    return found && found !== MISSING ? found : (resolveSubmodule(evaluator.view, module, name) ?? found);
  }
  // `export *` leaves the default out, and CommonJS gives the whole module as the default.
  if (name === "default") return findInModule(evaluator, module, name, want) ?? evaluator.wholeModule(module);
  const found = findInTable(search, evaluator.holder(file, EXPORTS_TABLE));
  if (found) return found;
  const whole = findInModule(evaluator, module, WHOLE_MODULE, AS_VALUE);
  return whole && evaluator.step(undefined, () => memberOf(evaluator, whole, name, want, file.family));
}
