import type { Counts } from "../../graph/model.ts";
import { defineQuestion, type Question } from "../question.ts";
import type { WorkspaceIndex } from "../workspace-index.ts";

interface GraphStamp {
  readonly graphSha: string | null;
  /** When the graph last changed, in ISO form. None during the first build. */
  readonly generatedAt: string | null;
}

export const graphCounts: Question<undefined, Counts & GraphStamp> = defineQuestion(
  "counts",
  async ({ index, ready }) => {
    await ready({ allEdges: true });
    return { ...totalOf(index.contents.graph.counts()), ...stampOf(index) };
  },
);

/** Cheap enough to ask with a short wait at any time. */
export const graphStamp: Question<undefined, GraphStamp> = defineQuestion("stamp", async ({ index, ready }) => {
  await ready();
  return stampOf(index);
});

export function totalOf(byLanguage: ReadonlyMap<string, Counts>): Counts {
  const sum = (key: keyof Counts): number => [...byLanguage.values()].reduce((total, each) => total + each[key], 0);
  return { files: sum("files"), symbols: sum("symbols"), edges: sum("edges") };
}

function stampOf({ graphSha, generatedAt }: WorkspaceIndex): GraphStamp {
  return { graphSha: graphSha ?? null, generatedAt: generatedAt?.toISOString() ?? null };
}
