import type { Resolution } from "../../model.ts";
import { SUREST_FIRST } from "../answer.ts";
import type { Chains, Link } from "./chains.ts";

/** A chain's length and its weakest link. */
export interface Way {
  readonly depth: number;
  readonly resolution: Resolution;
  readonly isGuess: boolean;
}

/** For each node, the surest chain that leads from it to a start, and among those the shortest. */
export function waysIn({ nodes }: Chains, starts: readonly string[], most: number): Map<string, Way> {
  const ways = new Map<string, Way>();
  const rankOf = (link: Link): number => SUREST_FIRST.indexOf(link.resolution) + Number(link.isGuess ?? false);
  for (const [rank, resolution] of [...SUREST_FIRST, "unresolved" as const].entries()) {
    const depths = new Map(starts.map((id) => [id, 0]));
    for (const [id, depth] of depths) {
      if (!ways.has(id)) ways.set(id, { depth, resolution, isGuess: rank === SUREST_FIRST.length });
      for (const link of depth < most ? (nodes.get(id)?.links ?? []) : [])
        if (!depths.has(link.from) && rankOf(link) <= rank) depths.set(link.from, depth + 1);
    }
  }
  return ways;
}
