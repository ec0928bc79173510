// Without running the preprocessor, macros that stand for an attribute or for nothing are known by where they stand.
import { flattenConditionals } from "./conditionals.ts";
import { blank, chain, type Mask, overwrite, parenthesised, spaces } from "./mask.ts";

const raw: typeof String.raw = String.raw;
const anyOf = (words: string): string => raw`(?:${words.trim().split(/\s+/).join("|")})\b`;

const NAME: string = raw`[A-Za-z_]\w{0,99}`;
const GAP: string = raw`[ \t]{1,40}`;
const STARS: string = raw`[ \t*&]{1,40}`;
const INDENT: string = raw`^[ \t]{0,80}(?![ \t])`;
const ARGUMENTS: string = parenthesised(raw`\n/`);
const MACRO: string = anyOf(raw`[A-Z_][A-Z\d_]{2,99} __declspec __attribute__ __[a-z]{3,4}call __cdecl __extension__`);
const CALL: string = `${MACRO}(?:${ARGUMENTS})?`;
const MACROS: string = `(?:${CALL}${GAP}){1,3}`;
const PRIMITIVE: string = anyOf("void char short int long float double signed unsigned bool");
const KEYWORD: string = anyOf(`static extern inline const constexpr consteval constinit thread_local register auto
  volatile virtual explicit friend typedef mutable struct class enum union return else case new throw using operator`);
const KEYWORDS: string = `(?:(?:extern "C"|${KEYWORD})${GAP}){0,4}`;
const TYPE: string = raw`${KEYWORDS}(?!${KEYWORD})[A-Za-z_][\w:]{0,99}(?:<.{0,200}>)?${STARS}`;
const STATEMENT_START: string = raw`(?<=(?:(?<![^])|[;{}):A-Z]|\*/|(?://|#).{0,120})\s{0,120})`;

/** `class EXPORT Name {` */
const beforeClassName: Mask = blank(
  raw`\b(?:class|struct|union)${GAP}`,
  MACROS,
  raw`\[\[|(?!final\b)${NAME}\s{0,80}(?:final\b|[:{])`,
);

/** `EXPORT Type name`, and in any letter case `local void name` or `my_inline static` */
const beforeType: Mask = blank(
  INDENT + KEYWORDS,
  raw`${MACROS}(?=${TYPE}(?:const${STARS})?(?!const\b)(?:[A-Za-z_~]|\(\*))|${MACROS}(?=${PRIMITIVE})|` +
    raw`(?!${KEYWORD}|${PRIMITIVE})${NAME}(?=${GAP}(?:${KEYWORDS}${PRIMITIVE}|static|inline)[\s*])`,
);

/** `int WINAPI name(` */
const beforeName: Mask = blank(
  `${INDENT}${TYPE}(?:${PRIMITIVE}${STARS})?`,
  MACRO,
  raw`[\s*]{1,40}${NAME}(?: [A-Z_]{2,9})? ?\(`,
);

/** `int name() const NOEXCEPT;` */
const afterParameters: Mask = blank(
  raw`${INDENT}(?!${anyOf("if for while else return")})[\w:<>~*&, ]{1,200}\([^()]{0,400}\)(?: [a-z]{5,8}){0,2}\s{1,40}`,
  raw`(?:(?:${MACRO}|__[a-z]\w{1,40}\b)(?: ?${ARGUMENTS})?\s{0,40}){1,4}`,
  "[;{]|= 0;",
);

/** `Q_OBJECT` or `DECLARE_THING(x)` as a statement with no semicolon; at the margin, any such call. */
const alone: Mask = chain(
  blank(
    `${INDENT}(?=[A-Z_]{1,40}_)${STATEMENT_START}`,
    CALL,
    raw`[ \t]{0,80}\n(?!\s{0,200}(?:[{,).<=|&+?:;-]|${NAME} ?\([^;]{0,300}\{))`,
  ),
  blank(raw`^(?=${NAME}\()(?<=(?:[;})]|\*/)\s{1,200})`, NAME + parenthesised('"/', 800), raw`[ \t]{0,80}\n[\n\w#]`),
);

const LOOP: RegExp = new RegExp(
  raw`^([ \t]{1,80})(\w{0,40}for_?each\w{0,40}|(?!\w{0,40}TEST)[A-Z]{1,40}_[A-Z_]{1,40})(?= ?${ARGUMENTS} {0,40}\{)`,
  "gm",
);

/** `list_for_each(item, list) {` becomes an `if`. */
function loops(text: string): string {
  return text.replace(LOOP, (_, indent: string, name: string) => indent + "if".padEnd(name.length));
}

/** `int name PARAMS((int x));` */
function wrappedParameters(text: string): string {
  const wrapped = / ([A-Z_]{2,9} ?\()(?<=\w\)? {1,30}\w{2,9} ?\()(\([^()]{0,600}\))\)(?=;)/g;
  return text.replace(wrapped, (_, opener: string, list: string) => ` ${spaces(opener)}${list} `);
}

/** The grammar ends a macro's body at a comment, and carries it over a blank line. */
function macroBodies(text: string): string {
  const continued = /^[ \t]{0,80}#[ \t]{0,80}define(?:.*\\\n){1,2000}\n?/gm;
  return text.replace(continued, (body) => body.replace(/\/\*.{0,300}?\*\/|\/\/|\\(?=\n\n)/g, spaces));
}

export const maskC: Mask = chain(
  (text) => flattenConditionals(text, true),
  macroBodies,
  overwrite(/\b(?:[A-Z]{1,20}_(?:NULLABLE|NONNULL|RESTRICT)|_Nullable|_Nonnull)\b/g, " "),
  beforeClassName,
  beforeType,
  beforeName,
  afterParameters,
  wrappedParameters,
  alone,
  loops,
  blank("", raw`\b__?asm\s{0,80}\{[^{}]{0,4000}\}`),
  // A default argument of `{}`.
  overwrite(/\{\}(?<== \{\})(?=\s{0,80}[,)])/g, "0"),
);
