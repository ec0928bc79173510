// From what an import says to the file or package that it means, by each language's rules.
import type { GraphFile } from "../file.ts";
import { Key } from "../keys.ts";
import { external, type Module, type Value, type Want } from "../resolve/values.ts";
import type { View } from "../resolve/view.ts";
import { goPackage } from "./go.ts";
import { includedFile } from "./included.ts";
import { javascriptModule } from "./javascript.ts";
import { pythonModule, pythonModuleAt } from "./python.ts";
import { rustCrate, rustModule, rustModuleIn } from "./rust.ts";

type Resolver = (view: View, from: GraphFile, specifier: string) => Value | undefined;

const RESOLVERS: Readonly<Record<string, Resolver>> = {
  javascript: javascriptModule,
  python: pythonModule,
  go: goPackage,
  rust: rustModule,
};

export function resolveModule(view: View, from: GraphFile, specifier: string): Value {
  return (RESOLVERS[from.family] ?? includedFile)(view, from, specifier) ?? external(specifier);
}

export function resolveSubmodule(view: View, { file, folder }: Module, name: string): Module | undefined {
  if (folder === undefined) return undefined;
  return file?.family === "rust"
    ? rustModuleIn(view, folder, name)
    : pythonModuleAt(view, folder ? `${folder}/${name}` : name);
}

/** A name that no scope has, but that may start a full path: a crate, or a top-level package. */
export function resolveRootName(view: View, from: GraphFile, name: string, { use }: Want): Value | undefined {
  const { family } = from;
  if (family === "rust") return use === "type" ? rustCrate(view, from, name) : undefined;
  return family === "java" && view.exists(Key.spaceOrParent(family, name)) ? { is: "space", family, name } : undefined;
}
