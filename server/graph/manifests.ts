// The files that say how imports are resolved, reduced to what matters for that. A damaged one says nothing.
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { type Aliases, aliasesIn, BUNDLER_CONFIG, usualAliases } from "./bundlers.ts";
import { baseOf, folderOf, join } from "./paths.ts";

export interface PackageJson {
  readonly kind: "package";
  readonly name: string | undefined;
  /** `source`, `types`, `module` and `main`. */
  readonly entries: readonly string[];
  /** By subpath or `#` name: the targets under every condition. */
  readonly subpaths: Readonly<Record<string, readonly string[]>>;
  /** Those of the frameworks that it depends on. */
  readonly aliases: Aliases;
}

interface TsConfig {
  readonly kind: "tsconfig";
  readonly extends: readonly string[];
  readonly references: readonly string[];
  readonly baseUrl: string | undefined;
  readonly paths: Readonly<Record<string, readonly string[]>> | undefined;
}

interface GoMod {
  readonly kind: "go";
  readonly name: string | undefined;
}

interface CargoToml {
  readonly kind: "cargo";
  readonly name: string | undefined;
  readonly library: string;
  /** The dependencies that go by another name than their crate's. */
  readonly renamed: Readonly<Record<string, string>>;
}

interface BundlerConfig {
  readonly kind: "bundler";
  /** The folder of the project that it builds, after a slash. */
  readonly name: string;
  readonly aliases: Aliases;
}

interface PytestConfig {
  readonly kind: "pytest";
  /** Its folder, after a slash. */
  readonly name: string;
  /** The folders of its `pythonpath`, within the workspace. */
  readonly roots: readonly string[];
}

export type Manifest = PackageJson | TsConfig | GoMod | CargoToml | BundlerConfig | PytestConfig;

const MANIFEST = /^(?:package\.json|[jt]sconfig(?:[.-].*)?\.json|go\.mod|Cargo\.toml)$/;
const PYTEST_CONFIG = /^(?:pyproject\.toml|\.?pytest\.(?:ini|toml)|setup\.cfg|tox\.ini)$/;
const MAX_CONDITION_DEPTH = 8;

export function isManifest(path: string): boolean {
  return [MANIFEST, BUNDLER_CONFIG, PYTEST_CONFIG].some((pattern) => pattern.test(baseOf(path)));
}

export function parseManifest(path: string, text: string): Manifest | undefined {
  const base = baseOf(path);
  try {
    if (BUNDLER_CONFIG.test(base)) return bundlerConfig(path, text);
    if (PYTEST_CONFIG.test(base)) return pytestConfig(path, text);
    if (base === "go.mod") return { kind: "go", name: /^[ \t\uFEFF]*module\s+"?([^\s"]+)/m.exec(text)?.[1] };
    if (base === "Cargo.toml") return cargoToml(parseToml(text.replace(/^\uFEFF/, "")));
    return (base === "package.json" ? packageJson : tsConfig)(fields(parseJson(text)));
  } catch {
    return undefined;
  }
}

type Fields = Readonly<Record<string, unknown>>;

function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function string(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** The strings anywhere in a value. */
function strings(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  return depth > MAX_CONDITION_DEPTH ? [] : Object.values(fields(value)).flatMap((part) => strings(part, depth + 1));
}

function targetsByKey(value: unknown): Record<string, string[]> {
  return Object.fromEntries(Object.entries(fields(value)).map(([key, targets]) => [key, strings(targets)]));
}

function packageJson(manifest: Fields): PackageJson {
  const { name, source, types, module, main, exports, imports, dependencies, devDependencies } = manifest;
  const aliases = usualAliases(Object.keys({ ...fields(dependencies), ...fields(devDependencies) }));
  const hasSubpaths = Object.keys(fields(exports)).some((key) => key.startsWith("."));
  const subpaths = { ...targetsByKey(hasSubpaths ? exports : { ".": exports }), ...targetsByKey(imports) };
  return { kind: "package", name: string(name), entries: strings([source, module, main, types]), subpaths, aliases };
}

function tsConfig(config: Fields): TsConfig {
  const { baseUrl, paths } = fields(config.compilerOptions);
  return {
    kind: "tsconfig",
    extends: strings(config.extends),
    references: strings(config.references),
    baseUrl: string(baseUrl),
    paths: paths ? targetsByKey(paths) : undefined,
  };
}

function bundlerConfig(path: string, text: string): BundlerConfig {
  const name = `/${folderOf(path).replace(/(?:^|\/)(?:build|configs?|webpack|scripts)$/, "")}`;
  return { kind: "bundler", name, aliases: { ...usualAliases([baseOf(path)]), ...aliasesIn(text) } };
}

/** The option is a list in TOML, and words on one line or on indented ones in the other formats. */
function pytestConfig(path: string, text: string): PytestConfig {
  const value = /^pythonpath[ \t]*=[ \t]*(\[[^\]]*|.*(?:\n[ \t]+\S.*)*)/m.exec(text)?.[1] ?? "";
  const folders = value.replace(/#.*/g, "").match(/[^\s"',[]+/g) ?? [];
  return { kind: "pytest", name: `/${folderOf(path)}`, roots: folders.map((folder) => join(folderOf(path), folder)) };
}

function cargoToml(cargo: Fields): CargoToml {
  const crateName = (value: unknown): string | undefined => string(value)?.replaceAll("-", "_");
  const dependencies = Object.entries({ ...fields(cargo.dependencies), ...fields(cargo["dev-dependencies"]) });
  const renamed = dependencies.map(([alias, entry]) => [crateName(alias), crateName(fields(entry).package)]);
  return {
    kind: "cargo",
    name: crateName(fields(cargo.lib).name ?? fields(cargo.package).name),
    library: string(fields(cargo.lib).path) ?? "src/lib.rs",
    renamed: Object.fromEntries(renamed.filter(([, crate]) => crate)),
  };
}

export class Manifests {
  private readonly byPath = new Map<string, Manifest>();
  private byName: Map<string, string[]> | undefined;

  /** Says whether anything that matters changed. */
  set(path: string, manifest: Manifest | undefined): boolean {
    if (JSON.stringify(manifest) === JSON.stringify(this.byPath.get(path))) return false;
    if (manifest) this.byPath.set(path, manifest);
    else this.byPath.delete(path);
    this.byName = undefined;
    return true;
  }

  at<K extends Manifest["kind"]>(kind: K, path: string): Extract<Manifest, { kind: K }> | undefined {
    const manifest = this.byPath.get(path);
    return manifest?.kind === kind ? (manifest as Extract<Manifest, { kind: K }>) : undefined;
  }

  /** The paths of the manifests of a package, module or crate. */
  named(kind: Manifest["kind"], name: string): readonly string[] {
    if (!this.byName) {
      this.byName = new Map();
      for (const [path, manifest] of this.byPath) {
        if (manifest.kind === "tsconfig" || !manifest.name) continue;
        const key = `${manifest.kind} ${manifest.name}`;
        this.byName.set(key, [...(this.byName.get(key) ?? []), path]);
      }
    }
    return this.byName.get(`${kind} ${name}`) ?? [];
  }
}
