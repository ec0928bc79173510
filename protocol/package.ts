import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export interface Build {
  version: string;
  /** Changes whenever the bundled code does. */
  hash: string;
  builtAt: number;
}

const packageRoot: string = dirname(createRequire(import.meta.url).resolve("#package/package.json"));

/** A file of the installed package, from the source and from the bundle alike. */
export function packagePath(...segments: string[]): string {
  return join(packageRoot, ...segments);
}

/** The build that is on disk now, which after an upgrade is not the one that is running. */
export function installedBuild(dist: string = packagePath("dist")): Build {
  return JSON.parse(readFileSync(join(dist, "build.json"), "utf8")) as Build;
}

export function isNewerBuild(candidate: Build, other: Build): boolean {
  // The first comparison by locale takes 8 ms.
  const isSame = candidate.version === other.version;
  const byVersion = isSame ? 0 : sortKey(candidate).localeCompare(sortKey(other), "en", { numeric: true });
  return byVersion === 0 ? candidate.hash !== other.hash && candidate.builtAt > other.builtAt : byVersion > 0;
}

/** A release follows its previews: 1.0.0-rc.1, then 1.0.0. */
function sortKey({ version }: Build): string {
  return version.includes("-") ? version.replace("-", ".0.") : `${version}.1`;
}
