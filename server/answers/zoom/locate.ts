import { join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import { IGNORE_FILE } from "../../files/discovery/ignore-rules.ts";
import { ProjectFiles } from "../../files/discovery/project-files.ts";
import { isInside, relativePath } from "../../files/paths.ts";
import type { GraphSymbol } from "../../graph/model.ts";
import { requireSymbol, searchSymbols } from "../../graph/queries/search.ts";
import { indexesOf } from "../../index/indexes.ts";
import { defineQuestion } from "../../index/question.ts";
import type { Agent } from "../../live/agent.ts";
import { listCandidates, nameTest, preferring } from "../../zoom/view/symbol-focus.ts";
import type { ScanOptions } from "../scan/sources.ts";

/** A file, and what names the declaration within it. `line` is 1-based. */
interface Location {
  path: string;
  symbol: string;
  line?: number;
}

const MAX_SEARCHED = 500;

const symbolsLike = defineQuestion("zoom.like", async ({ index, ready }, input: { query: string; limit: number }) => {
  await ready();
  return searchSymbols(index.contents.graph, input.query).slice(0, input.limit);
});
const onlySymbol = defineQuestion("zoom.only", async ({ index, ready }, name: string) => {
  await ready();
  return requireSymbol(index.contents.graph, name);
});

/** The file below `directory` that declares `symbol`. Source wins over tests; any other rivalry is an error. */
export async function locateSymbol(
  agent: Agent,
  directory: string,
  symbol: string,
  { signal, onProgress }: ScanOptions,
): Promise<Location> {
  const root = await graphRootFor(agent, directory);
  const graphs = agent.live.service(indexesOf);
  const options = {
    signal,
    onProgress: ({ done, total }: { done: number; total: number }) => onProgress?.(done, total),
  };
  const pathOf = ({ file }: GraphSymbol): string => join(root, file);

  const found = (await graphs.ask(root, symbolsLike, { query: symbol, limit: MAX_SEARCHED }, options))
    .filter((candidate) => isInside(directory, pathOf(candidate)))
    .map((candidate) => ({
      ...candidate,
      qualifiedName: candidate.id.slice(candidate.file.length + 1).replace(/~\d+/g, ""),
    }));
  const matches = preferring(
    found.filter(nameTest(symbol)),
    ({ kind }) => kind !== "constructor",
    ({ nodeKind }) => nodeKind === "source",
  );
  const files = new Set(matches.map(pathOf));
  if (files.size === 1) return { path: pathOf(matches[0]!), symbol };
  if (files.size > 1) {
    const rows = matches.map(({ id, line, signature }) => ({
      place: `${root === agent.root ? id : `${root}/${id}`} (line ${line})`,
      signature,
    }));
    throw new UserError(
      `${matches.length} declarations match "${symbol}". Give one of these as symbol:\n${listCandidates(rows)}`,
    );
  }
  // The graph also knows ids and module paths, and has the near names for anything else.
  const only = await graphs.ask(root, onlySymbol, symbol, options);
  if (isInside(directory, pathOf(only))) return { path: pathOf(only), symbol: only.name, line: only.line };
  throw new UserError(`Nothing below ${relativePath(root, directory)} is named "${symbol}", but there is ${only.id}.`);
}

/** A folder that its workspace ignores, such as a package in `node_modules`, needs a graph of its own. */
async function graphRootFor(agent: Agent, directory: string): Promise<string> {
  const root = agent.rootAround(directory) ?? directory;
  if (root === directory) return root;
  const scope = await ProjectFiles.open(root);
  // A scope answers for files, so one stands in for the folder.
  return scope.includes(join(directory, IGNORE_FILE)) ? root : directory;
}
