// Where programs and their files are on this machine.

import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { isExecutable, withSlashes } from "../../protocol/files.ts";
import { packagePath } from "../../protocol/package.ts";

const IS_WINDOWS: boolean = process.platform === "win32";

export const home = (...path: string[]): string => join(homedir(), ...path);

/** The path that an environment variable names, if it is set. */
export function fromEnvironment(name: string): string | undefined {
  const value = process.env[name]?.trim();
  return value ? resolve(value) : undefined;
}

export const xdgConfig = (...path: string[]): string =>
  join(fromEnvironment("XDG_CONFIG_HOME") ?? home(".config"), ...path);

/** As `xdgConfig`, for programs that follow Windows' convention there. */
export const appConfig = (...path: string[]): string =>
  IS_WINDOWS ? join(fromEnvironment("APPDATA") ?? home("AppData", "Roaming"), ...path) : xdgConfig(...path);

export const vsCodeUser = (...path: string[]): string =>
  process.platform === "darwin"
    ? home("Library", "Application Support", "Code", "User", ...path)
    : appConfig("Code", "User", ...path);

export function neovimData(...path: string[]): string {
  const usual = IS_WINDOWS ? home("AppData", "Local") : home(".local", "share");
  const name = (process.env.NVIM_APPNAME || "nvim") + (IS_WINDOWS ? "-data" : "");
  return join(fromEnvironment("XDG_DATA_HOME") ?? usual, name, ...path);
}

/** Leaves out the folders that npm and npx add for one command: no agent will have them. */
export function isOnPath(program: string): boolean {
  const names = IS_WINDOWS ? [`${program}.exe`, `${program}.cmd`] : [program];
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && !/node_modules[\\/]\.bin[\\/]?$/.test(folder))
    .some((folder) => names.some((name) => isExecutable(join(folder, name))));
}

/** On Windows npm installs a batch file, which clients cannot start without a shell. */
export const startsByName = (program: string = "wavescope"): boolean => !IS_WINDOWS && isOnPath(program);

/** The words that start `wavescope` from another program. */
export function wavescopeCommand(): string[] {
  return startsByName() ? ["wavescope"] : [process.execPath, packagePath("dist", "wavescope.js")];
}

/**
 * As `wavescopeCommand`, for a client that may join the words with spaces and give them to a shell. Names that PATH
 * finds work with a shell and without one, so quotes, which need one, are the last resort.
 */
export function unquotedShellCommand(): string[] {
  const words = wavescopeCommand();
  if (words.every(isPlainWord)) return words;
  if (isOnPath("wavescope")) return ["wavescope"];
  const byName = isOnPath("node") ? words.with(0, "node") : words;
  return IS_WINDOWS ? byName.map(quoted) : byName;
}

/** A line that starts `wavescope` in a client's shell. On Windows that is Bash, PowerShell or cmd, by the client. */
export function shellCommand(...args: string[]): string {
  const words = wavescopeCommand();
  // PowerShell takes a line that starts with a quote for a string.
  const startable = IS_WINDOWS && isOnPath("node") ? words.with(0, "node") : words;
  return [...startable.map((word) => quoted(withSlashes(word))), ...args].join(" ");
}

function isPlainWord(word: string): boolean {
  return /^[\w@+:./-]+$/.test(IS_WINDOWS ? word.replaceAll("\\", "/") : word);
}

function quoted(word: string): string {
  if (isPlainWord(word)) return word;
  return IS_WINDOWS ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
