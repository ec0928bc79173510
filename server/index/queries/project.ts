import { join } from "node:path";
import type { Lines } from "../../../protocol/lines.ts";
import { readSourceLines } from "../../files/source-file.ts";
import { statOf } from "../../files/stamp.ts";
import type { Project } from "../../graph/queries/answer.ts";
import { isSourcePath } from "../../syntax/detect.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

/** The index as the queries see it, for one question. Each file is read at most once. */
export function projectOf(index: WorkspaceIndex): Project {
  const { graph, overlaid } = index.contents;
  const texts = new Map(overlaid);
  return {
    graph,
    linesOf(file: string): Lines {
      if (!texts.has(file)) texts.set(file, readSourceLines(join(index.options.root, file)) ?? []);
      return texts.get(file)!;
    },
    filesWithWord: (word) =>
      [...new Set([...index.tree.files().map((path) => index.contents.relative(path)), ...overlaid.keys()])]
        .filter((file) =>
          (overlaid.get(file) ?? readSourceLines(join(index.options.root, file)))?.some((line) => line.includes(word)),
        )
        .sort(),
    whyAbsent: (file) => whyAbsent(index, file),
  };
}

function whyAbsent({ options, contents, tree }: WorkspaceIndex, file: string): string {
  const path = join(options.root, file);
  const stats = statOf(path);
  const skipped = contents.readings.get(file)?.skipped;
  if (!stats) return `it does not exist in ${options.root}`;
  if (stats.isDirectory()) return "it is a folder";
  if (skipped) return `it was skipped (${skipped})`;
  if (!isSourcePath(file)) return "its language has no parser";
  if (!tree.admits(path)) return "it is ignored, or belongs to another work tree";
  return tree.has(path) ? "it has not been indexed yet" : "it is beyond the setting graph_max_files";
}
