import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../protocol/package.ts";

/** A second installation of the package that has never run, under another version. Gives its command. */
export function install(folder, version) {
  cpSync(packagePath("package.json"), join(folder, "package.json"));
  const filter = (path) => !/dist.(?:pyodide|bytecode)/.test(path);
  cpSync(packagePath("dist"), join(folder, "dist"), { recursive: true, filter });
  stamp(folder, version);
  return [process.execPath, join(folder, "dist", "wavescope.js")];
}

export function stamp(folder, version) {
  const file = join(folder, "dist", "build.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), version, hash: version }));
}
