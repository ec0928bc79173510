// Resolves every site of one file.
import { SITE_KINDS, type SiteKind, Sites, Symbols, Terms } from "../../syntax/usage/summary.ts";
import { hashText, Op } from "../../syntax/usage/terms.ts";
import { DIRECT, type GraphFile, isUnresolved, type Links, OUTCOME_BITS, Outcome, type Place } from "../file.ts";
import { Key } from "../keys.ts";
import { Evaluator } from "./evaluator.ts";
import { inferMethod } from "./infer.ts";
import { inferFromNamesake } from "./namesakes.ts";
import { MISSING, OPAQUE, symbolAt, UNBOUND, UNTYPED, type Value, type Want } from "./values.ts";
import { View, type Workspace } from "./view.ts";

const NAMES_ONLY: ReadonlySet<SiteKind> = new Set(["imports", "references", "writes"]);
const AS_STORAGE: Want = { use: "value", stored: true };
const STORED_CALLEE: Want = { use: "call", stored: true };

export function link(workspace: Workspace, file: GraphFile): Links {
  const linker = new Linker(new View(workspace), file);
  for (let site = 0; site < file.summary.count(Sites.term); site++) linker.resolve(site);
  linker.guess();
  return linker.links();
}

/** Some sites' links, which do not depend on the others: each guess is made as if its file were in reach. */
export interface SomeLinks extends Pick<Links, "files" | "packages"> {
  readonly guessed: readonly number[];
  readonly view: View;
}

/** `cells` has room for the outcomes and then the symbols of all the file's sites. */
export function linkSome(
  workspace: Workspace,
  file: GraphFile,
  sites: readonly number[],
  cells: Uint32Array,
): SomeLinks {
  const linker = new Linker(new View(workspace), file, cells);
  for (const site of sites) linker.resolve(site);
  return linker.someLinks(linker.guess({ has: () => true }));
}

class Linker {
  private readonly view: View;
  private readonly file: GraphFile;
  private readonly evaluator: Evaluator;
  private readonly targets = new Map<GraphFile, number>();
  private readonly outcomes: Uint32Array;
  private readonly symbols: Uint32Array;
  private readonly packages: [number, string][] = [];
  /** The calls on receivers of which nothing is known. */
  private readonly untyped: number[] = [];
  private edgeCount = 0;

  constructor(view: View, file: GraphFile, cells: Uint32Array = new Uint32Array(2 * file.summary.count(Sites.term))) {
    this.view = view;
    this.file = file;
    this.evaluator = new Evaluator(view);
    const count = file.summary.count(Sites.term);
    this.outcomes = cells.subarray(0, count);
    this.symbols = cells.subarray(count);
  }

  resolve(site: number): void {
    const kind = SITE_KINDS[this.file.summary.get(Sites.kind, site)]!;
    const denoted = this.denoted(site, kind);
    const known = this.storageAt(site, kind, denoted) ?? denoted;
    const term = this.file.summary.get(Sites.term, site);
    const value =
      ((known === UNTYPED || known === OPAQUE) && inferFromNamesake(this.evaluator, this.file, term)) || known;
    const imported = kind === "imports" && (value.is === "module" || value.is === "space") && value.file;
    if (value.is === "symbol")
      this.point(site, value, Outcome[value.resolution] | (value.direct && kind === "calls" ? DIRECT : 0));
    else if (imported) this.point(site, { file: imported, symbol: -1 }, Outcome.static);
    else this.outcomes[site] = outcomeOf(value, kind);
    const from = kind === "imports" && this.packageOf(value);
    if (from) this.packages.push([site, from]);
    if (kind === "calls" && value === UNTYPED) this.untyped.push(site);
  }

  /** Returns the sites that got a target. */
  guess(inReach: Pick<Set<GraphFile>, "has"> = new Set([this.file, ...this.targets.keys()])): number[] {
    return this.untyped.filter((site) => {
      const method = inferMethod(this.view, this.file, this.nameAt(site), inReach);
      if (method) this.point(site, method, Outcome.inferred);
      return method !== undefined;
    });
  }

  someLinks(guessed: readonly number[]): SomeLinks {
    return { files: [...this.targets.keys()], packages: this.packages, guessed, view: this.view };
  }

  links(): Links {
    const { outcomes, symbols, edgeCount, packages, view } = this;
    const unresolved = new Set<number>();
    for (let site = 0; site < outcomes.length; site++)
      if (isUnresolved(outcomes[site]!)) unresolved.add(hashText(this.nameAt(site)));
    const hashes = new Int32Array([...view.names, ...unresolved]);
    return {
      files: [...this.targets.keys()],
      outcomes,
      symbols,
      edgeCount,
      packages,
      topics: [...view.topics],
      names: hashes.subarray(0, view.names.size).sort(),
      unresolved: hashes.subarray(view.names.size).sort(),
    };
  }

  private nameAt(site: number): string {
    return this.file.summary.writtenName(this.file.summary.get(Sites.term, site));
  }

  private point(site: number, target: Place, outcome: number): void {
    if (!this.targets.has(target.file)) this.targets.set(target.file, this.targets.size);
    if (target.symbol < 0) this.view.topics.add(target.file.topic);
    else this.view.read(target.file, target.file.summary.getString(Symbols.name, target.symbol));
    this.outcomes[site] = (this.targets.get(target.file)! << OUTCOME_BITS) | outcome;
    this.symbols[site] = target.symbol + 1;
    this.edgeCount++;
  }

  private denoted(site: number, kind: SiteKind): Value {
    const { evaluator, file } = this;
    evaluator.nextSite();
    const frame = evaluator.frameOf(file);
    const term = file.summary.get(Sites.term, site);
    const isCall = file.summary.get(Terms.op, term) === Op.call;
    if (!isCall && NAMES_ONLY.has(kind)) return evaluator.evaluate(frame, term, AS_STORAGE);
    const value = isCall ? evaluator.callee(frame, term) : evaluator.evaluate(frame, term);
    if (NAMES_ONLY.has(kind)) return value;
    // In `class Base(Base)` the base is an earlier thing of that name.
    const isItself =
      value.is === "symbol" && value.file === file && value.symbol === file.summary.get(Sites.from, site) - 1;
    if (kind !== "calls" && isItself) return OPAQUE;
    // `super(…)` and `cls(…)` call a class without naming it.
    const type = value.is === "super" ? (evaluator.basesOf(value.of)[0] ?? value) : evaluator.wholeModule(value);
    if (type.is !== "table") return type;
    // In Python an object is a base only if a metaclass made it, and that metaclass is not the base.
    if (type.instance && kind === "extends" && file.conventions.isDuckTyped) return OPAQUE;
    if (type.instance && isCall && value.is !== "super") {
      const operator = evaluator.callOperator(type, evaluator.wantOf(frame, term), file);
      return operator.is === "symbol" ? operator : type;
    }
    const symbol = type.file.summary.ownerOf(type.table);
    return symbol < 0 ? type : symbolAt(type.file, symbol, undefined, "typed", value.is === "super");
  }

  /** The field or variable that a call or a list of bases names, where what it holds can be no function or class of ours. */
  private storageAt(site: number, kind: SiteKind, denoted: Value): Value | undefined {
    if (denoted.is === "symbol" || NAMES_ONLY.has(kind)) return undefined;
    const { evaluator, file } = this;
    const term = file.summary.get(Sites.term, site);
    const callee = file.summary.get(Terms.op, term) === Op.call ? file.summary.get(Terms.a, term) : term;
    if (file.summary.get(Terms.op, callee) === Op.optional) return undefined;
    const value = evaluator.evaluate(evaluator.frameOf(file), callee, STORED_CALLEE);
    if (value.is !== "symbol" || !value.file.summary.is("data", value.symbol)) return undefined;
    const mayHoldNamesake = isUnresolved(outcomeOf(denoted, kind)) && this.view.declaring(this.nameAt(site)).length > 0;
    return mayHoldNamesake ? undefined : value;
  }

  private packageOf(value: Value): string | undefined {
    if (value.is === "space") return this.view.exists(Key.space(value.family, value.name)) ? undefined : value.name;
    return value.is === "library" ? value.package : undefined;
  }
}

function outcomeOf(value: Value, kind: SiteKind): Outcome {
  if (value === MISSING) return Outcome.missing;
  if (kind === "imports") return Outcome.none;
  if (value === UNBOUND) return Outcome.unknownName;
  const isAmbiguous = value.is === "either" && value.parts.some(({ is }) => is === "symbol");
  return value === UNTYPED || value === OPAQUE || isAmbiguous ? Outcome.unknownMember : Outcome.none;
}
