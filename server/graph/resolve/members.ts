// Finding a name in a value: among its own members, those that other files add to it, and those that it inherits.

import { Tables } from "../../syntax/usage/summary.ts";
import { EXPORTS_TABLE, NIL_TERM, TOP_TABLE, WHOLE_MODULE } from "../../syntax/usage/terms.ts";
import { words } from "../../syntax/words.ts";
import { tableName } from "../changes.ts";
import { conventionsOf } from "../conventions.ts";
import type { GraphFile } from "../file.ts";
import { Key } from "../keys.ts";
import { allBases, derives, likelyBases } from "./bases.ts";
import { type Candidate, choose, isOfOtherSide } from "./choose.ts";
import { dereferenced, memberOfLibrary } from "./collections.ts";
import type { Evaluator } from "./evaluator.ts";
import { addedTo, offered } from "./extensions.ts";
import { foreignMember } from "./foreign.ts";
import { includedSources, isDefinedFunction, isMacro, isPrototype } from "./linkage.ts";
import { resolveSubmodule } from "./modules/resolve-module.ts";
import { isRivalled, takesAsMany } from "./overloads.ts";
import { type Search, searchFor } from "./search.ts";
import {
  AS_CALLEE,
  AS_VALUE,
  eitherOf,
  type Holder,
  inferred,
  instanceOf,
  isUnknown,
  library,
  MISSING,
  type Module,
  type Named,
  NOTHING,
  OPAQUE,
  type Space,
  symbolAt,
  UNBOUND,
  UNTYPED,
  type Value,
  type Want,
} from "./values.ts";

/** Rust's methods that every type may derive, and that give the same type. */
const DERIVED_COPIES = /^(?:clone|to_owned|default)$/;

/** Python's bases that bring no methods. */
const MARKER_BASES = words("object ABC Generic Protocol");

export function memberOf(evaluator: Evaluator, object: Value, name: string, want: Want, asker: GraphFile): Value {
  const owner = dereferenced(evaluator.open(object), asker, name);
  if (isUnknown(owner)) return owner === UNBOUND ? library(name) : owner === NOTHING ? UNTYPED : owner;
  if (owner.is === "either") return memberOfEither(evaluator, owner.parts, name, want, asker);
  if (owner.is === "tuple" && /^\d+$/.test(name)) return owner.parts[Number(name)] ?? OPAQUE;
  if (owner.is === "library")
    return (
      (owner.package ? undefined : foreignMember(evaluator, owner.name, name, want, asker)) ??
      memberOfLibrary(owner, name, asker)
    );
  const isClass = owner.is === "table" && !owner.instance && isClassTable(owner);
  const isInstance = owner.is === "table" && owner.instance;
  const side = !asker.conventions.hasSides ? undefined : isClass ? "class" : isInstance ? "instance" : undefined;
  const search = searchFor(evaluator, name, want, undefined, side);
  let found = findIn(search, owner);
  // The side is not always known, as of `this` in a static block.
  if (!found && search.passedOtherSide && !search.library) found = findIn(searchFor(evaluator, name, want), owner);
  if (!found && mayBeMiscounted(search, asker))
    return search.library ? OPAQUE : memberOf(evaluator, object, name, AS_CALLEE, asker);
  if (!found) return absent(search, owner, asker);
  if (found.is !== "symbol") return isInstance && isDescriptor(evaluator, found) ? OPAQUE : found;
  // A class that is read from an object may be another in a subclass.
  const isNamed = object.is === "symbol" && object.resolution === "static";
  const isTyped = owner.is === "super" || owner.is === "both" || isInstance || (isClass && !isNamed);
  const resolution = found.resolution === "static" && isTyped ? "typed" : found.resolution;
  const direct = (isClass && isNamed) || owner.is === "super";
  return symbolAt(found.file, found.symbol, found.holder, resolution, direct);
}

/** Reading a field that holds a descriptor gives whatever that returns. */
function isDescriptor(evaluator: Evaluator, held: Value): boolean {
  const name = held.is === "table" && held.instance ? held.file.conventions.descriptorMethod : undefined;
  return name !== undefined && findIn(searchFor(evaluator, name, AS_CALLEE), held) !== undefined;
}

/** Where blocks, spreads and further lists count as arguments, a function that nothing else rivals is meant after all. */
export function mayBeMiscounted({ passedOverload }: Search, asker: GraphFile): boolean {
  return passedOverload && !asker.conventions.exactArguments;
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
  asker: GraphFile,
): Value {
  const mayHave = (part: Value): boolean =>
    part.is === "library" ? part.name !== "" : findIn(searchFor(evaluator, name, want), part) !== undefined;
  const having = parts.filter(mayHave);
  return eitherOf((having.length > 0 ? having : parts).map((part) => memberOf(evaluator, part, name, want, asker)));
}

function absent({ evaluator, name, want, library: base }: Search, owner: Value, asker: GraphFile): Value {
  const { dereferences, hasSides } = asker.conventions;
  if (owner.is === "space") {
    const isOurs = evaluator.view.exists(Key.space(owner.family, owner.name)) && owner.name !== "";
    return isOurs ? MISSING : library(name, [], owner.name || name);
  }
  const target = dereferences && name !== "deref" && !DERIVED_COPIES.test(name) && derefTarget(evaluator, owner);
  if (target) return evaluator.step(OPAQUE, () => memberOf(evaluator, target, name, want, asker));
  const added =
    owner.is === "module"
      ? undefined
      : foreignMember(evaluator, base?.is === "library" ? base.name : undefined, name, want, asker);
  if (added) return added;
  if (base?.is === "library") return memberOfLibrary(base, name, asker);
  if (owner.is === "module") return MISSING;
  if ((owner.is === "function" && hasSides) || owner.is === "tuple") return library(name);
  if (owner.is !== "table" || !dereferences || !DERIVED_COPIES.test(name)) return OPAQUE;
  return { is: "function", result: () => instanceOf(owner, owner.typeArguments), parameter: () => OPAQUE };
}

/** What a value of the project's own gives through Rust's `Deref`. */
function derefTarget(evaluator: Evaluator, owner: Value): Value | undefined {
  if (owner.is !== "table" || !owner.instance) return undefined;
  const method = findIn(searchFor(evaluator, "deref", AS_CALLEE), owner);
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

function pick(search: Search, candidates: readonly Candidate[]): Value | undefined {
  if (candidates.length === 0) return undefined;
  const chosen = choose(search.evaluator, candidates, search.want, search.asker);
  if (!chosen && search.want.values) search.passedOverload = true;
  return chosen;
}

export function findInTable(search: Search, holder: Holder): Value | undefined {
  const { evaluator, visited } = search;
  const { file, table } = holder;
  const key = evaluator.holder(file, table);
  if (visited.has(key)) return undefined;
  visited.add(key);
  return evaluator.step(undefined, () => {
    evaluator.view.read(file, tableName(file.summary, table));
    const written = pick(search, candidatesIn(search, holder));
    const own = table === TOP_TABLE && file.conventions.hasPrototypes ? inUnit(search, holder, written) : written;
    const { values } = search.want;
    if (
      own?.is === "symbol" &&
      values &&
      table !== TOP_TABLE &&
      isRivalled(evaluator, own, values, () => findInBases(search, evaluator.basesOf(holder)))
    )
      return OPAQUE;
    if (own?.is === "library" && maySetProperty(search, holder)) return OPAQUE;
    if (own && own !== UNTYPED && !isPrototype(own)) return inheritedField(search, own) ?? own;
    const space = file.summary.spaceOf(table);
    const shared =
      space === undefined || (own && !isPrototype(own))
        ? undefined
        : findInSpace(search, { is: "space", family: file.family, name: space });
    const added = shared ?? pick(search, addedTo(evaluator, holder, search.name));
    if (added && own?.is === "symbol" && added.is === "symbol" && values && !takesAsMany(own, added)) return own;
    if (added || (own && own !== UNTYPED)) return added ?? own;
    return findInherited(search, holder) ?? own;
  });
}

/** What a C file has of a name, with the sources that it includes. */
function inUnit(search: Search, top: Holder, own: Value | undefined): Value | undefined {
  if (own?.is === "symbol" && isMacro(own)) {
    // Where a function has the name too, the macro stands in for it in some builds.
    const shared = findInSpace(search, { is: "space", family: top.file.family, name: "" });
    return isDefinedFunction(shared) ? OPAQUE : own;
  }
  if (own && !isPrototype(own)) return own;
  const included = includedSources(search.evaluator, top).flatMap((source) => candidatesIn(search, source));
  const found = pick(search, included);
  return found && !isPrototype(found) ? found : own;
}

function findInherited(search: Search, holder: Holder): Value | undefined {
  const { evaluator, name } = search;
  const { summary, conventions } = holder.file;
  const space = summary.spaceOf(holder.table);
  const likely = space === undefined ? findInBases(search, likelyBases(evaluator, holder, name)) : undefined;
  if (likely && likely !== MISSING) return likely;
  // What a file of a shared namespace includes is in that namespace already.
  const bases = allBases(evaluator, holder).filter((base) => space === undefined || base.is !== "module");
  if (conventions.isStructural) return findInEmbedded(search, bases);
  if (!conventions.importsOwnMembers || isType(holder)) return findInBases(search, bases) ?? likely;
  const types = bases.filter((base) => base.is === "table" && isType(base)) as Holder[];
  const modules = bases.filter((base) => !types.includes(base as Holder));
  return (
    pick(
      search,
      types.flatMap((type) => candidatesIn(search, type)),
    ) ??
    findInBases(search, modules) ??
    likely
  );
}

function isType({ file: { summary }, table }: Holder): boolean {
  const owner = summary.ownerOf(table);
  return owner < 0 ? summary.get(Tables.target, table) !== NIL_TERM : summary.kindOf(owner) !== "module";
}

/** What a class assigns to a property of its base need not be what that property gives. */
function maySetProperty({ evaluator, name }: Search, holder: Holder): boolean {
  if (!holder.file.conventions.descriptorMethod || !isClassTable(holder)) return false;
  return findInBases(searchFor(evaluator, name, AS_VALUE), evaluator.basesOf(holder))?.is === "symbol";
}

/** The field of a base that a class only sets again. */
function inheritedField(search: Search, own: Value): Value | undefined {
  const isField = (value: Value | undefined): value is Named =>
    value?.is === "symbol" && value.file.summary.kindOf(value.symbol) === "field";
  if (!search.want.stored || !isField(own) || !own.holder || !own.file.conventions.fieldsAreShared) return undefined;
  const inherited = findInBases(search, search.evaluator.basesOf(own.holder));
  return isField(inherited) ? inherited : undefined;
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

/** The first base to have the name wins, unless a later one overrides that very member. */
export function findInBases(search: Search, bases: readonly Value[]): Value | undefined {
  let best: Value | undefined;
  for (const base of bases) {
    const { passedLibrary } = search;
    const found = findIn(search, base);
    if (!best && passedLibrary && found?.is === "symbol" && found.file.conventions.basesAreOrdered)
      return behindLibrary(found, search.name);
    // A module may itself have imported the name from the one that asks, so the next may still have it.
    if (found && (!best || best === MISSING || overrides(search.evaluator, found, best))) best = found;
    if (best && best !== MISSING && (best.is !== "symbol" || base.is !== "table")) break;
  }
  return best;
}

/** A library's class that comes earlier among Python's bases may have the name too, and likely has a special one. */
function behindLibrary(found: Named, name: string): Value {
  return name.startsWith("__") ? OPAQUE : inferred(found);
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
  const { innerSpaces } = conventionsOf(family);
  if (found || innerSpaces === "none" || search.want.use === "call") return found;
  const inner = space ? `${space}.${name}` : name;
  // A Java package's children are not in scope in it, as a namespace's are.
  const isNested =
    !(search.asker && innerSpaces === "qualified") && evaluator.view.exists(Key.spaceOrParent(family, inner));
  return isNested ? { is: "space", family, name: inner } : undefined;
}

export function findInModule(evaluator: Evaluator, module: Module, name: string, want: Want): Value | undefined {
  return (
    module.file &&
    pick(
      searchFor(evaluator, name, want),
      evaluator.view
        .entries(module.file, EXPORTS_TABLE, name)
        .map((row) => ({ holder: evaluator.holder(module.file!, EXPORTS_TABLE), row })),
    )
  );
}

function findInModuleOnce(search: Search, module: Module): Value | undefined {
  const { evaluator, name, want } = search;
  const { file } = module;
  if (!file?.conventions.hasExports) {
    const found = file && findInTable(search, evaluator.holder(file, TOP_TABLE));
    return found && found !== MISSING ? found : (resolveSubmodule(evaluator.view, module, name) ?? found);
  }
  // `export *` leaves the default out, and CommonJS gives the whole module as the default.
  if (name === "default") return findInModule(evaluator, module, name, want) ?? evaluator.wholeModule(module);
  const found = findInTable(search, evaluator.holder(file, EXPORTS_TABLE));
  if (found) return found;
  const whole = findInModule(evaluator, module, WHOLE_MODULE, AS_VALUE);
  return whole && evaluator.step(undefined, () => memberOf(evaluator, whole, name, want, file));
}
