// Kinds, labels and signatures, which must read the same whether a grammar or the generic scorer found them.
import type { DeclarationKind } from "./facts.ts";
import type { Language } from "./language.ts";

export const MAX_SIGNATURE = 200;
/** What the generic scorer keeps of a file, which may have millions of lines. */
export const MAX_DECLARATIONS = 200_000;

const TYPES: ReadonlySet<DeclarationKind> = new Set(["class", "struct", "interface", "trait", "enum", "impl", "type"]);
const CALLABLES: ReadonlySet<DeclarationKind> = new Set(["function", "method", "constructor"]);

export function isType(kind: DeclarationKind | undefined): boolean {
  return kind !== undefined && TYPES.has(kind);
}

export function isCallable(kind: DeclarationKind): boolean {
  return CALLABLES.has(kind);
}

/** A function of a type is a method, or by its name a constructor. */
export function memberKind(language: Language, kind: DeclarationKind, name: string, type?: string): DeclarationKind {
  if (kind !== "function" && kind !== "method") return kind;
  return language.constructors?.includes(name) || (language.namedConstructors && name === type)
    ? "constructor"
    : "method";
}

export function labelOf(language: Language, kind: DeclarationKind, name: string, keyword?: string): string {
  // Every object inherits a `constructor`, which is also a kind.
  const usual = language.keywords && Object.hasOwn(language.keywords, kind) ? language.keywords[kind] : kind;
  const word = keyword ?? usual;
  return word === name ? name : `${word} ${name}`;
}

/** Most headers are one line with single spaces. */
const ODD_SPACE: RegExp = /[^\S ](?!$)|\s\s/;

/** A header on one line, without what opens its body. */
export function tidySignature(header: string): string {
  const spaced = ODD_SPACE.test(header)
    ? header.replace(/([([<])[ \t]*\n\s*|,?[ \t]*\n\s*([)\]>])/g, "$1$2").replace(/\s+/g, " ")
    : header.trimEnd();
  const flat = spaced
    .replace(/ ?[{:;=,]? ?$/, "")
    .replace(/[<([]$/, "$&…")
    .trimStart();
  return flat.length > MAX_SIGNATURE ? `${flat.slice(0, MAX_SIGNATURE - 1)}…` : flat;
}
