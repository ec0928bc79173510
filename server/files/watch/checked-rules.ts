import { ProjectFiles } from "../discovery/project-files.ts";
import { GIT_RETRIES } from "../git/run.ts";
import { stateOfStage } from "../git/stage.ts";
import { readSmallFile } from "../source-file.ts";
import { statOf } from "../stamp.ts";

/** A scope, and whether it still holds: ignore files above it, git's excludes and what is tracked all shape it. */
export class CheckedRules {
  private readonly rules: string;
  private retries: number = GIT_RETRIES;

  private constructor(
    readonly scope: ProjectFiles,
    private repository: string,
  ) {
    this.rules = rulesOf(scope);
  }

  static async open(root: string): Promise<CheckedRules> {
    const repository = stateOfStage(root);
    return new CheckedRules(await ProjectFiles.open(root), repository);
  }

  /** Starts git only after its index or configuration was written. */
  async holds(): Promise<boolean> {
    const root = this.scope.top.path;
    const repository = stateOfStage(root);
    const mayRetry = this.scope.trackedIgnored === undefined && this.retries-- > 0;
    const scope = repository === this.repository && !mayRetry ? this.scope : await ProjectFiles.open(root);
    this.repository = repository;
    return rulesOf(scope) === this.rules;
  }
}

function rulesOf({ top, ruleFiles, trackedIgnored = [] }: ProjectFiles): string {
  // If a folder above the root is swapped for another, no watch hears of it.
  const root = statOf(top.path)?.ino;
  return [root, ...ruleFiles, ...ruleFiles.map(readSmallFile), ...trackedIgnored].join("\0");
}
