// A type's members wherever they are declared, and the methods that one overrides or implements.
import { Entries, Symbols, Tables, Terms } from "../../syntax/usage/summary.ts";
import { NIL_TERM, Op } from "../../syntax/usage/terms.ts";
import type { GraphFile, Place } from "../file.ts";
import { Key } from "../keys.ts";
import { ancestry } from "./bases.ts";
import type { Evaluator } from "./evaluator.ts";
import { extendsType, targetOf } from "./extensions.ts";
import { childrenOf, entriesOf, tablesNamed, tablesOwnedBy } from "./lookups.ts";
import { memberOf } from "./members.ts";
import { hasSameParameters } from "./overloads.ts";
import { AS_CALLEE, type Holder, instanceOf, same, type Value } from "./values.ts";

/** The symbols that a table itself declares under a name. */
export function declared({ file, table }: Holder, name: string): Place[] {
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

/** An instance of the type that a symbol declares. */
export function typeAt({ file, symbol }: Place): Holder | undefined {
  const [table] = symbol < 0 ? [] : tablesOwnedBy(file.summary, symbol);
  return table === undefined ? undefined : instanceOf({ file, table }, []);
}

/** The table that declares a member, and the name that it has there. */
export function homeOf({ file, symbol }: Place): { holder: Holder; name: string } | undefined {
  const { summary } = file;
  const row = entriesOf(summary, symbol).find((entry) => summary.get(Entries.table, entry) > 1);
  if (row === undefined) return undefined;
  const holder = instanceOf({ file, table: summary.get(Entries.table, row) }, []);
  return { holder, name: summary.getString(Entries.name, row) };
}

/** The type that a table's members belong to: itself, or the one that it adds them to. */
export function typeOf(evaluator: Evaluator, holder: Holder): Holder | undefined {
  if (holder.file.summary.get(Tables.target, holder.table) === NIL_TERM) return holder;
  const target = targetOf(evaluator, holder.file, holder.table);
  return target.is === "table" ? instanceOf(target, []) : undefined;
}

/** The symbols directly inside one, then those that `impl` blocks, receivers and prototypes give it. */
export function membersOf(evaluator: Evaluator, owner: Place): Place[] {
  const { file, symbol } = owner;
  const members = childrenOf(file.summary, symbol).map((child) => ({ file, symbol: child }));
  const type = typeAt(owner);
  if (!type) return members;
  const name = file.summary.getString(Symbols.name, symbol);
  const extensions = evaluator.view
    .offering(Key.extension(file.family, name))
    .flatMap((other) => tablesNamed(other.summary, name).map((table) => instanceOf({ file: other, table }, [])));
  const parts = [type, ...extensions.filter((part) => extendsType(evaluator, part.file, part.table, type))];
  const added = parts.flatMap((part) =>
    namesIn(part)
      .flatMap((member) => declared(part, member))
      .sort((a, b) => a.symbol - b.symbol),
  );
  return [
    ...members,
    ...added.filter((place) => place.file !== file || file.summary.get(Symbols.parent, place.symbol) !== symbol + 1),
  ];
}

/** A table and all that it inherits from, the nearest first. With `ownOnly`, not by what other files add. */
export function lineage(evaluator: Evaluator, holder: Holder, ownOnly = false): Holder[] {
  evaluator.nextSite();
  return ancestry(evaluator, holder, ownOnly ? (of) => evaluator.basesOf(of) : undefined).tables;
}

/** The methods of its name in the given tables that a method can stand in for. */
export function overriddenIn(evaluator: Evaluator, method: Place, tables: readonly Holder[]): Place[] {
  const { file, symbol } = method;
  const name = file.summary.getString(Symbols.name, symbol);
  const others = tables
    .flatMap((base) => declared(base, name))
    .filter((place) => place.file !== file || place.symbol !== symbol);
  return file.conventions.overloads ? others.filter((other) => hasSameParameters(evaluator, method, other)) : others;
}

/** Whether a call of a name on a type comes to the given symbol. */
export function leadsTo(evaluator: Evaluator, type: Holder, name: string, { file, symbol }: Place): boolean {
  evaluator.nextSite();
  const found = memberOf(evaluator, type, name, AS_CALLEE, file);
  return found.is === "symbol" && found.file === file && found.symbol === symbol;
}

/** The interfaces that declare a name, where a type implements every one whose methods it has. */
export function interfacesWith(evaluator: Evaluator, name: string): Holder[] {
  return evaluator.view
    .declaring(name)
    .filter(({ conventions }) => conventions.isStructural)
    .flatMap((file) => file.symbolsWith(Symbols.name, name).flatMap((symbol) => homeOf({ file, symbol })?.holder ?? []))
    .filter(isInterface);
}

/** The types that have an interface's methods, by name and number of parameters. An empty one is met by all, so lists none. */
export function structuralImplementers(evaluator: Evaluator, required: Place, files: Iterable<GraphFile>): Place[] {
  const holder = typeAt(required);
  const [name] = holder && isInterface(holder) ? lineage(evaluator, holder, true).flatMap(namesIn) : [];
  if (!holder || name === undefined) return [];
  const implementers = [...files].flatMap(tablesOf).filter((type) => {
    if (type.file.summary.ownerOf(type.table) < 0 || isInterface(type)) return false;
    evaluator.nextSite();
    // An embedded library type might have any method, which alone is no evidence.
    return (
      memberOf(evaluator, type, name, AS_CALLEE, type.file).is === "symbol" && hasAllMethods(evaluator, type, holder)
    );
  });
  return implementers.map(({ file, table }) => ({ file, symbol: file.summary.ownerOf(table) }));
}

function tablesOf(file: GraphFile): Holder[] {
  return Array.from({ length: file.summary.count(Tables.symbol) }, (_, table) => instanceOf({ file, table }, []));
}

function isInterface({ file: { summary }, table }: Holder): boolean {
  const symbol = summary.ownerOf(table);
  return symbol >= 0 && summary.kindOf(symbol) === "interface";
}

export function hasAllMethods(evaluator: Evaluator, type: Value, required: Holder): boolean {
  return (
    !same(type, required) &&
    lineage(evaluator, required, true).every((holder) => {
      const { summary } = holder.file;
      return namesIn(holder).every((name) => {
        evaluator.nextSite();
        const [wanted] = declared(holder, name);
        const found = memberOf(evaluator, type, name, AS_CALLEE, holder.file);
        if (found.is !== "symbol") return found.is === "library";
        return (
          !wanted || found.file.summary.get(Symbols.most, found.symbol) === summary.get(Symbols.most, wanted.symbol)
        );
      });
    })
  );
}

/** The field that uses of one lead to: that of a base, where a class only sets it again. */
export function fieldMeant(evaluator: Evaluator, field: Place): Place {
  const home = field.file.conventions.fieldsAreShared ? homeOf(field) : undefined;
  const found = home && memberOf(evaluator, home.holder, home.name, { use: "value", stored: true }, field.file);
  return found?.is === "symbol" && found.file.summary.kindOf(found.symbol) === "field" ? found : field;
}
