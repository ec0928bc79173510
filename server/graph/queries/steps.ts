// One step backwards along the edges: what uses a symbol, directly or through what it overrides.
import type { Graph } from "../graph.ts";
import type { Edge } from "../model.ts";

export interface Step {
  readonly edge: Edge;
  /** The overridden or interface method that the edge leads to instead. */
  readonly via: string | undefined;
}

export function stepsInto(graph: Graph, id: string): Step[] {
  const steps = graph.edgesTo(id).map((edge): Step => ({ edge, via: undefined }));
  for (const base of graph.reachedThrough(id)) {
    // Making an instance calls the constructor outright; merely naming the class does not.
    const isClass = base.kind !== "method" && base.kind !== "function";
    for (const edge of graph.edgesTo(base.id)) {
      if (isClass ? edge.kind === "calls" : dispatches(edge)) steps.push({ edge, via: isClass ? undefined : base.id });
    }
  }
  return steps;
}

function dispatches({ kind, direct }: Edge): boolean {
  return !direct && (kind === "calls" || kind === "references");
}
