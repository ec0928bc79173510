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
  return [...graph.edgesTo(id).map((edge): Step => ({ edge, via: undefined })), ...graph.edgesThrough(id)];
}

/** The methods that override or implement one. */
export function overridesOf(graph: Graph, { id, name }: GraphSymbol): GraphSymbol[] {
  const namesakes = graph.symbolsNamed(name).filter((other) => other.kind === "method" && other.id !== id);
  if (namesakes.length > MAX_NAMESAKES) return [];
  return namesakes.filter((other) => graph.reachedThrough(other.id).some((base) => base.id === id));
}
