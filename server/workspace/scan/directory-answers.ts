import { directoryOverview } from "../../zoom/directory/overview.ts";
import { type FilePosition, strongestAcross } from "../../zoom/directory/positions.ts";
import type { Agent } from "../agent.ts";
import { type ScanOptions, scannerOf } from "./scanner.ts";

const CHARS_PER_TOKEN: number = 4;

export interface PositionsQuestion extends ScanOptions {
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
  const caveats = [
    ...(truncated ? [`truncated: only the ${files.length} files nearest the top were read`] : []),
    ...(live.editors.isSynced(directory) ? [] : ["not synced"]),
  ];
  return directoryOverview({ directory, files, dependents: undefined, caveats }, options.budget * CHARS_PER_TOKEN);
}
