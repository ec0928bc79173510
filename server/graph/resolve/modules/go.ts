import type { GraphFile } from "../../file.ts";
import { Key } from "../../keys.ts";
import { baseOf, folderOf, foldersAround, join, nearestTo, stemOf } from "../../paths.ts";
import { MISSING, type Value } from "../values.ts";
import type { View } from "../view.ts";

/** A package is a folder under the module with the longest name that starts its path. */
export function goPackage(view: View, from: GraphFile, specifier: string): Value | undefined {
  for (const name of foldersAround(`${specifier}/`)) {
    const manifest = nearestTo(from.path, view.manifests.named("go", name), (path) => path);
    if (manifest === undefined) continue;
    return packageAt(view, join(folderOf(manifest), `.${specifier.slice(name.length)}`)) ?? MISSING;
  }
  // Without a module, as in a GOPATH, the import path is the folder.
  return specifier.includes(".") ? (packageAt(view, specifier) ?? packageAt(view, `src/${specifier}`)) : undefined;
}

function packageAt(view: View, folder: string): Value | undefined {
  const files = view.offering(Key.goPackage(folder));
  const file = files.find(({ path }) => baseOf(stemOf(path)) === baseOf(folder)) ?? files[0];
  return file && { is: "space", family: "go", name: folder, file };
}
