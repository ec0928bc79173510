import { join } from "node:path";
import { Scope } from "../../discovery/scope.ts";
import { readSmallFile } from "../../discovery/source-file.ts";
import { gitDirectoryOf, repositoryOf, workTreeOf } from "../../paths.ts";
import { statOf, versionOf } from "./stamp.ts";

/** Follows what shapes a scope from outside its folders: ignore files above it, git's excludes, and what is tracked. */
export class CurrentScope {
  private scope: Scope | undefined;
  private rules: string = "";
  private repository: string = "";

  constructor(private readonly root: string) {}

  /** The same object for as long as it admits the same files. */
  async get(): Promise<Scope> {
    const repository = this.repositoryState();
    const { scope } = this;
    const sameRules = scope !== undefined && rulesOf(scope) === this.rules;
    if (sameRules && repository === this.repository) return scope;
    const opened = await Scope.open(this.root);
    this.repository = repository;
    if (sameRules && rulesOf(opened) === this.rules) return scope;
    this.rules = rulesOf(opened);
    this.scope = opened;
    return opened;
  }

  forget(): void {
    this.scope = undefined;
  }

  private repositoryState(): string {
    const tree = workTreeOf(this.root);
    if (tree === undefined) return "";
    const files = [join(gitDirectoryOf(tree) ?? tree, "index"), join(repositoryOf(tree) ?? tree, "config")];
    return [tree, ...files.map((file) => versionOf(file))].join();
  }
}

function rulesOf({ top, ruleFiles, trackedIgnored }: Scope): string {
  // If a folder above the root is swapped for another, no watch hears of it.
  const root = statOf(top.path)?.ino;
  return [root, ...ruleFiles, ...ruleFiles.map(readSmallFile), ...trackedIgnored].join("\0");
}
