// What decides whether git ignores a file, besides the .gitignore files.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { tryGit } from "./run.ts";

export interface ExcludeSettings {
  /** The user's own list of patterns. */
  readonly excludesFile: string;
  readonly ignoreCase: boolean;
}

/** The same whichever client started the daemon, so `XDG_CONFIG_HOME` moves nothing. */
export async function excludeSettings(workTree: string): Promise<ExcludeSettings> {
  const words = ["config", "-z", "--type=path", "--get-regexp", "^core\\.(excludesfile|ignorecase)$"];
  const listing = (await tryGit(workTree, { words, readsUsualConfig: true })) ?? "";
  const entries = listing.split("\0").map((entry) => entry.split("\n"));
  const settings = new Map(entries.map(([key, value]) => [key, value]));
  const usual = join(homedir(), ".config", "git", "ignore");
  return {
    excludesFile: resolve(workTree, settings.get("core.excludesfile") ?? usual),
    ignoreCase: /^(true|yes|on|1)$/i.test(settings.get("core.ignorecase") ?? ""),
  };
}

/** The files below `directory` that are tracked although a pattern names them, and so not ignored. Nothing if git failed. */
export async function trackedDespiteIgnore(
  directory: string,
  { excludesFile }: ExcludeSettings,
): Promise<string[] | undefined> {
  const words = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  const listing = await tryGit(directory, { words, settings: [`core.excludesFile=${excludesFile}`] });
  return listing?.split("\0").flatMap((file) => (file === "" ? [] : join(directory, file)));
}
