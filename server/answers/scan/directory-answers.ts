import { relativePath } from "../../files/paths.ts";
import { indexesOf } from "../../index/indexes.ts";
import { defineQuestion } from "../../index/question.ts";
import type { Agent } from "../../live/agent.ts";
import { directoryOverview } from "../../zoom/directory/overview.ts";
import { type FilePosition, strongestAcross } from "../../zoom/directory/positions.ts";
import type { Use } from "../../zoom/directory/ranking.ts";
import { CHARACTERS_PER_TOKEN } from "../../zoom/text.ts";
import { scannerOf } from "./scanner.ts";
import type { ScanOptions } from "./sources.ts";

const dependents = defineQuestion("dependents", async ({ index, ready }) =>
  (await ready({ allEdges: true })) ? index.contents.graph.users() : undefined,
);

/** How long after the scan an overview still waits for the graph. */
const GRAPH_WAIT_MS: number = 5000;

interface PositionsQuestion extends ScanOptions {
  minCoefficient: number;
  limit: number;
}

export interface DirectoryPositions {
  positions: FilePosition[];
  truncated: boolean;
}

export async function directoryPositions(
  agent: Agent,
  directory: string,
  question: PositionsQuestion,
): Promise<DirectoryPositions> {
  const { files, truncated } = await agent.live.service(scannerOf).scan(directory, question);
  return { positions: strongestAcross(files, question.minCoefficient, question.limit), truncated };
}

export async function zoomDirectory(
  agent: Agent,
  directory: string,
  options: ScanOptions & { budget: number },
): Promise<string> {
  const { live } = agent;
  const { files, truncated } = await live.service(scannerOf).scan(directory, options);
  const uses = files.length > 1 ? await usesIn(agent, directory, options.signal) : new Map();
  const caveats = [
    ...(uses ? [] : ["ranked without dependence, as the graph is not ready"]),
    ...(truncated ? [`truncated: only the ${files.length} files nearest the top were read`] : []),
  ];
  return directoryOverview({ directory, files, uses, caveats }, options.budget * CHARACTERS_PER_TOKEN);
}

/** For each file below `directory`, how its whole workspace uses it. */
async function usesIn(agent: Agent, directory: string, signal: AbortSignal): Promise<Map<string, Use> | undefined> {
  const root = agent.rootAround(directory);
  if (root === undefined) return undefined;
  const counts = await agent.live
    .service(indexesOf)
    .ask(root, dependents, undefined, { waitMs: GRAPH_WAIT_MS, signal });
  const prefix = root === directory ? "" : `${relativePath(root, directory)}/`;
  return (
    counts &&
    new Map(
      [...counts].flatMap(([file, count]) => (file.startsWith(prefix) ? [[file.slice(prefix.length), count]] : [])),
    )
  );
}
