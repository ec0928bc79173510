import type { Grammar } from "../language.ts";
import { substitute } from "./masking.ts";
import query from "./rust.scm";

/**
 * A macro that wraps items, as `cfg_unix! { pub fn … }` does. The grammar sees only tokens in a macro, but it reads the
 * items of an `extern` block. The macros named here hold what merely looks like items.
 */
const WRAPS_ITEMS =
  /(?<=^ {0,8})(?!\w{0,20}(?:quote|bitflags|lazy_static))[\w:]{5,60}!(?= \{\n(?:[ \t]*(?:(?:\/\/|#!?\[).*)?\n){0,400}[ \t]*(?:pub|fn|impl|struct|enum|mod|use|trait|type|unsafe|async|const)\b)/gm;

export const RUST_GRAMMAR: Grammar = {
  wasm: "rust",
  query,
  blocks: ["source_file", "declaration_list", "block", "match_block", "field_declaration_list", "enum_variant_list"],
  mask: substitute(WRAPS_ITEMS, "extern"),
};
