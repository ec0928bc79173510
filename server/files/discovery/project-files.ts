// Which entries of a folder are part of a project. One-off scans and the live index both ask here.

import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { codeOf } from "../../../protocol/errors.ts";
import { workTreeOf } from "../../../protocol/workspace.ts";
import { type ExcludeSettings, excludeSettings, trackedDespiteIgnore } from "../git/excludes.ts";
import { isInside } from "../paths.ts";
import { UNREADABLE } from "../source-file.ts";
import { excludeFiles, IGNORE_FILE, IgnoreRules } from "./ignore-rules.ts";

export interface Skipped {
  readonly path: string;
  readonly reason: string;
}

export interface Folder {
  readonly path: string;
  /** The rules of the folders above it. */
  readonly inherited: IgnoreRules;
}

interface Listing {
  /** Names, in order. */
  readonly files: readonly string[];
  readonly links: readonly string[];
  readonly folders: readonly Folder[];
  readonly skipped: readonly Skipped[];
  /** Whether it holds an ignore file or a `.git`. */
  readonly hasRules: boolean;
}

/** The one reason for skipping that loses nothing. */
export const ALREADY_COVERED: string = "symlink to a path that is already covered";
const NEVER_ENTERED: ReadonlySet<string> = new Set([".git", "node_modules"]);

export class ProjectFiles {
  /** What is part of the project although it is ignored: tracked files, the targets of links, and the way to both. */
  private readonly kept: Set<string> = new Set();
  private readonly linkTargets: Set<string> = new Set();

  private constructor(
    readonly top: Folder,
    private readonly settings: ExcludeSettings,
    /** Unknown if git failed. */
    readonly trackedIgnored: readonly string[] | undefined,
    /** The files outside the walk that its rules were read from. */
    readonly ruleFiles: readonly string[],
  ) {
    for (const path of trackedIgnored ?? []) this.keep(path);
  }

  /** `root` is a real path. */
  static async open(root: string): Promise<ProjectFiles> {
    const tree = workTreeOf(root);
    const settings = await excludeSettings(root);
    const tracked = tree ? await trackedDespiteIgnore(root, settings) : [];
    if (tree === undefined)
      return new ProjectFiles({ path: root, inherited: IgnoreRules.usual(root, false) }, settings, [], []);
    let inherited = IgnoreRules.ofRepository(tree, settings);
    const ruleFiles = excludeFiles(tree, settings);
    for (const path of wayDown(tree, root)) {
      ruleFiles.push(join(dirname(path), IGNORE_FILE));
      inherited = inherited.within(dirname(path));
      // Whoever names an ignored folder wants to see what is in it.
      if (inherited.testIn(dirname(path))(basename(path), true)) inherited = IgnoreRules.usual(path, true);
    }
    return new ProjectFiles({ path: root, inherited }, settings, tracked, ruleFiles);
  }

  list(folder: Folder): Listing {
    const files: string[] = [];
    const links: string[] = [];
    const folders: Folder[] = [];
    const skipped: Skipped[] = [];
    const entries = readEntries(folder.path, skipped);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const listing = { files, links, folders, skipped, hasRules: has(".git") || has(IGNORE_FILE) };
    const rules = this.rulesIn(folder, has);
    if (!rules) return { ...listing, skipped: [{ path: folder.path, reason: "another work tree" }] };
    const admits = this.admission(folder.path, rules);
    for (const entry of entries) {
      if (!admits(entry.name, entry.isDirectory())) continue;
      if (entry.isFile()) files.push(entry.name);
      else if (entry.isDirectory()) folders.push(this.child(folder.path + sep + entry.name, rules));
      else if (entry.isSymbolicLink()) links.push(entry.name);
      else skipped.push({ path: join(folder.path, entry.name), reason: "not a regular file" });
    }
    return listing;
  }

  /** Whether a file at this real path is, or once written would be, part of the project. */
  includes(path: string): boolean {
    if (path === this.top.path || !isInside(this.top.path, path)) return false;
    let folder = this.top;
    for (const step of wayDown(this.top.path, path)) {
      const rules = this.rulesIn(folder, (name) => existsSync(join(folder.path, name)));
      if (!rules || !this.admission(folder.path, rules)(basename(step), step !== path)) return false;
      folder = this.child(step, rules);
    }
    return true;
  }

  /**
   * A link stands for its target, which the walk lists under its real name. Gives why it is skipped, or
   * nothing if it brought in an ignored target, after which the walk must be repeated.
   */
  follow(link: string): string | undefined {
    let target: string;
    let isFolder: boolean;
    try {
      target = realpathSync.native(link);
      isFolder = statSync(target).isDirectory();
    } catch (error) {
      return codeOf(error) === "ELOOP" ? "symlink loop" : "dangling symlink";
    }
    if (!isInside(this.top.path, target)) return "symlink leaves the root";
    const known = this.linkTargets.has(target) || this.includes(isFolder ? join(target, IGNORE_FILE) : target);
    if (known || target === this.top.path) return ALREADY_COVERED;
    this.linkTargets.add(target);
    this.keep(target);
    return undefined;
  }

  /** None for a work tree within another, which is a project of its own. */
  private rulesIn({ path, inherited }: Folder, has: (name: string) => boolean): IgnoreRules | undefined {
    const isWorkTree = path !== this.top.path && has(".git");
    if (isWorkTree && inherited.inRepository) return undefined;
    const outer = isWorkTree ? IgnoreRules.ofRepository(path, this.settings) : inherited;
    return has(IGNORE_FILE) ? outer.within(path) : outer;
  }

  private admission(folder: string, rules: IgnoreRules): (name: string, isFolder: boolean) => boolean {
    const ignores = rules.testIn(folder);
    return (name, isFolder) =>
      !NEVER_ENTERED.has(name) && (!ignores(name, isFolder) || this.kept.has(join(folder, name)));
  }

  private child(path: string, rules: IgnoreRules): Folder {
    return { path, inherited: this.linkTargets.has(path) ? IgnoreRules.usual(path, rules.inRepository) : rules };
  }

  private keep(path: string): void {
    for (const step of wayDown(this.top.path, path)) this.kept.add(step);
  }
}

/** The paths below `from` that lead to `to`, which is the last. */
function wayDown(from: string, to: string): string[] {
  const names = from === to ? [] : relative(from, to).split(sep);
  return names.map((_, last) => join(from, ...names.slice(0, last + 1)));
}

function readEntries(path: string, skipped: Skipped[]): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    skipped.push({ path, reason: `${UNREADABLE} folder (${codeOf(error)})` });
    return [];
  }
}
