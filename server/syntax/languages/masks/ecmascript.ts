import { chain, type Mask, overwrite, substitute } from "./mask.ts";

const COMMENT: string = String.raw`(?:\/\/.{0,200}|\/\*(?:[^*]|\*(?!\/)){0,4000}\*\/)`;
/** The last space before a line's `<T>(`, where the code above, comments aside, ends as a type does. */
const BEFORE_CALL_SIGNATURE: RegExp = new RegExp(
  String.raw`[ \t](?=<(?:\n|[A-Z](?:[^\n<>]{0,80}>\(|\w{0,40}(?: extends| =|,) )))` +
    String.raw`(?<=[\w>\]](?<!=>|\/\/.{0,200})(?:\s{1,80}${COMMENT}){0,5}\n{1,3}[ \t]{1,40})`,
  "g",
);

export const maskTypeScript: Mask = chain(
  overwrite(/type(?<=\bexport type)(?= \*)/g, " "),
  overwrite(/defer(?<=\bimport defer)(?= \*)|accessor(?<=\bstatic accessor)(?= [\w#])/g, " "),
  // An escaped backtick would end a template that is a type, and turn the rest of the file inside out.
  overwrite(/\\[\\`]/g, "_"),
  // The attributes of a re-export.
  overwrite(/with(?<=\bfrom ["'][^\n"']{1,200}["'] with) \{[^{}\n]{0,200}\}/g, " "),
  substitute(/using(?<=\bfor (?:await )?\(using)(?= \w{1,99} of )/g, "const"),
  // The variance of a type parameter.
  overwrite(
    /(?:in out|out|in)(?<=(?:[<,] ?|\*\/ ?|\n[ \t]{1,40})(?:in out|out|in))(?= [A-Z$_][\w$]{0,40}(?:[,>\n]| =| extends))(?<!\bfor \([^()]{1,200})/g,
    " ",
  ),
  // A module's type as the type argument of a call.
  overwrite(/import(?<=<typeof import)\([^()\n]{1,200}\)(?=>\()/g, "_"),
  // With no semicolon before it, a generic call signature is taken for the type arguments of the line above.
  overwrite(BEFORE_CALL_SIGNATURE, ";"),
);

export const maskFlow: Mask = chain(
  maskTypeScript,
  // Inexact objects, and spread types.
  overwrite(/\.\.\.(?=\s{0,80}\})|\.\.\.[A-Z][\w.]{0,80}(?:<.{0,200}>)?,(?<=\n {1,40}\.\.\..{1,300})(?=\n)/g, " "),
  overwrite(/\?(?<=(?:: |= |<)\?)(?=\()/g, " "),
  overwrite(/opaque(?= type )/g, " "),
  substitute(/component(?= [A-Z]\w{0,80}[(<])/g, "function"),
);
