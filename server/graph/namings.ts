// What one file's summary and links say of a name: the evidence by which its occurrences in the text are told apart.
import { Entries, Locals, SITE_KINDS, Sites, type Summary, Symbols, Terms } from "../syntax/usage/summary.ts";
import { Op } from "../syntax/usage/terms.ts";
import { words } from "../syntax/words.ts";
import { tableName } from "./changes.ts";
import { targetOf } from "./edges.ts";
import { type GraphFile, type Links, OUTCOME_MASK, Outcome, type Place } from "./file.ts";
import type { EdgeKind } from "./model.ts";
import { drivesThroughPort } from "./ports.ts";
import { allBases, ancestry } from "./resolve/bases.ts";
import { pointees } from "./resolve/collections.ts";
import type { Evaluator } from "./resolve/evaluator.ts";
import { isMacro } from "./resolve/linkage.ts";
import { type Holder, instanceOf, isUnknown, same, UNBOUND, type Value } from "./resolve/values.ts";

/** What a site that spells the name leads to. A symbol `isRenamed` if it has another name, as what a field holds has. */
export type Meaning =
  | {
      readonly is: "symbol";
      readonly id: string;
      readonly isGuess: boolean;
      readonly isSignature: boolean;
      readonly isMacro: boolean;
      readonly isRenamed: boolean;
    }
  /** `owner` is the library's type, package or object that has it as a member, and `package` what was imported. */
  | {
      readonly is: "library";
      readonly owner: string | undefined;
      readonly package: string | undefined;
      readonly isInstance?: boolean;
      /** The project's types whose members the owner may pass on, as a smart pointer does. */
      readonly mayPointTo?: readonly string[];
    }
  /** `other` is a module or a value that is no symbol. `inherited` may be a member of a library's base class. */
  | { readonly is: "other" | "inherited" | "missing" | "unknown" };

export interface Naming {
  readonly line: number;
  readonly kind: EdgeKind;
  readonly isWrite: boolean;
  /** Written after a receiver or a qualifier. */
  readonly isMember: boolean;
  /** How the type of a member's object is known. It is `made` if a class is called or named on the spot. */
  readonly receiver: "self" | "super" | "made" | "annotated" | "other" | undefined;
  /** The whole specifier, for an import of a module that has the name in its path. */
  readonly specifier: string | undefined;
  readonly meaning: Meaning;
}

export interface Range {
  readonly line: number;
  readonly endLine: number;
}

export interface Namings {
  readonly sites: readonly Naming[];
  /** From the start of each symbol of that name to its name. */
  readonly declarations: readonly Range[];
  /** Where the bare name is a local or a built-in, and where it is a built-in's member. */
  readonly locals: readonly Range[];
  readonly builtInMembers: readonly Range[];
}

/** Bases that call nothing. */
const MARKER_BASES: ReadonlySet<string> = words("object Object ABC Generic Protocol Serializable Send Sync");

export function namingsIn(evaluator: Evaluator, file: GraphFile, links: Links, name: string): Namings {
  const { summary } = file;
  const isName = (index: number): boolean => summary.stringIs(index, name);
  const meanings = new Map<number, Meaning>();
  const sites: Naming[] = [];
  for (let site = 0; site < links.outcomes.length; site++) {
    const term = writtenTerm(summary, summary.get(Sites.term, site));
    const op = summary.get(Terms.op, term);
    const specifier = op === Op.module ? summary.getString(Terms.a, term) : undefined;
    const isSpelled = op === Op.name || op === Op.member;
    if (isSpelled ? !isName(summary.get(Terms.b, term)) : specifier?.includes(name) === false) continue;
    const target = targetOf(links, site);
    if (!isSpelled && !specifier && !(target && target.symbol >= 0 && nameOf(target) === name)) continue;
    const outcome = links.outcomes[site]! & OUTCOME_MASK;
    if (outcome === Outcome.none && !meanings.has(term)) meanings.set(term, explain(evaluator, file, term));
    const kind: string = SITE_KINDS[summary.get(Sites.kind, site)]!;
    sites.push({
      line: summary.get(Sites.line, site),
      kind: kind === "writes" ? "references" : (kind as EdgeKind),
      isWrite: kind === "writes" || drivesThroughPort(file, site, (at) => targetOf(links, at)),
      isMember: op === Op.member && kind !== "imports",
      receiver: op === Op.member ? receiverKind(summary, summary.get(Terms.a, term)) : undefined,
      specifier,
      meaning: target
        ? {
            is: "symbol",
            id: idOf(target),
            isGuess: outcome === Outcome.inferred,
            isSignature: isSignature(target),
            isMacro: isMacro(target),
            isRenamed: target.symbol >= 0 && nameOf(target) !== name,
          }
        : outcome === Outcome.none
          ? meanings.get(term)!
          : { is: outcome === Outcome.missing ? "missing" : "unknown" },
    });
  }
  const declarations = file.symbolsWith(Symbols.name, name).map((symbol) => ({
    line: summary.get(Symbols.startLine, symbol),
    endLine: summary.get(Symbols.line, symbol),
  }));
  // PHP's variables keep their sign.
  const locals = localsNamed(summary, name, `$${name}`);
  return { sites, declarations, locals, builtInMembers: localsNamed(summary, `.${name}`) };
}

function localsNamed(summary: Summary, name: string, orElse: string = name): Range[] {
  const ranges: Range[] = [];
  for (let row = 0, count = summary.count(Locals.name); row < count; row++) {
    const index = summary.get(Locals.name, row);
    if (summary.stringIs(index, name) || summary.stringIs(index, orElse))
      ranges.push({ line: summary.get(Locals.line, row), endLine: summary.get(Locals.endLine, row) });
  }
  return ranges;
}

const nameOf = ({ file, symbol }: Place): string => file.summary.getString(Symbols.name, symbol);
const idOf = ({ file, symbol }: Place): string => file.idOf(symbol);

function writtenTerm(summary: Summary, term: number): number {
  const op = summary.get(Terms.op, term);
  const wraps = op === Op.call || op === Op.type || op === Op.instance;
  return wraps ? writtenTerm(summary, summary.get(Terms.a, term)) : term;
}

function receiverKind(summary: Summary, term: number): Naming["receiver"] {
  const [op, inner] = [summary.get(Terms.op, term), summary.get(Terms.a, term)];
  if (op === Op.either) return receiverKind(summary, inner);
  if (op === Op.super) return "super";
  if (op === Op.table) return "self";
  if (op === Op.instance) return summary.get(Terms.op, inner) === Op.table ? "self" : "annotated";
  return /^_*[A-Z]\w*[a-z]/.test(summary.writtenName(term)) ? "made" : "other";
}

/** Declared without a body, so that what runs is some other symbol. */
function isSignature({ file: { summary, path }, symbol }: Place): boolean {
  if (symbol < 0) return false;
  const parent = summary.get(Symbols.parent, symbol) - 1;
  const inInterface =
    parent >= 0 &&
    (/^(?:interface|type)$/.test(summary.kindOf(parent)) ||
      /\(.*\bProtocol\b/.test(summary.getString(Symbols.signature, parent)));
  return inInterface || summary.is("bodiless", symbol) || /\.(?:d\.[cm]?ts|pyi)$/.test(path);
}

/** Links keep only that a site leads to no symbol. Whether that proves anything depends on why. */
function explain(evaluator: Evaluator, file: GraphFile, term: number): Meaning {
  const { summary } = file;
  const frame = evaluator.frameOf(file);
  evaluator.nextSite();
  const value = evaluator.evaluate(frame, term);
  if (isUnknown(value)) return { is: value.is === "nil" ? "other" : "unknown" };
  // Only its arguments kept the call from being ours.
  if (value.is === "symbol") return { is: "inherited" };
  if (summary.get(Terms.op, term) !== Op.member)
    return value.is === "library" ? { is: "library", owner: undefined, package: value.package } : { is: "other" };
  const object = summary.get(Terms.a, term);
  const receiver = leastKnown(evaluator.contents(frame, object));
  if (receiver === UNBOUND) {
    // A name that nothing declares may be a library's type, but as a variable it may hold anything.
    const owner = summary.writtenName(object);
    const isVariable = file.conventions.capitalsAreValues && !/[a-z]/.test(owner);
    return /^(?:[A-Z]|(?:std|core|alloc)$)/.test(owner) && !isVariable
      ? { is: "library", owner, package: undefined }
      : { is: "unknown" };
  }
  if (receiver.is === "library") {
    // An instance does not remember the package of its type, but the type's name does.
    const type = evaluator.contents(frame, writtenTerm(summary, object));
    const from = receiver.package ?? (type.is === "library" ? type.package : undefined);
    const mayPointTo = pointees(receiver, file)
      .flatMap((held) => ancestry(evaluator, held).tables)
      .map((held) => tableName(held.file.summary, held.table));
    return {
      is: "library",
      owner: receiver.name,
      package: from,
      isInstance: receiver.package === undefined,
      mayPointTo,
    };
  }
  if (value.is !== "library") return { is: "other" };
  if (receiver.is === "table" || receiver.is === "both") return { is: "inherited" };
  return { is: "library", owner: undefined, package: value.package };
}

/** Of a union, the part that most likely holds something of the project's. */
function leastKnown(value: Value): Value {
  if (value.is !== "either") return value;
  return (
    value.parts.find((part) => part.is === "library" && /^[A-Z]/.test(part.name) && part.name !== "Array") ?? value
  );
}

/** Stands for a base of which nothing is known. */
export const COMPUTED_BASE: string = "?";

/** The names of the bases of a method's class that are not in the workspace, whose code may call the method. */
export function foreignBases(evaluator: Evaluator, { file, symbol }: Place): string[] {
  const { summary } = file;
  const names: string[] = [];
  const reached: Holder[] = [];
  for (let row = 0, count = summary.count(Entries.term); row < count; row++) {
    const [table, term] = [summary.get(Entries.table, row), summary.get(Entries.term, row)];
    if (table > 1 && summary.get(Terms.op, term) === Op.symbol && summary.get(Terms.a, term) === symbol)
      reached.push(instanceOf({ file, table }, []));
  }
  for (const holder of reached) {
    evaluator.nextSite();
    // A Rust method belongs to the trait of its own block only.
    for (const base of file.conventions.hasTraitBlocks ? evaluator.basesOf(holder) : allBases(evaluator, holder)) {
      if (isUnknown(base)) names.push(COMPUTED_BASE);
      if (base.is === "library" && !MARKER_BASES.has(base.name)) names.push(base.name);
      if (base.is === "table" && !reached.some((seen) => same(seen, base))) reached.push(base);
    }
  }
  return names;
}

/** A file's symbols by line, for many look-ups. */
export class Enclosures {
  private readonly file: GraphFile;
  /** Those that can hold code, in order of start. */
  private readonly symbols: number[] = [];

  constructor(file: GraphFile) {
    this.file = file;
    for (let symbol = 0, count = file.summary.count(Symbols.id); symbol < count; symbol++) {
      if (!file.summary.is("data", symbol)) this.symbols.push(symbol);
    }
  }

  /** The id of the innermost symbol around a line, or the file's path. */
  idAt(line: number): string {
    const { summary } = this.file;
    let symbol = this.symbols[this.countUpTo(line) - 1] ?? -1;
    while (symbol >= 0 && summary.get(Symbols.endLine, symbol) < line) symbol = summary.get(Symbols.parent, symbol) - 1;
    return this.file.idOf(symbol);
  }

  /** The lines between the starts of two symbols. No comment or string is open at either end. */
  stretchAt(line: number): Range {
    const count = this.countUpTo(line);
    return {
      line: count > 0 ? this.startOf(count - 1) : 1,
      endLine: count < this.symbols.length ? this.startOf(count) : Infinity,
    };
  }

  private startOf(place: number): number {
    return this.file.summary.get(Symbols.startLine, this.symbols[place]!);
  }

  private countUpTo(line: number): number {
    let [low, high] = [0, this.symbols.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.startOf(middle) <= line) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
