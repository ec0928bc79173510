import { join } from "node:path";
import type { Lines } from "../../../protocol/lines.ts";
import { ALREADY_COVERED } from "../../files/discovery/project-files.ts";
import { BINARY, readTextLines } from "../../files/source-file.ts";
import { statOf } from "../../files/stamp.ts";
import type { Project } from "../../graph/queries/answer.ts";
import { isCode } from "../../syntax/detect.ts";
import { fileLimitSetting } from "../file-limit.ts";
import type { Asking } from "../question.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

const MAX_NAMED: number = 3;

/** The index as the queries see it, for one question. Each file is read at most once. */
export function projectOf(asking: Pick<Asking, "index" | "caveat">): Project {
  const { index } = asking;
  const { graph, overlaid } = index.contents;
  const texts = new Map(overlaid);
  const holders = new Map<string, string[]>();
  const filesWithClue = (word: string): string[] => {
    if (!holders.has(word)) holders.set(word, index.contents.holders.of(word));
    return holders.get(word)!;
  };
  return {
    graph,
    filesWithClue,
    linesOf(file: string): Lines {
      if (!texts.has(file)) texts.set(file, readTextLines(join(index.options.root, file)) ?? []);
      return texts.get(file)!;
    },
    filesWithWord(word: string): string[] {
      const files = filesWithClue(word);
      noteUnsearched(asking);
      noteFlaws(asking, files);
      return files;
    },
    whyAbsent: (file) => whyAbsent(index, file),
  };
}

const unsearched: WeakMap<WorkspaceIndex, { version: number; names: string[] }> = new WeakMap();

/** Names what may hold text and has no words in the index, such as a nested repository. */
export function noteUnsearched({ index, caveat }: Pick<Asking, "index" | "caveat">): void {
  const { contents, tree } = index;
  if (unsearched.get(index)?.version !== contents.version) {
    const names: string[] = [];
    for (const [file, { words, skipped }] of contents.records) {
      if (!words && skipped && skipped !== BINARY) names.push(`${file} (${skipped})`);
    }
    unsearched.set(index, { version: contents.version, names });
  }
  const outside = tree.skipped().filter(({ reason }) => !NOTHING_BEHIND.has(reason));
  const names = [
    ...outside.map(({ path, reason }) => `${contents.relative(path) || "."} (${reason})`),
    ...unsearched.get(index)!.names,
  ];
  if (names.length > 0) caveat(`Not searched: ${someOf(names, ", ")}.`);
}

const NOTHING_BEHIND: ReadonlySet<string> = new Set([
  ALREADY_COVERED,
  "dangling symlink",
  "symlink loop",
  "not a regular file",
]);

/** Names the code among `files` that could not be read in full. */
export function noteFlaws({ index, caveat }: Pick<Asking, "index" | "caveat">, files: readonly string[]): void {
  const flaws = files.flatMap((file) => {
    const { flaw, summary } = index.contents.records.get(file) ?? {};
    return flaw && summary ? `In ${file}: ${flaw}` : [];
  });
  if (flaws.length > 0) caveat(someOf(flaws, " "));
}

/** Names the code among `files` that was not parsed at all. */
export function noteSkipped({ index, caveat }: Pick<Asking, "index" | "caveat">, files: readonly string[]): void {
  const names = files.flatMap((file) => {
    const { skipped, outline } = index.contents.records.get(file) ?? {};
    return skipped && skipped !== BINARY && !outline ? `${file} (${skipped})` : [];
  });
  if (names.length > 0) caveat(`Not read: ${someOf(names, ", ")}.`);
}

function someOf(items: readonly string[], separator: string): string {
  const rest = items.length > MAX_NAMED ? [`and ${items.length - MAX_NAMED} more (see get_freshness)`] : [];
  return [...items.slice(0, MAX_NAMED), ...rest].join(separator);
}

function whyAbsent({ options, contents, tree }: WorkspaceIndex, file: string): string {
  const path = join(options.root, file);
  const stats = statOf(path);
  const skipped = contents.records.get(file)?.skipped;
  if (!stats) return `it does not exist in ${options.root}`;
  if (stats.isDirectory()) return "it is a folder";
  if (skipped) return `it was skipped (${skipped})`;
  if (!tree.admits(path)) return "it is ignored, or belongs to another work tree";
  if (!isCode(file)) return "its language has no parser";
  return tree.has(path) ? "it has not been indexed yet" : `it is beyond the setting ${fileLimitSetting(options.root)}`;
}
