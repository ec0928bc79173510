// The sites that come to a symbol without naming it: calls of what it overrides, of its class, or of a pointer to it.
import { SITE_KINDS, Sites, Symbols, Terms } from "../syntax/usage/summary.ts";
import { CONSTRUCTOR, Op } from "../syntax/usage/terms.ts";
import { targetOf } from "./edges.ts";
import { DIRECT, type GraphFile, type Links, type Place } from "./file.ts";
import type { Incoming, Site } from "./incoming.ts";
import {
  declared,
  hasAllMethods,
  homeOf,
  interfacesWith,
  leadsTo,
  lineage,
  overriddenIn,
  typeAt,
  typeOf,
} from "./resolve/dispatch.ts";
import type { Evaluator } from "./resolve/evaluator.ts";
import { memberOf } from "./resolve/members.ts";
import { takes } from "./resolve/overloads.ts";
import { type Receiver, receiverAt } from "./resolve/receivers.ts";
import type { Holder, Value } from "./resolve/values.ts";

export interface IndirectSite {
  readonly site: Site;
  /** The method or pointer that the site names. A constructor has none. */
  readonly via: Place | undefined;
  /** The arguments do not tell which of several constructors it is. */
  readonly isGuess?: boolean;
}

/** A type's subtypes, and by id all that it or any of those inherits from. */
interface Kin {
  readonly subtypes: readonly Holder[];
  readonly related: ReadonlyMap<string, { readonly holder: Holder; readonly through: Holder[] }>;
}

const SPECIAL_CONSTRUCTOR = /^__(?:init|new)__$/;

export function isConstructor({ file: { summary }, symbol }: Place): boolean {
  const kind = summary.kindOf(symbol);
  return (
    kind === "constructor" || (kind === "method" && SPECIAL_CONSTRUCTOR.test(summary.getString(Symbols.name, symbol)))
  );
}

/** A receiver's type changes only with the links of its file. */
const receivers = new WeakMap<Links, Map<number, Receiver | undefined>>();

/** Valid until any file changes. */
export class Indirect {
  private readonly incoming: Incoming;
  private readonly hasNamesakes = new Map<string, boolean>();
  private readonly interfaces = new Map<string, Holder[]>();
  private readonly kin = new Map<string, Kin>();

  constructor(incoming: Incoming) {
    this.incoming = incoming;
  }

  /** What a site may name and still come here. For a constructor that is its class. */
  namesFor(evaluator: Evaluator, place: Place): Place[] {
    const home = homeOf(place);
    const type = home && typeOf(evaluator, home.holder);
    if (isConstructor(place)) {
      const symbol = type
        ? type.file.summary.ownerOf(type.table)
        : place.file.summary.get(Symbols.parent, place.symbol) - 1;
      return symbol < 0 ? [] : [{ file: (type ?? place).file, symbol }];
    }
    const pointers = place.file.conventions.hasPrototypes ? this.pointersTo(place) : [];
    return home ? [...this.overridden(evaluator, place, home.holder, type), ...pointers] : pointers;
  }

  sitesTo(evaluator: Evaluator, place: Place): IndirectSite[] {
    const names = this.namesFor(evaluator, place);
    if (isConstructor(place)) return names.flatMap((type) => this.constructions(evaluator, place, type));
    const home = homeOf(place);
    const type = home && !place.file.conventions.isStructural ? typeOf(evaluator, home.holder) : undefined;
    return names.flatMap((via) =>
      this.incoming
        .sitesTo(via)
        .filter((site) => dispatches(site) && (!type || this.mayBe(evaluator, site, via, type)))
        .map((site) => ({ site, via })),
    );
  }

  private overridden(evaluator: Evaluator, method: Place, holder: Holder, type: Holder | undefined): Place[] {
    const { file, symbol } = method;
    const name = file.summary.getString(Symbols.name, symbol);
    const isShared = (): boolean =>
      evaluator.view.declaring(name).length > 1 || file.symbolsWith(Symbols.name, name).length > 1;
    if (!remembered(this.hasNamesakes, name, isShared)) return [];
    const inherits = (subtype: Holder): boolean => leadsTo(evaluator, subtype, name, method);
    if (file.conventions.isStructural) {
      const isMet = (required: Holder): boolean =>
        !!type &&
        (hasAllMethods(evaluator, type, required) ||
          this.kinOf(evaluator, type).subtypes.some(
            (outer) => inherits(outer) && hasAllMethods(evaluator, outer, required),
          ));
      return overriddenIn(
        evaluator,
        method,
        remembered(this.interfaces, name, () => interfacesWith(evaluator, name)).filter(isMet),
      );
    }
    // A block's method implements the trait of that block only; the type's other traits may reuse the name.
    const bases = lineage(evaluator, holder, file.conventions.hasTraitBlocks).slice(1);
    if (!type || file.conventions.hasTraitBlocks) return overriddenIn(evaluator, method, bases);
    // A subtype may hand the method to another of its bases, as with a mixin or an interface that it adds.
    const others = [...this.kinOf(evaluator, type).related.values()].filter(
      ({ holder: other, through }) => through.length > 0 && declared(other, name).length > 0 && through.some(inherits),
    );
    return overriddenIn(evaluator, method, [...bases, ...others.map((other) => other.holder)]);
  }

  /** The fields that a function is stored in, as by `.open = uart_open`. */
  private pointersTo(place: Place): Place[] {
    const pointers = new Map<string, Place>();
    for (const [file, site] of place.file.summary.kindOf(place.symbol) === "function"
      ? this.incoming.sitesTo(place)
      : []) {
      const isStored = site > 0 && kindAt(file, site) === "references" && kindAt(file, site - 1) === "writes";
      const field = isStored && lineAt(file, site) === lineAt(file, site - 1) && targetOf(file.links!, site - 1);
      if (field) pointers.set(field.file.idOf(field.symbol), field);
    }
    return [...pointers.values()];
  }

  /** Whether the receiver at a site can be of a type. */
  private mayBe(evaluator: Evaluator, [file, site]: Site, via: Place, type: Holder): boolean {
    const known = receivers.get(file.links!) ?? new Map<number, Receiver | undefined>();
    receivers.set(file.links!, known);
    const receiver = remembered(known, site, () => receiverAt(evaluator, file, site));
    if (!receiver) return true;
    const base = homeOf(via)?.holder;
    if (!receiver.isExact && base && receiver.id === idOf(base)) return true;
    const { subtypes, related } = this.kinOf(evaluator, type);
    return receiver.isExact ? [type, ...subtypes].some((each) => idOf(each) === receiver.id) : related.has(receiver.id);
  }

  private constructions(evaluator: Evaluator, place: Place, named: Place): IndirectSite[] {
    const [home, type] = [homeOf(place), typeAt(named)];
    const calls = (of: Place): Site[] =>
      this.incoming.sitesTo(of).filter(([file, site]) => kindAt(file, site) === "calls");
    if (!home || !type) return calls(named).map((site) => ({ site, via: undefined }));
    const inherits = (subtype: Holder): boolean =>
      home.name === CONSTRUCTOR
        ? declared(
            lineage(evaluator, subtype).find((each) => declared(each, CONSTRUCTOR).length > 0) ?? type,
            CONSTRUCTOR,
          ).every((other) =>
            declared(type, CONSTRUCTOR).some((own) => own.file === other.file && own.symbol === other.symbol),
          )
        : leadsTo(evaluator, subtype, home.name, place);
    return [type, ...this.kinOf(evaluator, type).subtypes.filter(inherits)].flatMap((made) =>
      calls({ file: made.file, symbol: made.file.summary.ownerOf(made.table) }).flatMap((site): IndirectSite[] => {
        const chosen = home.name === CONSTRUCTOR ? constructorAt(evaluator, site, type, place) : "this";
        return chosen === "other" ? [] : [{ site, via: undefined, isGuess: chosen === "unknown" }];
      }),
    );
  }

  private kinOf(evaluator: Evaluator, type: Holder): Kin {
    const { file, table } = type;
    const known = this.kin.get(`${table} ${file.path}`);
    if (known) return known;
    const family = new Map([[idOf(type), type]]);
    for (const base of family.values()) {
      const symbol = base.file.summary.ownerOf(base.table);
      for (const [other, site] of symbol < 0 ? [] : this.incoming.sitesTo({ file: base.file, symbol })) {
        const isBase = kindAt(other, site) === "extends" || kindAt(other, site) === "implements";
        const subtype = isBase && typeAt({ file: other, symbol: other.summary.get(Sites.from, site) - 1 });
        if (subtype) family.set(idOf(subtype), subtype);
      }
    }
    const subtypes = [...family.values()].slice(1);
    const inherited = [...lineage(evaluator, type), ...subtypes];
    const related = new Map(inherited.map((holder) => [idOf(holder), { holder, through: [] as Holder[] }]));
    const own = new Set(related.keys());
    for (const subtype of subtypes) {
      for (const holder of lineage(evaluator, subtype).filter((base) => !own.has(idOf(base)))) {
        if (!related.get(idOf(holder))?.through.push(subtype))
          related.set(idOf(holder), { holder, through: [subtype] });
      }
    }
    this.kin.set(`${table} ${file.path}`, { subtypes, related });
    return { subtypes, related };
  }
}

function remembered<Key, Found>(known: Map<Key, Found>, key: Key, find: () => Found): Found {
  if (!known.has(key)) known.set(key, find());
  return known.get(key)!;
}

const kindAt = ({ summary }: GraphFile, site: number): string => SITE_KINDS[summary.get(Sites.kind, site)]!;
const lineAt = ({ summary }: GraphFile, site: number): number => summary.get(Sites.line, site);
const idOf = ({ file, table }: Holder): string => file.idOf(file.summary.ownerOf(table));

function dispatches([file, site]: Site): boolean {
  const kind = kindAt(file, site);
  return (kind === "calls" || kind === "references") && !(file.links!.outcomes[site]! & DIRECT);
}

/** Whether the arguments at a site choose the given one of a type's constructors. */
function constructorAt(
  evaluator: Evaluator,
  [file, site]: Site,
  type: Holder,
  wanted: Place,
): "this" | "other" | "unknown" {
  const term = file.summary.get(Sites.term, site);
  if (file.summary.get(Terms.op, term) !== Op.call) return "this";
  evaluator.nextSite();
  const want = evaluator.wantOf(evaluator.frameOf(file), term);
  const found: Value = memberOf(evaluator, type, CONSTRUCTOR, want, file);
  const fits = takes(wanted, want.values?.length ?? 0);
  const { conventions, summary } = wanted.file;
  // The search ends at a definition, for which its prototype stands too.
  if (found.is !== "symbol" || (conventions.hasPrototypes && summary.is("bodiless", wanted.symbol)))
    return fits ? "unknown" : "other";
  const isWanted = found.file === wanted.file && found.symbol === wanted.symbol;
  return isWanted && (fits || conventions.overloads === "hiding") ? "this" : "other";
}
