// Without running the preprocessor, macros that stand for an attribute or for nothing are known by where they stand.
import { flattenConditionals } from "./conditionals.ts";
import { blank, chain, type Mask, overwrite, parenthesised, spaces } from "./mask.ts";

const raw: typeof String.raw = String.raw;
const anyOf = (words: string): string => raw`(?:${words.trim().split(/\s+/).join("|")})\b`;

const NAME: string = raw`[A-Za-z_]\w{0,99}`;
const GAP: string = raw`[ \t]{1,40}`;
const STARS: string = raw`[ \t*&]{1,40}`;
const INDENT: string = raw`^[ \t]{0,80}(?![ \t])`;
const ARGUMENT_TEXT: string = raw`[^()"/;{}]|"(?:[^"\n\\]|\\.){0,200}"|/\*[^*]{0,300}\*/`;
const ARGUMENTS: string = raw`\((?:${ARGUMENT_TEXT}|\((?:${ARGUMENT_TEXT}){0,80}\)){0,300}\)`;
const MACRO: string = anyOf(raw`[A-Z_][A-Z\d_]{2,99} __declspec __attribute__ __[a-z]{3,4}call __cdecl __extension__`);
const CALL: string = `${MACRO}(?:${ARGUMENTS})?`;
const MACROS: string = `(?:${CALL}${GAP}){1,3}`;
const PRIMITIVE: string = anyOf("void char short int long float double signed unsigned bool");
const KEYWORD: string = anyOf(`static extern inline const constexpr consteval constinit thread_local register auto
  volatile virtual explicit friend typedef mutable struct class enum union return else case new throw using operator`);
const KEYWORDS: string = `(?:(?:extern "C"|${KEYWORD})${GAP}){0,4}`;
const TYPE: string = raw`${KEYWORDS}(?!${KEYWORD})[A-Za-z_][\w:]{0,99}(?:<.{0,200}>)?${STARS}`;
const STATEMENT_START: string = raw`(?<=(?:(?<![^])|[;{}):A-Z]|\*/|(?://|#).{0,120})\s{0,120})`;
const TYPE_IN_ARGUMENTS: RegExp = new RegExp(
  raw`(${INDENT}${KEYWORDS})(${MACRO} ?\([\w *]{1,80}\))(?=(?:[ \t]{1,40}|\n(?![A-Z_\d]+\b))${NAME} ?\()`,
  "gm",
);

/** These words name an attribute wherever the macro stands, unless it is used as a value. */
const ATTRIBUTE: string = anyOf(raw`API EXPORT IMPORT EXTERN INLINE CONSTEXPR\d{0,2} NODISCARD NORETURN CDECL
  NULLABLE NONNULL RESTRICT UNUSED UNUSED_RESULT`);
const byName: Mask = chain(
  blank(
    "",
    raw`\b(?:_?[A-Z][A-Z\d_]{0,40}_${ATTRIBUTE}|__\w{0,9}inline\b|_Nullable|_Nonnull)`,
    raw`(?<!#.{0,80})[\s*]{1,40}[A-Za-z_~]`,
  ),
  blank(
    raw`(?=\b[A-Z_])(?<!#.{0,80})`,
    raw`[A-Z\d_]{1,40}_(?:DEPRECATE|VISIBILITY)[A-Z_]{0,20}${ARGUMENTS}`,
    raw`(?!\s{0,80}\{[^\n])`,
  ),
);

/** The type in `EXPORT(int) name(` becomes one word, also where the name starts the next line. */
function typeInArguments(text: string): string {
  return text.replace(TYPE_IN_ARGUMENTS, (_, before: string, call: string) => before + "t".repeat(call.length));
}

/** `MANGLE(name)(int x)` becomes the name alone. */
function wrappedNames(text: string): string {
  const wrapped = /(?<=[\w*] {1,40}|\w \*)([A-Z][A-Z\d_]{2,40}\()([a-z_]\w{0,99})\)(?= ?\()(?<!#.{0,200})/g;
  return text.replace(wrapped, (_, opener: string, name: string) => `${spaces(opener)}${name} `);
}

/** `UNUSED(static void name(int x)) {` becomes the declaration alone. Its parameters tell it from a call. */
function wrappedDeclarations(text: string): string {
  const wrapped =
    /^([A-Z][A-Z\d_]{2,40}\()((?:\w{1,40}[ *]{1,9}){1,6}\w{1,99}\((?=void\)|\w{1,99}\*? \*?\w)[^()]{0,600}\))\)(?=;|\s{1,9}\{)/gm;
  return text.replace(wrapped, (_, opener: string, declaration: string) => `${spaces(opener)}${declaration} `);
}

/** `class EXPORT Name {` */
const beforeClassName: Mask = blank(
  raw`\b(?:class|struct|union)${GAP}`,
  MACROS,
  raw`\[\[|(?!final\b)${NAME}(?:<.{0,200}>)?\s{0,80}(?:final\b|[:{])`,
);

/** `class Name FINAL : Base {` */
const afterClassName: Mask = blank(
  raw`\b(?:class|struct)${GAP}(?:${MACROS})?${NAME}${GAP}`,
  raw`\w{0,40}FINAL\b`,
  raw`\s{0,80}[:{]`,
);

/** `EXPORT Type name`, and in any letter case `local void name` or `my_inline static` */
const beforeType: Mask = blank(
  `${INDENT}(?:template ?<.{0,200}> )?${KEYWORDS}`,
  raw`${MACROS}(?=${TYPE}(?:const${STARS})?(?!const\b)(?:[A-Za-z_~]|\(\*))|${MACROS}(?=${PRIMITIVE}|explicit |static |~)|` +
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
  raw`${INDENT}(?!${anyOf("if for while else return")})[\w:<>~*&, \t]{1,200}(?:\(\))?\([^()]{0,400}\)(?: [a-z]{5,8}){0,2}\s{1,40}`,
  raw`(?:(?:${MACRO}|__[a-z]\w{1,40}\b)(?: ?${ARGUMENTS})?\s{0,40}){1,4}`,
  "[;{]|= 0;|: ",
);

/** `int name __attribute__((aligned(8))) = 0;` */
const beforeInitialiser: Mask = blank("", raw`__attribute__ ?\(${ARGUMENTS}\)`, raw`\s{0,200}=`);

/** `Q_OBJECT` or `DECLARE_THING(x)` as a statement with no semicolon; at the margin, any such call. */
const alone: Mask = chain(
  blank(
    `${INDENT}(?=[A-Z_]{1,40}_)${STATEMENT_START}`,
    `${CALL}|__${NAME}${ARGUMENTS}`,
    raw`[ \t]{0,80}\n(?!\s{0,200}(?:[{,).<=|&+?:;-]|(?<!\)\s{0,200})${NAME} ?\([^;]{0,300}\{))`,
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

/** A macro's body is no code yet. The grammar would end it at a comment, and carry it over a blank line. */
function macroBodies(text: string): string {
  const continued = /^([ \t]{0,80}#[ \t]{0,80}define.*\\\n)((?:.*\\\n){0,2000}[^\n/]*)/gm;
  return text.replace(continued, (_, first: string, rest: string) => {
    const body = first.replace(/\/\*.{0,300}?\*\/|\/\//g, spaces) + rest.replace(/[^\s\\(),.]|\\(?!\n)/g, "x");
    return body.replace(/\\(?=\n[ \t]{0,80}$)/, " ");
  });
}

export const maskC: Mask = chain(
  (text) => flattenConditionals(text, true),
  macroBodies,
  // CUDA's qualifiers, and the sizes of a kernel's launch.
  overwrite(/__(?:global|device|host|shared|constant|managed)__|<<<(?<=[\w>] ?<<<)(?=[^<])[^;\n]{1,200}>>>/g, " "),
  byName,
  wrappedDeclarations,
  typeInArguments,
  wrappedNames,
  afterClassName,
  beforeClassName,
  beforeType,
  beforeName,
  afterParameters,
  beforeInitialiser,
  wrappedParameters,
  alone,
  loops,
  blank(INDENT, raw`MOCK_(?:CONST_)?METHOD\d?${ARGUMENTS};`),
  blank("", raw`\b__?asm\s{0,80}\{[^{}]{0,4000}\}`),
  // C++ modules.
  overwrite(/^(?:(?:export )?(?:module|import)(?: [\w.:<>"/]{1,200})?;|export(?= [a-z{]))/gm, " "),
  // Default arguments: of an unnamed pointer, and `{}`.
  overwrite(/\*(?= = nullptr[,)>])/g, " "),
  overwrite(/\{\}(?<== \{\})(?=\s{0,80}[,)])/g, "0"),
);
