// Where nothing checks types, a call that seems to lead elsewhere may still run the function that is looked for.
import { PYTHON_BUILTINS } from "../../../syntax/usage/languages/python-builtins.ts";
import { isCallableKind } from "../../../syntax/usage/symbols.ts";
import { conventionsOf } from "../../conventions.ts";
import type { Graph } from "../../graph.ts";
import { type Edge, type GraphSymbol, isFunction } from "../../model.ts";
import { COMPUTED_BASE, type Naming } from "../../namings.ts";
import type { Project } from "../answer.ts";
import { occurrencesIn } from "./occurrences.ts";
import { ownerOf, type Subject } from "./subject.ts";

/** Hardly anything stands in for these, and their methods have the commonest names. */
const PLAIN_TYPE: RegExp = /^(?:|[a-z]\w*|Array|List|\w*Dict|\w*Set|Tuple|Deque|Counter|Pattern|Match)$/;
/** A call with a name and a tuple of bases. */
const MAKES_CLASS: RegExp = /^[^=]*=\s*[\w.]+\(\s*[^,()]+,\s*\(/;
/** As opposed to a class that is only a type argument or the `metaclass`. */
const CALLS_FOR_BASE: RegExp = /\(.*\w\(/;
const PATCH: RegExp =
  /^\s*(?!self\.\w+\s*=)[\w.]+\.(\w+)\s*=(?!=)|\b(?:setattr|patch)\b[^"']*["'](?:[\w.]*\.)?(\w+)["']/;
const MAX_PATCH_LENGTH: number = 300;
const KEEPS_CLASS: RegExp = /^\s+(?:(?:self|cls)\.)?(\w+) = [\w.]+\s*(?:#|$)/;
const EXCEPTION: RegExp = /(?:Exception|Error)$/;
const MAX_RELATIVES: number = 500;

export function ducksOf(project: Project, subject: Subject): Ducks | undefined {
  const { symbol } = subject;
  const applies =
    symbol && (isCallableKind(symbol.kind) || symbol.kind === "class") && conventionsOf(symbol.language).isDuckTyped;
  return applies ? new Ducks(project, subject, symbol) : undefined;
}

/** Each rule needs a sign in the function's own class or at the call, so that a common name does not list every call. */
export class Ducks {
  private readonly owner: GraphSymbol | undefined;
  private readonly foreignBases: readonly string[];
  /** Its class is a test's helper. */
  private readonly isHelper: boolean;
  /** Its class is such a helper or a proxy, and nothing says what it stands in for. */
  private readonly isFake: boolean;
  private heirs: ReadonlySet<string> | undefined;
  private headers: readonly string[] | undefined;
  private patched: boolean | undefined;
  private mixedWith: ReadonlySet<string> | undefined;

  constructor(
    private readonly project: Project,
    private readonly subject: Subject,
    private readonly symbol: GraphSymbol,
  ) {
    const { graph } = project;
    this.owner = ownerOf(project, symbol);
    this.foreignBases = this.owner ? graph.foreignBases(symbol.id) : [];
    this.isHelper =
      this.owner?.nodeKind === "test" && !graph.members(this.owner.id).some(({ isTestCase }) => isTestCase);
    this.isFake = subject.bases.size === 0 && (this.isHelper || this.isProxy());
  }

  /** Whether a variable of the function's name may hold it. `first` is the first line that has the variable. */
  mayBeHeld(first: string): boolean {
    const { name } = this.symbol;
    // The summary lists the uses of a built-in as those of a variable.
    return !PYTHON_BUILTINS.has(name) || new RegExp(`^\\s*${name}\\s*=`).test(first);
  }

  /**
   * For a site that led to something else: whether it may run the function, or only if that is handed on somewhere.
   * `isVariable` if the function around it has a variable of that name.
   */
  mayBeCalled(file: string, site: Naming, isVariable: boolean): boolean | "if handed on" {
    if (site.kind !== "calls") return false;
    const target = site.meaning.is === "symbol" ? this.project.graph.symbol(site.meaning.id) : undefined;
    if (this.isPatchedIn() || (site.receiver && this.mayBeMethod(file, site, target))) return true;
    // Of a variable's values, only a function that is written on the spot is an edge.
    const mayHold = site.receiver ? target?.isData === true : isVariable && target !== undefined;
    return mayHold && "if handed on";
  }

  private isProxy(): boolean {
    const { graph } = this.project;
    const classes = relatives(this.owner ? [this.owner.id] : [], basesIn(graph));
    return [...classes].some((id) => graph.symbol(`${id}.__getattr__`));
  }

  /** Whether it is put in the place of something of its name, as by `sys.excepthook = excepthook` or `setattr`. */
  private isPatchedIn(): boolean {
    const { graph, linesOf } = this.project;
    const { id, name } = this.symbol;
    const patches = ({ kind, file, line }: Edge): boolean =>
      kind === "references" &&
      PATCH.exec(linesOf(file)[line - 1]?.slice(0, MAX_PATCH_LENGTH) ?? "")
        ?.slice(1)
        .includes(name) === true;
    this.patched ??= graph.edgesTo(id).some(patches);
    return this.patched;
  }

  private mayBeMethod(file: string, { line, meaning, receiver }: Naming, target: GraphSymbol | undefined): boolean {
    const { project, owner } = this;
    if (!owner) return false;
    if (receiver === "super") return this.mayFollow(file, line, target);
    if (receiver === "made") return false;
    if (meaning.is === "library") {
      if (!meaning.isInstance || meaning.owner === undefined) return false;
      if (this.foreignBases.includes(meaning.owner) || this.isMixedInto(meaning.owner)) return true;
      if (EXCEPTION.test(meaning.owner) && this.foreignBases.some((base) => EXCEPTION.test(base))) return true;
      return !PLAIN_TYPE.test(meaning.owner) && (this.isFake || receiver === "annotated");
    }
    const type = target && ownerOf(project, target);
    if (!type) return false;
    // A subclass may put a method in place of a field.
    if (target.kind === "field" && this.isMixedWith(type)) return true;
    // A test may pass its own class where another of the same base is declared.
    const isSibling =
      this.isHelper && project.graph.reachedThrough(target.id).some(({ id }) => this.subject.bases.has(id));
    return this.mayDeriveFrom(type) || ((this.isFake || isSibling) && receiver !== "self");
  }

  /** Whether its class has a computed base that may be this one: in a function it may be any. */
  private mayDeriveFrom({ name }: GraphSymbol): boolean {
    if (!this.foreignBases.includes(COMPUTED_BASE)) return false;
    const { id, signature, name: own } = this.owner!;
    const around = this.project.graph.symbol(id.slice(0, id.lastIndexOf(`.${own}`)));
    return isFunction(around) || occurrencesIn([writtenBases(signature)], name).length > 0;
  }

  /** `super()` goes on to the next class of the object, which a subclass with several bases may make a stranger. */
  private mayFollow(file: string, line: number, target: GraphSymbol | undefined): boolean {
    const { graph } = this.project;
    const method = graph.symbolAt(file, line);
    const caller = method && ownerOf(this.project, method);
    if (!caller) return false;
    const owner = this.owner!;
    if (!this.isMixedWith(caller)) return false;
    const isKin = (a: GraphSymbol, b: GraphSymbol): boolean => relatives([a.id], basesIn(graph)).has(b.id);
    if (isKin(owner, caller)) return false;
    // Among the caller's own bases, only a method that the target does not hide can come first.
    const found = target && ownerOf(this.project, target);
    return !isKin(caller, owner) || (found !== undefined && !isKin(found, owner));
  }

  /** Whether a subclass of its class derives from a library's class too. */
  private isMixedInto(type: string): boolean {
    const { graph } = this.project;
    this.headers ??= [...this.withSubclasses()].map((id) => writtenBases(graph.symbol(id)?.signature ?? ""));
    return occurrencesIn(this.headers, type).length > 0;
  }

  /** Whether an object can be both of a type and of the function's class. */
  private isMixedWith({ id }: GraphSymbol): boolean {
    const { graph } = this.project;
    this.mixedWith ??= relatives(this.withSubclasses(), basesIn(graph));
    return this.mixedWith.has(id);
  }

  /** Its class, and all that derive from that. */
  private withSubclasses(): ReadonlySet<string> {
    this.heirs ??= relatives([this.owner!.id], subclassesIn(this.project.graph));
    return this.heirs;
  }
}

/**
 * The classes and variables that may inherit a constructor though their bases are computed, as by
 * `class B(with_metaclass(Meta, A))`, `B = type("B", (A,), {})`, or `class B(self.base)` after `base = A`.
 */
export function computedHeirs(project: Project, type: GraphSymbol, method: string): GraphSymbol[] {
  const { graph, linesOf } = project;
  if (!conventionsOf(type.language).isDuckTyped || graph.foreignBases(`${type.id}.${method}`).includes("type"))
    return [];
  const inherits = (id: string): boolean => graph.symbol(`${id}.${method}`) === undefined;
  const written = (id: string): string[] => subclassesIn(graph)(id).filter(inherits);
  const computed = (id: string): string[] =>
    graph.edgesTo(id).flatMap(({ kind, from, file, line }) => {
      const field = kind === "references" ? KEEPS_CLASS.exec(linesOf(file)[line - 1] ?? "")?.[1] : undefined;
      if (field) return derivedFromField(project, field).filter(inherits);
      const heir = kind === "references" ? graph.symbol(from) : undefined;
      if (!heir || !inherits(from)) return [];
      const isBase = graph.symbol(id)?.kind === "variable" || CALLS_FOR_BASE.test(heir.signature);
      if (heir.kind === "class") return heir.line === line && isBase ? from : [];
      const text = (): string =>
        linesOf(file)
          .slice(heir.line - 1, line)
          .join("");
      return heir.kind === "variable" && MAKES_CLASS.test(text()) ? from : [];
    });
  const known = relatives([type.id], written);
  const all = relatives(known, (id) => [...written(id), ...computed(id)]);
  return [...all].flatMap((id) => (known.has(id) ? [] : (graph.symbol(id) ?? [])));
}

/** Of a class's signature. */
function writtenBases(signature: string): string {
  return signature.replace(/^[^(]*/, "");
}

/** The classes that are declared as `class B(self.field)`. */
function derivedFromField({ graph, linesOf, filesWithWord }: Project, field: string): string[] {
  const header = new RegExp(`^\\s+class \\w+\\(.*\\b(?:self|cls)\\.${field}\\b`);
  return filesWithWord(field).flatMap((file) =>
    occurrencesIn(linesOf(file), field).flatMap(
      ({ line, text }) => (header.test(text) && graph.symbolAt(file, line)?.id) || [],
    ),
  );
}

export function basesIn(graph: Graph): (id: string) => string[] {
  return (id) => graph.edgesFrom(id).flatMap(({ kind, to }) => (kind === "extends" && to ? to : []));
}

function subclassesIn(graph: Graph): (id: string) => string[] {
  return (id) => graph.edgesTo(id).flatMap(({ kind, from }) => (kind === "extends" ? from : []));
}

/** Some classes, and all that are reached from them. */
export function relatives(start: Iterable<string>, next: (id: string) => string[]): Set<string> {
  const found = new Set(start);
  const most = found.size + MAX_RELATIVES;
  for (const id of found) if (found.size < most) for (const other of next(id)) found.add(other);
  return found;
}
