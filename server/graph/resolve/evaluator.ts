// Evaluates terms. Nothing is shared between evaluators, so a file's edges never depend on what was resolved before it.
import { Symbols, Tables, Terms } from "../../syntax/usage/summary.ts";
import { CALL_SIGNATURE, NIL_TERM, Op, WHOLE_MODULE } from "../../syntax/usage/terms.ts";
import { tableName } from "../changes.ts";
import type { GraphFile } from "../file.ts";
import { dereferenced, heldBy, iteratedBy, partOf, resultOfLibrary } from "./collections.ts";
import { findInModule, memberOf } from "./members.ts";
import { resolveModule } from "./modules/resolve-module.ts";
import { findName } from "./names.ts";
import {
  AS_CALLEE,
  AS_TYPE,
  AS_VALUE,
  bothOf,
  type Callable,
  eitherOf,
  type Frame,
  type Holder,
  holderOf,
  inferred,
  instanceOf,
  isUnknown,
  library,
  MISSING,
  NOTHING,
  OPAQUE,
  symbolAt,
  UNBOUND,
  UNTYPED,
  type Value,
  type Want,
} from "./values.ts";
import type { View } from "./view.ts";

const MAX_DEPTH = 120;
/** Steps that each site adds to the budget, and the most that can be saved up. */
const STEPS_PER_SITE = 2_000;
const MAX_STEPS = 100_000;
const USES = { value: 0, type: 1, call: 2 } as const;

function held(want: Want): Want {
  return want.stored ? { use: want.use } : want;
}

export class Evaluator {
  readonly view: View;
  private readonly frames = new Map<GraphFile, Frame>();
  private readonly holders = new Map<GraphFile, Holder[]>();
  private depth = 0;
  private steps = MAX_STEPS;
  /** The least depth of an unfinished term that the present work has come back to. */
  private cycleDepth = Infinity;

  constructor(view: View) {
    this.view = view;
  }

  nextSite(): void {
    this.steps = Math.min(MAX_STEPS, Math.max(0, this.steps) + STEPS_PER_SITE);
  }

  /** Takes one step from the budget, if there is any left. */
  spend(): boolean {
    return this.steps-- > 0;
  }

  /** Whether what was just found holds for good, rather than for a cycle that was cut short or for want of steps. */
  get isSettled(): boolean {
    return this.cycleDepth >= this.depth && this.steps > 0 && this.depth <= MAX_DEPTH;
  }

  /** Runs one step of a search, unless it has gone too deep or on too long. */
  step<T>(otherwise: T, work: () => T): T {
    if (this.depth > MAX_DEPTH || !this.spend()) return otherwise;
    this.depth++;
    const result = work();
    this.depth--;
    return result;
  }

  frameOf(file: GraphFile, holder?: Holder): Frame {
    if (holder?.file === file && (holder.self || holder.typeArguments.length > 0)) {
      holder.frame ??= { file, holder, memo: new Map() };
      return holder.frame;
    }
    let frame = this.frames.get(file);
    if (!frame) {
      frame = { file, holder: undefined, memo: new Map() };
      this.frames.set(file, frame);
    }
    return frame;
  }

  /** A table itself, as opposed to an instance of it. */
  holder(file: GraphFile, table: number): Holder {
    let holders = this.holders.get(file);
    if (!holders) {
      holders = [];
      this.holders.set(file, holders);
    }
    holders[table] ??= holderOf(file, table);
    return holders[table];
  }

  /** One without type arguments is made once, so that it keeps what was found out about it. */
  instance(file: GraphFile, table: number, typeArguments: readonly Value[]): Holder {
    if (typeArguments.length > 0) return instanceOf({ file, table }, typeArguments);
    const type = this.holder(file, table);
    type.plainInstance ??= instanceOf(type, []);
    return type.plainInstance;
  }

  evaluate(frame: Frame, term: number, want: Want = AS_VALUE): Value {
    if (term <= NIL_TERM) return term === NIL_TERM ? NOTHING : UNTYPED;
    const key = term * 6 + USES[want.use] + (want.stored ? 3 : 0);
    const known = frame.memo.get(key);
    if (typeof known === "number") {
      this.cycleDepth = Math.min(this.cycleDepth, known);
      return MISSING;
    }
    if (known && !want.values) return known;
    const outer = this.cycleDepth;
    this.cycleDepth = Infinity;
    frame.memo.set(key, this.depth);
    const value = this.step(OPAQUE, () => this.compute(frame, term, want));
    // What was found by cutting a cycle short holds only for the term that the cycle started at.
    const isFinal = this.cycleDepth >= this.depth;
    if (isFinal && !want.values) frame.memo.set(key, value);
    else frame.memo.delete(key);
    this.cycleDepth = isFinal ? outer : Math.min(outer, this.cycleDepth);
    return value;
  }

  /** What a term holds, rather than the symbol that it names. */
  contents(frame: Frame, term: number, want: Want = AS_VALUE): Value {
    return this.open(this.evaluate(frame, term, want), want);
  }

  open(value: Value, want: Want = AS_VALUE): Value {
    if (value.is === "either" || value.is === "both") {
      return (value.is === "both" ? bothOf : eitherOf)(value.parts.map((part) => this.open(part, want)));
    }
    if (value.is !== "symbol") return value;
    const { file, symbol, holder } = value;
    this.view.readSymbol(value);
    const contents = this.step<Value>(OPAQUE, () =>
      this.contents(
        this.frameOf(file, holder),
        file.summary.get(Symbols.value, symbol),
        want.values ? AS_CALLEE : held(want),
      ),
    );
    return contents === MISSING ? OPAQUE : contents;
  }

  /** What a module is when it is called or constructed. */
  wholeModule(value: Value): Value {
    if (value.is !== "module" || !value.file || !value.file.conventions.hasExports) return value;
    return findInModule(this, value, WHOLE_MODULE, AS_VALUE) ?? value;
  }

  items({ file: { summary } }: Frame, list: number): number[] {
    const terms: number[] = [];
    for (let rest = list; summary.get(Terms.op, rest) === Op.pair; rest = summary.get(Terms.b, rest))
      terms.push(summary.get(Terms.a, rest));
    return terms;
  }

  /** What the callee of a call term denotes. */
  callee(frame: Frame, call: number): Value {
    return this.wholeModule(this.evaluate(frame, frame.file.summary.get(Terms.a, call), this.wantOf(frame, call)));
  }

  /** What a call term asks of its callee. */
  wantOf(frame: Frame, call: number): Want {
    if (!frame.file.conventions.overloads) return AS_CALLEE;
    const terms = this.items(frame, frame.file.summary.get(Terms.b, call));
    const values = terms.map((term) => () => this.contents(frame, term));
    return { use: "call", values, labels: this.labels(frame, terms) };
  }

  private labels({ file: { summary } }: Frame, terms: readonly number[]): string[] {
    return terms
      .filter((term) => summary.get(Terms.op, term) === Op.labelled)
      .map((term) => summary.getString(Terms.b, term));
  }

  /** The method that runs when an object is called. */
  callOperator(object: Value, want: Want, asker: GraphFile): Value {
    return memberOf(this, object, asker.conventions.callOperator ?? CALL_SIGNATURE, want, asker);
  }

  basesOf(holder: Holder): readonly Value[] {
    if (holder.bases) return holder.bases;
    const { file, table } = holder;
    this.view.read(file, tableName(file.summary, table));
    const frame = this.frameOf(file, holder);
    // A base's name is looked up in the scope around the class, which may come back to the class.
    holder.bases = [];
    const bases = this.items(frame, file.summary.get(Tables.bases, table)).flatMap((term) => {
      const base = this.contents(frame, term);
      return (base.is === "both" ? base.parts : [base]).map((part) =>
        part.is === "table" && holder.instance ? instanceOf(part, part.typeArguments, holder.self ?? holder) : part,
      );
    });
    holder.bases = this.cycleDepth < this.depth ? undefined : bases;
    return bases;
  }

  private compute(frame: Frame, term: number, want: Want): Value {
    const { file } = frame;
    const { summary, family } = file;
    const a = summary.get(Terms.a, term);
    const b = summary.get(Terms.b, term);
    switch (summary.get(Terms.op, term) as Op) {
      case Op.library:
        return library(summary.string(a));
      case Op.name:
        return findName(this, file, a, summary.string(b), want);
      case Op.symbol:
        return symbolAt(file, a);
      case Op.module:
        return resolveModule(this.view, file, summary.string(a));
      case Op.space:
        return { is: "space", family, name: summary.string(a) };
      case Op.table:
        return this.holder(file, a);
      case Op.member:
        return summary.stringIs(b, CALL_SIGNATURE)
          ? this.callOperator(this.receiver(frame, a), want, file)
          : memberOf(this, this.receiver(frame, a), summary.string(b), want, file);
      case Op.call:
        return this.resultOf(this.open(this.callee(frame, term)), file);
      case Op.type:
        return this.evaluate(frame, a, want.stored ? { use: "type", stored: true } : AS_TYPE);
      case Op.stored:
        return want.stored ? symbolAt(file, a) : this.evaluate(frame, b, want);
      case Op.instance:
        return this.instantiate(frame, a, b);
      case Op.function:
        return {
          is: "function",
          result: () => this.contents(frame, a),
          parameter: (index) => this.contents(frame, this.items(frame, b)[index] ?? 0),
          labels: () => this.labels(frame, this.items(frame, b)),
        };
      case Op.parameter:
        return this.across(
          this.contents(frame, a, AS_CALLEE),
          (value) => this.asFunction(value, file)?.parameter(b) ?? OPAQUE,
        );
      case Op.element:
        return this.across(this.contents(frame, a), (value) => partOf(this.collection(value, file), file));
      case Op.iterated:
        return this.across(this.contents(frame, a), (value) => iteratedBy(this.collection(value, file), file));
      case Op.awaited:
        return this.across(this.contents(frame, a), (value) =>
          value.is === "library" && /^(?:Promise|Task|Awaitable)/.test(value.name) ? heldBy(value) : value,
        );
      case Op.tuple:
        return { is: "tuple", parts: this.items(frame, a).map((part) => this.contents(frame, part)) };
      case Op.item:
        return this.across(this.contents(frame, a), (value) =>
          value.is === "tuple" ? (value.parts[b] ?? OPAQUE) : partOf(value, file),
        );
      case Op.either:
        return eitherOf([this.evaluate(frame, a, want), this.evaluate(frame, b, want)]);
      case Op.both:
        return bothOf([a, b].map((part) => this.contents(frame, part, held(want))));
      case Op.labelled:
        return this.evaluate(frame, a, want);
      case Op.optional: {
        const value = this.evaluate(frame, a, want);
        return value.is === "symbol" ? value : library("");
      }
      case Op.namesake:
        return this.evaluate(frame, a, want);
      case Op.likely: {
        const value = this.evaluate(frame, a, want);
        return value.is === "symbol" ? inferred(value) : value;
      }
      case Op.super:
        return { is: "super", of: instanceOf({ file, table: a }, []) };
      case Op.generic:
        return (frame.holder?.table === a && frame.holder.typeArguments[b]) || OPAQUE;
      default:
        return UNTYPED;
    }
  }

  /** A name that no scope has is the language's own, unless the project has one that a macro or script tag could supply. */
  private receiver(frame: Frame, term: number): Value {
    const { family, summary, conventions } = frame.file;
    const value = this.evaluate(frame, term);
    if (value !== UNBOUND || conventions.unboundReceivers === "library") return value;
    const mayBeOurs =
      conventions.unboundReceivers === "unknown" ||
      this.view.declaring(summary.writtenName(term)).some((file) => file.family === family);
    return mayBeOurs ? OPAQUE : value;
  }

  /** Applies an operation to each alternative or part of a value. */
  private across(value: Value, apply: (value: Value) => Value): Value {
    if (value.is === "either") return eitherOf(value.parts.map((part) => this.across(part, apply)));
    if (value.is === "both") return bothOf(value.parts.map((part) => this.across(part, apply)));
    return value === UNBOUND ? OPAQUE : isUnknown(value) ? value : apply(value);
  }

  private resultOf(callee: Value, asker: GraphFile): Value {
    return this.across(callee, (value) => {
      if (value.is === "library") return resultOfLibrary(value, asker);
      if (value.is === "table" && (!value.instance || asker.conventions.callsConvert))
        return this.instance(value.file, value.table, []);
      return this.asFunction(value, asker)?.result() ?? OPAQUE;
    });
  }

  /** What runs when a value is called: itself, a class's constructor, or an instance's call signature. */
  private asFunction(value: Value, asker: GraphFile): Callable | undefined {
    const callee =
      value.is === "table"
        ? this.open(
            value.instance
              ? this.callOperator(value, AS_CALLEE, asker)
              : memberOf(this, value, "constructor", AS_CALLEE, asker),
          )
        : value;
    return callee.is === "function" ? callee : undefined;
  }

  private instantiate(frame: Frame, typeTerm: number, list: number): Value {
    const { summary } = frame.file;
    const isThis =
      summary.get(Terms.op, typeTerm) === Op.table && frame.holder?.table === summary.get(Terms.a, typeTerm);
    if (isThis) return frame.holder!.self ?? frame.holder!;
    const type = this.open(this.wholeModule(this.evaluate(frame, typeTerm, AS_TYPE)), AS_TYPE);
    const given = this.items(frame, list).map((term) => this.contents(frame, term));
    if (type === UNBOUND) return library(summary.writtenName(typeTerm), given);
    // A constructor function makes an instance of its table, or returns an object in its place.
    const constructs = type.is === "both" && type.parts.some((part) => part.is === "table" && !part.instance);
    const make = (value: Value): Value => {
      if (value.is === "function" && constructs) return value.result();
      if (value.is === "table" && value.instance && this.isMetaclass(value)) return OPAQUE;
      if (value.is === "table")
        return value.instance && given.length === 0 ? value : this.instance(value.file, value.table, given);
      return value.is === "library" && value.typeArguments.length === 0 ? library(value.name, given) : value;
    };
    return this.across(type, make);
  }

  /** What a Python metaclass makes is a class, whose instances have none of the metaclass's methods. */
  private isMetaclass(holder: Holder): boolean {
    if (!holder.file.conventions.isDuckTyped) return false;
    return this.basesOf(holder).some((base) => base.is === "library" && /^(?:type|ABCMeta)$/.test(base.name));
  }

  /** The library's collection that a value is, or that its class derives from. */
  private collection(value: Value, asker: GraphFile): Value {
    if (value.is !== "table") return dereferenced(value, asker);
    return this.basesOf(value).find((base) => base.is === "library") ?? value;
  }
}
