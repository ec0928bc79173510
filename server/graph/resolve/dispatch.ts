// A type's methods wherever they are declared, and the methods that one overrides or implements.
import { Entries, Symbols, Tables, Terms } from "../../syntax/usage/summary.ts";
import { NIL_TERM, Op } from "../../syntax/usage/terms.ts";
import { HAS_OVERLOADS } from "../families.ts";
import type { GraphFile, Place } from "../file.ts";
import { Key } from "../keys.ts";
import { allBases } from "./bases.ts";
import type { Evaluator } from "./evaluator.ts";
import { extendsType } from "./extensions.ts";
import { memberOf } from "./members.ts";
import { hasSameParameters } from "./overloads.ts";
import { AS_CALLEE, type Holder, instanceOf, same, type Value } from "./values.ts";

/** The symbols that a table itself declares under a name. */
function declared({ file, table }: Holder, name: string): Place[] {
  const { summary } = file;
  const terms = summary.entriesNamed(table, name).map((row) => summary.get(Entries.term, row));
  return terms
    .filter((term) => summary.get(Terms.op, term) === Op.symbol)
    .map((term) => ({ file, symbol: summary.get(Terms.a, term) }));
}

function namesIn({ file: { summary }, table }: Holder): string[] {
  const [first, end] = [summary.firstEntry(table, 0), summary.firstEntry(table + 1, 0)];
  return [...new Set(Array.from({ length: end - first }, (_, at) => summary.getString(Entries.name, first + at)))];
}

/** The symbols directly inside one, then those that `impl` blocks, receivers and prototypes give it. */
export function membersOf(evaluator: Evaluator, owner: Place): Place[] {
  const { file, symbol } = owner;
  const all = Array.from({ length: file.summary.count(Symbols.parent) }, (_, index) => ({ file, symbol: index }));
  const members = all.filter((place) => file.summary.get(Symbols.parent, place.symbol) === symbol + 1);
  const type = tablesOf(file).find(({ table }) => file.summary.ownerOf(table) === symbol);
  if (!type) return members;
  const extending = evaluator.view.offering(Key.extension(file.family, file.summary.getString(Symbols.name, symbol)));
  const parts = [
    type,
    ...extending.flatMap(tablesOf).filter((part) => extendsType(evaluator, part.file, part.table, type)),
  ];
  const added = parts.flatMap((part) =>
    namesIn(part)
      .flatMap((name) => declared(part, name))
      .sort((a, b) => a.symbol - b.symbol),
  );
  return [
    ...members,
    ...added.filter((place) => place.file !== file || file.summary.get(Symbols.parent, place.symbol) !== symbol + 1),
  ];
}

function tablesOf(file: GraphFile): Holder[] {
  return Array.from({ length: file.summary.count(Tables.symbol) }, (_, table) => instanceOf({ file, table }, []));
}

function holderOfMethod({ file, symbol }: Place, name: string): Holder | undefined {
  return tablesOf(file).find((holder) => declared(holder, name).some((place) => place.symbol === symbol));
}

/** A table and all that it inherits from, the nearest first. */
function lineage(evaluator: Evaluator, holder: Holder, basesOf: (holder: Holder) => readonly Value[]): Holder[] {
  const reached = [holder];
  for (const next of reached) {
    evaluator.nextSite();
    for (const base of basesOf(next))
      if (base.is === "table" && !reached.some((seen) => same(seen, base))) reached.push(base);
  }
  return reached;
}

export function overridden(evaluator: Evaluator, method: Place): Place[] {
  const { file, symbol } = method;
  const name = file.summary.getString(Symbols.name, symbol);
  const holder = holderOfMethod(method, name);
  if (!holder || holder.table <= 1) return [];
  if (file.family === "go") return goInterfaceMethods(evaluator, method, name, holder);
  // A Rust method implements the trait of its own block only; the type's other traits may reuse the name.
  const basesOf = (of: Holder): readonly Value[] =>
    file.family === "rust" ? evaluator.basesOf(of) : allBases(evaluator, of);
  const inherited = lineage(evaluator, holder, basesOf)
    .slice(1)
    .flatMap((base) => declared(base, name));
  const others = inherited.filter((place) => place.file !== file || place.symbol !== symbol);
  return HAS_OVERLOADS.has(file.summary.language)
    ? others.filter((other) => hasSameParameters(evaluator, method, other))
    : others;
}

/** In Go a type implements every interface whose methods it has. */
function goInterfaceMethods(evaluator: Evaluator, method: Place, name: string, holder: Holder): Place[] {
  const target = method.file.summary.get(Tables.target, holder.table);
  const type = target === NIL_TERM ? holder : evaluator.contents(evaluator.frameOf(method.file), target);
  const candidates = evaluator.view
    .declaring(name)
    .filter(({ family }) => family === "go")
    .flatMap((file) => interfacesIn(file));
  return candidates.flatMap((candidate) => {
    const methods = same(candidate, type) ? [] : declared(candidate, name);
    return methods.length > 0 && hasAllMethods(evaluator, type, candidate) ? methods : [];
  });
}

/** The Go types that have an interface's methods, by name and number of parameters. An empty one is met by all, so lists none. */
export function goImplementers(evaluator: Evaluator, required: Place, files: Iterable<GraphFile>): Place[] {
  const holder = interfacesIn(required.file).find(({ file, table }) => file.summary.ownerOf(table) === required.symbol);
  const [name] = holder ? lineage(evaluator, holder, (of) => evaluator.basesOf(of)).flatMap(namesIn) : [];
  if (!holder || name === undefined) return [];
  const implementers = [...files].flatMap(tablesOf).filter((type) => {
    if (type.file.summary.ownerOf(type.table) < 0 || isInterface(type)) return false;
    evaluator.nextSite();
    // An embedded library type might have any method, which alone is no evidence.
    return memberOf(evaluator, type, name, AS_CALLEE, "go").is === "symbol" && hasAllMethods(evaluator, type, holder);
  });
  return implementers.map(({ file, table }) => ({ file, symbol: file.summary.ownerOf(table) }));
}

function interfacesIn(file: GraphFile): Holder[] {
  return tablesOf(file).filter(isInterface);
}

function isInterface({ file: { summary }, table }: Holder): boolean {
  const symbol = summary.ownerOf(table);
  return symbol >= 0 && summary.kindOf(symbol) === "interface";
}

function hasAllMethods(evaluator: Evaluator, type: Value, required: Holder): boolean {
  return lineage(evaluator, required, (of) => evaluator.basesOf(of)).every((holder) => {
    const { summary } = holder.file;
    for (const name of namesIn(holder)) {
      evaluator.nextSite();
      const [wanted] = declared(holder, name);
      const found = memberOf(evaluator, type, name, AS_CALLEE, "go");
      const fits =
        found.is === "symbol" &&
        (!wanted || found.file.summary.get(Symbols.most, found.symbol) === summary.get(Symbols.most, wanted.symbol));
      if (!fits && found.is !== "library") return false;
    }
    return true;
  });
}
