// A worker for the calls within a file that no index has, such as one in `node_modules`: a graph of that file alone.
import { basename } from "node:path";
import { Graph } from "../../graph/graph.ts";
import { type CallFocus, type CallsAround, callsAround } from "../../graph/queries/calls-around.ts";
import { followSummary } from "../../graph/summarise.ts";
import { applyLineDelta, type LineDelta } from "../../text/line-delta.ts";
import { analysisDeadline, withDeadline } from "../../workers/deadline.ts";
import { serveTasks } from "../../workers/serve.ts";

/** One file is often zoomed on several times in a row. */
let latest: { path: string; graph: Graph; summaries: Awaited<ReturnType<typeof followSummary>> } | undefined;

async function callsWithin({
  path,
  text,
  focus,
}: {
  path: string;
  text: LineDelta;
  focus: CallFocus;
}): Promise<CallsAround> {
  const name = basename(path);
  const known = latest?.path === path ? latest : { path, graph: new Graph(), summaries: await followSummary(name) };
  latest = undefined;
  return withDeadline(analysisDeadline(text.middle.length), () => {
    known.graph.setFile(name, known.summaries.update(applyLineDelta(text)));
    const calls = callsAround(known.graph, name, focus);
    latest = known;
    return calls;
  });
}

export const tasks = { callsWithin };

serveTasks(tasks);
