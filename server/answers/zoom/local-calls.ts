// Which of a file's declarations use which, from a graph of that file alone: it needs no index, so it is never behind.
import { basename } from "node:path";
import type { Lines } from "../../../protocol/lines.ts";
import { Graph } from "../../graph/graph.ts";
import { summariseFile } from "../../graph/summarise.ts";
import { isFunction } from "../../zoom/outline.ts";
import type { LocalCall } from "../../zoom/view/calls.ts";

/** Calls, and mentions of a function that is handed on as a value. Only those that the graph can prove. */
export async function findLocalCalls({ path, lines }: { path: string; lines: Lines }): Promise<LocalCall[]> {
  const name = basename(path);
  const graph = new Graph();
  graph.setFile(name, await summariseFile(name, lines));
  return graph.edgesIn(name).flatMap(({ kind, to, line }) => {
    const target = to === null ? undefined : graph.symbol(to);
    const isUse = target && (kind === "calls" || (kind === "references" && isFunction(target)));
    return isUse ? [{ line: line - 1, target: target.line - 1 }] : [];
  });
}
