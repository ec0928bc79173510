import type { Counts } from "../../../graph/model.ts";
import { type Answer, compareText, noCoverage } from "../../../graph/queries/answer.ts";
import { ALREADY_COVERED } from "../../discovery/scope.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

export type Census = Counts & GraphStamp;

export interface GraphStamp {
  readonly graphSha: string | null;
  /** When the graph last changed, in ISO form. None during the first build. */
  readonly generatedAt: string | null;
}

const MOST_SKIPPED: number = 50;

export function censusOf(index: WorkspaceIndex): Census {
  const counts = [...index.contents.graph.counts().values()];
  const sum = (key: keyof Counts): number => counts.reduce((total, each) => total + each[key], 0);
  return { files: sum("files"), symbols: sum("symbols"), edges: sum("edges"), ...graphStampOf(index) };
}

export function graphStampOf({ graphSha, generatedAt }: WorkspaceIndex): GraphStamp {
  return { graphSha: graphSha ?? null, generatedAt: generatedAt?.toISOString() ?? null };
}

export function getFreshness(index: WorkspaceIndex): Answer {
  const { contents, tree, options } = index;
  const skipped = [
    ...tree.skipped().map(({ path, reason }) => ({ file: contents.relative(path) || ".", reason })),
    ...[...contents.readings].flatMap(([file, reading]) => {
      const reason = reading.skipped ?? reading.summary?.note;
      return reason ? { file, reason } : [];
    }),
  ].sort(
    (a, b) =>
      Number(a.reason === ALREADY_COVERED) - Number(b.reason === ALREADY_COVERED) || compareText(a.file, b.file),
  );
  const result = {
    // Counting edges resolves every file, and each file still to come would undo some of that work.
    ...(contents.pending > 0 ? { files: contents.graph.files().length } : countsByLanguage(index)),
    skipped: skipped.slice(0, MOST_SKIPPED),
    ...(skipped.length > MOST_SKIPPED && { moreSkipped: skipped.length - MOST_SKIPPED }),
    ...(tree.truncated && { fileLimit: options.maxFiles }),
    ...(tree.pollingReason && { polling: tree.pollingReason }),
  };
  return { results: [result], total: 1, coverage: noCoverage() };
}

function countsByLanguage(index: WorkspaceIndex): Counts & { languages: Record<string, Counts> } {
  const { files, symbols, edges } = censusOf(index);
  const languages = Object.fromEntries([...index.contents.graph.counts()].sort(([a], [b]) => compareText(a, b)));
  return { files, symbols, edges, languages };
}
