import { flattenConditionals } from "./conditionals.ts";
import { blank, chain, type Mask, overwrite, parenthesised, spaces, substitute } from "./mask.ts";

const EXTENSION_BLOCK: RegExp =
  /extension(?<=^[ \t]{1,80}extension)((?:<[\w, ]{1,80}>)?\((?:(?:ref|in|readonly) ){0,2})([\w.]{1,99})([^()\n]{0,200}\))(?=\s{1,80}(?:\{|where ))/gm;

/** `extension(Type value) {` becomes an interface named in underscores, by which the query knows it. */
function extensionBlocks(text: string): string {
  return text.replace(
    EXTENSION_BLOCK,
    (_, before: string, type: string, after: string) =>
      `interface${spaces(before)}${"_".repeat(type.length)}${spaces(after)}`,
  );
}

export const maskCSharp: Mask = chain(
  (text) => flattenConditionals(text, true),
  extensionBlocks,
  overwrite(/, allows ref struct\b/g, " "),
  substitute(/\ballows ref struct\b/g, "struct"),
  // user?.Name = value
  overwrite(/\?(?=\.[\w.?]{1,200} (?:[-+*/|&]|\?\?)?= )/g, " "),
);

/** Asymmetric visibility, which the grammar rejects in a constructor's parameters. */
export const maskPhp: Mask = chain(
  overwrite(/(?:private|protected)\(set\)(?<=(?:public|protected) \w{7,9}\(set\))/g, " "),
  overwrite(/\(set\)(?<=(?:private|protected|public)\(set\))/g, " "),
);

/** The conditions of a given, as in `given [T: Ord] => Ord[List[T]]`. */
export const maskScala: Mask = blank(
  String.raw`\bgiven (?:\w{1,99}: )?`,
  String.raw`(?:(?:\[[^=\n]{1,200}\]|${parenthesised("\\n")}) => ){1,4}`,
);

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
  // The grammar wants a line break or a semicolon after the last member, even in `object A { val b = 1 }`.
  substitute(
    / \}(?=[ )},;]{0,20}(?:\/[/*].{0,200})?$|, [A-Z]\w{0,99} ?[({]|; [a-z])(?<![{;\s] \}|-> \})(?<=\{.{0,200}\b(?:fun|va[lr]|class|object|init) .{1,200})(?<=\b(?:class|object|interface|override) .{1,400})/gm,
    ";}",
  ),
  // A guard, `is Done if fresh ->`, becomes a second condition.
  substitute(/if(?<=^[ \t]{1,80}(?:!?i[sn] )?[A-Z][\w.<>*?, ]{0,99} if)(?= .{1,200} ->)/gm, ","),
  // $$"a string with its own sign for templates"
  overwrite(/\${2,9}(?=")(?<=[\s(=]\${2,9})/g, " "),
  // Context parameters.
  blank(
    String.raw`^[ \t]{0,80}(?![ \t])`,
    `context${parenthesised('"')}`,
    String.raw`\s{1,80}(?:@\w{1,99}\s{1,80}|[a-z]{4,10} ){0,4}(?:fun|va[lr]) `,
  ),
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
