// `#include`, `require`, `source` and `load`, whose search path is not written anywhere that we read.
import type { GraphFile } from "../../file.ts";
import { Key } from "../../keys.ts";
import { baseOf, folderOf, join, nearestTo, stemOf } from "../../paths.ts";
import { moduleOf, type Value } from "../values.ts";
import type { View } from "../view.ts";

/** The file beside the importer, or else the nearest one whose path ends as the specifier does. */
export function includedFile(view: View, from: GraphFile, specifier: string): Value | undefined {
  const hasExtension = /\.\w+$/.test(specifier);
  const pathsOf = ({ path }: GraphFile): string[] =>
    hasExtension ? [path] : [stemOf(path), stemOf(path).replace(/\/init$/, "")];
  const named = view.offering(Key.base(from.family, baseOf(stemOf(specifier))));
  const beside = join(folderOf(from.path), specifier);
  const mayBeRelative = hasExtension || specifier.startsWith(".");
  const neighbour = mayBeRelative ? named.find((file) => pathsOf(file).includes(beside)) : undefined;
  if (neighbour || specifier.startsWith(".")) return moduleOf(neighbour);
  const matches = named.filter(
    (file) => file !== from && pathsOf(file).some((path) => `/${path}`.endsWith(`/${specifier}`)),
  );
  return moduleOf(nearestTo(from.path, matches, ({ path }) => path));
}
