import { chain, type Mask, overwrite, substitute } from "./mask.ts";

/**
 * A macro that wraps items, as `cfg_unix! { pub fn … }` does. The grammar sees only tokens in a macro, but it reads the
 * items of an `extern` block. The macros named here hold what merely looks like items.
 */
const WRAPS_ITEMS =
  /(?<=^ {0,8})(?!\w{0,20}(?:quote|bitflags|lazy_static))[\w:]{5,60}!(?= \{\n(?:[ \t]*(?:(?:\/\/|#!?\[).*)?\n){0,400}[ \t]*(?:(?:pub|fn|impl|struct|enum|mod|use|trait|type|unsafe|async|const|macro_rules)\b|(?:cfg\w{0,60}|[\w:]{0,20}pin_project)! \{))/gm;

export const maskRust: Mask = chain(
  substitute(WRAPS_ITEMS, "extern"),
  // Names that later editions took for keywords, and tokens that only macros take.
  overwrite(/\btry(?=!)|(?<=&)raw\b(?! (?:const|mut)\b)|(?<=\w!\[)[~$](?=\])/g, "x"),
  // An `unsafe extern` block, and its items.
  overwrite(/\bsafe(?= (?:fn|static) )|\bunsafe(?= extern (?:"[\w-]{1,20}" )?\{)/g, " "),
);
