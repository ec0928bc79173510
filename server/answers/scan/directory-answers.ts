import { type Asking, defineQuestion } from "../../index/question.ts";
import type { FileRecord } from "../../index/records/record.ts";
import { type Digest, type DigestedFile, digestFile } from "../../zoom/directory/digest.ts";
import { directoryOverview } from "../../zoom/directory/overview.ts";
import { type FilePosition, strongestAcross } from "../../zoom/directory/positions.ts";
import { CHARACTERS_PER_TOKEN } from "../../zoom/text.ts";
import type { Call } from "../call.ts";
import { askFolder, describeFolder, type Folder } from "./folder.ts";

/** How long after its own files are read an overview still waits for the rest of the graph. */
const GRAPH_WAIT_MS: number = 5000;

interface PositionLimits {
  minCoefficient: number;
  limit: number;
}

export interface DirectoryPositions {
  positions: FilePosition[];
  truncated: boolean;
}

const digests: WeakMap<FileRecord, Digest> = new WeakMap();

async function digestFolder(asking: Asking, folder: Folder): Promise<{ files: DigestedFile[]; truncated: boolean }> {
  const { files, truncated } = await describeFolder(asking, folder, digestFile, digests);
  return {
    files: files.map(({ path, record, unsaved, description: digest }) => ({
      ...{ path, digest, unsaved },
      looksGenerated: record.looksGenerated === true,
    })),
    truncated,
  };
}

const positions = defineQuestion("positions", async (asking, input: PositionLimits & Folder) => {
  const { files, truncated } = await digestFolder(asking, input);
  return { positions: strongestAcross(files, input.minCoefficient, input.limit), truncated, fileCount: files.length };
});

const overview = defineQuestion("overview", async (asking, input: { directory: string; budget: number } & Folder) => {
  const { directory, prefix, budget } = input;
  const { graph, records } = asking.index.contents;
  const { files, truncated } = await digestFolder(asking, input);
  const hasGraph = files.length <= 1 || (await asking.ready({ allEdges: true, atMostMs: GRAPH_WAIT_MS }));
  const below = <Value>(entries: Iterable<[string, Value]>): [string, Value][] =>
    [...entries].flatMap(([file, value]) => (file.startsWith(prefix) ? [[file.slice(prefix.length), value]] : []));
  const uses = new Map(hasGraph && files.length > 1 ? below(graph.users()) : []);
  const otherFiles = below(records).flatMap(([file, { words, outline }]) => (words && !outline ? file : []));
  const caveats = [
    ...(hasGraph ? [] : ["ranked without dependence, as the graph is not ready"]),
    ...(truncated ? [`truncated: only the ${files.length} files nearest the top were read`] : []),
  ];
  return directoryOverview({ directory, files, otherFiles, uses, caveats }, budget * CHARACTERS_PER_TOKEN);
});

export async function directoryPositions(
  call: Call,
  directory: string,
  limits: PositionLimits,
): Promise<DirectoryPositions> {
  const { fileCount, ...found } = await askFolder(call, directory, positions, limits);
  call.progress(fileCount, fileCount);
  return found;
}

export function zoomDirectory(call: Call, directory: string, budget: number): Promise<string> {
  return askFolder(call, directory, overview, { directory, budget });
}
