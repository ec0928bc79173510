import { flattenConditionals } from "./conditionals.ts";
import { blank, chain, type Mask, overwrite, parenthesised } from "./mask.ts";

export const maskCSharp: Mask = (text) => flattenConditionals(text, true);

export const maskSwift: Mask = chain(
  (text) => flattenConditionals(text, false),
  // Words that are newer than the grammar.
  overwrite(/\bnonisolated\((?:unsafe|nonsending)\)|@_[a-z]\w{0,40}(?= )/g, " "),
  overwrite(/\b(?:sending|copy|consume|isolated) (?=[@\w([])(?!(?:in|as|is|else|where)\b)/g, " "),
  // func `a name with spaces`
  overwrite(/(?<=\bfunc `)[^`\n]{1,200}(?=`)/g, "_"),
  // value as? Type ?? fallback
  overwrite(/\?\?(?<=\bas\? [\w.[\]: ]{1,80} \?\?)/g, "|"),
  // associatedtype Name: First, Second
  overwrite(/,(?<=\bassociatedtype \w{1,80}:[\w., ]{1,200})/g, "&"),
);

export const maskKotlin: Mask = chain(
  // A keyword in Kotlin/JS only.
  overwrite(/\bdynamic\b/g, "d"),
  // A trailing comma among type arguments.
  overwrite(/,(?=\n[ \t]{0,80}>)/g, " "),
  // An annotated accessor.
  blank(String.raw`^[ \t]{1,80}`, `@\\w{1,99}(?:${parenthesised("\\n")})?`, String.raw` [gs]et\(`),
  // At the top level the grammar may read what follows an annotation as an expression: its arguments, or modifiers.
  overwrite(new RegExp(String.raw`(?=\()(?<=^@\w{1,99})${parenthesised(String.raw`\n`)}`, "gm"), "_"),
  blank(String.raw`^@\w.{0,200}\n`, "(?:[a-z]{4,10} ){1,4}(?<!enum )", "class "),
  // Of a primary constructor on a line of its own it takes annotations or a visibility, and in a class none of it.
  blank(String.raw`^@\w.{0,200}\s`, "(?:public|internal|protected|private) ", String.raw`constructor\(`),
  blank(
    String.raw`^[ \t]{1,80}(?! )[a-z ]{0,40}class \w{1,99}(?:<.{0,200}>)?(?: //.{0,200})?\n\s{1,80}`,
    String.raw`(?:@\w{1,99}\s{1,80})?(?:\w{1,9} )?constructor${parenthesised("/", 2000)}`,
  ),
);

/** Extended globs, as in `@(*.c|*.h)`. */
export const maskBash: Mask = overwrite(new RegExp(`[@?*+!]${parenthesised("\\n\"'`$")}`, "g"), "_");
