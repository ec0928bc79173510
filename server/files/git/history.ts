import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { encode, encodingOf } from "../../../protocol/encoding.ts";
import type { Lines } from "../../../protocol/lines.ts";
import { MAX_FILE_BYTES, tooLarge } from "../disk-file.ts";
import { relativePath } from "../paths.ts";
import { readSourceBytes } from "../source-file.ts";
import { readBlobs } from "./blobs.ts";
import { checkRef, GitError, type GitOptions, noRepository, runGit, tryGit } from "./run.ts";
import { filterSettings } from "./stored-form.ts";

export const SHALLOW_REMEDY: string = "The clone is shallow: `git fetch --unshallow` brings the older commits.";

/**
 * The bytes of a file (a real path, which need not exist now) at a ref, or none if that commit lacks it.
 * An unknown ref, no repository and no git are each a `GitError` that says so.
 */
export async function fileAtRef(path: string, ref: string, options?: GitOptions): Promise<Buffer | undefined> {
  checkRef(ref);
  const tree = repositoryAround(path);
  const commit = await commitOf(tree, ref, options);
  const listing = { words: ["ls-tree", "-z", commit], paths: [relativePath(tree, path)] };
  const blob = /^\d+ blob (\w+)\t/.exec((await runGit(tree, listing, options)).toString())?.[1];
  return blob === undefined ? undefined : readBlob(tree, blob, `${path} at ${ref}`, options);
}

/** `name` is for the error if it is too large. */
export async function readBlob(tree: string, id: string, name: string, options?: GitOptions): Promise<Buffer> {
  const bytes = (await readBlobs(tree, [id], MAX_FILE_BYTES, options)).get(id)!;
  if (typeof bytes === "number") throw tooLarge(name, bytes);
  return bytes;
}

/** The commit that is checked out. None outside a repository, before the first commit, or without git. */
export async function headOf(directory: string, options?: GitOptions): Promise<string | undefined> {
  return (await tryGit(directory, { words: ["rev-parse", "--verify", "--quiet"], refs: ["HEAD"] }, options))?.trim();
}

/** How many commits `to` has that `from` lacks. */
export async function commitsBetween(directory: string, from: string, to: string): Promise<number | undefined> {
  if (from === to) return 0;
  const count = await tryGit(directory, { words: ["rev-list", "--count"], refs: [`${from}..${to}`] });
  return count === undefined ? undefined : Number(count);
}

/** The authors of the `wanted` lines (1-based) of a file that now reads `lines`. An uncommitted line has none. */
type Blame = (path: string, lines: Lines, wanted: readonly number[]) => Promise<Map<number, string>>;

export async function openBlame(directory: string, options?: GitOptions): Promise<Blame> {
  // With --contents, git would pass the text through the repository's clean filters.
  const without = await filterSettings(directory);
  return async (path, lines, wanted) => {
    const ranges = wanted.flatMap((line) => ["-L", `${line},${line}`]);
    // -w, since `lines` has lost the carriage returns that the commit may have.
    const words = ["blame", "--line-porcelain", "--no-textconv", "-w", "--contents", "-", ...ranges];
    const command = { words, without, paths: [path], input: encodedAsOnDisk(path, lines) };
    const report =
      (await tryGit(directory, command, options)) ??
      // A user's blame.ignoreRevsFile fails every blame in a repository that lacks the file.
      (await tryGit(directory, { ...command, words: [...words, "--no-ignore-revs-file"] }, options));
    const entries = [...(report ?? "").matchAll(/^([0-9a-f]{40,}) \d+ (\d+).*\nauthor (.*)$/gm)];
    return new Map(entries.filter(([, commit]) => /[^0]/.test(commit!)).map((entry) => [Number(entry[2]), entry[3]!]));
  };
}

/** Git compares bytes, so a line in another encoding would count as uncommitted. */
function encodedAsOnDisk(path: string, lines: Lines): Buffer {
  const bytes = readSourceBytes(path);
  return encode(`${lines.join("\n")}\n`, typeof bytes === "string" ? "utf8" : encodingOf(bytes));
}

/** Unlike a workspace, a repository may be the home directory. */
export function repositoryAround(path: string): string {
  for (let directory = dirname(path); ; directory = dirname(directory)) {
    if (existsSync(join(directory, ".git"))) return directory;
    if (dirname(directory) === directory) throw noRepository(path);
  }
}

export async function commitOf(tree: string, ref: string, options: GitOptions | undefined): Promise<string> {
  const lookUp = async (name: string): Promise<string[]> => {
    const command = { words: ["cat-file", "--batch-check"], input: `${name}\n` };
    return (await runGit(tree, command, options)).toString().trim().split(" ");
  };
  // Two steps, because a suffix would become part of a ref such as `:/fix typo`.
  const [object] = await lookUp(ref).then((answer) => (/^\d+$/.test(answer.at(-1)!) ? answer : []));
  const [commit, type] = object === undefined ? [] : await lookUp(`${object}^{commit}`);
  if (type === "commit") return commit!;
  throw new GitError(`Unknown git ref "${ref}" in ${tree}. ${await adviceOnRefs(tree, options)}`);
}

async function adviceOnRefs(tree: string, options: GitOptions | undefined): Promise<string> {
  if ((await headOf(tree, options)) === undefined) return "The repository has no commit yet.";
  if (await isShallow(tree, options)) return SHALLOW_REMEDY;
  return "Give a branch, tag or commit, such as HEAD or HEAD~1.";
}

export async function isShallow(tree: string, options: GitOptions | undefined): Promise<boolean> {
  return (await tryGit(tree, { words: ["rev-parse", "--is-shallow-repository"] }, options))?.trim() === "true";
}
