import { ALREADY_COVERED } from "../../files/discovery/project-files.ts";
import { BINARY, TOO_LARGE } from "../../files/source-file.ts";
import type { Counts } from "../../graph/model.ts";
import { type Answer, compareText, noCoverage } from "../../graph/queries/answer.ts";
import { isCode } from "../../syntax/detect.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";
import { totalOf } from "./counts.ts";

const MAX_SKIPPED: number = 50;

export function getFreshness(index: WorkspaceIndex): Answer {
  const { contents, tree, options } = index;
  const skipped = [
    ...tree.skipped().map(({ path, reason }) => ({ file: contents.relative(path) || ".", reason })),
    ...[...contents.records].flatMap(([file, { skipped, flaw }]) => {
      const reason = isCode(file) ? (skipped ?? flaw) : skipped !== BINARY && skipped !== TOO_LARGE && skipped;
      return reason ? { file, reason } : [];
    }),
  ].sort(
    (a, b) =>
      Number(a.reason === ALREADY_COVERED) - Number(b.reason === ALREADY_COVERED) || compareText(a.file, b.file),
  );
  const result = {
    // Counting edges resolves every file, and each file still to come would undo some of that work.
    ...(contents.pending > 0 ? { files: contents.graph.files().length } : countsByLanguage(index)),
    parsed: index.store.parsed,
    skipped: skipped.slice(0, MAX_SKIPPED),
    ...(skipped.length > MAX_SKIPPED && { moreSkipped: skipped.length - MAX_SKIPPED }),
    ...(tree.truncated && { fileLimit: options.maxFiles }),
    ...(tree.pollingReason && { polling: tree.pollingReason }),
  };
  return { results: [result], total: 1, coverage: noCoverage() };
}

function countsByLanguage(index: WorkspaceIndex): Counts & { languages: Record<string, Counts> } {
  const counts = index.contents.graph.counts();
  const languages = Object.fromEntries([...counts].sort(([a], [b]) => compareText(a, b)));
  return { ...totalOf(counts), languages };
}
