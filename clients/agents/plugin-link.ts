// Neovim loads whatever is in pack/*/start, so a link there installs the plugin and leaves init.lua alone.
import { lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UserError } from "../../protocol/errors.ts";
import { packagePath } from "../../protocol/package.ts";
import { statIfPresent } from "./config-file.ts";

export type LinkState = "absent" | "current" | "outdated" | "foreign";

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
  rmSync(path, { force: true });
  // On Windows a junction needs no privilege; other systems ignore the kind.
  symlinkSync(pluginFolder(), path, "junction");
}
