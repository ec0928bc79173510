import { Symbols } from "../../syntax/usage/summary.ts";
import { words } from "../../syntax/words.ts";
import type { GraphFile, Place } from "../file.ts";
import type { View } from "./view.ts";

/** Two words or more. A single word, such as `append` or `save`, is too likely to be a library's as well. */
const DISTINCTIVE = /[a-z0-9][A-Z]|[a-z0-9]_[a-z]/;
const STANDARD = words(`toString valueOf toJSON forEach indexOf lastIndexOf findIndex flatMap startsWith endsWith charAt
  charCodeAt toFixed toLowerCase toUpperCase hasOwnProperty addEventListener removeEventListener dispatchEvent appendChild
  removeChild insertBefore getAttribute setAttribute getContext postMessage preventDefault getTime toArray isEmpty hasNext
  hashCode compareTo addAll getName getValue getKey getMessage to_s to_a to_h to_string is_empty as_ref as_str`);

/** Whether a library is unlikely to have a method of this name too. */
export function isDistinctive(name: string): boolean {
  return DISTINCTIVE.test(name) && !STANDARD.has(name);
}

/** For a call on an unknown receiver: the workspace's only symbol of that name, if it is a method that the file is near. */
export function inferMethod(
  view: View,
  caller: GraphFile,
  name: string,
  inReach: Pick<Set<GraphFile>, "has">,
): Place | undefined {
  if (!caller.conventions.guessesMethods || !isDistinctive(name)) return undefined;
  const files = view.declaring(name);
  const [file] = files;
  if (files.length !== 1 || !file || !inReach.has(file)) return undefined;
  view.read(file, name);
  const symbols = file.symbolsWith(Symbols.name, name).filter((symbol) => !file.summary.is("data", symbol));
  return symbols.length === 1 && file.summary.kindOf(symbols[0]!) === "method"
    ? { file, symbol: symbols[0]! }
    : undefined;
}
