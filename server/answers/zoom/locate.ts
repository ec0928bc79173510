// From a name to the file and line that declare it, by the graph's one rule for what a name means.
import { join } from "node:path";
import { UserError } from "../../../protocol/errors.ts";
import { relativePath } from "../../files/paths.ts";
import type { Graph } from "../../graph/graph.ts";
import { type GraphSymbol, isFunction, qualifiedNameOf } from "../../graph/model.ts";
import { groupBy, type Project } from "../../graph/queries/answer.ts";
import { declarationsOf, requireSymbol } from "../../graph/queries/search.ts";
import { noteFlaws, projectOf } from "../../index/queries/project.ts";
import { defineQuestion } from "../../index/question.ts";
import { FUNCTION_LITERAL } from "../../syntax/function-literal.ts";
import { listCandidates } from "../../zoom/view/symbol-focus.ts";
import { askIndex, type Call } from "../call.ts";

/** A file, and what picks the declaration out of its outline. What no outline has, such as a field, has only its lines. */
export interface Location {
  readonly path: string;
  readonly symbol: string | undefined;
  /** 1-based. */
  readonly line: number | undefined;
  readonly lastLine?: number;
}

interface Sought {
  readonly symbol: string;
  /** A folder or file, or empty. */
  readonly within: string;
  /** What goes before an id for the asker to give it back. */
  readonly shownRoot: string;
  readonly maxMeanings: number;
  /** A name that a file lacks then gives nothing. In a folder, that is an error with near names. */
  readonly isFile: boolean;
}

const locate = defineQuestion("locate", async (asking, sought: Sought): Promise<Location[]> => {
  const { symbol, within, shownRoot, maxMeanings, isFile } = sought;
  const { graph, records } = asking.index.contents;
  const words = symbol.match(/\w+(?=\W*(?:~\d+)?$)/) ?? [symbol];
  // A route's path is put together from many files.
  const isRoute = /^(?:[A-Z]+ )?\//.test(symbol);
  await asking.ready(isRoute ? {} : isFile ? { files: (file) => file === within } : { words });
  const matches = declarationsOf(graph, symbol, within);
  if (matches.length === 0)
    noteFlaws(
      asking,
      [...records.keys()].filter((file) => records.get(file)!.summary?.note),
    );
  if (matches.length === 0 && !isFile) matches.push(requireSymbol(graph, symbol, within));
  const meanings = [...groupBy(matches, (match) => `${match.file}#${qualifiedNameOf(match)}`).values()];
  if (meanings.length > maxMeanings) {
    const rows = matches.map(({ id, line, signature }) => ({ place: `${shownRoot}${id} (line ${line})`, signature }));
    throw new UserError(
      `${matches.length} declarations match "${symbol}". Give one of these as symbol:\n${listCandidates(rows)}`,
    );
  }
  return meanings.map((overloads) => locationOf(projectOf(asking), overloads));
});

function locationOf({ graph, linesOf }: Project, overloads: readonly GraphSymbol[]): Location {
  const first = overloads[0]!;
  const holdsHandler = (): boolean =>
    linesOf(first.file)
      .slice(first.startLine - 1, first.endLine)
      .some((line) => FUNCTION_LITERAL.test(line));
  const found = (first.kind === "route" && !holdsHandler() && handlerOf(graph, first)) || first;
  const { file: path, kind, startLine, endLine } = found;
  if (kind === "component") return { path, symbol: undefined, line: undefined };
  // A field that a method assigns says little without that method.
  const isAssigned = found.isData && isFunction(graph.symbolAt(path, startLine));
  if (isAssigned) return { path, symbol: undefined, line: found.line };
  if (found.isData || kind === "route") return { path, symbol: undefined, line: startLine, lastLine: endLine };
  // With no line, the outline's own rule shows overloads together.
  return {
    path,
    symbol: qualifiedNameOf(found),
    line: overloads.length > 1 && found === first ? undefined : found.line,
  };
}

function handlerOf(graph: Graph, route: GraphSymbol): GraphSymbol | undefined {
  const handlers = graph.edgesFrom(route.id).flatMap(({ to }) => (to === null ? [] : (graph.symbol(to) ?? [])));
  return handlers.findLast(isFunction);
}

/** `place` is a folder or file of the index at `root`. A name that has more meanings there is an error. */
export async function locateSymbol(
  call: Call,
  root: string,
  place: string,
  symbol: string,
  { maxMeanings = 1, isFile = false }: Partial<Sought>,
): Promise<Location[]> {
  const shownRoot = root === call.agent.root ? "" : `${root}/`;
  const found = await askIndex(call, root, locate, {
    symbol,
    within: relativePath(root, place),
    shownRoot,
    maxMeanings,
    isFile,
  });
  return found.map((location) => ({ ...location, path: join(root, location.path) }));
}
