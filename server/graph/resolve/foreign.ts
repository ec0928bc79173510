// Members that the project adds to types which are not its own: extension methods, and traits for libraries' types.
import { ADDED_BASES, ANY_TYPE } from "../../syntax/usage/terms.ts";
import { words } from "../../syntax/words.ts";
import type { GraphFile } from "../file.ts";
import { Key } from "../keys.ts";
import { type Candidate, choose } from "./choose.ts";
import type { Evaluator } from "./evaluator.ts";
import { offered, targetOf } from "./extensions.ts";
import { isDistinctive } from "./infer.ts";
import { findInBases } from "./members.ts";
import { searchFor } from "./search.ts";
import { type Holder, inferred, OPAQUE, symbolAt, type Value, type Want } from "./values.ts";

/** A library's own method wins over an extension, and its types are likely to have these. */
const USUAL =
  words(`add append clear clone contains count extend filter first get insert iter last len length map max min
  new next parse pop push read remove set size sort split sum write`);
/** The same, of Rust's standard types. */
const RUST_STANDARD =
  words(`as_bytes as_deref as_mut as_mut_ptr as_os_str as_path as_ptr as_ref as_slice as_str and_then binary_search char_indices
  chars contains_key copy_from_slice drain ends_with entry expect extend_from_slice file_name find flush get_mut into_inner
  into_iter is_empty is_err is_none is_ok is_some iter_mut join keys lines lock map_err ok_or read_exact read_to_end
  read_to_string replace reserve retain sort_by split_at split_once starts_with strip_prefix strip_suffix take to_lowercase
  to_owned to_str to_string to_uppercase to_vec trim trim_end trim_start truncate unwrap unwrap_or unwrap_or_else values wake
  wake_by_ref write_all write_fmt write_str`);
const MAX_IMPLEMENTING_FILES: number = 32;

/** Undefined if the project adds no such member. `type` is absent for a receiver whose library type has no known name. */
export function foreignMember(
  evaluator: Evaluator,
  type: string | undefined,
  name: string,
  want: Want,
  asker: GraphFile,
): Value | undefined {
  if (!asker.conventions.extendsLibraries) return undefined;
  const exact = type && forType(evaluator, type, name, want, asker);
  const isUsual = USUAL.has(name.toLowerCase()) || (asker.conventions.hasTraitBlocks && RUST_STANDARD.has(name));
  if (exact)
    return exact.is === "symbol" && !isUsual
      ? symbolAt(exact.file, exact.symbol, exact.holder, "typed", exact.direct)
      : OPAQUE;
  // The receiver may be a subtype of what is extended, or have a method of its own by that name.
  const loose = added(evaluator, asker, ANY_TYPE, name);
  const found = loose.length > 0 ? choose(evaluator, loose, want, undefined) : undefined;
  return found && (found.is === "symbol" && isDistinctive(name) && !isUsual ? inferred(found) : OPAQUE);
}

function forType(evaluator: Evaluator, type: string, name: string, want: Want, asker: GraphFile): Value | undefined {
  // What a block adds for a library's trait is that trait's method, and for one of ours is reached through ours.
  const own = asker.conventions.hasTraitBlocks ? [] : added(evaluator, asker, type, name);
  if (own.length > 0) return choose(evaluator, own, want, undefined);
  if (asker.conventions.extensions !== "bases") return undefined;
  // Any of so many traits may have the name, and to ask them all at every call would take minutes.
  if (evaluator.view.offering(Key.addedMember(asker.family, type, ADDED_BASES)).length > MAX_IMPLEMENTING_FILES)
    return undefined;
  const bases = added(evaluator, asker, type, ADDED_BASES).flatMap(({ holder }) => evaluator.basesOf(holder));
  return findInBases(searchFor(evaluator, name, want), bases);
}

function added(evaluator: Evaluator, { family, conventions }: GraphFile, type: string, name: string): Candidate[] {
  if (!evaluator.view.exists(Key.extension(family, type))) return [];
  const accepts = (file: GraphFile, table: number): Holder | undefined =>
    file.summary.spaceOf(table) !== undefined || targetOf(evaluator, file, table).is === "table"
      ? undefined
      : evaluator.instance(file, table, []);
  const only = type === ANY_TYPE && !conventions.hasTraitBlocks ? undefined : type;
  return offered(evaluator, Key.addedMember(family, type, name), name, accepts, only);
}
