import { TOP_TABLE } from "../../../syntax/usage/terms.ts";
import type { GraphFile } from "../../file.ts";
import { baseOf, folderOf, foldersAround, join, nearestTo, stemOf } from "../../paths.ts";
import { external, MISSING, type Module, moduleOf, type Value } from "../values.ts";
import type { View } from "../view.ts";

const EXTENSIONS = [".rs"];
const OWNS_ITS_FOLDER = /(?:^|\/)(?:mod|lib|main|build|(?:tests|examples|benches|bin)\/[^/]+)\.rs$/;

/** The specifier is `crate`, `super`, the path of a `mod` item within the file, or a `#[path]` with its extension. */
export function rustModule(view: View, from: GraphFile, specifier: string): Value {
  if (specifier === "super") return fileModule(parentOf(view, from)) ?? MISSING;
  if (specifier.endsWith(".rs")) return fileModule(view.file(join(folderOf(from.path), specifier))) ?? MISSING;
  if (specifier !== "crate")
    return (
      rustModuleIn(view, childFolder(from), specifier) ?? rustModuleIn(view, stemOf(from.path), specifier) ?? MISSING
    );
  let root = from;
  for (let parent = parentOf(view, root); parent; parent = parentOf(view, root)) root = parent;
  return fileModule(root)!;
}

export function rustModuleIn(view: View, folder: string, name: string): Module | undefined {
  const path = join(folder, name);
  return fileModule(view.fileAt(path, EXTENSIONS) ?? view.fileAt(`${path}/mod`, EXTENSIONS));
}

function fileModule(file: GraphFile | undefined): Module | undefined {
  return file && moduleOf(file, childFolder(file));
}

function childFolder({ path }: GraphFile): string {
  return OWNS_ITS_FOLDER.test(path) ? folderOf(path) : stemOf(path);
}

/** The file with this one's `mod` item. One that a macro hides is assumed. */
function parentOf(view: View, { path }: GraphFile): GraphFile | undefined {
  if (/^(?:lib|main)\.rs$/.test(baseOf(path))) return undefined;
  const own = baseOf(path) === "mod.rs" ? folderOf(path) : stemOf(path);
  if (own === "") return undefined;
  const folder = folderOf(own);
  const stems = [join(folder, "mod"), folder, join(folder, "lib"), join(folder, "main")];
  const parents = stems.flatMap((stem) => view.fileAt(stem, EXTENSIONS) ?? []).filter((file) => file.path !== path);
  return parents.find((file) => view.entries(file, TOP_TABLE, baseOf(own)).length > 0) ?? parents[0];
}

/** A crate of the workspace, or else a dependency if the name looks like one. */
export function rustCrate(view: View, from: GraphFile, name: string): Value | undefined {
  if (!/^[a-z_][a-z0-9_]*$/.test(name)) return undefined;
  const { manifests } = view;
  const own = foldersAround(from.path).flatMap((folder) => manifests.at("cargo", join(folder, "Cargo.toml")) ?? [])[0];
  const crate = own && Object.hasOwn(own.renamed, name) ? own.renamed[name]! : name;
  const path = nearestTo(from.path, manifests.named("cargo", crate), (manifest) => manifest);
  const root = path === undefined ? undefined : view.file(join(folderOf(path), manifests.at("cargo", path)!.library));
  return root ? moduleOf(root, folderOf(root.path)) : external(name);
}
