// From what an import says to the file or package that it means, by each language's rules.
import type { GraphFile } from "../../file.ts";
import { Key } from "../../keys.ts";
import { external, type Module, type Value, type Want } from "../values.ts";
import type { View } from "../view.ts";
import { goPackage } from "./go.ts";
import { includedFile } from "./included.ts";
import { javascriptModule } from "./javascript.ts";
import { pythonModule, pythonModuleAt } from "./python.ts";
import { rustCrate, rustModule, rustModuleIn } from "./rust.ts";

interface ModuleSystem {
  readonly module?: (view: View, from: GraphFile, specifier: string) => Value | undefined;
  readonly submodule?: (view: View, folder: string, name: string) => Module | undefined;
  readonly root?: (view: View, from: GraphFile, name: string, want: Want) => Value | undefined;
}

/** By family. */
const SYSTEMS: Readonly<Record<string, ModuleSystem>> = {
  javascript: { module: javascriptModule },
  python: { module: pythonModule },
  go: { module: goPackage },
  rust: {
    module: rustModule,
    submodule: rustModuleIn,
    root: (view, from, name, { use }) => (use === "type" ? rustCrate(view, from, name) : undefined),
  },
  java: {
    root: (view, { family }, name) =>
      view.exists(Key.spaceOrParent(family, name)) ? { is: "space", family, name } : undefined,
  },
};

export function resolveModule(view: View, from: GraphFile, specifier: string): Value {
  const find = SYSTEMS[from.family]?.module ?? includedFile;
  return view.shared(`${from.path}\0${specifier}`, (own) => find(own, from, specifier) ?? external(specifier));
}

export function resolveSubmodule(view: View, { file, folder }: Module, name: string): Module | undefined {
  if (folder === undefined) return undefined;
  const submodule = file && SYSTEMS[file.family]?.submodule;
  return submodule ? submodule(view, folder, name) : pythonModuleAt(view, folder ? `${folder}/${name}` : name);
}

/** A name that no scope has, but that may start a full path: a crate, or a top-level package. */
export function resolveRootName(view: View, from: GraphFile, name: string, want: Want): Value | undefined {
  return SYSTEMS[from.family]?.root?.(view, from, name, want);
}
