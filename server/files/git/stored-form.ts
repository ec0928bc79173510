// A file on disk is not always what git stores: it may lie outside a sparse checkout, or be converted on its way in.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../decode.ts";
import { readSourceBytes } from "../source-file.ts";
import { type GitOptions, MAX_PATHS, runGit, tryGit } from "./run.ts";

export interface StoredForm {
  /** Git knows that the file is still this blob. */
  blob?: string;
  /** Its `working-tree-encoding`. */
  encoding?: string;
  /** Only the repository's own program could tell what this makes of it, and those are never run. */
  filter?: string;
}

const INDEX_ENTRY: RegExp = /(\w) \d+ (\w+) 0\t([^\0]*)\0[^\0]*?mtime: (\d+):(\d+)[^\0]*?size: (\d+)/g;

/** The settings to blank, so that a command which reads working files runs no filter. */
export async function filterSettings(tree: string, options?: GitOptions): Promise<string[]> {
  const names = await tryGit(tree, { words: ["config", "-z", "--name-only", "--get-regexp", "^filter\\."] }, options);
  return names?.split("\0").filter(Boolean) ?? [];
}

/** Those settings, which git is asked for only if they are needed. */
export type Filters = () => Promise<readonly string[]>;

export function filtersOf(tree: string, options?: GitOptions): Filters {
  let settings: Promise<string[]> | undefined;
  return () => (settings ??= filterSettings(tree, options));
}

/** For those of `files` (relative to `tree`) that cannot be compared with a blob as they are. */
export async function storedForms(
  tree: string,
  files: readonly string[],
  filters: Filters,
  options?: GitOptions,
): Promise<Map<string, StoredForm>> {
  const forms = new Map<string, StoredForm>();
  const doubtful = new Set(files.filter((file) => !statOf(tree, file)));
  for (const [file, name, value] of await attributesOf(tree, files, options)) {
    if (name === "filter" && !(await filters()).some((setting) => setting.startsWith(`filter.${value}.`))) continue;
    doubtful.add(file);
    if (name !== "ident") forms.set(file, { ...forms.get(file), [name === "filter" ? "filter" : "encoding"]: value });
  }
  for (const pending = [...doubtful]; pending.length > 0; ) {
    const command = {
      words: ["ls-files", "-z", "-t", "--stage", "--debug"],
      paths: pending.splice(0, MAX_PATHS),
    };
    const listing = (await runGit(tree, command, options)).toString();
    for (const [, tag, blob, file, seconds, nanoseconds, size] of listing.matchAll(INDEX_ENTRY)) {
      const stats = statOf(tree, file!);
      const recordedTime = BigInt(seconds!) * 1_000_000_000n + BigInt(nanoseconds!);
      const isUntouched = stats ? stats.size === BigInt(size!) && stats.mtimeNs === recordedTime : tag === "S";
      if (isUntouched) forms.set(file!, { ...forms.get(file!), blob: blob! });
    }
  }
  return forms;
}

/** The text of a file in the encoding that git was told of. */
export function readDeclared(path: string, encoding: string): string | undefined {
  const bytes = readSourceBytes(path);
  if (typeof bytes === "string") return undefined;
  // These leave the byte order to a mark, which the usual decoding reads.
  if (/^utf-?16$|-bom$/i.test(encoding)) return decodeText(bytes);
  try {
    return new TextDecoder(encoding.replace(/^(cp|windows-?)932$/i, "shift_jis")).decode(bytes);
  } catch {
    return decodeText(bytes);
  }
}

export function filterCaveat(file: string, filter: string): string {
  return `Git passes ${file} through the filter "${filter}", which WaveScope does not run, so some differences may be the filter's.`;
}

async function attributesOf(
  tree: string,
  files: readonly string[],
  options: GitOptions | undefined,
): Promise<[file: string, name: string, value: string][]> {
  if (files.length === 0) return [];
  const words = ["check-attr", "-z", "--stdin", "ident", "working-tree-encoding", "filter"];
  const output = (await runGit(tree, { words, input: `${files.join("\0")}\0` }, options)).toString();
  return [...output.matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)]
    .filter(([, , , value]) => !["unspecified", "unset", ""].includes(value!))
    .map(([, file, name, value]) => [file!, name!, value!]);
}

function statOf(tree: string, file: string): { size: bigint; mtimeNs: bigint } | undefined {
  try {
    return lstatSync(join(tree, file), { bigint: true });
  } catch {
    return undefined;
  }
}
