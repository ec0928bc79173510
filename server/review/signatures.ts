// What a function's header asks of its callers.
import { familyOf } from "../graph/families.ts";
import type { Declaration } from "../syntax/facts.ts";
import type { Language } from "../syntax/language.ts";
import { words } from "../syntax/words.ts";
import { type Source, tokensOf } from "./entries.ts";
import { isCloser, isOpener, isWord, type Token, tokensIn } from "./tokens.ts";

export interface Parameter {
  /** Empty for a pattern, and where only a type is written. */
  readonly name: string;
  /** Empty where none is written. */
  readonly type: string;
  readonly isOptional: boolean;
  /** Those of an object pattern, and whether each has a default. */
  readonly keys?: ReadonlyMap<string, boolean> | undefined;
  readonly takes: "position" | "name" | "either" | "more positions" | "more names";
}

export interface Signature {
  /** Absent where the header has no list that could be read. */
  readonly parameters: readonly Parameter[] | undefined;
  /** Whether it declares `self`, which is not among the parameters. */
  readonly hasReceiver: boolean;
  readonly result: string;
  readonly typesAreHints: boolean;
  readonly modifiers: ReadonlySet<string>;
  /** All of it but the name, for comparing. */
  readonly key: string;
}

export interface Dialect {
  /** Where a parameter's type stands: `a: T`, `a T` or `T a`. */
  readonly types: "after colon" | "after" | "before" | "none";
  /** What follows the name of a named argument. */
  readonly naming?: "=" | ":";
  /** Whether a program runs whatever its types say. */
  readonly typesAreHints?: true;
  /** No compiler reads the types, so a changed one may only describe what the body already took. */
  readonly typesAreUnchecked?: true;
  /** A list of parameters needs no parentheses. */
  readonly omitsParentheses?: true;
  /** A type that ends in `*` takes any number of arguments. */
  readonly repeatsByStar?: true;
  /** The parameters after a variadic one can only be given by name. */
  readonly namesAfterVariadic?: true;
  /** What joins a type to its method in a call that passes the receiver as the first argument. */
  readonly qualifier?: string;
}

const DIALECTS: Readonly<Record<string, Dialect>> = {
  python: { types: "after colon", naming: "=", typesAreHints: true, typesAreUnchecked: true, namesAfterVariadic: true },
  javascript: { types: "after colon", typesAreHints: true },
  rust: { types: "after colon", qualifier: "::" },
  kotlin: { types: "after colon", naming: "=" },
  scala: { types: "after colon", naming: "=", repeatsByStar: true },
  swift: { types: "after colon", naming: ":" },
  go: { types: "after" },
  c: { types: "before" },
  java: { types: "before" },
  csharp: { types: "before", naming: ":" },
  php: { types: "before", naming: ":" },
  ruby: { types: "none", naming: ":", omitsParentheses: true },
};
/** Words before a function's name that are no part of its result's type. */
const MODIFIERS: ReadonlySet<string> = words(`async suspend static unsafe export pub public private protected internal
  final abstract virtual override inline extern synchronized default constexpr explicit open sealed function`);
const PARAMETER_MODIFIERS: ReadonlySet<string> = words("final const mut val var readonly public private protected");
const RECEIVER: RegExp = /^(?:& )?(?:' \w+ )?(?:mut )?(?:self|cls|this)(?: :|$)/;
const MAX_HEADER_LINES: number = 300;

export function dialectOf({ id }: Language): Dialect {
  return DIALECTS[id] ?? DIALECTS[familyOf(id)] ?? { types: "none" };
}

export function signatureOf(source: Source, declaration: Declaration): Signature {
  const dialect = dialectOf(source.language);
  const { prefix, rest } = headerOf(source, declaration);
  const modifiers = new Set([...prefix, ...rest.slice(0, 2)].filter((word) => MODIFIERS.has(word)));
  const { items, after } = listIn(rest, source.language);
  const declaresSelf = dialect.types === "after colon" && RECEIVER.test(items?.[0]?.join(" ") ?? "");
  const hasReceiver = declaresSelf && (declaration.kind !== "function" || items![0]![0] === "this");
  const result = dialect.types === "before" ? [...prefix, ...after].filter((word) => !MODIFIERS.has(word)) : after;
  if (isProperty(source, declaration)) modifiers.add("property");
  return {
    parameters: items && parametersOf(items.slice(Number(hasReceiver)), source.language),
    hasReceiver,
    typesAreHints: dialect.typesAreHints ?? false,
    result: result
      .join(" ")
      .replace(/^(?:->|:) | ?=>$|\bwhere\b.*/g, "")
      .trim(),
    modifiers,
    key: [...modifiers, ...prefix, ...(items?.flatMap((item) => [...item, ","]) ?? rest), ...after].join(" "),
  };
}

/** The items of the list that opens at `start`, and where it closes. Nothing if it never does. */
export function splitList(
  tokens: readonly string[],
  start: number,
  opensAngle: (index: number) => boolean,
): { items: string[][]; end: number } | undefined {
  const items: string[][] = [[]];
  const open: string[] = [];
  for (let index = start + 1; index < tokens.length; index++) {
    const text = tokens[index]!;
    const item = items.at(-1)!;
    if (isCloser(text)) {
      while (open.length > 0 && !isOpener(open.at(-1)!)) open.pop();
      if (open.pop() === undefined) return { items: items.filter(({ length }) => length > 0), end: index };
    } else if (text === CLOSERS[open.at(-1) ?? ""]) open.pop();
    else if (isOpener(text) || text === "lambda" || (text === "<" && opensAngle(index))) open.push(text);
    else if (text === "|" && open.length === 0 && (item.length === 0 || item.at(-1) === "move")) open.push(text);
    if (text === "," && open.length === 0) items.push([]);
    else item.push(text);
  }
  return undefined;
}

/** Commas also stand within type arguments, and among the parameters of a closure. */
const CLOSERS: Readonly<Record<string, string>> = { "<": ">", "|": "|", lambda: ":" };

/** A declaration's `signature` is cut at a length, and then the rest is read from the source. */
function headerOf(source: Source, declaration: Declaration): { prefix: string[]; rest: string[] } {
  const { signature, name, line, nameEndColumn, endLine } = declaration;
  const span = { startLine: 0, startColumn: 0, endLine: 0, endColumn: Infinity };
  const tokens = tokensIn(source.language, [signature], span).map(({ text }) => text);
  const word = name.match(/[\p{L}\p{N}_$]+/gu)?.at(-1);
  const isName = (text: string, index: number): boolean =>
    text === word && /^[(<[=:?!]?$/.test(tokens[index + 1] ?? "");
  const at = tokens.some(isName) ? tokens.findIndex(isName) : tokens.indexOf(word ?? "");
  // A member that is defined outside its type is written `Type::name`.
  const prefix = tokens.slice(0, Math.max(0, tokens[at - 1] === "::" ? at - 2 : at));
  if (!signature.endsWith("…")) return { prefix, rest: tokens.slice(at + 1) };
  const last = Math.min(endLine, line + MAX_HEADER_LINES);
  return {
    prefix,
    rest: untilBody(tokensOf(source, { ...span, startLine: line, startColumn: nameEndColumn, endLine: last })),
  };
}

function untilBody(tokens: readonly Token[]): string[] {
  let [depth, hasList] = [0, false];
  const end = tokens.findIndex(({ text, line }, index) => {
    if (hasList && depth === 0 && (/^(?:[{;]|=>)$/.test(text) || line > tokens[index - 1]!.line)) return true;
    depth += Number(isOpener(text)) - Number(isCloser(text));
    hasList ||= text === ")" && depth === 0;
    return false;
  });
  const header = tokens.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
  return header.at(-1) === ":" ? header.slice(0, -1) : header;
}

/** The parameter list that follows a name, and what follows that. */
function listIn(rest: readonly string[], language: Language): { items?: string[][]; after: string[] } {
  let depth = 0;
  const start = rest.findIndex((text) => {
    depth += Number(text === "<" || text === "[") - Number(text === ">" || text === "]");
    return text === "(" && depth === 0;
  });
  // An arrow function with one parameter needs no parentheses either.
  const bare = dialectOf(language).omitsParentheses
    ? rest.filter((text, index) => index > 0 || !/^[?!=]$/.test(text))
    : rest.at(-1) === "=>"
      ? rest.slice(-2, -1)
      : undefined;
  const tokens = start < 0 && bare ? ["(", ...bare, ")"] : rest;
  const list =
    start >= 0 || bare ? splitList(tokens, Math.max(0, start), (index) => isWord(tokens[index - 1])) : undefined;
  return list ? { items: list.items, after: tokens.slice(list.end + 1) } : { after: [] };
}

function parametersOf(items: readonly string[][], language: Language): Parameter[] {
  const { types, naming } = dialectOf(language);
  // Go writes `a, b int`, or types alone.
  const hasNames = types !== "after" || items.some((item) => isWord(item[0]) && item.length > 1 && item[1] !== ".");
  const parameters: Parameter[] = [];
  let usual: Parameter["takes"] = naming === undefined || types === "none" ? "position" : "either";
  for (const item of items) {
    const written = item.join(" ");
    if (written === "*") usual = "name";
    if (/^(?:[*/]|void)$/.test(written) || (types === "none" && item[0] === "&")) continue;
    const { name, type, isOptional } = partsOf(item, types, hasNames);
    const fields = item[0] === "{" ? splitList(item, 0, () => false)?.items : undefined;
    const keys = fields && new Map(fields.map((field) => [field[0]!, field.includes("=") || field[0] === "..."]));
    const starred = types !== "before" && types !== "after" && /^\*/.test(item[0]!);
    const isVariadic =
      starred ||
      /^(?:vararg|params) |^[^=({[]*\.\.\./.test(written) ||
      (dialectOf(language).repeatsByStar === true && type.endsWith("*"));
    const isKeyword = types === "none" && item[1] === ":";
    const takes = item[0] === "**" ? "more names" : isVariadic ? "more positions" : isKeyword ? "name" : usual;
    parameters.push({
      name,
      type,
      keys,
      takes,
      isOptional: isOptional || isVariadic || (isKeyword && item.length > 2),
    });
    if (isVariadic && dialectOf(language).namesAfterVariadic) usual = "name";
  }
  if (types !== "after") return parameters;
  return parameters.map((each, index) => ({
    ...each,
    type: parameters.slice(index).find(({ type }) => type)?.type ?? "",
  }));
}

function partsOf(item: readonly string[], types: Dialect["types"], hasNames: boolean): Omit<Parameter, "takes"> {
  const equals = outerIndex(item, "=");
  const declared = item.slice(0, equals).filter((word) => !PARAMETER_MODIFIERS.has(word) || types === "after");
  const colon = outerIndex(declared, ":");
  const isOptional = equals < item.length || declared[colon - 1] === "?";
  if (types === "after") {
    return { name: hasNames ? declared[0]! : "", type: declared.slice(Number(hasNames)).join(" "), isOptional };
  }
  if (types === "before") {
    const at = declared.length > 1 || declared[0]?.startsWith("$") ? declared.findLastIndex(isWord) : -1;
    const type = declared.filter((_, index) => index !== at).join(" ");
    return { name: declared[at]?.replace(/^\$/, "") ?? "", type, isOptional };
  }
  // Swift's label comes first, and a decorator's call is no part of a name.
  const pattern = declared.slice(declared[0] === "@" ? declared.lastIndexOf(")", colon) + 1 : 0, colon);
  const name = pattern.some(isOpener) ? "" : (pattern.find((word) => isWord(word) && word !== "vararg") ?? "");
  return { name, type: types === "none" ? "" : declared.slice(colon + 1).join(" "), isOptional };
}

/** Where a token stands outside all brackets, or else the length. */
export function outerIndex(tokens: readonly string[], wanted: string): number {
  let depth = 0;
  const index = tokens.findIndex((text) => {
    depth += Number(isOpener(text) || text === "<") - Number(isCloser(text) || text === ">");
    return depth === 0 && text === wanted;
  });
  return index < 0 ? tokens.length : index;
}

function isProperty({ lines }: Source, { startLine, line, signature, name }: Declaration): boolean {
  const isDecorated = lines
    .slice(startLine, line)
    .some((text) => /^\s*@[\w.]*(?:property|\.setter|\.deleter)\b/.test(text));
  return isDecorated || ["get", "set"].some((word) => ` ${signature}`.includes(` ${word} ${name}(`));
}
