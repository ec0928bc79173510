// One step backwards along the edges: what uses a symbol, directly or through what it overrides.
import type { Graph } from "../graph.ts";
import type { Edge, GraphSymbol } from "../model.ts";

export interface Step {
  readonly edge: Edge;
  /** The overridden or interface method that the edge leads to instead. */
  readonly via: string | undefined;
}

/** Each must be asked for its bases. */
const MAX_NAMESAKES: number = 300;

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

/** The methods that override or implement one. */
export function overridesOf(graph: Graph, { id, name }: GraphSymbol): GraphSymbol[] {
  const namesakes = graph.symbolsNamed(name).filter((other) => other.kind === "method" && other.id !== id);
  if (namesakes.length > MAX_NAMESAKES) return [];
  return namesakes.filter((other) => graph.reachedThrough(other.id).some((base) => base.id === id));
}
