// What a grammar would stumble over is overwritten before it parses. A mask keeps every offset and line break, and
// names and signatures are still read from the real text.
import { flattenConditionals, spaces } from "./conditionals.ts";

type Mask = (text: string) => string;

const NAME: string = String.raw`[A-Za-z_]\w{0,99}`;
const GAP: string = String.raw`[ \t]{1,40}`;
const INDENT: string = String.raw`^[ \t]{0,80}`;
const ARGUMENTS: string = String.raw`\((?:[^()\n/]|\([^()\n/]{0,80}\)){0,200}\)`;
const MACRO: string = String.raw`(?:(?:[A-Z_][A-Z\d_]{2,99}|__declspec|__attribute__|__(?:std|fast|this)call|__cdecl|__extension__)\b)`;
const CALL: string = `${MACRO}(?:${ARGUMENTS})?`;
const QUALIFIER: string = String.raw`(?:static|extern "C"|extern|inline|const|constexpr|consteval|constinit|thread_local|register|auto|sizeof|volatile|virtual|explicit|friend|typedef|mutable|struct|class|enum|union|return|else|case|new|throw|using|operator)\b`;
const PRIMITIVE: string = String.raw`(?:void|char|short|int|long|float|double|signed|unsigned|bool)\b`;
const TYPE_THEN_NAME: string = String.raw`(?:${QUALIFIER}${GAP}){0,4}(?!${QUALIFIER})[A-Za-z_][\w:]{0,99}(?:<.{0,200}>)?[ \t*&]{1,40}(?:const[ \t*&]{1,9})?(?!const\b)(?:[A-Za-z_~]|\(\*)`;

/** Without running the preprocessor, macros that stand for attributes or for nothing are known by where they stand. */
export const maskC: Mask = chain(
  (text) => flattenConditionals(text, true),
  // The grammar ends a macro's body at a comment.
  (text) =>
    text.replace(/^[ \t]{0,80}#[ \t]{0,80}define(?:.*\\\n){1,2000}/gm, (body) =>
      body.replace(/\/\*.{0,300}?\*\/|\/\//g, spaces),
    ),
  // class EXPORT Name {
  blank(
    String.raw`(\b(?:class|struct|union)${GAP})((?:${CALL}${GAP}){1,3})(?=\[\[|(?!final\b)${NAME}\s{0,80}(?:final\b|[:{]))`,
  ),
  // EXPORT int name(
  blank(`(${INDENT}(?:${QUALIFIER}${GAP}){0,3})((?:${CALL}${GAP}){1,3})(?=${TYPE_THEN_NAME})`),
  // local void name(
  blank(
    String.raw`(${INDENT}(?:${QUALIFIER}${GAP}){0,3})(?!${QUALIFIER}|${PRIMITIVE})(${NAME})(?=${GAP}(?:${QUALIFIER}${GAP}){0,3}${PRIMITIVE}[ \t*\n])`,
  ),
  // char *NULLABLE name
  overwrite(/\b(?:[A-Z]{1,20}_(?:NULLABLE|NONNULL|RESTRICT)|_Nullable|_Nonnull|FAR(?= [*\w]))\b/g, " "),
  // int CALLCONV name(
  blank(
    String.raw`(${INDENT}(?:${QUALIFIER}${GAP}){0,3}(?!${QUALIFIER})${NAME}(?:${GAP}(?:int|long|char|short))?[ \t*]{1,40})(${MACRO})(?=[ \t*]{1,40}${NAME}(?: ?\(| [A-Z_]{2,9} ?\(\())`,
  ),
  // int name() const NOEXCEPT;
  blank(
    String.raw`(${INDENT}(?!(?:if|for|while|else|return)\b)[\w:<>~*&, ]{1,200}\([^()]{0,400}\)(?: const)?(?: override| noexcept)?\s{1,40})((?:(?:${CALL}|__\w{1,40}(?: ?${ARGUMENTS})?)\s{0,40}){1,4})(?=[;{]|= 0;)`,
  ),
  // int name OF((int x));
  (text) =>
    text.replace(
      /(?<=\w\)? {1,30})([A-Z_]{2,9} ?\()(\([^()]{0,600}\))\)(?=;)/g,
      (_, open: string, list: string) => `${spaces(open)}${list} `,
    ),
  // Q_OBJECT or DECLARE_THING(x), on a line of its own between statements
  blank(
    String.raw`(${INDENT})(?=[A-Z_]{1,40}_)(?<=(?:^|[;{}):]|\*\/|\/\/.{0,200}|#.{0,200})\s{0,200})(${CALL})(?=[ \t]{0,80}\n(?!\s{0,200}(?:[{,).<=|&+?:;-]|${NAME} ?\([^;]{0,300}\{)))`,
  ),
  // declare_things(int,
  //                long)
  blank(
    String.raw`(^)(?=\w{1,99}\()(?<=(?:[;})]|\*\/)\s{1,200})(\w{1,99}\((?:[^()"/]|\([^()"/]{0,80}\)){0,800}\))(?=[ \t]{0,80}\n[\n\w#])`,
  ),
  // __asm { … }
  blank(String.raw`()(\b__?asm\s{0,80}\{[^{}]{0,4000}\})`),
  // void name(Options options = {})
  overwrite(/(?<== )\{\}(?=\s{0,80}[,)])/g, "0"),
);

export const maskCSharp: Mask = (text) => flattenConditionals(text, true);

export const maskSwift: Mask = chain(
  (text) => flattenConditionals(text, false),
  overwrite(
    /\bnonisolated\((?:unsafe|nonsending)\)|\b(?:sending|copy|isolated) (?=[@\w([])(?!in\b|as\b|is\b|else\b)|@_[a-z]\w{0,40}(?= )/g,
    " ",
  ),
  overwrite(/(?<=\bfunc `)[^`\n]{1,200}(?=`)/g, "_"),
  overwrite(/(?<=\bas\? [\w.[\]: ]{1,80} )\?\?/g, "|"),
  overwrite(/(?<=\bassociatedtype \w{1,80}:[\w., ]{1,200}),/g, "&"),
);

export const maskKotlin: Mask = chain(
  overwrite(/\bdynamic\b/g, "d"),
  // At the top level the grammar may read an annotation's arguments as the expression that it annotates.
  overwrite(/(?<=^@\w{1,99})\((?:[^()\n]|\([^()\n]{0,80}\)){0,200}\)/gm, "_"),
  // Or it reads the modifiers, `class` and the name as an infix call.
  blank(String.raw`(^@\w.{0,200}\n)((?:[a-z]{4,10} ){1,4})(?<!enum )(?=class )`),
);

/** Extended globs, two levels deep. */
export const maskBash: Mask = overwrite(/[@?*+!]\((?:[^()\n"'`$]|\([^()\n"'`$]{0,200}\)){1,200}\)/g, "_");

function chain(...masks: readonly Mask[]): Mask {
  return (text) => masks.reduce((masked, mask) => mask(masked), text);
}

function overwrite(pattern: RegExp, filler: string): Mask {
  return (text) => text.replace(pattern, (found) => filler.repeat(found.length));
}

/** Keeps the pattern's first group and blanks its second. */
function blank(source: string): Mask {
  const pattern = new RegExp(source, "gm");
  return (text) => text.replace(pattern, (_, kept: string, hidden: string) => kept + spaces(hidden));
}
