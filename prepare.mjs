// npm runs this after `npm ci`, before `npm pack`, and when it installs from a git URL; never for a tarball.
//
// `npm install -g GIT_URL` needs help. npm fetches the build tools with a nested install that inherits global mode,
// so that install fetches nothing, and links the temporary clone to where the package should go. Runtime
// dependencies would be unpacked into that clone and lost, which is one reason why the package has none.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";
const isNestedInstall = env._PACOTE_NO_PREPARE_ !== undefined;

if (!(isGlobal && isNestedInstall)) {
  if (isGlobal) removeLinkToTemporaryClone();
  if (!existsSync("node_modules/esbuild")) installBuildTools();
  await import("./build.mjs");
}

function installBuildTools() {
  const options = ["--global=false", "--location=project", "--prefix=.", "--include=dev", "--ignore-scripts"];
  execFileSync(process.execPath, [env.npm_execpath, "ci", ...options], { stdio: ["ignore", 2, 2] });
}

function removeLinkToTemporaryClone() {
  const isTemporaryClone = /[\\/]git-clone[^\\/]*$/.test(process.cwd());
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const target = join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (!isTemporaryClone || !lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(target) !== realpathSync(".")) return;
  rmSync(target);
  mkdirSync(target);
}
