import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { withSlashes } from "../../../protocol/files.ts";
import type { ExcludeSettings } from "../git/excludes.ts";
import { relativePath, repositoryOf } from "../paths.ts";
import { readSmallFile } from "../source-file.ts";

export const IGNORE_FILE: string = ".gitignore";

/** An `Ignore` remembers every answer, which spares it the parents of a path but grows without end. */
const FOLDERS_PER_MEMORY: number = 2000;
/** Outside a repository nothing says what is generated or borrowed, so the usual names stand in. */
const BUILD_AND_VENDOR_FOLDERS: string[] = [
  ...["dist", "build", "out", "target", "coverage", "vendor", "bower_components", "Pods", "_build", ".build"],
  ...["__pycache__", "venv", ".venv", ".tox", ".mypy_cache", ".pytest_cache", "site-packages"],
  ...[".next", ".nuxt", ".svelte-kit", ".turbo", ".cache", ".gradle", ".hg", ".svn"],
];

/** The patterns in force in one folder: its own and those of every folder above it, the innermost last. */
export class IgnoreRules {
  private tester: Ignore | undefined;
  private foldersTested: number = 0;

  private constructor(
    private readonly base: string,
    private readonly patterns: Ignore,
    private readonly ignoreCase: boolean,
    readonly inRepository: boolean,
  ) {}

  static ofRepository(workTree: string, settings: ExcludeSettings): IgnoreRules {
    const { ignoreCase } = settings;
    const patterns = ignore({ ignoreCase }).add(excludeFiles(workTree, settings).flatMap(readPatterns));
    return new IgnoreRules(workTree, patterns, ignoreCase, true);
  }

  /** For a folder that no repository's rules describe. */
  static usual(folder: string, inRepository: boolean): IgnoreRules {
    const patterns = ignore({ ignoreCase: false }).add(BUILD_AND_VENDOR_FOLDERS.map((name) => `${name}/`));
    return new IgnoreRules(folder, patterns, false, inRepository);
  }

  /** These rules and then those of `folder`'s ignore file. */
  within(folder: string): IgnoreRules {
    const prefix = relativePath(this.base, folder).replace(/[\\*?[\]]/g, "\\$&");
    const own = readPatterns(join(folder, IGNORE_FILE)).map((pattern) => (prefix ? rebase(pattern, prefix) : pattern));
    return own.length === 0
      ? this
      : new IgnoreRules(this.base, this.copy().add(own), this.ignoreCase, this.inRepository);
  }

  /** A test for the entries of `folder`. */
  testIn(folder: string): (name: string, isFolder: boolean) => boolean {
    if (this.foldersTested++ % FOLDERS_PER_MEMORY === 0) this.tester = this.copy();
    const tester = this.tester!;
    const below = withSlashes(folder.slice(this.base.length + 1));
    const prefix = below && `${below}/`;
    return (name, isFolder) => tester.ignores(isFolder ? `${prefix}${name}/` : prefix + name);
  }

  private copy(): Ignore {
    return ignore({ ignoreCase: this.ignoreCase, allowRelativePaths: true }).add(this.patterns);
  }
}

/** The lists of patterns that apply to a whole work tree, the weakest first. */
export function excludeFiles(workTree: string, settings: ExcludeSettings): string[] {
  return [settings.excludesFile, join(repositoryOf(workTree) ?? workTree, "info", "exclude")];
}

function readPatterns(path: string): string[] {
  const lines = (readSmallFile(path) ?? "").replace(/^\uFEFF/, "").split(/\r?\n/);
  return lines.filter((line) => !line.startsWith("#") && !/^!?\/? *$/.test(line));
}

/** A nested file's pattern as the top folder would spell it. With one list, an inner `!` can undo an outer pattern. */
function rebase(pattern: string, prefix: string): string {
  const negation = pattern.startsWith("!") ? "!" : "";
  const body = pattern.slice(negation.length);
  const anchored = body.trimEnd().slice(0, -1).includes("/");
  return `${negation}/${prefix}/${anchored ? body.replace(/^\//, "") : `**/${body}`}`;
}
