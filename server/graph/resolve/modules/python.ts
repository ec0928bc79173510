import { isTestPath } from "../../../syntax/test-path.ts";
import { Entries, Terms } from "../../../syntax/usage/summary.ts";
import { CONFTESTS, SEARCH_PATH, TOP_TABLE } from "../../../syntax/usage/terms.ts";
import { words } from "../../../syntax/words.ts";
import type { GraphFile } from "../../file.ts";
import { Key } from "../../keys.ts";
import { baseOf, folderOf, foldersAround, join, nearestTo } from "../../paths.ts";
import { bothOf, external, MISSING, type Module, moduleOf, type Value } from "../values.ts";
import type { View } from "../view.ts";

const EXTENSIONS = [".py", ".pyi", ".pyx"];
/** Standard modules whose names packages like to give their own. */
const OFTEN_HIDDEN = words(`abc asyncio collections copy csv datetime email enum html http io json logging math random
  re socket ssl string time types typing warnings xml`);

export function pythonModule(view: View, from: GraphFile, specifier: string): Value {
  if (specifier === CONFTESTS) return bothOf(conftestsAround(view, from).map((file) => moduleOf(file)!));
  const dots = /^\.*/.exec(specifier)![0].length;
  const parts = specifier.slice(dots).split(".");
  if (dots > 0) return pythonModuleAt(view, join(folderOf(from.path), "../".repeat(dots - 1), ...parts)) ?? MISSING;
  const [top = ""] = parts;
  const isInsidePackage = initOf(view, "") !== undefined;
  // Only a stray `__init__.py` leaves the root on the import path, and such a project does not hide the standard library.
  if (isInsidePackage && OFTEN_HIDDEN.has(top)) return external(top);
  let found = false;
  for (const root of rootsFor(view, from, top)) {
    const module = pythonModuleAt(view, join(root, ...parts));
    if (module) return module;
    found ||= pythonModuleAt(view, join(root, top))?.file !== undefined;
  }
  if (!found && isInsidePackage && top === view.workspaceName)
    return pythonModuleAt(view, join(".", ...parts.slice(1))) ?? MISSING;
  return found ? MISSING : external(top);
}

export function pythonModuleAt(view: View, path: string): Module | undefined {
  const module = moduleOf(initOf(view, path), path) ?? moduleOf(view.fileAt(path, EXTENSIONS));
  return module ?? (view.exists(Key.folder(path)) ? { is: "module", file: undefined, folder: path } : undefined);
}

function initOf(view: View, folder: string): GraphFile | undefined {
  return view.fileAt(folder ? `${folder}/__init__` : "__init__", EXTENSIONS);
}

function conftestsAround(view: View, from: GraphFile): GraphFile[] {
  return foldersAround(from.path)
    .flatMap((folder) => view.fileAt(join(folder, "conftest"), [".py"]) ?? [])
    .filter((file) => file !== from);
}

/** The folders that a file puts on `sys.path`. */
function addedBy(view: View, file: GraphFile): string[] {
  const { summary } = file;
  return view
    .entries(file, TOP_TABLE, SEARCH_PATH)
    .map((row) => join(summary.getString(Terms.a, summary.get(Entries.term, row))));
}

/** The folders that may be on the import path: those around the file that are not inside a package, then others. */
function* rootsFor(view: View, from: GraphFile, top: string): Iterable<string> {
  yield* addedBy(view, from);
  const around = foldersAround(from.path);
  const outermost = around.findLastIndex((folder) => folder !== "" && initOf(view, folder) !== undefined);
  // Test runners put a folder of packages on the path even where it has an `__init__.py` itself.
  yield* around.filter(
    (folder, at) => at > outermost || (baseOf(folder) === "tests" && initOf(view, `${folder}/${top}`)),
  );
  yield* around
    .slice(outermost + 1)
    .flatMap((folder) => (view.exists(Key.folder(join(folder, "src"))) ? join(folder, "src") : []));
  const { manifests } = view;
  for (const path of around.flatMap((folder) => manifests.named("pytest", `/${folder}`).toSorted()))
    yield* manifests.at("pytest", path)!.roots;
  for (const conftest of isTestPath(from.path) ? conftestsAround(view, from) : []) yield* addedBy(view, conftest);
  const packages = view.offering(Key.base("python", top)).filter(({ path }) => baseOf(path).startsWith("__init__."));
  const roots = packages.map(({ path }) => folderOf(folderOf(path)));
  const topLevel = roots.filter(
    (root) => !foldersAround(`${root}/`).some((folder) => folder !== "" && initOf(view, folder)),
  );
  const nearest = nearestTo(from.path, [...new Set(topLevel)], (root) => `${root}/`);
  if (nearest !== undefined) yield nearest;
}
