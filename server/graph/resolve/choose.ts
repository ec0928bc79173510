// Which of several things with one name is meant.
import { Entries, EntryFlag, Symbols, Terms } from "../../syntax/usage/summary.ts";
import { isCallableKind, isTypeKind } from "../../syntax/usage/symbols.ts";
import { Op, TOP_TABLE } from "../../syntax/usage/terms.ts";
import type { GraphFile } from "../file.ts";
import { baseOf, nearestTo, stemOf } from "../paths.ts";
import type { Evaluator } from "./evaluator.ts";
import { isMacro, isPrototype } from "./linkage.ts";
import { chooseOverload } from "./overloads.ts";
import {
  eitherOf,
  type Holder,
  inferred,
  MISSING,
  type Named,
  OPAQUE,
  symbolAt,
  type Value,
  type Want,
} from "./values.ts";

export interface Candidate {
  readonly holder: Holder;
  /** Among the entries of the holder's file. */
  readonly row: number;
}

export type Side = "class" | "instance";

type Sort = "callable" | "class" | "type" | "namespace" | "variable" | "alias" | "field";

/** What each use prefers, the best first. What is left out cannot be meant. */
const PREFERENCES = {
  type: ["class", "type", "namespace", "alias"],
  typeOrValue: ["class", "type", "namespace", "alias", "variable", "callable", "field"],
  any: ["callable", "class", "variable", "alias", "field", "namespace", "type"],
  method: ["callable", "class", "alias", "type"],
  methodOrObject: ["callable", "class", "alias", "type", "field", "variable"],
  field: ["field", "variable", "class", "alias", "namespace", "type", "callable"],
} as const satisfies Record<string, readonly Sort[]>;

function preferences({ use }: Want, { conventions }: GraphFile): readonly Sort[] {
  if (use === "type") return conventions.typesAreValues ? PREFERENCES.typeOrValue : PREFERENCES.type;
  if (!conventions.fieldsAreApart) return PREFERENCES.any;
  if (use !== "call") return PREFERENCES.field;
  return conventions.callOperator ? PREFERENCES.methodOrObject : PREFERENCES.method;
}

/** The symbol that an entry declares, or -1. */
function symbolOf(
  {
    holder: {
      file: { summary },
    },
    row,
  }: Candidate,
  op: Op = Op.symbol,
): number {
  const term = summary.get(Entries.term, row);
  return summary.get(Terms.op, term) === op ? summary.get(Terms.a, term) : -1;
}

/** Whether a class declares this method for itself where one of its instances is asked, or the other way round. */
export function isOfOtherSide(candidate: Candidate, side: Side): boolean {
  const { file, table } = candidate.holder;
  const { summary } = file;
  const symbol = symbolOf(candidate);
  if (symbol < 0 || summary.kindOf(symbol) !== "method") return false;
  if (summary.is("static", symbol)) return side === "instance";
  return side === "class" && summary.get(Symbols.parent, symbol) - 1 === summary.ownerOf(table);
}

function sortOf(candidate: Candidate): Sort {
  const { summary, conventions } = candidate.holder.file;
  const symbol = symbolOf(candidate);
  if (symbol < 0) {
    const flags = summary.get(Entries.flags, candidate.row);
    return flags & EntryFlag.alias ? "alias" : flags & EntryFlag.type ? "namespace" : "field";
  }
  const kind = summary.kindOf(symbol);
  if (isCallableKind(kind)) return "callable";
  if (conventions.typeKindsAreOne && isTypeKind(kind)) return "type";
  if (kind === "class" || kind === "struct" || kind === "enum") return "class";
  return kind === "module" || kind === "namespace" ? "namespace" : isTypeKind(kind) ? "type" : "variable";
}

/** Undefined if none can be meant, so that the search goes on. */
export function choose(
  evaluator: Evaluator,
  candidates: readonly Candidate[],
  want: Want,
  asker: GraphFile | undefined,
): Value | undefined {
  if (candidates.length === 1 && !want.values) return alone(evaluator, candidates[0]!, want);
  const sorts = candidates.map(sortOf);
  const best = preferences(want, candidates[0]!.holder.file).find((sort) => sorts.includes(sort));
  if (!best) return undefined;
  const chosen = candidates.filter((_, at) => sorts[at] === best);
  const versions = candidates.length > 1 && versionsAmong(candidates, sorts, best);
  if (versions) return anyVersion(evaluator, versions, best, want);
  const stored =
    want.stored && best === "field" ? chosen.flatMap((candidate) => named(candidate, Op.stored) ?? []) : [];
  if (stored.length > 0) return breakTie(evaluator, stored, false, asker);
  if (symbolOf(chosen[0]!) < 0) return firstFound(evaluator, chosen, want);
  let symbols: readonly Named[] = chosen.flatMap((candidate) => named(candidate) ?? []);
  const overloaded = best === "callable" && symbols[0]!.file.conventions.overloads !== undefined;
  if (overloaded && want.values) symbols = chooseOverload(evaluator, symbols, want);
  if (symbols.length <= 1) return symbols[0];
  return breakTie(evaluator, symbols, overloaded, asker);
}

/** Most names have one meaning, and this is much quicker for those. */
function alone(evaluator: Evaluator, candidate: Candidate, want: Want): Value | undefined {
  const sort = sortOf(candidate);
  if (!preferences(want, candidate.holder.file).includes(sort)) return undefined;
  return (want.stored && sort === "field" && named(candidate, Op.stored)) || meaningOf(evaluator, candidate, want);
}

function named(candidate: Candidate, op: Op = Op.symbol): Named | undefined {
  const { holder } = candidate;
  const symbol = symbolOf(candidate, op);
  return symbol < 0 ? undefined : symbolAt(holder.file, symbol, holder);
}

function meaningOf(evaluator: Evaluator, candidate: Candidate, want: Want): Value {
  const { holder, row } = candidate;
  const { file } = holder;
  return (
    named(candidate) ?? evaluator.evaluate(evaluator.frameOf(file, holder), file.summary.get(Entries.term, row), want)
  );
}

/** The definitions and imports of a name in one table, if there are several and only a condition picks one. */
function versionsAmong(candidates: readonly Candidate[], sorts: readonly Sort[], best: Sort): Candidate[] | undefined {
  const { file, table } = candidates[0]!.holder;
  const when = file.conventions.versions;
  if (!when || best === "field" || (best === "variable" && when === "running")) return undefined;
  const rivalsImports = best === "callable" || best === "class";
  const isAlias = (candidate: Candidate, at: number): boolean =>
    sorts[at] === "alias" || (sorts[at] === "field" && when === "running" && renames(candidate));
  const versions = candidates.filter((each, at) => sorts[at] === best || (rivalsImports && isAlias(each, at)));
  const isOneTable = versions.every(({ holder }) => holder.file === file && holder.table === table);
  return versions.length > 1 && isOneTable ? versions : undefined;
}

/** As `sleep = time.sleep` does, and `load = cached(load)` does not. */
function renames({ holder, row }: Candidate): boolean {
  const { summary } = holder.file;
  return holder.table === TOP_TABLE && summary.get(Terms.op, summary.get(Entries.term, row)) === Op.member;
}

function anyVersion(evaluator: Evaluator, versions: readonly Candidate[], best: Sort, want: Want): Value {
  // Beside a Rust function, an import of its name is likelier a module or a macro than another version.
  const needsSymbol = best === "callable" && versions[0]!.holder.file.conventions.versions === "building";
  const values = versions
    .map((version) => meaningOf(evaluator, version, want))
    .filter((value) => (needsSymbol ? value.is === "symbol" : value !== MISSING));
  return values.length > 0 ? eitherOf(values) : MISSING;
}

/** Of imports that stand in for each other, the first that leads anywhere. */
function firstFound(evaluator: Evaluator, candidates: readonly Candidate[], want: Want): Value {
  for (const candidate of candidates) {
    const value = meaningOf(evaluator, candidate, want);
    if (value !== MISSING) return value;
  }
  return MISSING;
}

function narrow(symbols: readonly Named[], keep: (symbol: Named) => boolean): readonly Named[] {
  const kept = symbols.filter(keep);
  return kept.length > 0 ? kept : symbols;
}

function breakTie(
  evaluator: Evaluator,
  all: readonly Named[],
  overloaded: boolean,
  asker: GraphFile | undefined,
): Value {
  const isInherent = ({ file, holder }: Named): boolean => !file.summary.hasBases(holder!.table);
  const { conventions } = all[0]!.file;
  const bodied = conventions.hasPrototypes ? narrow(all, (each) => !isPrototype(each)) : all;
  // Beside a function with a prototype, a macro only renames it or stands in for it.
  const defined = bodied.length < all.length ? narrow(bodied, (each) => !isMacro(each)) : bodied;
  const fitting = narrow(defined, ({ file, symbol, holder }) => file.summary.is("static", symbol) !== holder!.instance);
  const symbols = narrow(conventions.hasTraitBlocks ? narrow(all, isInherent) : fitting, ({ file }) => file === asker);
  const [first] = symbols as [Named];
  if (symbols.length === 1) return first;
  // One name declared twice in a table is two parts of one thing, unless it is overloaded or defined anew.
  if (symbols.every(({ file, holder }) => file === first.file && holder!.table === first.holder!.table))
    return overloaded || symbols.every(isWholeFunction) ? OPAQUE : first;
  const kind = first.file.summary.kindOf(first.symbol);
  if (isTypeKind(kind) && conventions.reopensTypes) return mainPart(symbols);
  if (!asker) return OPAQUE;
  const included = evaluator
    .basesOf(evaluator.holder(asker, TOP_TABLE))
    .flatMap((base) => (base.is === "module" && base.file ? stemOf(base.file.path) : []));
  const reached = narrow(symbols, ({ file }) => included.includes(stemOf(file.path)));
  if (reached.length === 1) return reached[0]!;
  const nearest = nearestTo(asker.path, reached, ({ file }) => file.path);
  return nearest ? inferred(nearest) : OPAQUE;
}

/** In other languages, functions of one name may be the clauses or methods of one. */
function isWholeFunction({ file: { conventions, summary }, symbol }: Named): boolean {
  const isDefinition = isCallableKind(summary.kindOf(symbol)) && !summary.is("bodiless", symbol);
  return isDefinition && conventions.redefinesFunctions === true;
}

/** Of a class that many files reopen, the part in the file that is named after it. */
function mainPart(parts: readonly Named[]): Named {
  const isNamesake = ({ file, symbol }: Named): boolean =>
    baseOf(stemOf(file.path)).replaceAll("_", "").toLowerCase() ===
    file.summary.getString(Symbols.name, symbol).toLowerCase();
  return parts.find(isNamesake) ?? parts[0]!;
}
