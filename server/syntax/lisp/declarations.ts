import type { Declaration, DeclarationKind } from "../facts.ts";
import { MAX_SIGNATURE } from "../naming.ts";
import type { Dialect } from "./dialects.ts";
import { type Form, headOf, printForms } from "./form.ts";

/** Where a form stands. */
export interface Place {
  readonly topLevel: boolean;
  /** The nearest declaration around it. */
  readonly parent: Declaration | undefined;
  /** The head of the list that holds it. */
  readonly holder: string;
}

/** `defthing`, `my/defthing` and `my-define-thing`, but not words that merely start alike, nor a pattern's bindings. */
const DEFINER: RegExp = /(?:^|(?<!^match)[-:/])def(?!ault|er|ined|inition|late|ine-(?:key|abbrev)$)/;
const VALUE_DEFINER: RegExp = /var|const|param|option|custom|global/;
const CALLABLE: ReadonlySet<DeclarationKind> = new Set(["function", "method", "macro"]);

/** What the list declares, if anything. `head` is its first symbol in the dialect's letter case. */
export function declarationOf(dialect: Dialect, form: Form, head: string, place: Place): Declaration | undefined {
  if (dialect.methodHolders?.has(place.holder) && isMethod(form)) return declare(form, "method", "fn", 0, place);
  // In Typed Racket, type variables may come before the name.
  if (head === "define" && ["#:forall", "#:∀"].includes(form.children[1]?.text ?? "")) {
    return declare({ ...form, children: form.children.toSpliced(1, 2) }, "function", head, 1, place);
  }
  const kind = kindOf(dialect, form, head, place);
  if (!kind) return undefined;
  // What follows the name of an unfamiliar definer may be its body.
  const children = dialect.definers.has(head)
    ? form.children
    : form.children.filter(({ line }, at) => at < 2 || line === form.line);
  return declare({ ...form, children }, kind, head, 1, place);
}

function isMethod(form: Form): boolean {
  return headOf(form) !== "" && form.children[1]?.type === "vector";
}

function kindOf(dialect: Dialect, form: Form, head: string, place: Place): DeclarationKind | undefined {
  const known = dialect.definers.get(head);
  const inModule = place.parent === undefined || place.parent.kind === "module";
  // `(module …)` and `(struct …)` are as likely to bind a local variable of that name.
  if (known && !head.startsWith("def")) return place.topLevel ? known : undefined;
  if (known === "variable" || known === "constant") {
    if (holdsFunction(dialect, form, head)) return "function";
    if (dialect.id === "scheme" && /^class\*?$/.test(headOf(form.children[2]))) return "class";
    return inModule ? known : undefined;
  }
  if (known) return known;
  const isNamed = form.children[1]?.type !== "list" || head.includes("define");
  if (!place.topLevel || !isNamed || !DEFINER.test(head)) return undefined;
  return VALUE_DEFINER.test(head) ? "variable" : "function";
}

function holdsFunction(dialect: Dialect, { children }: Form, head: string): boolean {
  if (children[1]?.type === "list") return head !== "define-values";
  return dialect.lambdas.has(headOf(children[2])) || dialect.lambdas.has(headOf(children.at(-1)));
}

function declare(form: Form, kind: DeclarationKind, word: string, at: number, place: Place): Declaration | undefined {
  const named = nameForm(form.children[at], kind);
  if (!named || named.prefix.includes(",") || named.prefix.includes("~")) return undefined;
  const name = named.type === "list" ? printForms(named.children, MAX_SIGNATURE) : named.text.replace(/^#?:(?=.)/, "");
  if (name === "") return undefined;
  const inset = named.type === "atom" ? named.text.length - name.length : 1;
  return {
    kind,
    name,
    label: `${word} ${name}`,
    signature: signatureOf(form, kind, at),
    line: named.line,
    column: named.column + inset,
    nameEndColumn:
      named.endLine > named.line ? named.column + inset : named.endColumn - (named.type === "atom" ? 0 : 1),
    startLine: form.line,
    startColumn: form.column,
    endLine: form.endLine,
    endColumn: form.endColumn,
    depth: place.parent ? place.parent.depth + 1 : 0,
  };
}

/** The name in `name`, `(name parameters)` and `((name a) b)`. A module's path and `(setf name)` are whole names. */
function nameForm(form: Form | undefined, kind: DeclarationKind): Form | undefined {
  if (form?.type !== "list") return form?.type === "atom" || form?.type === "string" ? form : undefined;
  if (kind === "module" || headOf(form).toLowerCase() === "setf") return form;
  return form.prefix === "" ? nameForm(form.children[0], kind) : undefined;
}

function signatureOf({ children }: Form, kind: DeclarationKind, nameAt: number): string {
  const header = children.slice(0, nameAt + 1);
  const name = children[nameAt]!;
  const hasOwnParameters = name.type === "list" && headOf(name).toLowerCase() !== "setf";
  const rest = children.slice(nameAt + 1, nameAt + 12).filter(({ type }) => type !== "string" && type !== "map");
  if (!hasOwnParameters && (CALLABLE.has(kind) || kind === "class")) header.push(...parametersIn(rest));
  return `(${printForms(header, MAX_SIGNATURE)})`.slice(0, MAX_SIGNATURE);
}

/** What follows the name up to its parameters: qualifiers, a dispatch value, or each arity's vector. */
function parametersIn(rest: readonly Form[]): readonly Form[] {
  const arities = rest.map((form) => (form.type === "list" ? form.children[0] : undefined));
  if (arities.length > 0 && arities.every((form) => form?.type === "vector")) return arities as Form[];
  const at = rest.slice(0, 3).findIndex(({ type }) => type !== "atom");
  const parameters = rest[at];
  if (!parameters) return [];
  if (/^(lambda\*?|fn|class\*?)$/.test(headOf(parameters)))
    return [{ ...parameters, children: parameters.children.slice(0, 2) }];
  return /^(syntax-rules|case-lambda|match-lambda)/.test(headOf(parameters)) ? [] : rest.slice(0, at + 1);
}
