// The four Lisps. A list is a call of its head unless that is known to bind names or to hold clauses.
import type { Lines } from "../../../../protocol/lines.ts";
import { LineFlag } from "../../facts.ts";
import type { Dialect } from "../../lisp/dialects.ts";
import { type Form, headOf, isQuoted } from "../../lisp/form.ts";
import { readForms } from "../../lisp/reader.ts";
import { type Expression, member, name, space, UNKNOWN, writtenAt } from "../expression.ts";
import { Recorder } from "../recorder.ts";
import { Table } from "../scope.ts";
import type { Source } from "../source.ts";
import { type FoundSymbol, isCallableKind } from "../symbols.ts";
import { IMPORTERS } from "./lisp-imports.ts";

/** Forms whose first list or vector pairs names with values. */
const LET =
  /^(?:(?:\w+-)*let(?:rec)?\*?(?:-values)?|loop|for\*?(?:\/\w+)?|doseq|do\*?|with-open|(?:if|when)-(?:some|first))$/;
const LOCAL_FUNCTIONS = /^(?:(?:cl-)?(?:flet\*?|labels|macrolet)|letfn)$/;
/** Forms whose first list is only names, or one name and then values. */
const NAMES_FIRST = /^(?:(?:cl-)?(?:destructuring|multiple-value)-bind|receive|with-slots|with-gensyms)$/;
const ONE_NAME = /^(?:dolist|dotimes|with-open-file|with-output-to-string)$/;
const NO_CODE = /^(?:quote|declare|declaim|declare-function|defpackage|syntax-rules)$/;
const TEST_DEFINER = /^(?:deftest|ert-deftest|define-test)$/;
const TEST_FORM = /^(?:test-case|test-group|test-equal|test-assert|it|test)$/;

export class LispWalker extends Recorder {
  private readonly dialect: Dialect;
  private readonly forms: readonly Form[];
  private readonly lineFlags: Uint8Array;
  private readonly byStart: Map<number, FoundSymbol>;

  constructor(source: Source, symbols: FoundSymbol[], lines: Lines, dialect: Dialect) {
    super(source, symbols, { separateFunctions: dialect.id === "commonlisp" || dialect.id === "elisp" });
    this.dialect = dialect;
    ({ forms: this.forms, lineFlags: this.lineFlags } = readForms(dialect, lines));
    this.byStart = new Map(symbols.map((symbol) => [symbol.start, symbol]));
  }

  override readFile(): void {
    const named = (head: string): string | undefined =>
      this.forms.find((form) => this.head(form) === head)?.children[1]?.text;
    if (this.dialect.id !== "scheme")
      this.share(this.top, this.dialect.id === "clojure" ? (named("ns") ?? this.source.path) : "");
    this.readAll(this.forms);
    if (this.dialect.id === "clojure") this.top.bases.push(space("clojure.core"));
    const inPackage = this.dialect.id === "commonlisp" && named("in-package");
    if (!inPackage) return;
    const table = this.share(new Table(), this.fold(inPackage.replace(/^#?:/, "")));
    for (const [key, bindings] of this.top.members) table.members.set(key, bindings);
  }

  override inComment(offset: number): boolean {
    const line = this.source.lineOf(offset);
    const flags = this.lineFlags[line]!;
    const before = this.source.text.slice(this.source.offsetOf(line, 0), offset);
    return (flags & LineFlag.comment) !== 0 && (!(flags & LineFlag.code) || /;|#\|/.test(before));
  }

  private fold(text: string): string {
    return this.dialect.ignoresCase ? text.toLowerCase() : text;
  }

  private head(form: Form): string {
    return this.fold(headOf(form));
  }

  private start({ line, column }: Form): number {
    return this.source.offsetOf(line, column);
  }

  private readAll(forms: readonly Form[]): void {
    for (const form of forms) this.read(form);
  }

  private read(form: Form): void {
    if (isQuoted(form)) this.readUnquoted(form);
    else if (form.type === "atom") this.readAtom(form);
    else if (headOf(form) === "") this.readAll(form.children);
    else this.readList(form, this.head(form), form.children.slice(1));
  }

  private readUnquoted({ children }: Form): void {
    for (const child of children) {
      if (/[,~]/.test(child.prefix)) this.read(child);
      else this.readUnquoted(child);
    }
  }

  /** Where functions have their own names, only `#'name` refers to one. */
  private readAtom(atom: Form): void {
    const isFunction = atom.prefix === "#'";
    const mayBeGlobal = !this.conventions.separateFunctions || isFunction || /[-*+]/.test(atom.text);
    if (!mayBeGlobal || atom.prefix === "'" || /^[\d:#\\?&.]/.test(atom.text)) return;
    this.use("references", this.named(atom));
  }

  private named(atom: Form): Expression {
    const text = this.fold(atom.text);
    const offset = this.start(atom);
    const [, qualifier, local = ""] =
      (this.dialect.id === "clojure"
        ? /^([^/]+)\/(.+)$/
        : this.dialect.id === "commonlisp"
          ? /^([^:]+)::?(.+)$/
          : undefined
      )?.exec(text) ?? [];
    if (!qualifier) return this.nameAt(text, offset);
    const isAlias = this.top.members.has(`${qualifier}/`);
    return writtenAt(member(isAlias ? name(this.scope, `${qualifier}/`, 0) : space(qualifier), local), offset);
  }

  private readList(form: Form, head: string, rest: readonly Form[]): void {
    const { dialect } = this;
    const symbol = this.byStart.get(this.start(form));
    if (dialect.imports.has(head)) this.readImports(form, dialect.id === "elisp" ? rest.slice(0, 1) : rest);
    else if (dialect.exports.has(head) || NO_CODE.test(head)) this.bindSymbol(symbol, { value: UNKNOWN });
    else if (symbol) this.readDefinition(symbol, head, rest);
    else if (dialect.definers.has(head) && rest[0]?.type === "atom") {
      this.readAll(rest.slice(1));
      if (!this.scope.table) this.bindAll(rest[0]);
    } else this.within("block", undefined, () => this.readExpression(form, head, rest));
  }

  private readImports(form: Form, specifications: readonly Form[]): void {
    for (const specification of specifications) IMPORTERS[this.dialect.id](this, specification, this.start(form));
  }

  private readDefinition(symbol: FoundSymbol, head: string, rest: readonly Form[]): void {
    symbol.testCase = TEST_DEFINER.test(head);
    const binding = this.bindSymbol(symbol, { value: UNKNOWN });
    if (symbol.kind === "module" || symbol.kind === "namespace") {
      this.readImports(
        rest[0]!,
        rest.filter((_, at) => rest[at - 1]?.text === "#:use-module"),
      );
      if (head !== "define-module" && head !== "defsystem") this.readAll(rest.slice(1));
      return;
    }
    // A method adds to a generic function that is defined elsewhere, and a test is never called.
    const isCalled =
      (symbol.kind !== "method" || this.scope.table !== undefined) && !head.endsWith("defmethod") && !symbol.testCase;
    if (isCalled) this.scope.add(this.fold(symbol.name), binding);
    const namedByHead = symbol.kind === "method" && !this.dialect.definers.has(head);
    if (symbol.kind === "interface") for (const method of rest.slice(1)) this.read(method);
    else if (symbol.kind !== "struct" && (symbol.kind !== "class" || this.dialect.id === "clojure")) {
      const hasParameters =
        !symbol.testCase && (isCallableKind(symbol.kind) || symbol.kind === "class") && !/^def(?:ine\S*)?$/.test(head);
      this.within("function", undefined, () => {
        if (rest[0]?.type === "list") for (const parameter of rest[0].children.slice(1)) this.bindAll(parameter);
        const body = namedByHead ? rest : rest.slice(1);
        if (hasParameters && rest[0]?.type !== "list") this.readCallable(body);
        else this.readAll(body);
      });
    }
  }

  /** Parameters and then a body, or in Clojure several of these. */
  private readCallable(forms: readonly Form[]): void {
    const isClojure = this.dialect.id === "clojure";
    const parameters = forms.find(({ type }) => type === (isClojure ? "vector" : "list"));
    if (parameters) {
      this.bindAll(parameters);
      this.readAll(forms.slice(forms.indexOf(parameters) + 1));
    } else if (isClojure)
      for (const arity of forms) this.within("function", undefined, () => this.readCallable(arity.children));
  }

  private bindAll(pattern: Form | undefined, role?: "import"): void {
    if (pattern?.type === "atom") this.scope.add(this.fold(pattern.text), { value: UNKNOWN, role });
    for (const part of pattern?.children ?? []) this.bindAll(part);
  }

  private readExpression(form: Form, head: string, rest: readonly Form[]): void {
    const { dialect } = this;
    const [first, ...body] = rest;
    if (first?.type === "string" && TEST_FORM.test(head))
      this.testCase(
        first.text,
        `${head} "${first.text}"`,
        this.start(form),
        this.source.offsetOf(form.endLine, form.endColumn),
      );
    if (dialect.lambdas.has(head) || NAMES_FIRST.test(head)) {
      if (first?.type === "atom") this.bindAll(first);
      if (first?.type === "atom" && dialect.id !== "clojure") this.readAll(body);
      else this.readCallable(rest);
    } else if (LOCAL_FUNCTIONS.test(head)) {
      for (const { children } of first?.children ?? []) this.bindAll(children[0], "import");
      for (const { children } of first?.children ?? [])
        this.within("function", undefined, () => this.readCallable(children.slice(1)));
      this.readAll(body);
    } else if ((LET.test(head) || ONE_NAME.test(head)) && this.readBindings(head, rest)) return;
    else {
      this.call(this.named(form.children[0]!));
      const firstClause =
        dialect.clauseWidth === 1 && Object.hasOwn(dialect.clauses, head) ? dialect.clauses[head]! - 1 : rest.length;
      this.readAll(rest.slice(0, firstClause));
      for (const clause of rest.slice(firstClause)) this.readAll(clause.children.slice(head === "cond" ? 0 : 1));
    }
  }

  /** False if the form has no bindings after all. */
  private readBindings(head: string, rest: readonly Form[]): boolean {
    const isNamedLet = this.dialect.id === "scheme" && rest[0]?.type === "atom";
    const [bindings, ...body] = isNamedLet ? rest.slice(1) : rest;
    const isClojure = this.dialect.id === "clojure";
    if (bindings?.type !== (isClojure ? "vector" : "list") || (head === "loop" && !isClojure)) return false;
    const { children } = bindings;
    const pairs = isClojure
      ? children.flatMap((_, at) => (at % 2 ? [] : [children.slice(at, at + 2)]))
      : ONE_NAME.test(head)
        ? [children]
        : children.map((pair) => (pair.type === "atom" ? [pair] : pair.children));
    for (const [pattern, ...values] of pairs) {
      if (head.includes("rec")) this.bindAll(pattern);
      this.readAll(values);
      this.enter("block");
      this.bindAll(pattern);
    }
    if (isNamedLet) this.bindAll(rest[0]);
    this.readAll(body);
    return true;
  }
}
