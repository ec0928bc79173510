// Recognises the line that starts a declaration, in code whose comments and strings are blanked.
import type { Lines } from "../../../protocol/lines.ts";
import type { Declaration, DeclarationKind } from "../facts.ts";
import { indentWidth } from "../indents.ts";
import type { Language } from "../language.ts";
import { isCallable, isType } from "../naming.ts";

export interface Header {
  readonly kind: DeclarationKind;
  readonly name: string;
  readonly column: number;
  readonly keyword?: string | undefined;
  readonly owner?: string | undefined;
  /** What an `impl` block implements. */
  readonly trait?: string | undefined;
}

const KEYWORDS: readonly (readonly [DeclarationKind, string])[] = [
  ["class", "class record object actor contract entity service"],
  ["struct", "struct union message"],
  ["interface", "interface protocol defprotocol"],
  ["trait", "trait mixin"],
  ["enum", "enum"],
  ["type", "type typealias newtype fused"],
  ["impl", "extension"],
  ["module", "module mod defmodule program"],
  ["namespace", "namespace"],
  ["function", "function func fn fun def defp sub proc procedure subroutine task rpc component hook"],
  ["macro", "macro macro_rules! defmacro"],
];
const KIND_OF: ReadonlyMap<string, DeclarationKind> = new Map(
  KEYWORDS.flatMap(([kind, words]) => words.split(" ").map((word) => [word, kind] as const)),
);

const either = (words: string): string => `(?:${words.replaceAll(" ", "|")})`;

/** What ASCII has of each Unicode class. They are only used inside brackets. */
const IN_ASCII: Readonly<Record<string, string>> = { L: "A-Za-z", Lu: "A-Z", M: "", N: "0-9" };

/** Unicode's classes take milliseconds each to compile, in every thread, and so wait for a line that needs them. */
function pattern(...parts: string[]): Pick<RegExp, "exec"> {
  const source = `^${parts.join("")}`;
  const ascii = new RegExp(
    source.replace(/\\p\{(\w+)\}/g, (_, name: string) => IN_ASCII[name]!),
    "d",
  );
  let unicode: RegExp | undefined;
  return {
    exec(text: string): RegExpExecArray | null {
      if (!/[^\t -~]/.test(text)) return ascii.exec(text);
      unicode ??= new RegExp(source, "du");
      return unicode.exec(text);
    },
  };
}

const WORD = String.raw`[\p{L}_$#][\p{L}\p{M}\p{N}_$]*`;
const NAME = `(?<name>${WORD})`;
const GENERICS = "(?:<[^(){};]*>)?";
const MODIFIER = either(
  "export default declare public private protected internal static abstract final sealed open override virtual " +
    "async unsafe extern const inline local partial data case suspend readonly cdef cpdef ctypedef get set " +
    "external inner annotation value operator infix tailrec fileprivate mutating nonisolated implicit",
);
const MODIFIERS = String.raw`(?:(?:${MODIFIER}|pub(?:\([\w :]+\))?|@\w+|")\s+){0,6}`;
const FUNCTION_VALUE = String.raw`\s*(?:async\s*)?(?:function\b|lambda\b|${WORD}\s*=>|${GENERICS}(?<parameters>\())`;
/** What may follow a declared name. Prose such as "type the name" has none of it. */
const AFTER_NAME = String.raw`(?=\s*(?:$|[({<=[;#,"]|:(?!=))|\s+${either("extends implements derives do is where struct interface func for with")}\b|\s+(?:@?\w+\s+){0,2}constructor\()`;

const KEYWORDED = pattern(
  MODIFIERS,
  String.raw`(?:enum\s+(?=class|struct))?(?<keyword>${[...KIND_OF.keys()].join("|")})(?:(?<=function)\s*\*\s*|\s+)`,
  String.raw`(?:automatic\s+|<[^>]*>\s*|\((?:\w+\s+)?\*?(?<receiver>\w+)[^)]*\)\s*)?`,
  `(?:(?<owner>${WORD})(?<!namespace \\w+)${GENERICS}(?:\\.|::|(?<=function \\w+):))?(?<name>${WORD}(?:(?:\\.|::)${WORD})*[?!]?)`,
  AFTER_NAME,
);
const IMPL = pattern(
  MODIFIERS,
  String.raw`(?<keyword>impl)(?:<.*?>)?\s+(?:(?<trait>[\w:]+)${GENERICS}\s+for\s+)?&?(?<name>[\w:]+)`,
  AFTER_NAME,
);
const DEFINE = pattern(String.raw`[#\x60]\s*define\s+`, NAME);
const TYPED_FUNCTION = pattern(
  String.raw`(?:cp?def\s+\([^()]*\)|cp?def|function)\s+(?:[\w.[\]:,]+[\s*&]+){0,6}`,
  NAME,
  String.raw`\s*\(`,
);
const CYTHON_TYPE = pattern(String.raw`ctypedef\s+(?:[\w.[\],]+[\s*]+){1,6}`, NAME, "$");
const HOLDS_FUNCTION = pattern(
  MODIFIERS,
  String.raw`(?:(?:let|var|val)\s+)?(?:(?<owner>${WORD})\.prototype\.|(?<receiver>[\p{Lu}]\w*)\.|(?:${WORD}\.){1,3})?`,
  NAME,
  String.raw`\s*(?::[^=]{1,80}=|=|:)(?!>)`,
  FUNCTION_VALUE,
);
const EXPORTED_CONSTANT = pattern(String.raw`(?:export|pub)\s+(?:declare\s+)?const\s+`, NAME);
const CALL_SHAPED = pattern(
  String.raw`(?<prefix>(?:(?:[\w$@][\w$:.]*(?:<[^(){};=]*>)?(?:\[\])*\??|<[^(){};=]*>)[\s*&]+){0,8}\*?\s*)`,
  `(?:(?<owner>${WORD})::)?(?<name>~?${WORD})`,
  String.raw`\??${GENERICS}\s*(?<parameters>\()`,
);
const STATEMENT = new RegExp(
  String.raw`(?:^|\s)${either("if else elif elseif for foreach while switch match when with using lock return throw await yield case do try new function func sizeof typeof defined super")}(?:\s|$)`,
);
const OPENS_BODY = /^\s*(?:(?:const|noexcept|override|final)\b\s*)*(?:(?::|->|throws\b|where\b)[^;]*)?\{|^\s*:.*[(<]$/;
const MAX_HEADER_LINES = 30;
const MAX_HEADER_COLUMNS = 240;

export function isStatementWord(name: string): boolean {
  return /^(?:if|for|while|switch|return|function)$/.test(name);
}

export function readHeader(
  language: Language,
  code: Lines,
  line: number,
  indent: number,
  parent: Declaration | undefined,
): Header | undefined {
  const text = code[line]!.slice(indent, indent + MAX_HEADER_COLUMNS).trimEnd();
  if (!/[\s(=]/.test(text) || code[line - 1]?.endsWith("\\")) return undefined;
  const header = (found: RegExpExecArray, kind: DeclarationKind): Header => {
    const { name, keyword, owner, receiver, trait } = found.groups!;
    const column = indent + found.indices!.groups!.name![0];
    return { kind, name: name!, column, keyword, trait, owner: receiver ?? (owner === "self" ? undefined : owner) };
  };
  const afterParameters = (found: RegExpExecArray): string => afterGroup(code, line, indent + found[0].length - 1);

  let found = KEYWORDED.exec(text);
  if (found && !onlyMentions(found, text)) {
    // Go says what kind of type it is after the name.
    const word = /^ (struct|interface)\b/.exec(text.slice(found[0].length))?.[1] ?? found.groups!.keyword!;
    return header(found, KIND_OF.get(word)!);
  }
  found = IMPL.exec(text);
  if (found) return header(found, "impl");
  found = DEFINE.exec(text);
  if (found) return header(found, "macro");
  found = TYPED_FUNCTION.exec(text);
  if (found) return header(found, "function");
  found = CYTHON_TYPE.exec(text);
  if (found) return header(found, "type");
  found = HOLDS_FUNCTION.exec(text);
  if (found && (!found.groups!.parameters || /^\s*(?::[^=]*)?=>/.test(afterParameters(found)))) {
    // `onPress: () => void` is a type, and `key=lambda …` an argument.
    const isAnnotation = /^[^=]*:/.test(found[0]) && /=>\s*[\w<>[\]?| ]+[,;]?$/.test(text);
    if (!isAnnotation && !/\w=lambda/.test(text)) return header(found, "function");
  }
  found = parent ? null : EXPORTED_CONSTANT.exec(text);
  if (found) return header(found, "constant");
  found = hasFunctionKeyword(language) ? null : CALL_SHAPED.exec(text);
  if (!found || (language.namedConstructors && indent > 0 && initialisesMember(found, parent))) return undefined;
  return declaresCallable(found, afterParameters(found), parent) ? header(found, "function") : undefined;
}

/** `struct stat;`, `class Later;` and the `type Foo,` of an import list define nothing. */
function onlyMentions(found: RegExpExecArray, text: string): boolean {
  const rest = text.slice(found[0].length).trim();
  const keyword = found.groups!.keyword!;
  return rest.startsWith(",") || (rest === ";" && /^(?:class|struct|enum|union)$/.test(keyword) && !/^pub/.test(text));
}

/** Where `def` or `fn` starts every function, `name(…) {` is a call with a block. */
function hasFunctionKeyword(language: Language): boolean {
  return /^(?:def|fn|func|fun)$/.test(language.keywords?.function ?? "");
}

/** Where functions state a type, only constructors and destructors start with their name. */
function initialisesMember(found: RegExpExecArray, parent: Declaration | undefined): boolean {
  const { prefix, owner, name } = found.groups!;
  return prefix === "" && !owner && name!.replace("~", "") !== parent?.name;
}

function declaresCallable(found: RegExpExecArray, after: string, parent: Declaration | undefined): boolean {
  const { prefix, name } = found.groups as { prefix: string; name: string };
  const inType = isType(parent?.kind);
  if (
    STATEMENT.test(prefix) ||
    isStatementWord(name) ||
    (!inType && (STATEMENT.test(name) || /^(?:catch|synchronized)$/.test(name)))
  ) {
    return false;
  }
  const isMacro = prefix === "" && name === name.toUpperCase() && /[A-Z]/.test(name);
  if (OPENS_BODY.test(after)) return !(isMacro && parent && isCallable(parent.kind));
  return inType && !isMacro && (prefix === "" ? /^\s*:/.test(after) : /^[^{(]*;/.test(after));
}

/** What follows the parenthesis that closes the one at this place, with a brace that stands alone below. */
function afterGroup(code: Lines, line: number, column: number): string {
  let depth = 0;
  for (let row = line; row < Math.min(code.length, line + MAX_HEADER_LINES); row++) {
    const from = row === line ? column : 0;
    const text = code[row]!.slice(from, from + MAX_HEADER_COLUMNS);
    for (let at = 0; at < text.length; at++) {
      if (text[at] === "(") depth++;
      else if (text[at] === ")" && --depth === 0) {
        const below = code[row + 1]?.slice(0, MAX_HEADER_COLUMNS).trimStart() ?? "";
        const initialises = /^: \w+[({]/.test(below) && indentWidth(code[row + 1]!) > indentWidth(code[line]!);
        return text.slice(at + 1).trimEnd() + (initialises || below.trimEnd() === "{" ? "{" : "");
      }
    }
  }
  return "";
}
