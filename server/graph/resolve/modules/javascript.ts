import type { GraphFile } from "../../file.ts";
import type { Manifests, PackageJson } from "../../manifests.ts";
import { baseOf, folderOf, foldersAround, join, nearestTo, stemOf } from "../../paths.ts";
import { external, library, MISSING, moduleOf, type Value } from "../values.ts";
import type { View } from "../view.ts";

const EXTENSIONS = [
  ...[".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts"],
  ...[".vue", ".svelte", ".astro"],
];
/** The sources that TypeScript compiles to each extension. */
const SOURCES: Readonly<Record<string, readonly string[]>> = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};
const ASSET = /\.(?:json|s?css|less|svg|png|jpe?g|gif|webp|html|md|txt|wasm|node|ya?ml|glsl|woff2?)$|\?/;
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs)\/(?:(?:esm?|cjs|types|src|modern|legacy)\/)?/;
/** An alias that was not understood, since no package can have such a name. */
const NO_PACKAGE = /^(?:@{1,2}|~{1,2}|\$lib)\//;
const MAX_EXTENDS = 16;

export function javascriptModule(view: View, from: GraphFile, specifier: string): Value {
  if (/^\.\.?(?:\/|$)/.test(specifier)) {
    const path = join(folderOf(from.path), specifier);
    const file = /(?:^|\/)\.{0,2}$/.test(specifier) ? folderEntry(view, path) : fileOrFolder(view, path);
    return moduleOf(file) ?? (ASSET.test(specifier) ? library("") : MISSING);
  }
  const [, name = specifier, subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const file =
    throughTsConfig(view, from, specifier) ??
    throughBundler(view, from, specifier) ??
    (specifier.startsWith("#") ? privateImport(view, from, specifier) : inPackage(view, from, name, subpath));
  return moduleOf(file) ?? (NO_PACKAGE.test(specifier) && !ASSET.test(specifier) ? MISSING : external(name));
}

function sourceFile(view: View, path: string): GraphFile | undefined {
  const stem = stemOf(path);
  const extension = path.slice(stem.length);
  const written = EXTENSIONS.includes(extension) ? view.fileAt(stem, SOURCES[extension] ?? [extension]) : undefined;
  return written ?? view.fileAt(path, EXTENSIONS);
}

function fileOrFolder(view: View, path: string): GraphFile | undefined {
  return sourceFile(view, path) ?? folderEntry(view, path);
}

function folderEntry(view: View, folder: string): GraphFile | undefined {
  const index = view.fileAt(join(folder, "index"), EXTENSIONS);
  const manifest = index ? undefined : view.manifests.at("package", join(folder, "package.json"));
  return index ?? (manifest && firstFile(view, packageTargets(folder, manifest, "")));
}

function firstFile(view: View, paths: readonly string[]): GraphFile | undefined {
  for (const path of paths) {
    const file = sourceFile(view, path) ?? view.fileAt(join(path, "index"), EXTENSIONS);
    if (file) return file;
  }
  return undefined;
}

/** The targets of the key that matches, or of the pattern with the longest prefix that does. */
function mapped(patterns: Readonly<Record<string, readonly string[]>>, specifier: string): readonly string[] {
  if (Object.hasOwn(patterns, specifier)) return patterns[specifier]!;
  const matches = Object.entries(patterns).flatMap(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    const star = specifier.slice(prefix.length, specifier.length - suffix.length);
    return { length: prefix.length, targets: targets.map((target) => target.split("*").join(star)) };
  });
  return matches.sort((a, b) => b.length - a.length)[0]?.targets ?? [];
}

/** Where a package's subpath may be. The source comes before what is built from it. */
function packageTargets(folder: string, manifest: PackageJson, subpath: string): string[] {
  const isPrivate = subpath.startsWith("#");
  const declared = [
    ...mapped(manifest.subpaths, isPrivate ? subpath : `.${subpath}`),
    ...(subpath ? [`.${subpath}`] : manifest.entries),
  ];
  const built = declared.filter((target) => BUILD_FOLDER.test(target));
  const sources = built.map((target) => stemOf(target.replace(BUILD_FOLDER, "src/")));
  const title = baseOf(manifest.name ?? "").replace(/^./, (letter) => letter.toUpperCase());
  const usual = subpath ? [`src${subpath}`] : ["src/index", `src/${baseOf(manifest.name ?? "")}`, `src/${title}`];
  const unbuilt = declared.filter((target) => !built.includes(target));
  return [...unbuilt, ...sources, ...usual, ...built, subpath || "index"].map((target) => join(folder, `./${target}`));
}

function inPackage(view: View, from: GraphFile, name: string, subpath: string): GraphFile | undefined {
  const path = nearestTo(from.path, view.manifests.named("package", name), (manifest) => manifest);
  return path === undefined
    ? undefined
    : firstFile(view, packageTargets(folderOf(path), view.manifests.at("package", path)!, subpath));
}

function privateImport(view: View, from: GraphFile, specifier: string): GraphFile | undefined {
  for (const folder of foldersAround(from.path)) {
    const manifest = view.manifests.at("package", join(folder, "package.json"));
    if (manifest) return firstFile(view, packageTargets(folder, manifest, specifier));
  }
  return undefined;
}

/** A target is taken from the folder of its configuration, and else from that of the project. */
function throughBundler(view: View, from: GraphFile, specifier: string): GraphFile | undefined {
  const { manifests } = view;
  for (const folder of foldersAround(from.path)) {
    const configs = [...manifests.named("bundler", `/${folder}`).toSorted(), join(folder, "package.json")];
    const targets = configs.flatMap((path) =>
      mapped((manifests.at("bundler", path) ?? manifests.at("package", path))?.aliases ?? {}, specifier).flatMap(
        (target) => [join(folderOf(path), target), join(folder, target)],
      ),
    );
    const file = firstFile(view, targets);
    if (file) return file;
  }
  return undefined;
}

function throughTsConfig(view: View, from: GraphFile, specifier: string): GraphFile | undefined {
  const { manifests } = view;
  for (const folder of foldersAround(from.path)) {
    const prefix = folder && `${folder}/`;
    const path = [`${prefix}tsconfig.json`, `${prefix}jsconfig.json`].find((candidate) =>
      manifests.at("tsconfig", candidate),
    );
    if (!path) continue;
    const referenced = manifests.at("tsconfig", path)!.references.filter((reference) => reference.endsWith(".json"));
    const configs = [path, ...referenced.map((reference) => join(folder, reference))];
    return firstFile(
      view,
      configs.flatMap((config) => aliasTargets(manifests, config, specifier)),
    );
  }
  return undefined;
}

function aliasTargets(manifests: Manifests, config: string, specifier: string): string[] {
  const chain = extendedConfigs(manifests, config).map((path) => ({
    folder: folderOf(path),
    ...manifests.at("tsconfig", path)!,
  }));
  const based = chain.find(({ baseUrl }) => baseUrl !== undefined);
  const aliased = chain.find(({ paths }) => paths);
  const base = based && join(based.folder, based.baseUrl!);
  const targets = mapped(aliased?.paths ?? {}, specifier).map((target) => {
    const inProject = /^\$\{configDir\}(.*)/.exec(target);
    return inProject ? join(folderOf(config), `.${inProject[1]}`) : join(base ?? aliased!.folder, target);
  });
  return base === undefined ? targets : [...targets, join(base, specifier)];
}

/** A configuration and those that it extends, in order of precedence. */
function extendedConfigs(manifests: Manifests, path: string, seen: string[] = []): string[] {
  const config = manifests.at("tsconfig", path) ?? manifests.at("tsconfig", `${path}.json`);
  if (!config || seen.length > MAX_EXTENDS) return seen;
  seen.push(manifests.at("tsconfig", path) ? path : `${path}.json`);
  for (const parent of config.extends.toReversed()) {
    const [, name = "", rest] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(parent) ?? [];
    const [owner] = manifests.named("package", name).toSorted();
    extendedConfigs(
      manifests,
      owner ? join(folderOf(owner), rest || "tsconfig.json") : join(folderOf(path), parent),
      seen,
    );
  }
  return seen;
}
