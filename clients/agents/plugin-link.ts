// Neovim loads whatever is in pack/*/start, so a link there installs the plugin and leaves init.lua alone.
import { lstatSync, mkdirSync, readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "../../protocol/errors.ts";
import { packagePath } from "../../protocol/package.ts";
import { statIfPresent } from "./config-file.ts";

type LinkState = "absent" | "current" | "outdated" | "foreign";

const pluginFolder = (): string => packagePath("clients", "nvim");

export function linkState(path: string): LinkState {
  const stats = statIfPresent(path, lstatSync);
  if (!stats) return "absent";
  const destination = stats.isSymbolicLink() ? resolve(dirname(path), readlinkSync(path)) : "";
  if (destination === pluginFolder()) return "current";
  return /[\\/]clients[\\/]nvim$/.test(destination) ? "outdated" : "foreign";
}

export function checkLinkable(state: LinkState): void {
  if (state === "foreign") throw new UserError("something else is there; move it away to let setup link the plugin");
}

export function writeLink(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  removeLink(path);
  // On Windows a junction needs no privilege; other systems ignore the kind.
  symlinkSync(pluginFolder(), path, "junction");
}

/** In Node 23 and early 24, `rmSync` refuses a link to a folder and skips a dangling one. */
export function removeLink(path: string): void {
  if (statIfPresent(path, lstatSync)) unlinkSync(path);
}
