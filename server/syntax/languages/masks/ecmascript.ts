import { chain, type Mask, overwrite, substitute } from "./mask.ts";

export const maskTypeScript: Mask = chain(
  overwrite(/type(?<=\bexport type)(?= \*)/g, " "),
  overwrite(/defer(?<=\bimport defer)(?= \*)|accessor(?<=\bstatic accessor)(?= [\w#])/g, " "),
  // The attributes of a re-export.
  overwrite(/with(?<=\bfrom ["'][^\n"']{1,200}["'] with) \{[^{}\n]{0,200}\}/g, " "),
  substitute(/using(?<=\bfor (?:await )?\(using)(?= \w{1,99} of )/g, "const"),
  // The variance of a type parameter.
  overwrite(/(?:in out|out|in)(?<=[<,] ?[a-z ]{2,6})(?= [A-Z]\w{0,40}(?:[,>]| =| extends))/g, " "),
  // With no semicolon before it, a generic call signature is taken for the type arguments of the line above.
  overwrite(
    /[ \t](?=<(?:\n|[A-Z](?:[^\n<>]{0,80}>\(|\w{0,40}(?: extends| =|,) )))(?<=[\w>\]](?<!=>)(?: \/\/.{0,200})?(?:\n[ \t]{0,40}\/\/.{0,200}){0,4}\n[ \t]{1,40})/g,
    ";",
  ),
);

export const maskFlow: Mask = chain(
  maskTypeScript,
  // Inexact objects, and spread types.
  overwrite(/\.\.\.(?=\s{0,80}\})|\.\.\.[A-Z][\w.]{0,80}(?:<.{0,200}>)?,(?<=\n {1,40}\.\.\..{1,300})(?=\n)/g, " "),
  overwrite(/\?(?<=(?:: |= |<)\?)(?=\()/g, " "),
  overwrite(/opaque(?= type )/g, " "),
  substitute(/component(?= [A-Z]\w{0,80}[(<])/g, "function"),
);
